// Bodies on 2D polygons and lines, which the tiles of the other tests never make.
#include "stage.h"

static stage stage_from_outline(const level_point *points, size_t count, level_outline kind) {
  level_draft *draft = draft_create("outline", 2, nullptr);
  draft_outline(draft, points, count, kind);
  return stage_from_level(draft_finish(draft));
}

static void rolling_ground_never_catches_even_far_away(void **) {
  enum { POINTS = 200 };
  for (uint64_t round = 1; round <= 48; round++) {
    uint64_t seed = round * 7919;
    const double origin = round % 4 == 3 ? 1e6 : 0, speed = (round % 2 ? 1 : -1) * random_between(&seed, 1, 40);
    level_point points[POINTS + 2] = {{origin, origin}};
    for (int i = 1; i < POINTS; i++) {
      const double run = random_between(&seed, 0.05, 1), slope = clamped(random_between(&seed, -1.3, 1.3), -1, 1);
      points[i] = (level_point){points[i - 1].x + run, points[i - 1].y + run * slope};
    }
    points[POINTS] = (level_point){points[POINTS - 1].x, origin - 100};
    points[POINTS + 1] = (level_point){origin, origin - 100};
    const level_outline kind = {.closed = round % 3 == 0, .one_way = round % 3 == 1};
    stage set = stage_from_outline(points, POINTS + 2 * kind.closed, kind);
    world_body *player = stage_player(&set, points[POINTS / 2].x, points[POINTS / 2].y + 2);
    stage_run(&set, 60, nullptr, 0);
    for (int tick = 0; tick < 40 * 60 / fabs(speed); tick++) {
      stage_run(&set, 1, player, speed);
      assert_true(player->grounded && player->velocity.x == speed && !player->wall.touching);
    }
    assert_false(stage_overlaps(&set, 1, PRONK_LAYER_LEVEL));
    stage_close(&set);
  }
}

static void a_joint_in_a_one_way_slope_does_not_bear_a_body_below_it(void **) {
  const level_point points[] = {{0, 0}, {2, 1}, {4, 2}};
  stage set = stage_from_outline(points, 3, (level_outline){.one_way = true});
  world_body *player = stage_player(&set, 2.2, 4);
  stage_run(&set, 60, nullptr, 0);
  assert_near(player->position.y, 1.3, 1e-6);
  assert_true(world_drop_through(set.bodies, 1));
  stage_run(&set, 60, nullptr, 0);
  assert_true(player->position.y < -5);
  stage_close(&set);
}

static void a_one_way_slope_is_dropped_through_while_running_down_it(void **) {
  stage set = stage_from_outline((level_point[]){{0, 0}, {40, 20}}, 2, (level_outline){.one_way = true});
  world_body *player = stage_player(&set, 30, 16);
  stage_run(&set, 60, nullptr, 0);
  assert_true(world_drop_through(set.bodies, 1));
  stage_run(&set, 90, player, -8);
  assert_int_equal(set.landings, 1);
  stage_close(&set);
}

static void a_seam_in_a_wall_is_no_foothold(void **) {
  level_draft *draft = draft_create("blocks", 2, nullptr);
  for (int y = 0; y < 2; y++) {
    draft_outline(draft, (level_point[]){{0, y}, {1, y}, {1, y + 1}, {0, y + 1}}, 4, (level_outline){.closed = true});
  }
  stage sets[] = {stage_from_level(draft_finish(draft)), stage_from_map(2, "#\n")};
  stage_crate(&sets[1], 0.5, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
    world_body *player = stage_player(&sets[i], 1.4, 1);
    player->limits.ledge_nudge = 0;
    stage_run(&sets[i], 10, player, -8);
    assert_near(player->position.y, 1 - GRAVITY / 72, 1e-6);
    stage_close(&sets[i]);
  }
}

static void no_input_gets_into_a_heap_of_triangles(void **) {
  for (uint64_t round = 1; round <= 100; round++) {
    uint64_t seed = round * 104729;
    level_draft *draft = draft_create("heap", 2, nullptr);
    draft_outline(draft, (level_point[]){{-9, -7}, {9, -9}, {8, 9}, {-9, 9}, {-9, -7}}, 5, (level_outline){});
    for (int i = 0; i < 14; i++) {
      const vec3 x = random_vec3(&seed, -2, 2), y = random_vec3(&seed, -2, 2), at = random_vec3(&seed, -9, 9);
      const level_point corners[] = {{at.x + x.x, at.y + y.x}, {at.x + x.y, at.y + y.y}, {at.x + x.z, at.y + y.z}};
      if (hypot(at.x, at.y) > 4) draft_outline(draft, corners, 3, (level_outline){.closed = true, .one_way = i < 3});
    }
    stage set = stage_from_level(draft_finish(draft));
    world_body *player = stage_player(&set, 0, 0);
    double speed = 0;
    for (int tick = 0, still = 0; tick < 900; tick++) {
      if (tick % 20 == 0) speed = random_between(&seed, -12, 12) * (tick % 140 == 0 ? 80 : 1);
      if (tick % 57 == 0) player->velocity.y = random_between(&seed, -10, 30);
      const vec3 before = player->position;
      stage_run(&set, 1, player, speed);
      assert_false(stage_overlaps(&set, 1, PRONK_LAYER_LEVEL));
      assert_true(fabs(player->position.x) < 9 && fabs(player->position.y) < 9);
      still = !player->grounded && player->velocity.y <= 0 && vec3_equal(before, player->position) ? still + 1 : 0;
      assert_true(still < 4);
    }
    stage_close(&set);
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rolling_ground_never_catches_even_far_away),
      cmocka_unit_test(a_joint_in_a_one_way_slope_does_not_bear_a_body_below_it),
      cmocka_unit_test(a_one_way_slope_is_dropped_through_while_running_down_it),
      cmocka_unit_test(a_seam_in_a_wall_is_no_foothold),
      cmocka_unit_test(no_input_gets_into_a_heap_of_triangles),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
