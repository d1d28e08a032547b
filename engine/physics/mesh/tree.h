// A bounding volume hierarchy with eight children a node and up to eight items a leaf.
//
// Its floats only ever rule items out, with room for their own rounding. Whatever is left gets an exact test in
// doubles, so no result depends on the tree's shape, on the distance from the origin or on the width of the vectors.
#pragma once

#include "support/vec3.h"

enum {
  TREE_WIDTH = 8,
  TREE_MAX_DEPTH = 32,
  TREE_MAX_PENDING = TREE_MAX_DEPTH * TREE_WIDTH, ///< The most children that a walk can have put off.
  TREE_MAX_ITEMS = 1 << 26,
};

/// Set in a child that is a leaf and not a node.
#define TREE_LEAF 0x80000000U

typedef struct {
  /// Rows of the children's low and high x, then y, then z. An unused child's are inside out, so that nothing meets it.
  alignas(64) float bounds[6 * TREE_WIDTH];
  uint32_t children[TREE_WIDTH];
} tree_node;

/// The bounds of a leaf's items, in the same rows as a node's. Each is `low + steps * step`.
typedef struct {
  float low[3], step[3];
  uint8_t steps[6 * TREE_WIDTH];
} leaf_bounds;

typedef struct {
  vec3 origin;      ///< Bounds are relative to this, so that a level far from zero keeps its floats fine.
  tree_node *nodes; ///< The first is the root.
  size_t capacity;
} tree;

typedef float float4 __attribute__((vector_size(16)));

/// An item's bounds, with its number in the spare lane.
typedef struct {
  union {
    float4 low;
    struct {
      float low_xyz[3];
      uint32_t number;
    };
  };
  float4 high;
} tree_item;

tree_item tree_item_for(const tree *index, pronk_bounds bounds, uint32_t number);

/// Stores a leaf, and gives the number by which the tree will name it.
typedef uint32_t (*leaf_writer)(void *context, const tree_item *items, uint32_t count, const leaf_bounds *bounds);

/// Reorders `items`. The caller has set `origin`. Returns false when out of memory.
bool tree_build(tree *index, tree_item *items, uint32_t count, leaf_writer write_leaf, void *context);
void tree_free(tree *index);
