// Casts and gaps against one triangle or one body, compared with a blind numerical search for the least distance.
#include "mesh_scenes.h"
#include "physics/backend.h"

#define WITHIN 2e-4

/// The distance from a shape centred on zero to a point; negative inside.
static double distance_to(const pronk_shape *shape, vec3 point) {
  const double radius = shape->kind == PRONK_SHAPE_BOX ? 0 : shape->half.x;
  const vec3 out = {fabs(point.x) - shape->half.x + radius, fabs(point.y) - shape->half.y + radius,
                    fabs(point.z) - shape->half.z + radius};
  return vec3_length(vec3_max(out, (vec3){0, 0, 0})) + lesser(greater(out.x, greater(out.y, out.z)), 0) - radius;
}

/// The least distance from a shape to `corner` plus any share of each of `sides`. That is convex in each share.
typedef struct {
  const pronk_shape *shape;
  vec3 sides[3];
  int side_count;
  bool triangle; ///< The first two shares add up to at most 1.
} region;

static double least_distance(const region *area, vec3 corner, int side, double most) {
  if (side == area->side_count) return distance_to(area->shape, corner);
  double low = 0;
  double high = most;
  double kept = 0.381966 * most;
  double best = INFINITY;
  for (int step = 0; step < 27; step++) {
    const double share = step == 0 ? kept : kept + 0.381966 * (high - kept > kept - low ? high - kept : low - kept);
    const double rest = area->triangle && side == 0 ? 1 - share : 1;
    const double found = least_distance(area, vec3_add_scaled(corner, area->sides[side], share), side + 1, rest);
    if (found < best) {
      if (step > 0) *(share > kept ? &low : &high) = kept;
      kept = share;
      best = found;
    } else {
      *(share > kept ? &high : &low) = share;
    }
  }
  return best;
}

static double triangle_distance(const pronk_shape *shape, const vec3 corners[3], vec3 from, vec3 delta) {
  const region area = {shape,
                       {vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]), vec3_scale(delta, -1)},
                       vec3_is_zero(delta) ? 2 : 3,
                       true};
  return least_distance(&area, vec3_sub(corners[0], from), 0, 1);
}

static pronk_shape random_shape(uint64_t *seed, pronk_shape_kind kind) {
  const vec3 half = random_vec3(seed, 0.1, 0.6);
  switch (kind) {
  case PRONK_SHAPE_BOX: return (pronk_shape){kind, half};
  case PRONK_SHAPE_SPHERE: return (pronk_shape){kind, {half.x, half.x, half.x}};
  case PRONK_SHAPE_CAPSULE: return (pronk_shape){kind, {half.x, half.x + half.y, half.x}};
  default: return (pronk_shape){.kind = kind};
  }
}

/// Many are upright or level, as those of real levels are.
static void random_triangle(uint64_t *seed, int number, vec3 corners[3]) {
  for (int i = 0; i < 3; i++) corners[i] = random_vec3(seed, -1.5, 1.5);
  if (number % 4 == 1) corners[1] = (vec3){corners[0].x, corners[1].y, corners[0].z};
  if (number % 4 == 2) corners[1].y = corners[2].y = corners[0].y;
}

static bool check_triangle_cast(const void *geometry, const vec3 corners[3], const probe *asker, vec3 from,
                                vec3 delta) {
  const pronk_shape *shape = &asker->shape;
  const vec3 still = {0, 0, 0};
  const double gap = triangle_distance(shape, corners, from, still);
  if (fabs(gap) > 2 * WITHIN) assert_int_equal(mesh_backend.overlaps(geometry, nullptr, shape, &from), gap < 0);
  if (gap < WITHIN) return false;
  space_hit hit;
  if (!mesh_backend.cast(geometry, nullptr, asker, &from, &delta, &hit)) {
    assert_true(triangle_distance(shape, corners, from, delta) > (shape->kind == PRONK_SHAPE_POINT ? WITHIN : -WITHIN));
    return false;
  }
  const vec3 at = vec3_add_scaled(from, delta, hit.fraction);
  assert_near(triangle_distance(shape, corners, at, still), 0, WITHIN);
  assert_near(distance_to(shape, vec3_sub(hit.point, at)), 0, WITHIN);
  assert_near(triangle_distance(&(pronk_shape){}, corners, hit.point, still), 0, WITHIN);
  // Backing off along the normal opens just that gap, and the motion leads against it: so this is the first touch.
  assert_near(triangle_distance(shape, corners, vec3_add_scaled(at, hit.normal, 0.01), still), 0.01, WITHIN);
  assert_true(vec3_dot(hit.normal, delta) < 0);
  return true;
}

