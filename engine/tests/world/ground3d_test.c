// Slopes, stairs, walls and corners under a capsule.
#include "walker3d.h"

static const vec3 ORIGIN = {0, 0, 0};
static const vec3 STILL = {0, 0, 0};

static void stay_grounded(walker *player, int ticks, vec3 stick) {
  for (int tick = 0; tick < ticks; tick++) {
    steer(player, stick);
    assert_true(player->body->grounded);
    assert_false(player->body->landed);
  }
}

static double highest_in(walker *player, int ticks, vec3 stick) {
  double top = -INFINITY;
  for (int tick = 0; tick < ticks; tick++) {
    steer(player, stick);
    top = greater(top, player->body->position.y);
  }
  return top;
}

static void add_wall(level_draft *scene, vec3 start, vec3 along, int pieces) {
  add_sheet(scene, start, along, (vec3){0, 9, 0}, pieces, 9);
}

static void walkable_slopes_are_climbed_stood_on_and_walked_down(void **) {
  const double slopes[] = {5, 20, 45};
  for (int i = 0; i < 6; i++) {
    level_draft *scene = begin_plain();
    add_ramp(scene, 2, 30, slopes[i / 2]);
    walker player = walker_in(scene, ORIGIN);
    const vec3 way = heading(i % 2 * 35);
    stay_grounded(&player, 60, way);
    for (int tick = 0; tick < 30; tick++) {
      const vec3 moved = steer(&player, way);
      assert_near(moved.x, way.x * RUN_SPEED * TICK, 1e-6);
      assert_near(moved.z, way.z * RUN_SPEED * TICK, 1e-6);
    }
    stay_grounded(&player, 20, STILL);
    const vec3 rest = player.body->position;
    stay_grounded(&player, 300, STILL);
    assert_true(vec3_equal(player.body->position, rest));
    stay_grounded(&player, 60, vec3_scale(way, -3));
    assert_near(player.body->position.y, 0, 1e-4);
    walker_free(&player);
  }
}

static void landing_on_a_walkable_slope_does_not_slide(void **) {
  level_draft *scene = begin_plain();
  add_ramp(scene, 2, 30, 45);
  walker player = walker_in(scene, (vec3){10, 14, 0});
  steer_for(&player, 120, STILL);
  assert_true(player.body->grounded);
  assert_near(player.body->position.x, 10, 1e-6);
  walker_free(&player);
}

static void a_steep_slope_is_not_climbed_and_is_slid_down(void **) {
  level_draft *scene = begin_plain();
  add_ramp(scene, 2, 12, 55);
  walker player = walker_in(scene, ORIGIN);
  stay_grounded(&player, 100, heading(0));
  stay_grounded(&player, 100, heading(70));
  assert_near(player.body->position.y, 0, 1e-4);

  world_teleport_body(player.bodies, player.index, (vec3){12, 14.7, 0});
  player.body->velocity = STILL;
  for (int tick = 0; tick < 12; tick++) coast(&player);
  while (player.body->position.y > 1) {
    assert_true(player.body->ground.touching && !player.body->grounded);
    assert_true(coast(&player).y < 0);
  }
  steer_for(&player, 60, STILL);
  assert_true(player.body->grounded);
  walker_free(&player);
}

static void a_cliff_is_not_hopped_up(void **) {
  level_draft *scene = begin_plain();
  add_ramp(scene, 2, 17.4, 60);
  walker player = walker_in(scene, ORIGIN);
  for (int tick = 0; tick < 600; tick++) {
    if (tick % 10 == 0 && player.body->grounded) leap(&player);
    steer(&player, heading(0));
    assert_true(player.body->position.y < 4.05);
    assert_true(!player.body->grounded || player.body->position.y < 0.01);
    assert_false(player.body->wall.touching);
  }
  walker_free(&player);
}

static void a_wedge_of_steep_faces_is_ground(void **) {
  level_draft *scene = begin_scene();
  add_sheet(scene, (vec3){0, 0, -9}, (vec3){0, 0, 18}, (vec3){3, 6, 0}, 3, 3);
  add_sheet(scene, (vec3){0, 0, -9}, (vec3){0, 0, 18}, (vec3){-2, 6, 0}, 3, 3);
  walker player = walker_in(scene, (vec3){1, 5, 0});
  steer_for(&player, 120, STILL);
  stay_grounded(&player, 30, heading(0));
  stay_grounded(&player, 40, heading(90));
  assert_true(player.body->position.z > 4);
  walker_free(&player);
}

