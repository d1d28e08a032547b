// Lifts, crates, attachment and contacts.
#include <string.h>

#include "stage.h"

#define YARD "..........#\n..........#\n..........#\n###########\n"

static void a_rider_stays_on_a_lift_that_turns_at_once(void **state) {
  for (int one_way = 0; one_way <= 1; one_way++) {
    stage set = stage_from_map(DIMENSIONS, "#\n");
    world_body *player = stage_player(&set, 20, 11), *lift = stage_solid(&set, 20, 10, 6, 1, one_way);
    world_body *crate = stage_crate(&set, 20.9, 11), *on_crate = stage_player(&set, 20.9, 12);
    for (int tick = 0; tick < 600; tick++) {
      lift->velocity = (vec3){tick % 70 < 35 ? 4 : -4, tick % 60 < 30 ? 10 : -10, 0};
      stage_run(&set, 1, nullptr, 0);
      assert_near(vec3_length(vec3_sub(player->position, vec3_add(lift->position, (vec3){0, 1, 0}))), 0, 1e-4);
      assert_near(vec3_length(vec3_sub(on_crate->position, vec3_add(lift->position, (vec3){0.9, 2, 0}))), 0, 1e-4);
      assert_true(player->grounded && crate->grounded && on_crate->grounded);
    }
    assert_true(set.landings == 0 && set.crushings == 0);
    stage_close(&set);
  }
}

static void a_jump_on_a_moving_lift_lands_where_it_began(void **state) {
  stage set = stage_from_map(DIMENSIONS, "#\n");
  world_body *lift = stage_solid(&set, 20, 10, 3, 1, false), *player = stage_player(&set, 20, 11);
  lift->velocity.x = 4;
  stage_run(&set, 5, nullptr, 0);
  player->velocity.y = 14;
  stage_run(&set, 90, player, 0);
  assert_int_equal(set.landings, 1);
  assert_near(player->position.x, lift->position.x, 1e-6);
  stage_close(&set);
}

static void a_sinking_one_way_lift_is_dropped_through(void **state) {
  stage set = stage_from_map(DIMENSIONS, "#\n");
  world_body *lift = stage_solid(&set, 20, 10, 3, 1, true), *player = stage_player(&set, 20, 11);
  lift->velocity.y = -4;
  assert_true(world_drop_through(set.bodies, 2));
  stage_run(&set, 60, nullptr, 0);
  assert_true(set.landings == 0 && player->position.y < lift->position.y);
  stage_close(&set);
}

static void a_turntable_carries_without_drift(void **) {
  stage set = stage_from_map(3, "#\n");
  world_body *table = stage_solid(&set, 20, 10, 8, 1, false), *player = stage_player(&set, 23, 11);
  table->spin = 90;
  stage_run(&set, 60 * 9, nullptr, 0);
  assert_near(vec3_length(vec3_sub(player->position, (vec3){20, 11, -3})), 0, 1e-4);
  assert_near(world_velocity_at(set.bodies, 1, player->position).x, -3 * M_PI / 2, 1e-3);
  assert_int_equal(set.landings, 0);
  stage_close(&set);
}

static void a_turning_bar_sweeps_a_body_aside(void **) {
  stage set = stage_from_map(3, YARD);
  stage_add_def(&set, (body_def){.kind = PRONK_BODY_SOLID, .position = {5, 1, 0}, .size = {0.5, 2, 6}});
  world_body *player = stage_player(&set, 7, 1);
  world_body_at(set.bodies, 1)->spin = 120;
  for (int tick = 0; tick < 180; tick++) {
    stage_run(&set, 1, nullptr, 0);
    assert_false(stage_overlaps(&set, 2, PRONK_LAYER_BLOCKING));
  }
  assert_true(set.crushings == 0 && player->position.z < -0.5);
  stage_close(&set);
}

