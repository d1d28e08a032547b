// One body against the level.
#include "stage.h"

static void gravity_is_integrated_exactly(void **state) {
  stage set = stage_from_map(DIMENSIONS, "#\n");
  world_body *player = stage_player(&set, 5, 100);
  player->velocity.y = 10;
  for (int tick = 0; tick < 60; tick++) {
    player->gravity = 32;
    player->max_fall = 7;
    world_move_body(set.bodies, 1);
  }
  const double capped = 17.0 / 32;
  assert_near(player->position.y, 100 + 10 * capped - 16 * capped * capped - 7 * (1 - capped), 1e-9);
  assert_true(player->velocity.y == -7 && player->gravity == 0);
  stage_close(&set);
}

static void seams_never_catch_either_way_up(void **state) {
  for (int up = -1; up <= 1; up += 2) {
    stage set = stage_from_map(DIMENSIONS, "########################################\n\n"
                                           "########################################\n");
    world_body *player = stage_player(&set, 0.5, 1);
    player->up = up;
    stage_run(&set, 10, nullptr, 0);
    for (int tick = 0; tick < 280; tick++) {
      stage_run(&set, 1, player, 8);
      assert_true(player->grounded && player->velocity.x == 8 && !player->wall.touching);
    }
    assert_near(player->position.x, 0.5 + 280 * 8.0 / 60, 1e-6);
    assert_near(player->position.y, up > 0 ? 1 : 1.1, 1e-6);
    stage_close(&set);
  }
}

static void a_slope_is_landed_on_once_and_stood_on(void **state) {
  for (int side = -1; side <= 1; side += 2) {
    stage set = stage_from_map(DIMENSIONS, "../\\\n./##\\\n/####\\\n");
    world_body *player = stage_player(&set, 3 + side * 1.5, 7);
    stage_run(&set, 600, nullptr, 0);
    assert_true(player->grounded && set.landings == 1);
    assert_near(player->position.x, 3 + side * 1.5, 1e-9);
    assert_near(player->ground.normal.x, side * M_SQRT1_2, 1e-6);
    stage_close(&set);
  }
}

static void a_hill_is_followed_at_any_speed(void **state) {
  const double speeds[] = {1, 6, 8, 24, 90};
  for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
    stage set = stage_from_map(DIMENSIONS, "..../\\\n.../##\\./#\\\n###############\n");
    world_body *player = stage_player(&set, 1.6, 1);
    for (int way = 1; way >= -1; way -= 2) {
      for (int tick = 0; tick < 11 * 60 / speeds[i]; tick++) {
        const double before = player->position.x;
        stage_run(&set, 1, player, way * speeds[i]);
        assert_true(player->grounded && !player->wall.touching);
        assert_near(player->position.x - before, way * speeds[i] / 60, 1e-6);
      }
    }
    assert_int_equal(set.landings, 0);
    stage_close(&set);
  }
}

static void steep_ground_is_slid_down_and_a_wedge_of_it_bears(void **state) {
  stage set = stage_from_map(DIMENSIONS, "\\..../\n#\\../#\n##\\/##\n");
  world_body *player = stage_player(&set, 1, 3);
  player->limits.ground_cosine = 0.8;
  bool slid = false;
  for (int tick = 0; tick < 200; tick++) {
    const double before = player->position.y;
    stage_run(&set, 1, tick % 20 < 3 ? player : nullptr, -1);
    assert_true(player->position.y <= before + 1e-3);
    slid |= player->ground.touching && !player->grounded;
  }
  assert_true(slid && player->grounded);
  assert_near(player->position.x, 3, 0.01);
  stage_close(&set);
}