static void a_jump_into_a_narrowing_gap_stops(void **) {
  level_draft *scene = begin_plain();
  add_ramp(scene, 2, 12, 10);
  add_box(scene, (vec3){-9, 2.5, -9}, (vec3){20, 3, 9});
  walker player = walker_in(scene, (vec3){0, 0.1, 0});
  player.body->velocity = (vec3){600, 3, 0};
  coast(&player);
  assert_near(vec3_length(player.body->velocity), 0, 1e-9);
  assert_false(is_inside_level(&player));
  walker_free(&player);
}

static level_draft *stairs(double rise, double tread) {
  level_draft *scene = begin_plain();
  for (int step = 0; step < 6; step++) {
    add_box(scene, (vec3){2 + step * tread, 0, -100}, (vec3){100, rise * (step + 1), 100});
  }
  return scene;
}

static void stairs_are_walked_up_and_down_at_any_speed(void **) {
  const double rises[] = {0.05, 0.12, 0.25, 0.3, 0.35};
  const double sticks[] = {0.02, 0.15, 0.5, 1, 3};
  for (int i = 0; i < 100; i++) {
    const double rise = rises[i % 5];
    const vec3 stick = vec3_scale(heading(i % 50 < 25 ? 0 : 50), sticks[i / 5 % 5]);
    walker player = walker_in(stairs(rise, i < 50 ? 0.5 : 0.36), ORIGIN);
    const int ticks = (int)(8 / (stick.x * RUN_SPEED * TICK)) + 15;
    for (int tick = 0; tick < ticks; tick++) {
      const vec3 moved = steer(&player, stick);
      if (!player.body->grounded || moved.y < -1e-3) fail_msg("stairs %d, tick %d: went down by %g", i, tick, -moved.y);
      assert_true(moved.x <= stick.x * RUN_SPEED * TICK + 1e-9);
    }
    assert_near(player.body->position.y, 6 * rise, 1e-4);
    assert_near(player.body->velocity.x, stick.x * RUN_SPEED, 1e-9);
    stay_grounded(&player, ticks + 30, vec3_scale(stick, -1));
    assert_near(player.body->position.y, 0, 1e-4);
    walker_free(&player);
  }
}

static void a_step_needs_no_run_up(void **) {
  const vec3 sticks[] = {{0.2, 0, 0}, heading(80)};
  for (int i = 0; i < 2; i++) {
    walker player = walker_in(stairs(0.3, 15), ORIGIN);
    world_hit hit;
    assert_true(world_shift_body(player.bodies, player.index, (vec3){5, 0, 0}, &hit));
    stay_grounded(&player, 40, sticks[i]);
    assert_near(player.body->position.y, 0.3, 1e-4);
    walker_free(&player);
  }
}

static void a_high_step_is_a_wall(void **) {
  const vec3 sticks[] = {{0.2, 0, 0}, {1, 0, 0}, heading(80), {3, 0, 0}, {30, 0, 0}};
  for (int i = 0; i < 10; i++) {
    walker player = walker_in(stairs(i < 5 ? 0.4 : 0.36, 0.5), ORIGIN);
    player.body->velocity = vec3_scale(sticks[i % 5], RUN_SPEED);
    assert_near(highest_in(&player, 120, sticks[i % 5]), 0, 1e-4);
    assert_near(player.body->position.x, 1.65, 1e-4);
    walker_free(&player);
  }
}

static void a_low_step_height_is_kept_to(void **) {
  for (int i = 0; i < 2; i++) {
    walker player = walker_in(stairs(i == 0 ? 0.14 : 0.2, 1), ORIGIN);
    player.body->limits.step_height = 0.15;
    assert_near(highest_in(&player, 120, heading(0)), i == 0 ? 6 * 0.14 : 0, 1e-4);
    walker_free(&player);
  }
}

static void check_rest_in_corner(level_draft *scene, vec3 stick) {
  walker player = walker_in(scene, ORIGIN);
  stay_grounded(&player, 240, stick);
  for (int tick = 0; tick < 60; tick++) {
    assert_near(vec3_length(steer(&player, stick)), 0, 1e-5);
    assert_true(player.body->grounded);
  }
  assert_false(is_inside_level(&player));
  leap(&player);
  assert_near(highest_in(&player, 90, stick), 4, 0.01);
  walker_free(&player);
}

