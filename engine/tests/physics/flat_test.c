// 2D queries, against a slow walk along the path that measures distances to every line.
#include "level/draft.h"
#include "physics/space.h"
#include "testing.h"

static const pronk_shape RAY = {PRONK_SHAPE_POINT, {0, 0, 0}};

static space *space_of(pronk_level *level) {
  assert_non_null(level);
  space *geometry = space_create(level, nullptr, nullptr);
  pronk_level_release(level);
  return geometry;
}

static space *space_of_text(const char *text) {
  return space_of(pronk_level_from_text("map", text, strlen(text), nullptr));
}

static void rays_on_seams_and_surfaces(void **) {
  space *geometry = space_of_text("@.../\n--###\n");
  space_hit hit;
  assert_true(space_cast(geometry, &RAY, (vec3){3, 5, 0}, (vec3){0, -8, 0}, &hit));
  assert_true(hit.fraction == 0.5 && hit.point.y == 1 && hit.normal.y == 1 && !hit.one_way);
  assert_true(space_cast(geometry, &RAY, (vec3){1, 1, 0}, (vec3){0, -1, 0}, &hit) && hit.one_way && hit.fraction == 0);
  assert_false(space_cast(geometry, &RAY, (vec3){0.5, 0, 0}, (vec3){0, 3, 0}, &hit));
  assert_false(space_cast(geometry, &RAY, (vec3){0, 1, 0}, (vec3){3.9, 0, 0}, &hit));
  assert_false(space_cast(geometry, &RAY, (vec3){2.5, 1, 0}, (vec3){0.1, 1, 0}, &hit));
  assert_true(space_cast(geometry, &RAY, (vec3){-1e6, 1.5, 0}, (vec3){2e6, 0, 0}, &hit));
  assert_near(hit.point.x, 4.5, 1e-6);
  assert_near(hit.normal.x, -M_SQRT1_2, 1e-12);
  assert_true(space_overlaps(geometry, &RAY, (vec3){3, 0.5, 0}));
  assert_false(space_overlaps(geometry, &RAY, (vec3){2.5, 1, 0}));
  space_destroy(geometry);
}

static void outlines_are_concave_open_or_one_way(void **) {
  level_draft *draft = draft_create("outlines", 2, nullptr);
  const level_point cup[] = {{0, 0}, {0, 9}, {3, 9}, {3, 3}, {6, 3}, {6, 9}, {9, 9}, {9, 0}};
  const uint16_t ice = (uint16_t)draft_named_material(draft, "ice");
  draft_outline(draft, cup, 8, (level_outline){.closed = true, .material = ice});
  draft_outline(draft, (level_point[]){{20, 0}, {24, 2}}, 2, (level_outline){});
  draft_outline(draft, (level_point[]){{34, 2}, {30, 0}}, 2, (level_outline){.one_way = true});
  space *geometry = space_of(draft_finish(draft));
  const pronk_shape box = {PRONK_SHAPE_BOX, {0.4, 0.4, 0}};
  space_hit hit;
  assert_true(space_overlaps(geometry, &box, (vec3){1.5, 5, 0}));
  assert_false(space_overlaps(geometry, &box, (vec3){4.5, 5, 0}));
  assert_true(space_cast(geometry, &box, (vec3){4.5, 20, 0}, (vec3){0, -30, 0}, &hit));
  assert_true(hit.point.y == 3 && hit.material == ice);
  assert_true(space_cast(geometry, &box, (vec3){22, -3, 0}, (vec3){0, 9, 0}, &hit) && hit.normal.y < 0);
  assert_false(space_cast(geometry, &box, (vec3){32, -3, 0}, (vec3){0, 9, 0}, &hit));
  assert_true(space_cast(geometry, &box, (vec3){32, 6, 0}, (vec3){0, -9, 0}, &hit) && hit.one_way);
  space_destroy(geometry);
}

enum { SIDE = 12, SAMPLES = 64 };

static void tile_corners(uint8_t tile, int x, int y, level_point corners[4]) {
  corners[0] = (level_point){x, y};
  corners[1] = (level_point){x + 1, y};
  corners[2] = (level_point){x + 1, y + (tile != PRONK_TILE_SLOPE_DOWN)};
  corners[3] = (level_point){x, y + (tile != PRONK_TILE_SLOPE_UP)};
}

