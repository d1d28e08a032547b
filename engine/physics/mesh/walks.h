// The body of walks_narrow.c and walks_wide.c, which differ only in the instructions that they are compiled to.
#pragma once

#include <float.h>

#include "physics/mesh/lanes.h"
#include "physics/mesh/mesh.h"

/// A path as the tree's boxes see it. The shape's size is folded into where the path starts for each side of a box.
typedef struct {
  lanes near_start[3], far_start[3], inverse[3];
  int near_row[3], far_row[3];
} tree_path;

/// More than a coordinate can change by on its way into a float.
static inline double rounding_of(double value) { return fabs(value) * (2 * FLT_EPSILON) + SWEEP_SLOP; }

static inline void aim_axis(tree_path *path, int axis, double start, double delta, double half) {
  const double ahead = copysign(half + rounding_of(fabs(start) + half), delta);
  const int backward = signbit(delta) ? 3 : 0;
  path->near_start[axis] = lanes_of((float)(start + ahead));
  path->far_start[axis] = lanes_of((float)(start - ahead));
  path->inverse[axis] = lanes_of(1 / (float)(delta + copysign(1e-20, delta)));
  path->near_row[axis] = axis + backward;
  path->far_row[axis] = axis + 3 - backward;
}

/// One bit for each child that the path meets within `limit`, and the fraction at which it enters each.
static inline unsigned children_on_path(const tree_node *node, const tree_path *path, lanes limit, float *entries) {
  unsigned met = 0;
  for (int first = 0; first < TREE_WIDTH; first += LANE_COUNT) {
    lanes near[3];
    lanes far[3];
    for (int axis = 0; axis < 3; axis++) {
      near[axis] =
          (lanes_at(&node->bounds[path->near_row[axis]][first]) - path->near_start[axis]) * path->inverse[axis];
      far[axis] = (lanes_at(&node->bounds[path->far_row[axis]][first]) - path->far_start[axis]) * path->inverse[axis];
    }
    const lanes enter = lanes_max(lanes_max(near[0], near[1]), lanes_max(near[2], lanes_of(0))) * (1 - 8 * FLT_EPSILON);
    const lanes leave = lanes_min(lanes_min(far[0], far[1]), lanes_min(far[2], limit));
    *(lanes *)&entries[first] = enter;
    met |= lanes_bits(enter <= leave) << first;
  }
  return met;
}

typedef struct {
  uint32_t child;
  float entry;
} put_off;

static void walk_sweep(const mesh *level, mesh_sweep *sweep) {
  const vec3 start = vec3_sub(sweep->from, level->index.origin);
  const vec3 half = rounded_box_half(&sweep->shape);
  tree_path path;
  aim_axis(&path, 0, start.x, sweep->delta.x, half.x);
  aim_axis(&path, 1, start.y, sweep->delta.y, half.y);
  aim_axis(&path, 2, start.z, sweep->delta.z, half.z);

  put_off pending[TREE_MAX_PENDING];
  int count = 0;
  float limit = (float)sweep->limit;
  for (uint32_t child = 0;;) {
    if (child & TREE_ITEM) {
      mesh_sweep_try(sweep, &level->facets[child - TREE_ITEM]);
      limit = (float)sweep->limit;
    } else {
      const tree_node *node = &level->index.nodes[child];
      _Alignas(lanes) float entries[TREE_WIDTH];
      unsigned met = children_on_path(node, &path, lanes_of(limit), entries);
      if (met) {
        // Go on with the nearest child. Sorting the others would cost more than it saves.
        int nearest = __builtin_ctz(met);
        for (met &= met - 1; met; met &= met - 1) {
          const int other = __builtin_ctz(met);
          const int farther = entries[other] < entries[nearest] ? nearest : other;
          nearest ^= other ^ farther;
          pending[count++] = (put_off){node->children[farther], entries[farther]};
        }
        child = node->children[nearest];
        continue;
      }
    }
    do {
      if (count == 0) return;
    } while (pending[--count].entry > limit);
    child = pending[count].child;
  }
}

static uint32_t walk_search(const mesh *level, const pronk_bounds *bounds, mesh_search *search, uint32_t *found) {
  const vec3 from = vec3_sub(bounds->low, level->index.origin);
  const vec3 to = vec3_sub(bounds->high, level->index.origin);
  const lanes low[3] = {lanes_of((float)(from.x - rounding_of(from.x))),
                        lanes_of((float)(from.y - rounding_of(from.y))),
                        lanes_of((float)(from.z - rounding_of(from.z)))};
  const lanes high[3] = {lanes_of((float)(to.x + rounding_of(to.x))), lanes_of((float)(to.y + rounding_of(to.y))),
                         lanes_of((float)(to.z + rounding_of(to.z)))};
  uint32_t count = 0;
  uint32_t pending = search->pending_count;
  while (pending > 0 && count + TREE_WIDTH <= MAX_NEARBY) {
    const tree_node *node = &level->index.nodes[search->pending[--pending]];
    unsigned met = 0;
    for (int first = 0; first < TREE_WIDTH; first += LANE_COUNT) {
      lane_flags inside = ~(lane_flags){0};
      for (int axis = 0; axis < 3; axis++) {
        inside &= lanes_at(&node->bounds[axis][first]) < high[axis];
        inside &= lanes_at(&node->bounds[axis + 3][first]) > low[axis];
      }
      met |= lanes_bits(inside) << first;
    }
    for (; met; met &= met - 1) {
      const uint32_t child = node->children[__builtin_ctz(met)];
      const uint32_t is_item = child >= TREE_ITEM;
      found[count] = child - TREE_ITEM;
      search->pending[pending] = child;
      count += is_item;
      pending += 1 - is_item;
    }
  }
  search->pending_count = pending;
  return count;
}