static void corners_are_still_and_can_be_jumped_from(void **) {
  const double corners[] = {10, 30, 90, 120, 170};
  for (int i = 0; i < 10; i++) {
    level_draft *scene = begin_plain();
    const double angle = corners[i / 2];
    add_wall(scene, (vec3){6, 0, 0.1}, vec3_scale(heading(180 - angle / 2), 20), 13);
    add_wall(scene, (vec3){6, 0, 0.1}, vec3_scale(heading(180 + angle / 2), 20), 13);
    check_rest_in_corner(scene, heading(i % 2 * 3));
  }
  for (int i = 0; i < 2; i++) {
    level_draft *scene = begin_plain();
    add_box(scene, (vec3){3, 0, 0.39}, (vec3){9, 9, 9});
    add_box(scene, (vec3){3, 0, -9}, (vec3){9, 9, -0.29});
    check_rest_in_corner(scene, heading(i * 2));
  }
}

static void speed_along_a_wall_is_steady(void **) {
  const double angles[] = {10, 45, 80};
  for (int i = 0; i < 6; i++) {
    const double bearing = i < 3 ? 0 : 27;
    const vec3 along = heading(bearing);
    level_draft *scene = begin_plain();
    add_wall(scene, vec3_add_scaled(vec3_scale(heading(bearing + 90), 0.5), along, -2), vec3_scale(along, 100), 170);
    walker player = walker_in(scene, ORIGIN);
    const vec3 stick = heading(bearing + angles[i % 3]);
    steer_for(&player, 120, stick);
    const double speed = vec3_dot(steer(&player, stick), along) / TICK;
    assert_true(speed > 1 && speed <= RUN_SPEED);
    for (int tick = 0; tick < 400; tick++) {
      assert_near(vec3_dot(steer(&player, stick), along) / TICK, speed, 1e-3);
      assert_true(player.body->grounded && player.body->wall.touching);
      assert_near(vec3_dot(player.body->wall.normal, along), 0, 1e-6);
    }
    walker_free(&player);
  }
}

static void a_floor_of_boxes_never_catches(void **) {
  for (int crate = 0; crate < 2; crate++) {
    level_draft *scene = begin_scene();
    for (int x = -2; x < 30; x++) {
      for (int z = -2; z < 8; z++) add_box(scene, (vec3){x, -1, z}, (vec3){x + 1, 0, z + 1});
    }
    walker player = walker_in(scene, (vec3){-1, 0, 5});
    walker_become(&player, crate ? PRONK_BODY_PUSHABLE : PRONK_BODY_PLAYER, ORIGIN, (vec3){1, 1.5, 1});
    steer_for(&player, 10, heading(11));
    for (int tick = 0; tick < 200; tick++) {
      assert_near(vec3_length(vec3_sub(steer(&player, heading(11)), vec3_scale(heading(11), RUN_SPEED * TICK))), 0,
                  1e-9);
      assert_true(player.body->grounded && !player.body->wall.touching);
    }
    walker_free(&player);
  }
}

static void no_speed_passes_a_thin_wall(void **) {
  for (int power = 1; power < 8; power++) {
    level_draft *scene = begin_plain();
    add_wall(scene, (vec3){9, 0, -9}, (vec3){0, 0, 18}, 1);
    walker player = walker_in(scene, (vec3){0, power % 2, 0});
    for (int tick = 0; tick < 90; tick++) {
      player.body->velocity.x = pow(10, power);
      coast(&player);
    }
    assert_near(player.body->position.x, 8.65, 1e-4);
    walker_free(&player);
  }
}

static walker walker_by_wall(vec3 offset, double floor_width) {
  level_draft *scene = begin_scene();
  const vec3 corner = {-floor_width / 2, 0, -floor_width / 2};
  add_sheet(scene, corner, (vec3){0, 0, floor_width}, (vec3){floor_width, 0, 0}, 1, 1);
  add_wall(scene, (vec3){3, 0, -30}, (vec3){4, 0, 60}, 5);
  add_box(scene, (vec3){-3, 0, 2}, (vec3){9, 0.25, 5});
  move_scene(scene, offset);
  return walker_in(scene, offset);
}