static void casts_at_a_triangle_stop_at_the_first_touch(void **) {
  uint64_t seed = 5;
  int hits[4] = {};
  for (int number = 0; number < 200; number++) {
    vec3 corners[3];
    random_triangle(&seed, number, corners);
    level_draft *scene = begin_scene();
    add_triangle(scene, corners[0], corners[1], corners[2]);
    pronk_level *level = finish_scene(scene);
    void *geometry = mesh_backend.create(level, nullptr, nullptr);
    for (int kind = 0; kind < 4; kind++) {
      const probe asker = {.shape = random_shape(&seed, kind)};
      const vec3 from = random_vec3(&seed, -2, 2);
      vec3 delta = vec3_scale(vec3_sub(random_vec3(&seed, -0.5, 0.5), from), random_between(&seed, 0.5, 2));
      if (number % 3 == 0) delta.y = 0;
      hits[kind] += check_triangle_cast(geometry, corners, &asker, from, delta);
    }
    mesh_backend.destroy(geometry);
    pronk_level_release(level);
  }
  for (int kind = 0; kind < 4; kind++) assert_true(hits[kind] > 10);
}

static double obstacle_distance(const obstacle *other, const pronk_shape *shape, vec3 at) {
  const vec3 half = other->shape.half;
  const bool box = other->shape.kind == PRONK_SHAPE_BOX;
  const double radius = box ? 0 : half.x;
  const region area = {shape,
                       {{0, 2 * (half.y - radius), 0},
                        vec3_scale((vec3){other->cosine, 0, -other->sine}, 2 * (half.x - radius)),
                        vec3_scale((vec3){other->sine, 0, other->cosine}, 2 * (half.z - radius))},
                       box ? 3 : 1,
                       false};
  const vec3 diagonal = vec3_add(area.sides[0], vec3_add(area.sides[1], area.sides[2]));
  return least_distance(&area, vec3_add_scaled(vec3_sub(other->centre, at), diagonal, -0.5), 0, 1) - radius;
}

static bool check_obstacle_cast(const obstacle *other, const pronk_shape *shape, vec3 from, vec3 delta) {
  touch nearest;
  space_hit hit;
  const bool met = mesh_backend.cast_obstacle(other, shape, &from, &delta, &hit);
  if (mesh_backend.obstacle_gap(other, shape, &from, &nearest) < -TOUCH_REACH) {
    assert_false(met);
    assert_near(obstacle_distance(other, shape, vec3_add_scaled(from, nearest.normal, -nearest.gap)), 0, WITHIN);
    return false;
  }
  for (int i = 0; i <= 100; i++) {
    const vec3 at = vec3_add_scaled(from, delta, (met ? hit.fraction : 1) * i / 100);
    assert_true(mesh_backend.obstacle_gap(other, shape, &at, &nearest) > -TOUCH_REACH);
  }
  if (!met) return false;
  const vec3 at = vec3_add_scaled(from, delta, hit.fraction);
  assert_near(nearest.gap, 0, WITHIN);
  assert_near(obstacle_distance(other, shape, vec3_add_scaled(at, hit.normal, 0.01)), 0.01, WITHIN);
  assert_near(obstacle_distance(other, &(pronk_shape){}, hit.point), 0, WITHIN);
  assert_near(distance_to(shape, vec3_sub(hit.point, at)), 0, 0.02);
  return true;
}

static void casts_at_a_body_stop_at_the_first_touch(void **) {
  uint64_t seed = 6;
  int hits = 0;
  for (int number = 0; number < 320; number++) {
    const double yaw = number % 5 == 0 ? 0 : random_between(&seed, 0, 7);
    obstacle other = {.shape = random_shape(&seed, number % 8 < 4 ? PRONK_SHAPE_BOX : PRONK_SHAPE_CAPSULE)};
    other.centre = random_vec3(&seed, -0.3, 0.3);
    other.cosine = cos(yaw);
    other.sine = sin(yaw);
    const pronk_shape shape = random_shape(&seed, number % 4);
    const vec3 from = random_vec3(&seed, -1.8, 1.8);
    hits += check_obstacle_cast(&other, &shape, from, vec3_sub(random_vec3(&seed, -1, 1), from));
  }
  assert_true(hits > 60);
}

static void a_one_way_body_blocks_only_from_above(void **) {
  const obstacle lift = {.shape = {PRONK_SHAPE_BOX, {2, 0.5, 2}}, .cosine = 1, .one_way = true};
  const pronk_shape shapes[] = {{PRONK_SHAPE_CAPSULE, {0.35, 0.9, 0.35}}, {PRONK_SHAPE_BOX, {0.5, 0.9, 0.5}}};
  for (const pronk_shape *shape = shapes; shape < shapes + 2; shape++) {
    space_hit hit;
    assert_true(mesh_backend.cast_obstacle(&lift, shape, &(vec3){0, 3.4, 0}, &(vec3){0, -4, 0}, &hit));
    assert_near(hit.fraction, 0.5, 1e-12);
    assert_true(hit.one_way);
    assert_false(mesh_backend.cast_obstacle(&lift, shape, &(vec3){0, -3, 0}, &(vec3){0, 9, 0}, &hit));
    assert_false(mesh_backend.cast_obstacle(&lift, shape, &(vec3){-5, 1.3, 0}, &(vec3){9, 0, 0}, &hit));
    assert_false(mesh_backend.cast_obstacle(&lift, shape, &(vec3){0, 1.3995, 0}, &(vec3){0, -4, 0}, &hit));
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(casts_at_a_triangle_stop_at_the_first_touch),
      cmocka_unit_test(casts_at_a_body_stop_at_the_first_touch),
      cmocka_unit_test(a_one_way_body_blocks_only_from_above),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
