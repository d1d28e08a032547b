// The two ways through the tree: along a path, and within a box.
#pragma once

#include <float.h>

#include "physics/mesh/mesh.h"
#include "physics/mesh/quads.h"

/// More than a coordinate can change by on its way into a float.
INLINED quad rounding_of(quad value) { return quad_abs(value) * (2 * FLT_EPSILON) + SWEEP_SLOP; }

/// Gives x, y and z a vector each.
INLINED void spread_axes(float4 xyz, lanes axes[3]) {
  for (int axis = 0; axis < 3; axis++) axes[axis] = lanes_of(xyz[axis]);
}

INLINED float4 floats_of(quad value) { return __builtin_convertvector(value, float4); }

/// One row of a node's or a leaf's bounds, from child `first` on. `row` counts the bounds that come before it.
typedef lanes (*row_reader)(const void *holder, int axis, size_t row, int first);

static inline lanes node_row(const void *holder, int, size_t row, int first) {
  return lanes_at(&((const tree_node *)holder)->bounds[row + first]);
}

static inline lanes leaf_row(const void *holder, int axis, size_t row, int first) {
  const mesh_leaf *leaf = holder;
  return lanes_from_bytes(&leaf->bounds.steps[row + first]) * leaf->bounds.step[axis] + leaf->bounds.low[axis];
}

/// Starts all of a leaf on its way from memory, so that the lines are not waited for one after another.
INLINED void fetch_leaf(const mesh *level, uint32_t child) {
  const char *start = (const char *)mesh_leaf_at(level, child & ~TREE_LEAF);
  for (int offset = 0; offset < 384; offset += 64) __builtin_prefetch(start + offset);
}

INLINED uint32_t list_triangles(uint32_t child, unsigned met, triangle_id *found, uint32_t count) {
  for (; met; met &= met - 1) found[count++] = (child - TREE_LEAF) * TREE_WIDTH + __builtin_ctz(met);
  return count;
}

// ---- Along a path ----

typedef struct {
  uint32_t child;
  float entry;
} put_off;

/// The shape's size is folded into where the path starts for each side of a box.
typedef struct {
  lanes near_start[3], far_start[3];
  lanes near_inverse[3], far_inverse[3]; ///< Of the way back. The near ones err on the early side.
  size_t near_row[3];
} path_lanes;

INLINED path_lanes lanes_for_path(const mesh *level, quad half, quad from, quad delta) {
  const quad start = from - quad_xyz(&level->index.origin);
  const quad ahead = quad_flipped(half + rounding_of(quad_abs(start) + half), delta);
  const float4 inverse = -1 / floats_of(delta + quad_flipped(quad_of(1e-20), delta));
  path_lanes path;
  spread_axes(floats_of(start + ahead), path.near_start);
  spread_axes(floats_of(start - ahead), path.far_start);
  spread_axes(inverse * (1 - 8 * FLT_EPSILON), path.near_inverse);
  spread_axes(inverse, path.far_inverse);
  const unsigned backward = quad_signs(delta);
  for (size_t axis = 0; axis < 3; axis++) path.near_row[axis] = (2 * axis + (backward >> axis & 1)) * TREE_WIDTH;
  return path;
}

/// One bit for each child that the path meets within `limit`, and the fraction at which it enters each.
INLINED unsigned on_path(const path_lanes *path, row_reader read, const void *holder, float limit, float *entries) {
  unsigned met = 0;
  for (int first = 0; first < TREE_WIDTH; first += LANE_COUNT) {
    lanes near[3];
    lanes far[3];
    for (int axis = 0; axis < 3; axis++) {
      const size_t row = path->near_row[axis];
      near[axis] = (path->near_start[axis] - read(holder, axis, row, first)) * path->near_inverse[axis];
      far[axis] = (path->far_start[axis] - read(holder, axis, row ^ TREE_WIDTH, first)) * path->far_inverse[axis];
    }
    const lanes enter = lanes_max(lanes_max(near[0], near[1]), lanes_max(near[2], lanes_of(0)));
    const lanes leave = lanes_min(lanes_min(far[0], far[1]), lanes_min(far[2], lanes_of(limit)));
    *(lanes *)&entries[first] = enter;
    met |= lanes_bits(enter <= leave) << first;
  }
  return met;
}