static void a_crushed_body_stays_out_of_the_level(void **state) {
  const vec3 starts[] = {{9, 3, 0}, {6, 1, 0}, {6, 1, 0}}, velocities[] = {{0, -3, 0}, {3, 0, 0}, {900, 0, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    stage set = stage_from_map(DIMENSIONS, YARD);
    world_body *player = stage_player(&set, 9, 1);
    stage_solid(&set, starts[i].x, starts[i].y, 2, 2, false)->velocity = velocities[i];
    for (int tick = 0; tick < 200; tick++) {
      stage_run(&set, 1, nullptr, 0);
      assert_true(player->position.y > 0.999 && player->position.x < 9.601);
      if (player->crushed && i > 0) assert_near(player->position.x, 9.6, 1e-3);
    }
    assert_true(set.crushings > 0 && !player->crushed);
    stage_close(&set);
  }
}

static void a_teleport_into_a_moving_solid_is_no_crush(void **state) {
  stage set = stage_from_map(DIMENSIONS, YARD);
  stage_player(&set, 1, 1);
  stage_solid(&set, 5, 1, 3, 1, false)->velocity.x = 1;
  world_teleport_body(set.bodies, 1, (vec3){5, 1, 0});
  stage_run(&set, 5, nullptr, 0);
  assert_true(set.crushings == 0 && !stage_overlaps(&set, 1, PRONK_LAYER_BLOCKING));
  stage_close(&set);
}

static void a_teleport_ends_a_crush_at_once(void **state) {
  stage set = stage_from_map(DIMENSIONS, YARD);
  const world_body *player = stage_player(&set, 5, 1);
  stage_solid(&set, 5, 2, 3, 1, false)->velocity.y = -30;
  world_move_solids(set.bodies);
  assert_true(player->crushed);
  world_teleport_body(set.bodies, 1, (vec3){1, 1, 0});
  assert_false(player->crushed);
  stage_close(&set);
}

static void a_solid_pushes_a_row_up_a_slope_without_crushing(void **state) {
  stage set = stage_from_map(DIMENSIONS, "......../#####\n##############\n");
  world_body *pusher = stage_solid(&set, 1, 1, 2, 4, false), *crate = stage_crate(&set, 3, 1);
  world_body *player = stage_player(&set, 5, 1);
  pusher->velocity.x = 6;
  stage_run(&set, 90, nullptr, 0);
  assert_near(crate->position.x, 11.5, 1e-3);
  assert_near(player->position.x, 12.4, 1e-3);
  assert_int_equal(set.crushings, 0);
  stage_close(&set);
}

static void a_stack_of_crates_is_pushed_evenly_to_a_wall(void **state) {
  stage set = stage_from_map(DIMENSIONS, YARD);
  world_body *player = stage_player(&set, 1, 1), *crate = stage_crate(&set, 3, 1.5), *top = stage_crate(&set, 3, 3);
  stage_run(&set, 60, nullptr, 0);
  stage_run(&set, 15, player, 8);
  for (int tick = 0; tick < 60; tick++) {
    const double before = player->position.x;
    stage_run(&set, 1, player, 8);
    assert_near(player->position.x - before, 4.0 / 60, 1e-6);
    assert_near(player->velocity.x, 4, 1e-6);
  }
  stage_run(&set, 240, player, 8);
  stage_run(&set, 8, player, 900);
  assert_near(vec3_length(vec3_sub(crate->position, (vec3){9.5, 1, 0})), 0, 1e-4);
  assert_near(vec3_length(vec3_sub(top->position, (vec3){9.5, 2, 0})), 0, 1e-4);
  assert_near(player->position.x, 8.6, 1e-4);
  assert_near(player->velocity.x, 0, 1e-9);
  world_remove_body(set.bodies, 2);
  stage_run(&set, 60, nullptr, 0);
  assert_near(top->position.y, 1, 1e-4);
  stage_close(&set);
}

static void a_crate_drops_into_a_hole_of_its_own_width(void **state) {
  stage set = stage_from_map(DIMENSIONS, "#####.#####\n###########\n");
  world_body *player = stage_player(&set, 1, 2), *crate = stage_crate(&set, 3.01, 2);
  stage_run(&set, 90, player, 5);
  assert_near(vec3_length(vec3_sub(crate->position, (vec3){5.5, 1, 0})), 0, 1e-4);
  assert_true(player->position.x > 6);
  stage_close(&set);
}

static void a_crate_that_is_freed_takes_its_rider_along(void **state) {
  stage set = stage_from_map(DIMENSIONS, YARD);
  const world_body *crate = stage_crate(&set, 5, 1), *player = stage_player(&set, 5, 2);
  stage_run(&set, 5, nullptr, 0);
  stage_solid(&set, 5, 1, 4, 0.4, false);
  stage_run(&set, 5, nullptr, 0);
  assert_near(crate->position.y, 1.4, 1e-3);
  assert_near(player->position.y, 2.4, 1e-3);
  stage_close(&set);
}

static void a_crate_is_not_pushed_uphill_into_a_rider_under_a_ceiling(void **state) {
  stage set = stage_from_map(DIMENSIONS, "##########\n..........\n...../####\n##########\n");
  world_body *pusher = stage_player(&set, 1, 1), *crate = stage_crate(&set, 3, 1), *rider = stage_player(&set, 3, 2);
  for (int tick = 0; tick < 90; tick++) {
    stage_run(&set, 1, pusher, 8);
    assert_false(stage_overlaps(&set, 3, PRONK_LAYER_BLOCKING));
  }
  assert_near(crate->position.x, 4.55, 0.06);
  assert_near(vec3_length(vec3_sub(rider->position, vec3_add(crate->position, (vec3){0, 1, 0}))), 0, 1e-4);
  assert_int_equal(set.crushings, 0);
  stage_close(&set);
}

static void a_lift_crushes_through_a_crate(void **state) {
  stage set = stage_from_map(DIMENSIONS, "##########\n..........\n..........\n..........\n..........\n");
  stage_solid(&set, 5, 0, 3, 1, false)->velocity.y = 2;
  stage_crate(&set, 5, 1);
  const world_body *rider = stage_player(&set, 5, 2);
  for (int tick = 0; tick < 60 && !rider->crushed; tick++) stage_run(&set, 1, nullptr, 0);
  assert_true(rider->crushed);
  assert_near(vec3_length(vec3_sub(rider->position, (vec3){5, 3.1, 0})), 0, 1e-3);
  stage_close(&set);
}

static void a_lift_presses_no_one_into_a_ceiling_by_degrees(void **state) {
  for (int one_way = 0; one_way <= 1; one_way++) {
    stage set = stage_from_map(DIMENSIONS, "##########\n..........\n..........\n");
    stage_solid(&set, 5, 0.09, 3, 1, one_way)->velocity.y = 0.003;
    world_body *rider = stage_player(&set, 5, 1.09);
    for (int tick = 0; tick < 600; tick++) {
      stage_run(&set, 1, rider, tick % 2 ? 1 : -1);
      assert_true(rider->position.y < 1.1 + 1e-5);
    }
    stage_close(&set);
  }
}

static void a_body_is_freed_from_any_depth(void **state) {
  stage set = stage_from_map(DIMENSIONS, "#\n");
  stage_solid(&set, 500, 10, 400, 200, false);
  assert_near(stage_player(&set, 500, 150)->position.y, 210, 1e-3);
  stage_close(&set);

  static uint8_t rock[90 * 90];
  memset(rock, PRONK_TILE_SOLID, sizeof rock);
  set = stage_from_level(pronk_level_from_tiles(rock, 90, 90, (vec3){}, nullptr));
  assert_near(stage_player(&set, 45, 50)->position.y, 90, 1e-3);
  stage_close(&set);
}

static void attached_bodies_follow_and_loops_are_refused(void **state) {
  stage set = stage_from_map(DIMENSIONS, YARD);
  world_body *player = stage_player(&set, 1, 1);
  const body_index lamp = stage_add(&set, PRONK_BODY_TRIGGER, 1, 3, 1, 1);
  assert_true(world_attach_body(set.bodies, lamp, 1));
  assert_false(world_attach_body(set.bodies, 1, lamp));
  stage_run(&set, 30, player, 6);
  assert_near(world_body_at(set.bodies, lamp)->position.x, 4, 1e-6);
  assert_true(world_attach_body(set.bodies, lamp, 0));
  stage_run(&set, 30, player, 6);
  assert_near(world_body_at(set.bodies, lamp)->position.x, 4, 1e-6);
  stage_close(&set);
}

static void contacts_are_swept_and_end(void **state) {
  stage set = stage_from_map(DIMENSIONS, YARD);
  world_body *player = stage_player(&set, 1, 1);
  stage_player(&set, 1, 1);
  const pronk_bounds parts[] = {{{0, 0, -1}, {0.1, 1, 1}}, {{0, 2, -1}, {9, 3, 1}}};
  const body_index zone = stage_add_def(
      &set, (body_def){.kind = PRONK_BODY_TRIGGER, .position = {4, 1, 0}, .parts = parts, .part_count = 2});
  stage_run(&set, 1, player, 900);
  assert_true(set.contact_count == 1 && set.contacts->second == zone && set.contacts->phase == CONTACT_BEGAN);
  assert_true(set.contacts->normal.x == -1);
  stage_run(&set, 1, nullptr, 0);
  assert_true(set.contact_count == 1 && set.contacts->phase == CONTACT_ENDED);
  world_teleport_body(set.bodies, 1, (vec3){1, 1, 0});
  stage_run(&set, 1, nullptr, 0);
  assert_int_equal(set.contact_count, 0);
  stage_close(&set);
}

static void a_rider_holds_a_contact_that_removal_ends_silently(void **state) {
  stage set = stage_from_map(DIMENSIONS, "#\n");
  stage_solid(&set, 20, 10, 3, 1, false);
  stage_player(&set, 20, 11);
  stage_run(&set, 5, nullptr, 0);
  assert_true(set.contact_count == 1 && set.contacts->phase == CONTACT_HELD && set.contacts->normal.y == -1);
  world_remove_body(set.bodies, 1);
  assert_false(world_body_at(set.bodies, 2)->grounded);
  stage_run(&set, 1, nullptr, 0);
  assert_int_equal(set.contact_count, 0);
  assert_int_equal(stage_add(&set, PRONK_BODY_TRIGGER, 0, 0, 1, 1), 1);
  stage_close(&set);
}

static void a_stomp_is_told_from_a_side_touch(void **state) {
  const vec3 starts[] = {{5, 3, 0}, {5.6, 3, 0}, {2.8, 3.5, 0}, {2, 1, 0}};
  const double speeds[] = {0, 0, 6, 8}, upward[] = {1, 1, 1, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    stage set = stage_from_map(DIMENSIONS, YARD);
    world_body *player = stage_player(&set, starts[i].x, starts[i].y);
    stage_add(&set, PRONK_BODY_CHARACTER, 5, 1, 0.8, 0.8);
    for (int tick = 0; tick < 60 && set.contact_count == 0; tick++) stage_run(&set, 1, player, speeds[i]);
    assert_int_equal(set.contact_count, 1);
    assert_near(set.contacts->normal.y, upward[i], 0);
    stage_close(&set);
  }
}

static bool count_visit(void *context, body_index index) {
  ((int *)context)[index]++;
  return true;
}

static void overlaps_match_brute_force_for_bodies_of_every_size(void **) {
  enum { BODIES = 300 };
  uint64_t seed = 5;
  stage set = stage_from_map(2, "#\n");
  for (int i = 0; i < BODIES; i++) {
    const vec3 at = random_vec3(&seed, -60, 60);
    const double size = random_between(&seed, 0.1, i % 20 ? 3 : 90);
    world_body_at(set.bodies, stage_add(&set, PRONK_BODY_TRIGGER, at.x, at.y, size, size / 2))->velocity =
        random_vec3(&seed, -90, 90);
  }
  for (int round = 0; round < 200; round++) {
    stage_run(&set, round % 10 == 0, nullptr, 0);
    const pronk_shape box = {PRONK_SHAPE_BOX, random_vec3(&seed, 0.1, round % 9 ? 5 : 200)};
    const vec3 at = random_vec3(&seed, -60, 60);
    int visits[BODIES + 1] = {};
    world_overlap(set.bodies, &box, at, &(world_filter){.kinds = PRONK_LAYER_TRIGGER}, count_visit, visits);
    for (body_index index = 1; index <= BODIES; index++) {
      const world_body *body = world_body_at(set.bodies, index);
      const double gap = greater(fabs(body->position.x - at.x) - body->size.x / 2 - box.half.x,
                                 fabs(body->position.y + body->size.y / 2 - at.y) - body->size.y / 2 - box.half.y);
      if (fabs(gap) > 1e-3) assert_int_equal(visits[index], gap < 0);
    }
  }
  stage_close(&set);
}

static void crates_and_lifts_never_force_a_body_into_the_level(void **state) {
  for (uint64_t round = 1; round <= (DIMENSIONS == 2 ? 40 : 6); round++) {
    uint64_t seed = round * 104729;
    stage set = stage_from_map(DIMENSIONS, "##############\n#............#\n#............#\n#..--....#...#\n"
                                           "#............#\n#......./#\\..#\n##############\n");
    world_body *player = stage_player(&set, 1.5, 1);
    for (int i = 0; i < 4; i++) stage_crate(&set, 3 + 1.2 * i, 1 + i % 2);
    world_body *lift = round % 2 ? stage_solid(&set, 6, 4, 2, 0.5, round % 4 == 1) : nullptr;
    double speed = 0;
    for (int tick = 0; tick < 900; tick++) {
      if (tick % 30 == 0) speed = random_between(&seed, -12, 12);
      if (tick % 47 == 0) player->velocity.y = random_between(&seed, 0, 14);
      if (tick % 40 == 0 && lift) {
        lift->velocity =
            (vec3){random_between(&seed, 1, 13) - lift->position.x, random_between(&seed, 0, 5) - lift->position.y, 0};
      }
      stage_run(&set, 1, player, speed);
      for (body_index index = 1; index <= 5; index++) {
        const vec3 at = world_body_at(set.bodies, index)->position;
        assert_false(stage_overlaps(&set, index, lift ? PRONK_LAYER_LEVEL : PRONK_LAYER_BLOCKING));
        assert_true(at.x > 1 && at.x < 13 && at.y > 0.99 && at.y < 6);
      }
    }
    stage_close(&set);
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      IN_BOTH(a_rider_stays_on_a_lift_that_turns_at_once),
      IN_BOTH(a_jump_on_a_moving_lift_lands_where_it_began),
      IN_BOTH(a_sinking_one_way_lift_is_dropped_through),
      cmocka_unit_test(a_turntable_carries_without_drift),
      cmocka_unit_test(a_turning_bar_sweeps_a_body_aside),
      IN_BOTH(a_crushed_body_stays_out_of_the_level),
      IN_BOTH(a_teleport_into_a_moving_solid_is_no_crush),
      IN_BOTH(a_teleport_ends_a_crush_at_once),
      IN_BOTH(a_solid_pushes_a_row_up_a_slope_without_crushing),
      IN_BOTH(a_stack_of_crates_is_pushed_evenly_to_a_wall),
      IN_BOTH(a_crate_drops_into_a_hole_of_its_own_width),
      IN_BOTH(a_crate_that_is_freed_takes_its_rider_along),
      IN_BOTH(a_crate_is_not_pushed_uphill_into_a_rider_under_a_ceiling),
      IN_BOTH(a_lift_crushes_through_a_crate),
      IN_BOTH(a_lift_presses_no_one_into_a_ceiling_by_degrees),
      IN_BOTH(a_body_is_freed_from_any_depth),
      IN_BOTH(attached_bodies_follow_and_loops_are_refused),
      IN_BOTH(contacts_are_swept_and_end),
      IN_BOTH(a_rider_holds_a_contact_that_removal_ends_silently),
      IN_BOTH(a_stomp_is_told_from_a_side_touch),
      cmocka_unit_test(overlaps_match_brute_force_for_bodies_of_every_size),
      IN_BOTH(crates_and_lifts_never_force_a_body_into_the_level),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