static void one_way_rows_bear_only_from_above(void **state) {
  stage set = stage_from_map(DIMENSIONS, "------\n\n######\n");
  world_body *player = stage_player(&set, 3, 1);
  player->velocity.y = sqrt(2 * GRAVITY * 1.1);
  for (int tick = 0; tick < 25; tick++) {
    const double before = player->position.x, speed = tick % 8 < 4 ? 8 : -8;
    stage_run(&set, 1, player, speed);
    assert_near(player->position.x - before, speed / 60, 1e-9);
  }
  stage_run(&set, 30, player, 0);
  assert_true(set.landings == 1 && player->position.y < 1.01);
  assert_false(world_drop_through(set.bodies, 1));
  player->velocity.y = 14;
  stage_run(&set, 90, nullptr, 0);
  assert_true(player->ground.one_way && player->position.y > 2.99);
  assert_true(world_drop_through(set.bodies, 1));
  stage_run(&set, 60, nullptr, 0);
  assert_near(player->position.y, 1, 1e-6);
  stage_close(&set);
}

static void low_steps_are_climbed_and_high_ones_are_walls(void **state) {
  for (int high = 0; high <= 1; high++) {
    stage set = stage_from_map(DIMENSIONS, "##########\n");
    world_body *player = stage_player(&set, 1, 1);
    stage_solid(&set, 5, 1, 4, high ? 0.45 : 0.3, false);
    stage_run(&set, 120, player, 2);
    assert_near(player->position.y, high ? 1 : 1.3, 1e-3);
    assert_true(player->grounded && player->wall.touching == high && set.landings == 0);
    stage_close(&set);
  }
}

static void a_clipped_corner_and_a_missed_ledge_are_forgiven(void **) {
  stage set = stage_from_map(2, "##.##\n\n#####\n");
  world_body *inside = stage_player(&set, 2.35, 1), *too_far = stage_player(&set, 3, 1);
  world_body *late = stage_player(&set, -0.45, 0.9);
  inside->velocity.y = too_far->velocity.y = 14;
  stage_run(&set, 8, late, 8);
  assert_near(inside->position.x, 2.4, 1e-9);
  assert_near(inside->velocity.y, 14 - 8 * GRAVITY / 60, 1e-9);
  assert_true(too_far->position.x == 3 && too_far->position.y < 1.1);
  assert_true(late->grounded && late->velocity.x == 8);
  stage_close(&set);
}

static void surfaces_are_known_at_rest_and_rest_is_free(void **state) {
  stage set = stage_from_map(DIMENSIONS, "###\n..#\n###\n");
  const body_index index = stage_add(&set, PRONK_BODY_PLAYER, 1, 1, 0.8, 1);
  world_body *player = world_body_at(set.bodies, index);
  stage_run(&set, 20, player, 8);
  assert_near(player->wall.impact, 8, 1e-9);
  stage_run(&set, 1, nullptr, 0);
  assert_true(player->grounded && player->ceiling.touching && player->wall.normal.x == -1 && player->wall.impact == 0);
  player->gravity = GRAVITY;
  assert_false(world_move_body(set.bodies, index));
  stage_close(&set);
}

static void no_speed_passes_a_wall_or_hangs(void **state) {
  const double speeds[] = {900, 1e9, 1e300};
  for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
    stage set = stage_from_map(DIMENSIONS, "..........#\n..........#\n----------#\n");
    world_body *runner = stage_player(&set, 1, 1), *faller = stage_player(&set, 1, 9);
    world_body *leaver = stage_player(&set, 1, 1);
    faller->velocity.y = leaver->velocity.x = -speeds[i];
    stage_run(&set, 3, runner, speeds[i]);
    assert_near(runner->position.x, 9.6, 1e-3);
    assert_near(faller->position.y, 1, 1e-3);
    assert_true(isfinite(leaver->position.x) && leaver->position.x < -40);
    stage_close(&set);
  }
}

