#include <string.h>

#include "physics/standing.h"
#include "testing.h"

static const pronk_shape BOX = {PRONK_SHAPE_BOX, {0.4, 0.45, 0}};
static const pronk_shape CAPSULE = {PRONK_SHAPE_CAPSULE, {0.35, 0.9, 0.35}};

// Takes the level.
static vec3 place_in(pronk_level *level, size_t spawn) {
  assert_non_null(level);
  space *geometry = space_create(level, nullptr, nullptr);
  const vec3 feet = standing_place(geometry, level->dimensions == 2 ? &BOX : &CAPSULE, spawn);
  space_destroy(geometry);
  pronk_level_release(level);
  return feet;
}

static pronk_level *text_level(const char *text) { return pronk_level_from_text("map", text, strlen(text), nullptr); }

static pronk_level *without_spawns(pronk_level *level) {
  level->spawn_count = 0;
  return level;
}

static void assert_feet(vec3 feet, double x, double y) {
  assert_near(feet.x, x, 0.04);
  assert_near(feet.y, y, 0.01);
}

static void a_free_spawn_is_kept_exactly_and_spawns_repeat(void **) {
  assert_true(vec3_equal(place_in(text_level("@\n.@\n##"), 0), (vec3){0.5, 2, 0}));
  assert_true(vec3_equal(place_in(text_level("@\n.@\n##"), 3), (vec3){1.5, 1, 0}));
}

static void a_buried_spawn_is_lifted_and_one_that_clips_a_wall_steps_aside(void **) {
  const uint8_t tiles[] = {1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 0};
  assert_feet(place_in(pronk_level_from_tiles(tiles, 3, 4, (vec3){1.5, 0.3, 0}, nullptr), 0), 1.5, 2);
  assert_feet(place_in(pronk_level_from_tiles(tiles, 3, 4, (vec3){1.2, 2, 0}, nullptr), 0), 1.4, 2);
}

static void with_no_spawn_the_leftmost_safe_floor_inside_is_found(void **) {
  assert_feet(place_in(without_spawns(text_level("######\n##.@.#\n######")), 0), 2.5, 1);
  assert_feet(place_in(without_spawns(text_level("############..@\n###############")), 0), 0.5, 2);
  pronk_level *level = without_spawns(text_level("#..@#\n#x..#\n#####"));
  level->objects[0].type = LEVEL_HAZARD;
  assert_feet(place_in(level, 0), 2.5, 1);
}

// Two squares, at y = 0 and y = 5. The lower is a room's floor if it faces up, and a block's underside if not.
static pronk_level *two_squares(bool lower_faces_up) {
  const vec3 vertices[] = {{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {8, 0, 0}, {0, 5, 0}, {0, 5, 8}, {8, 5, 8}, {8, 5, 0}};
  const uint32_t up[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}, down[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7};
  return without_spawns(pronk_level_from_triangles(vertices, 8, lower_faces_up ? up : down, 4, (vec3){}, nullptr));
}

static void in_a_mesh_the_middle_of_a_room_is_found_but_not_the_inside_of_a_block(void **) {
  assert_feet(place_in(two_squares(true), 0), 4, 0);
  assert_feet(place_in(two_squares(false), 0), 4, 5);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_free_spawn_is_kept_exactly_and_spawns_repeat),
      cmocka_unit_test(a_buried_spawn_is_lifted_and_one_that_clips_a_wall_steps_aside),
      cmocka_unit_test(with_no_spawn_the_leftmost_safe_floor_inside_is_found),
      cmocka_unit_test(in_a_mesh_the_middle_of_a_room_is_found_but_not_the_inside_of_a_block),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
