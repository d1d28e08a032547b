// Pieces of 3D levels, for the tests of both the physics and the world.
#pragma once

#include "level/draft.h"
#include "testing.h"

static inline level_draft *begin_scene() { return draft_create("scene", 3, nullptr); }

static inline vec3 random_vec3(uint64_t *seed, double low, double high) {
  const double x = random_between(seed, low, high);
  const double y = random_between(seed, low, high);
  return (vec3){x, y, random_between(seed, low, high)};
}

static inline void add_triangle(level_draft *scene, vec3 a, vec3 b, vec3 c) {
  const uint32_t first = scene->vertices->len;
  const vec3 corners[] = {a, b, c};
  const level_triangle triangle = {{first, first + 1, first + 2}, 0};
  g_array_append_vals(scene->vertices, corners, 3);
  g_array_append_val(scene->triangles, triangle);
}

/// A parallelogram of `columns` by `rows` cells. It faces along `across` crossed with `along`.
static inline void add_sheet(level_draft *scene, vec3 corner, vec3 across, vec3 along, int columns, int rows) {
  for (int cell = 0; cell < columns * rows; cell++) {
    vec3 points[4];
    for (int i = 0; i < 4; i++) {
      const int column = cell % columns + i % 2;
      const int row = cell / columns + i / 2;
      points[i] = vec3_add_scaled(vec3_add_scaled(corner, across, (double)column / columns), along, (double)row / rows);
    }
    add_triangle(scene, points[0], points[1], points[3]);
    add_triangle(scene, points[0], points[3], points[2]);
  }
}

static inline void add_box(level_draft *scene, vec3 low, vec3 high) {
  const vec3 sides[] = {{high.x - low.x, 0, 0}, {0, high.y - low.y, 0}, {0, 0, high.z - low.z}};
  for (int i = 0; i < 3; i++) {
    add_sheet(scene, low, sides[(i + 1) % 3], sides[i], 1, 1);
    add_sheet(scene, vec3_add(low, sides[(i + 2) % 3]), sides[i], sides[(i + 1) % 3], 1, 1);
  }
}

/// Unit cells around the origin, whose corners are up to `bump` high.
static inline void add_terrain(level_draft *scene, uint64_t *seed, int half_width, double bump) {
  const int side = 2 * half_width + 1;
  vec3 *points = g_new(vec3, side * side);
  for (int z = 0; z < side; z++) {
    for (int x = 0; x < side; x++) {
      const int i = z * side + x;
      points[i] = (vec3){x - half_width, random_between(seed, 0, bump), z - half_width};
      if (x == 0 || z == 0) continue;
      add_triangle(scene, points[i - side - 1], points[i - 1], points[i]);
      add_triangle(scene, points[i - side - 1], points[i], points[i - side]);
    }
  }
  g_free(points);
}

/// Makes the triangles from number `first` on one-way.
static inline void make_one_way(level_draft *scene, uint32_t first) {
  const uint32_t material = draft_material(scene, (level_material){.name = "one_way", .image = -1, .one_way = true});
  for (uint32_t i = first; i < scene->triangles->len; i++) {
    g_array_index(scene->triangles, level_triangle, i).material = material;
  }
}

static inline void move_scene(level_draft *scene, vec3 by) {
  vec3 *vertices = &g_array_index(scene->vertices, vec3, 0);
  for (uint32_t i = 0; i < scene->vertices->len; i++) vertices[i] = vec3_add(vertices[i], by);
}

static inline pronk_level *finish_scene(level_draft *scene) {
  pronk_level *level = draft_finish(scene);
  assert_non_null(level);
  return level;
}