static void a_body_in_a_wall_is_freed_and_grows_only_where_it_fits(void **state) {
  stage set = stage_from_map(DIMENSIONS, "###\n..#\n###\n");
  world_body *player = stage_player(&set, 1.8, 1);
  assert_near(player->position.x, 1.6, 1e-3);
  assert_false(world_resize_body(set.bodies, 1, (vec3){0.8, 1.5, 0.8}));
  assert_true(player->size.y == 0.9 && world_resize_body(set.bodies, 1, (vec3){0.8, 1, 0.8}));
  world_teleport_body(set.bodies, 1, (vec3){1, 2.8, 0});
  stage_run(&set, 1, nullptr, 0);
  assert_near(player->position.y, 3, 1e-3);
  stage_close(&set);
}

enum { CAVE = 14 };

static void dig_caves(uint64_t *seed, char cave[], char mirrored[]) {
  for (int y = 0; y < CAVE; y++) {
    for (int x = 0; x < CAVE; x++) {
      const bool border = x % (CAVE - 1) == 0 || y % (CAVE - 1) == 0;
      const int kind = border ? 0 : (int)random_between(seed, 0, 18);
      cave[y * (CAVE + 1) + x] = "##-/\\."[MIN(kind, 5)];
      mirrored[y * (CAVE + 1) + CAVE - 1 - x] = "##-\\/."[MIN(kind, 5)];
    }
    cave[y * (CAVE + 1) + CAVE] = mirrored[y * (CAVE + 1) + CAVE] = '\n';
  }
}

static void no_input_gets_into_a_solid_and_left_mirrors_right(void **state) {
  for (uint64_t round = 1; round <= (DIMENSIONS == 2 ? 150 : 12); round++) {
    uint64_t seed = round * 7919;
    char maps[2][CAVE * (CAVE + 1) + 1] = {};
    dig_caves(&seed, maps[0], maps[1]);
    maps[0][7 * (CAVE + 1) + 6] = maps[1][7 * (CAVE + 1) + 7] = '.';
    stage set = stage_from_map(DIMENSIONS, maps[0]), mirror = stage_from_map(DIMENSIONS, maps[1]);
    world_body *player = stage_player(&set, 6.5, 6.05), *twin = stage_player(&mirror, CAVE - 6.5, 6.05);
    double speed = 0;
    for (int tick = 0; tick < 600; tick++) {
      if (tick % 10 == 0) speed = random_between(&seed, -12, 12) * (tick % 70 == 0 ? 80 : 1);
      if (tick % 23 == 0) player->velocity.y = twin->velocity.y = random_between(&seed, -10, 25);
      if (tick == 400) player->up = twin->up = -1;
      stage_run(&set, 1, player, speed);
      stage_run(&mirror, 1, twin, -speed);
      const vec3 at = player->position;
      assert_false(stage_overlaps(&set, 1, PRONK_LAYER_LEVEL));
      assert_true(at.x > 1 && at.x < CAVE - 1 && at.y > 0.99 && at.y < CAVE - 1);
      if (DIMENSIONS == 3) continue;
      assert_near(CAVE - twin->position.x, at.x, 1e-5);
      assert_near(twin->position.y, at.y, 1e-5);
    }
    stage_close(&set);
    stage_close(&mirror);
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      IN_BOTH(gravity_is_integrated_exactly),
      IN_BOTH(seams_never_catch_either_way_up),
      IN_BOTH(a_slope_is_landed_on_once_and_stood_on),
      IN_BOTH(a_hill_is_followed_at_any_speed),
      IN_BOTH(steep_ground_is_slid_down_and_a_wedge_of_it_bears),
      IN_BOTH(one_way_rows_bear_only_from_above),
      IN_BOTH(low_steps_are_climbed_and_high_ones_are_walls),
      cmocka_unit_test(a_clipped_corner_and_a_missed_ledge_are_forgiven),
      IN_BOTH(surfaces_are_known_at_rest_and_rest_is_free),
      IN_BOTH(no_speed_passes_a_wall_or_hangs),
      IN_BOTH(a_body_in_a_wall_is_freed_and_grows_only_where_it_fits),
      IN_BOTH(no_input_gets_into_a_solid_and_left_mirrors_right),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
