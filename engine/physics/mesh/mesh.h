// A level's triangles, and what the files of the 3D backend share.
#pragma once

#include "physics/mesh/facet.h"
#include "physics/mesh/tree.h"

/// One query's way along a path, with the best hit so far.
typedef struct {
  rounded_box shape;
  vec3 from, delta;
  bool skips_one_way;
  double limit;      ///< No hit beyond this fraction matters.
  const facet *face; ///< NULL until something is hit.
  sweep_contact contact;
} mesh_sweep;

/// A search for the triangles near a box, which can be taken a few at a time.
typedef struct {
  uint32_t pending_count;
  uint32_t pending[TREE_MAX_PENDING];
} mesh_search;

typedef struct mesh mesh;

/// The ways through the tree, compiled once for each width of vector.
typedef struct {
  /// Gives mesh_sweep_try() each triangle near the path, roughly in order, as far as `sweep->limit`.
  void (*sweep)(const mesh *level, mesh_sweep *sweep);

  /// Gives the next triangles, at most MAX_NEARBY. The search is over when nothing is pending.
  uint32_t (*search)(const mesh *level, const pronk_bounds *bounds, mesh_search *search, uint32_t *found);
} mesh_walks;

struct mesh {
  const mesh_walks *walks;
  tree index;
  facet *facets; ///< In the tree's order.
  size_t facet_count;
};

extern const mesh_walks narrow_walks; ///< For any processor.
extern const mesh_walks wide_walks;   ///< On x86-64, only with AVX2.

mesh *mesh_create(const pronk_level *level, const bool *claimed, pronk_error *error);
void mesh_destroy(mesh *level);

static inline void mesh_search_begin(mesh_search *search) {
  search->pending[0] = 0;
  search->pending_count = 1;
}

void mesh_sweep_try(mesh_sweep *sweep, const facet *face);

// These two are as `backend` describes them.
bool mesh_cast_obstacle(const obstacle *other, const pronk_shape *shape, const vec3 *from, const vec3 *delta,
                        space_hit *hit);
double mesh_obstacle_gap(const obstacle *other, const pronk_shape *shape, const vec3 *at, touch *nearest);