/// Takes the triangles of a leaf that are near the path, and gives the fraction beyond which none matters any more.
typedef float (*leaf_visitor)(void *context, uint32_t child, unsigned met);

/// Visits the leaves along a path, roughly in order.
INLINED void walk_path(const path_lanes *path, const mesh *level, leaf_visitor visit, void *context) {
  alignas(lanes) float entries[TREE_WIDTH];
  put_off pending[TREE_MAX_PENDING];
  pending[0] = (put_off){0, 0};
  float limit = 1;
  for (ptrdiff_t count = 1; count > 0;) {
    const put_off next = pending[--count];
    if (next.entry > limit) continue;
    uint32_t child = next.child;
    while (child < TREE_LEAF) {
      const tree_node *node = &level->index.nodes[child];
      __builtin_prefetch(node->children);
      unsigned met = on_path(path, node_row, node, limit, entries);
      if (!met) break;
      // Go on with the nearest child. Sorting the others would cost more than it saves.
      int nearest = __builtin_ctz(met);
      for (met &= met - 1; met; met &= met - 1) {
        const int other = __builtin_ctz(met);
        const int swap = (nearest ^ other) & -(entries[other] < entries[nearest]);
        const int farther = other ^ swap;
        nearest ^= swap;
        pending[count++] = (put_off){node->children[farther], entries[farther]};
      }
      child = node->children[nearest];
    }
    if (child < TREE_LEAF) continue;
    fetch_leaf(level, child);
    const mesh_leaf *leaf = mesh_leaf_at(level, child - TREE_LEAF);
    const unsigned met = on_path(path, leaf_row, leaf, limit, entries) & leaf->present;
    if (met) limit = visit(context, child, met);
  }
}

// ---- Within a box ----

typedef struct {
  lanes low[3], high[3];
  int pending_count;
  uint32_t pending[TREE_MAX_PENDING];
} box_walk;

INLINED void box_walk_begin(box_walk *walk, const mesh *level, const pronk_bounds *bounds) {
  const quad low = quad_xyz(&bounds->low) - quad_xyz(&level->index.origin);
  const quad high = quad_xyz(&bounds->high) - quad_xyz(&level->index.origin);
  spread_axes(floats_of(low - rounding_of(low)), walk->low);
  spread_axes(floats_of(high + rounding_of(high)), walk->high);
  walk->pending[0] = 0;
  walk->pending_count = 1;
}

INLINED unsigned in_box(const box_walk *walk, row_reader read, const void *holder) {
  unsigned met = 0;
  for (int first = 0; first < TREE_WIDTH; first += LANE_COUNT) {
    lane_flags inside = ~(lane_flags){};
    for (int axis = 0; axis < 3; axis++) {
      inside &= read(holder, axis, 2 * axis * TREE_WIDTH, first) < walk->high[axis];
      inside &= read(holder, axis, (2 * axis + 1) * TREE_WIDTH, first) > walk->low[axis];
    }
    met |= lanes_bits(inside) << first;
  }
  return met;
}

/// Gives the next leaf that has triangles in the box, and one bit for each of those; no bits at the end.
INLINED unsigned box_walk_leaf(box_walk *walk, const mesh *level, uint32_t *child) {
  while (walk->pending_count > 0) {
    *child = walk->pending[--walk->pending_count];
    if (*child & TREE_LEAF) {
      const mesh_leaf *leaf = mesh_leaf_at(level, *child - TREE_LEAF);
      const unsigned met = in_box(walk, leaf_row, leaf) & leaf->present;
      if (met) return met;
      continue;
    }
    const tree_node *node = &level->index.nodes[*child];
    for (unsigned met = in_box(walk, node_row, node); met; met &= met - 1) {
      const uint32_t next = node->children[__builtin_ctz(met)];
      walk->pending[walk->pending_count++] = next;
      if (next & TREE_LEAF) fetch_leaf(level, next);
    }
  }
  return 0;
}

/// Gives the next triangles. The walk is over when nothing is pending.
INLINED uint32_t box_walk_next(box_walk *walk, const mesh *level, triangle_id found[MAX_NEARBY]) {
  uint32_t count = 0;
  while (walk->pending_count > 0 && count + TREE_WIDTH <= MAX_NEARBY) {
    uint32_t child = 0;
    const unsigned met = box_walk_leaf(walk, level, &child);
    count = list_triangles(child, met, found, count);
  }
  return count;
}
