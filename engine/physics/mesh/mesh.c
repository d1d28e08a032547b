// Turns a level's triangles into facets and their tree.
#include "physics/mesh/mesh.h"

#include <stdlib.h>

#include "level/level_limits.h"
#include "physics/mesh/pages.h"
#include "support/error.h"

_Static_assert((int)LEVEL_MAX_TRIANGLES <= (int)TREE_MAX_ITEMS, "the tree must hold any level");

static bool make_facet(const pronk_level *level, size_t number, facet *face) {
  const level_triangle *triangle = &level->triangles[number];
  const uint32_t *corners = triangle->corners;
  if (!facet_init(face, level->vertices[corners[0]], level->vertices[corners[1]], level->vertices[corners[2]])) {
    return false;
  }
  face->material = triangle->material;
  face->one_way = level->materials[triangle->material].one_way;
  return true;
}

/// A closed one-way box must not catch a jump on the inside of its underside. A lone sheet blocks in either winding.
static void leave_out_undersides(const pronk_level *level, size_t first, size_t end, bool *left_out) {
  facet face;
  bool has_top = false;
  for (size_t i = first; i < end && !has_top; i++) has_top = make_facet(level, i, &face) && face.normal.y > 0;
  for (size_t i = first; i < end && has_top; i++) left_out[i] |= make_facet(level, i, &face) && face.normal.y < 0;
}

/// One entry for each triangle, or NULL when out of memory.
static bool *find_left_out(const pronk_level *level, const bool *claimed) {
  bool *left_out = calloc(2 * (level->triangle_count + 1), sizeof(bool));
  if (!left_out) return NULL;
  bool *starts_object = left_out + level->triangle_count + 1;
  for (size_t i = 0; i < level->object_count; i++) {
    const level_object *object = &level->objects[i];
    if (object->shape_count == 0) continue;
    starts_object[object->first_shape] = starts_object[object->first_shape + object->shape_count] = true;
    for (uint32_t j = 0; claimed && claimed[i] && j < object->shape_count; j++)
      left_out[object->first_shape + j] = true;
  }
  for (size_t first = 0, end = 1; first < level->triangle_count; first = end++) {
    const uint32_t material = level->triangles[first].material;
    while (end < level->triangle_count && !starts_object[end] && level->triangles[end].material == material) end++;
    if (level->materials[material].one_way) leave_out_undersides(level, first, end, left_out);
  }
  return left_out;
}

static uint32_t list_items(const pronk_level *level, const bool *left_out, const tree *index, tree_item *items) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < level->triangle_count; i++) {
    facet face;
    if (left_out[i] || !make_facet(level, i, &face)) continue;
    const pronk_bounds bounds = {vec3_min(face.corners[0], vec3_min(face.corners[1], face.corners[2])),
                                 vec3_max(face.corners[0], vec3_max(face.corners[1], face.corners[2]))};
    items[count++] = tree_item_for(index, bounds, i);
  }
  return count;
}

static size_t facet_bytes(const mesh *made) { return (made->facet_count + 1) * sizeof(facet); }

static bool fill(mesh *made, const pronk_level *level, const bool *left_out, tree_item *items) {
  made->index.origin = vec3_scale(vec3_add(level->bounds.low, level->bounds.high), 0.5);
  made->facet_count = list_items(level, left_out, &made->index, items);
  made->facets = pages_reserve(facet_bytes(made));
  if (!made->facets || !tree_build(&made->index, items, made->facet_count)) return false;
  for (size_t i = 0; i < made->facet_count; i++) make_facet(level, items[i].number, &made->facets[i]);
  return true;
}

static const mesh_walks *fastest_walks(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return &wide_walks;
#endif
  return &narrow_walks;
}

mesh *mesh_create(const pronk_level *level, const bool *claimed, pronk_error *error) {
  const size_t item_bytes = (level->triangle_count + 1) * sizeof(tree_item);
  tree_item *items = pages_reserve(item_bytes);
  bool *left_out = find_left_out(level, claimed);
  mesh *made = calloc(1, sizeof *made);
  const bool filled = items && left_out && made && fill(made, level, left_out, items);
  free(left_out);
  pages_release(items, item_bytes);
  if (!filled) {
    mesh_destroy(made);
    error_set(error, "%s: not enough memory for its %zu triangles", level->name, level->triangle_count);
    return NULL;
  }
  made->walks = fastest_walks();
  return made;
}

void mesh_destroy(mesh *level) {
  if (!level) return;
  tree_free(&level->index);
  pages_release(level->facets, facet_bytes(level));
  free(level);
}
