// Turns a level's triangles into a tree and its leaves.
#include "physics/mesh/mesh.h"

#include <stdlib.h>
#include <xxhash.h>

#include "level/level_limits.h"
#include "physics/mesh/pages.h"
#include "support/error.h"

static_assert((int)LEVEL_MAX_TRIANGLES <= (int)TREE_MAX_ITEMS, "the tree must hold any level");
static_assert(LEVEL_MAX_MATERIALS <= UINT16_MAX + 1, "a leaf must hold any material");

static facet facet_of(const pronk_level *level, size_t number) {
  const uint32_t *corners = level->triangles[number].corners;
  return (facet){{level->vertices[corners[0]], level->vertices[corners[1]], level->vertices[corners[2]]}};
}

static double rise_of(const pronk_level *level, size_t number) {
  const facet face = facet_of(level, number);
  return facet_normal(&face).y;
}

/// A closed one-way box must not catch a jump on the inside of its underside. A lone sheet blocks in either winding.
static void leave_out_undersides(const pronk_level *level, size_t first, size_t end, bool *left_out) {
  bool has_top = false;
  for (size_t i = first; i < end && !has_top; i++) has_top = rise_of(level, i) > 0;
  for (size_t i = first; i < end && has_top; i++) left_out[i] |= rise_of(level, i) < 0;
}

/// One entry for each triangle, or NULL when out of memory.
static bool *find_left_out(const pronk_level *level, const bool *claimed) {
  bool *left_out = calloc(2 * (level->triangle_count + 1), sizeof(bool));
  if (!left_out) return nullptr;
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
    const facet face = facet_of(level, i);
    if (left_out[i] || !facet_has_area(&face)) continue;
    const pronk_bounds bounds = {vec3_min(face.corners[0], vec3_min(face.corners[1], face.corners[2])),
                                 vec3_max(face.corners[0], vec3_max(face.corners[1], face.corners[2]))};
    items[count++] = tree_item_for(index, bounds, i);
  }
  return count;
}

typedef struct {
  const pronk_level *level;
  leaf_unit *units;
  uint32_t used;
  uint64_t stamp;
} leaf_store;

static uint32_t write_leaf(void *context, const tree_item *items, uint32_t count, const leaf_bounds *bounds) {
  leaf_store *store = context;
  const uint32_t number = store->used;
  mesh_leaf *leaf = (mesh_leaf *)&store->units[number];
  leaf->bounds = *bounds;
  leaf->one_way = 0;
  leaf->present = (uint8_t)((1U << count) - 1);
  uint8_t vertex_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    const facet face = facet_of(store->level, items[i].number);
    for (int corner = 0; corner < 3; corner++) {
      uint8_t place = 0;
      leaf->vertices[vertex_count] = face.corners[corner];
      while (!vec3_equal(leaf->vertices[place], face.corners[corner])) place++;
      leaf->corners[i][corner] = place;
      vertex_count += place == vertex_count;
    }
    const uint32_t material = store->level->triangles[items[i].number].material;
    leaf->materials[i] = (uint16_t)material;
    leaf->one_way |= store->level->materials[material].one_way << i;
  }
  store->used += (sizeof(mesh_leaf) + vertex_count * sizeof(vec3) + sizeof(leaf_unit) - 1) / sizeof(leaf_unit);
  store->stamp = XXH3_64bits_withSeed(bounds, sizeof *bounds, store->stamp + store->used);
  return number;
}

static bool fill(mesh *made, const pronk_level *level, const bool *left_out, tree_item *items) {
  made->index.origin = vec3_scale(vec3_add(level->bounds.low, level->bounds.high), 0.5);
  const uint32_t count = list_items(level, left_out, &made->index, items);
  made->leaf_bytes = ((size_t)count + 4) * (sizeof(mesh_leaf) + sizeof(facet) + sizeof(leaf_unit));
  made->leaves = pages_reserve(made->leaf_bytes);
  leaf_store store = {level, made->leaves, 0, XXH3_64bits(&made->index.origin, sizeof(vec3))};
  if (!made->leaves || !tree_build(&made->index, items, count, write_leaf, &store)) return false;
  made->stamp = store.stamp | 1;
  return true;
}

static const mesh_queries *fastest_queries() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return &wide_queries;
#endif
  return &narrow_queries;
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
    return nullptr;
  }
  made->queries = fastest_queries();
  return made;
}

void mesh_destroy(mesh *level) {
  if (!level) return;
  tree_free(&level->index);
  pages_release(level->leaves, level->leaf_bytes);
  free(level);
}