// Whether the shape, grown by `margin`, holds any of many points along the line.
static bool covers_line(const pronk_shape *shape, vec3 at, double margin, level_point a, level_point b) {
  for (int i = 0; i <= SAMPLES; i++) {
    const double x = fabs(a.x + (b.x - a.x) * i / SAMPLES - at.x), y = fabs(a.y + (b.y - a.y) * i / SAMPLES - at.y);
    const double gap = shape->kind <= PRONK_SHAPE_BOX
                           ? greater(x - shape->half.x, y - shape->half.y)
                           : hypot(x, greater(0, y - shape->half.y + shape->half.x)) - shape->half.x;
    if (gap < margin) return true;
  }
  return false;
}

static bool covers_tiles(const uint8_t *tiles, const pronk_shape *shape, vec3 at, double margin) {
  for (int cell = 0; cell < SIDE * SIDE; cell++) {
    const int x = cell % SIDE, y = cell / SIDE;
    if (!tiles[cell] || fabs(x + 0.5 - at.x) > 0.6 + shape->half.x || fabs(y + 0.5 - at.y) > 0.6 + shape->half.y)
      continue;
    level_point corners[4];
    tile_corners(tiles[cell], x, y, corners);
    for (int i = 0; i < 4; i++) {
      if (covers_line(shape, at, margin, corners[i], corners[(i + 1) % 4])) return true;
    }
  }
  return false;
}

static space *same_as_outlines(const uint8_t *tiles) {
  level_draft *draft = draft_create("outlines", 2, nullptr);
  for (int cell = 0; cell < SIDE * SIDE; cell++) {
    const int x = cell % SIDE, y = cell / SIDE;
    level_point corners[4];
    tile_corners(tiles[cell], x, y, corners);
    if (tiles[cell]) draft_outline(draft, corners, 4, (level_outline){.closed = true});
  }
  return space_of(draft_finish(draft));
}

static void casts_match_brute_force_on_tiles_and_outlines(void **) {
  uint64_t seed = 11;
  uint8_t tiles[SIDE * SIDE];
  const uint8_t kinds[16] = {PRONK_TILE_SOLID, PRONK_TILE_SOLID, PRONK_TILE_SLOPE_UP, PRONK_TILE_SLOPE_DOWN};
  for (int cell = 0; cell < SIDE * SIDE; cell++) tiles[cell] = kinds[(int)random_between(&seed, 0, 16)];
  space *grid = space_of(pronk_level_from_tiles(tiles, SIDE, SIDE, (vec3){}, nullptr)),
        *lines = same_as_outlines(tiles);
  int hits = 0;
  for (int round = 0; round < 4000; round++) {
    pronk_shape shape = {round % 4, {random_between(&seed, 0.1, 0.7), 0, 0}};
    shape.half.y = shape.half.x + (shape.kind == PRONK_SHAPE_SPHERE ? 0 : random_between(&seed, 0, 0.6));
    if (shape.kind == PRONK_SHAPE_POINT) shape = RAY;
    vec3 from = {random_between(&seed, -3, SIDE + 3), 0, 0}, delta = {random_between(&seed, -12, 12), 0, 0};
    from.y = random_between(&seed, -3, SIDE + 3);
    delta.y = round % 7 ? random_between(&seed, -12, 12) : 0;
    const bool inside = space_overlaps(grid, &shape, from);
    assert_true(inside == space_overlaps(lines, &shape, from));
    if (inside) continue;
    space_hit hit = {.fraction = 1}, twin = hit;
    const bool found = space_cast(grid, &shape, from, delta, &hit);
    assert_true(found == space_cast(lines, &shape, from, delta, &twin));
    assert_near(hit.fraction, twin.fraction, 1e-9);
    hits += found;
    if (found) assert_true(covers_tiles(tiles, &shape, vec3_add_scaled(from, delta, hit.fraction), 0.02));
    if (found) assert_true(vec3_dot(hit.normal, delta) < 0 && vec3_dot(hit.normal, twin.normal) > 0.999);
    for (int step = 0; step <= 20; step++) {
      assert_false(covers_tiles(tiles, &shape, vec3_add_scaled(from, delta, hit.fraction * step / 20), -1e-4));
    }
  }
  assert_true(hits > 500);
  space_destroy(grid);
  space_destroy(lines);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rays_on_seams_and_surfaces),
      cmocka_unit_test(outlines_are_concave_open_or_one_way),
      cmocka_unit_test(casts_match_brute_force_on_tiles_and_outlines),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
