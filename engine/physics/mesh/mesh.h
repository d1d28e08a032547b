// A level's triangles as queries read them.
#pragma once

#include "physics/mesh/facet.h"
#include "physics/mesh/tree.h"

/// Up to eight triangles with their own copy of the vertices that they share, so that one trip to memory brings all.
typedef struct {
  leaf_bounds bounds;
  uint8_t corners[TREE_WIDTH][3];
  uint16_t materials[TREE_WIDTH];
  uint8_t present, one_way; ///< One bit for each triangle.
  vec3 vertices[];
} mesh_leaf;

/// Leaves differ in size, and are numbered by where they start, in these.
typedef struct {
  double room[4];
} leaf_unit;

/// A leaf's number times TREE_WIDTH, plus the triangle's place in it.
typedef uint32_t triangle_id;

typedef struct mesh mesh;

/// As `backend` describes them. They are compiled once for each width of vector, and give the same bits.
typedef struct {
  void (*gather)(const mesh *level, const pronk_bounds *bounds, const vec3 *motion, known_region *known, nearby *near);
  bool (*cast)(const mesh *level, const nearby *near, const probe *asker, const vec3 *from, const vec3 *delta,
               space_hit *hit);
  void (*touches)(const mesh *level, const nearby *near, const probe *asker, const vec3 *at, touch_list *list);
  bool (*overlaps)(const mesh *level, const nearby *near, const pronk_shape *shape, const vec3 *at);
} mesh_queries;

extern const mesh_queries narrow_queries; ///< For any processor.
extern const mesh_queries wide_queries;   ///< On x86-64, only with AVX2.

struct mesh {
  const mesh_queries *queries;
  tree index;
  leaf_unit *leaves;
  size_t leaf_bytes;
  uint64_t stamp; ///< A hash of the leaves' places and bounds, which is all that a known_region relies on. Never 0.
};

mesh *mesh_create(const pronk_level *level, const bool *claimed, pronk_error *error);
void mesh_destroy(mesh *level);

static inline const mesh_leaf *mesh_leaf_at(const mesh *level, uint32_t number) {
  return (const mesh_leaf *)&level->leaves[number];
}

static inline const vec3 *mesh_corner(const mesh *level, triangle_id id, int corner) {
  const mesh_leaf *leaf = mesh_leaf_at(level, id / TREE_WIDTH);
  return &leaf->vertices[leaf->corners[id % TREE_WIDTH][corner]];
}

static inline facet mesh_facet(const mesh *level, triangle_id id) {
  return (facet){{*mesh_corner(level, id, 0), *mesh_corner(level, id, 1), *mesh_corner(level, id, 2)}};
}

static inline uint32_t mesh_material(const mesh *level, triangle_id id) {
  return mesh_leaf_at(level, id / TREE_WIDTH)->materials[id % TREE_WIDTH];
}

static inline bool mesh_is_one_way(const mesh *level, triangle_id id) {
  return (mesh_leaf_at(level, id / TREE_WIDTH)->one_way >> (id % TREE_WIDTH)) & 1;
}