static void play_is_the_same_far_away_and_on_huge_triangles(void **) {
  const vec3 far = {10000, 0, 10000};
  walker players[] = {walker_by_wall(ORIGIN, 80), walker_by_wall(far, 80), walker_by_wall(ORIGIN, 2000)};
  for (int tick = 0; tick < 900; tick++) {
    const int turn = tick / 50;
    for (int i = 0; i < 3; i++) {
      if (tick % 130 == 100 && players[i].body->grounded) leap(&players[i]);
      steer(&players[i], heading(turn * 67));
      const vec3 place = vec3_sub(players[i].body->position, i == 1 ? far : ORIGIN);
      assert_near(vec3_length(vec3_sub(place, players[0].body->position)), 0, 1e-4);
      assert_int_equal(players[i].body->grounded, players[0].body->grounded);
      assert_int_equal(players[i].body->wall.touching, players[0].body->wall.touching);
    }
  }
  for (int i = 0; i < 3; i++) walker_free(&players[i]);
}

static void a_one_way_platform_is_jumped_through_stood_on_and_dropped_from(void **) {
  level_draft *scene = begin_plain();
  const uint32_t first = draft_shape_count(scene);
  add_box(scene, (vec3){-9, 2.5, -9}, (vec3){19, 3, 9});
  add_sheet(scene, (vec3){-9, 7.2, -9}, (vec3){0, 0, 18}, (vec3){28, 0, 0}, 18, 18);
  make_one_way(scene, first);
  walker player = walker_in(scene, ORIGIN);
  leap(&player);
  steer_for(&player, 90, STILL);
  assert_true(player.body->grounded && player.body->ground.one_way);
  assert_near(player.body->position.y, 3, 1e-6);

  leap(&player); // Peaks half inside the upper one, which neither blocks nor lifts.
  for (int tick = 0; tick < 70; tick++) {
    steer(&player, heading(10));
    assert_true(player.body->position.y < 7.01);
    if (tick == 50) assert_near(vec3_dot(player.body->velocity, heading(10)), RUN_SPEED, 1e-9);
  }
  steer_for(&player, 10, STILL);
  stay_grounded(&player, 40, heading(180));
  assert_true(world_drop_through(player.bodies, player.index));
  steer_for(&player, 60, STILL);
  assert_near(player.body->position.y, 0, 1e-6);
  walker_free(&player);
}

static void stairs_work_upside_down(void **) {
  level_draft *scene = begin_plain();
  for (int step = 1; step <= 4; step++) add_box(scene, (vec3){1 + step, -1 - 0.3 * step, -9}, (vec3){40, -1, 9});
  walker player = walker_in(scene, (vec3){0, -3.5, 0});
  player.body->up = -1;
  steer_for(&player, 30, STILL);
  stay_grounded(&player, 70, heading(0));
  assert_near(player.body->position.y, -4, 1e-4);
  stay_grounded(&player, 90, heading(180));
  assert_near(player.body->position.y, -2.8, 1e-4);
  walker_free(&player);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(walkable_slopes_are_climbed_stood_on_and_walked_down),
      cmocka_unit_test(landing_on_a_walkable_slope_does_not_slide),
      cmocka_unit_test(a_steep_slope_is_not_climbed_and_is_slid_down),
      cmocka_unit_test(a_cliff_is_not_hopped_up),
      cmocka_unit_test(a_wedge_of_steep_faces_is_ground),
      cmocka_unit_test(a_jump_into_a_narrowing_gap_stops),
      cmocka_unit_test(stairs_are_walked_up_and_down_at_any_speed),
      cmocka_unit_test(a_step_needs_no_run_up),
      cmocka_unit_test(a_high_step_is_a_wall),
      cmocka_unit_test(a_low_step_height_is_kept_to),
      cmocka_unit_test(corners_are_still_and_can_be_jumped_from),
      cmocka_unit_test(speed_along_a_wall_is_steady),
      cmocka_unit_test(a_floor_of_boxes_never_catches),
      cmocka_unit_test(no_speed_passes_a_thin_wall),
      cmocka_unit_test(play_is_the_same_far_away_and_on_huge_triangles),
      cmocka_unit_test(a_one_way_platform_is_jumped_through_stood_on_and_dropped_from),
      cmocka_unit_test(stairs_work_upside_down),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
