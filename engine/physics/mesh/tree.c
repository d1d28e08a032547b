// Builds the tree from the top, splitting by binned surface area.
#include "physics/mesh/tree.h"

#include <float.h>

#include "physics/mesh/lanes.h"
#include "physics/mesh/pages.h"

enum {
  BIN_COUNT = 16,
  MOST_SAMPLES = 512,                  ///< A split is chosen from about this many of a large group's items.
  HALVING_DEPTH = TREE_MAX_DEPTH - 10, ///< From here on groups are halved, which leaves room for TREE_MAX_ITEMS.
};

typedef struct {
  float4 low, high;
} box;

/// A run of items that will be one child.
typedef struct {
  box bounds;
  uint32_t first, count;
} group;

/// Items go left when their doubled centre on `axis` is below `at`.
typedef struct {
  int axis;
  float at;
} split;

typedef struct {
  tree_item *items;
  tree_node *nodes;
  uint32_t node_count;
  leaf_writer write_leaf;
  void *context;
} builder;

static const box NO_BOX = {{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}};

static box joined(box a, box b) { return (box){lanes_min(a.low, b.low), lanes_max(a.high, b.high)}; }

static box box_of(const tree_item *item) {
  // Read as a float, the item's number is a denormal, which would slow every sum.
  return (box){(float4)((lane_flags)item->low & (lane_flags){-1, -1, -1, 0}), item->high};
}

static float area_of(box bounds) {
  const float4 size = bounds.high - bounds.low;
  return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

tree_item tree_item_for(const tree *index, pronk_bounds bounds, uint32_t number) {
  const vec3 from = vec3_sub(bounds.low, index->origin);
  const vec3 to = vec3_sub(bounds.high, index->origin);
  const float4 low = {(float)from.x, (float)from.y, (float)from.z, 0};
  const float4 high = {(float)to.x, (float)to.y, (float)to.z, 0};
  const float4 rounding = lanes_max(-low, high) * (2 * FLT_EPSILON);
  tree_item item = {.low = low - rounding, .high = high + rounding};
  item.number = number;
  return item;
}

static group group_of(const builder *build, uint32_t first, uint32_t count) {
  group made = {NO_BOX, first, count};
  for (uint32_t i = first; i < first + count; i++) made.bounds = joined(made.bounds, box_of(&build->items[i]));
  return made;
}

/// Items fill leaves eight at a time, so a few cost as much as eight.
static float weight_of(uint32_t count) {
  const uint32_t leaves = (count + TREE_WIDTH - 1) / TREE_WIDTH;
  return (float)leaves;
}

typedef struct {
  box bounds[BIN_COUNT];
  uint32_t counts[BIN_COUNT];
} bin_row;

/// Gives the first bin on the right of the cheapest cut, or 0 if none is cheaper than `*cost`.
static int cheapest_cut(const bin_row *row, int bins, uint32_t total, float *cost) {
  float right_areas[BIN_COUNT];
  box right = NO_BOX;
  for (int bin = bins - 1; bin > 0; bin--) {
    right = joined(right, row->bounds[bin]);
    right_areas[bin] = area_of(right);
  }
  box left = NO_BOX;
  uint32_t count = 0;
  int best = 0;
  for (int bin = 1; bin < bins; bin++) {
    left = joined(left, row->bounds[bin - 1]);
    count += row->counts[bin - 1];
    const float here = area_of(left) * weight_of(count) + right_areas[bin] * weight_of(total - count);
    if (count > 0 && count < total && here < *cost) {
      *cost = here;
      best = bin;
    }
  }
  return best;
}

/// The axis is -1 when the items' centres cannot be told apart.
static split choose_split(const builder *build, const group *whole) {
  const tree_item *items = build->items + whole->first;
  const uint32_t stride = (whole->count / MOST_SAMPLES) | 1;
  box centres = NO_BOX;
  for (uint32_t i = 0; i < whole->count; i += stride) {
    const box bounds = box_of(&items[i]);
    centres = joined(centres, (box){bounds.low + bounds.high, bounds.low + bounds.high});
  }
  const int bins = whole->count < 4 * BIN_COUNT ? BIN_COUNT / 2 : BIN_COUNT;
  const float4 step = lanes_max(centres.high - centres.low, lanes_of(1e-20F)) * (1.001F / (float)bins);
  const float4 scale = 1 / step;

  bin_row rows[3];
  for (int axis = 0; axis < 3; axis++) {
    for (int bin = 0; bin < bins; bin++) {
      rows[axis].bounds[bin] = NO_BOX;
      rows[axis].counts[bin] = 0;
    }
  }
  uint32_t total = 0;
  for (uint32_t i = 0; i < whole->count; i += stride, total++) {
    const box bounds = box_of(&items[i]);
    const lane_flags bin = __builtin_convertvector((bounds.low + bounds.high - centres.low) * scale, lane_flags);
    for (int axis = 0; axis < 3; axis++) {
      rows[axis].bounds[bin[axis]] = joined(rows[axis].bounds[bin[axis]], bounds);
      rows[axis].counts[bin[axis]]++;
    }
  }

  split best = {.axis = -1};
  float cost = INFINITY;
  for (int axis = 0; axis < 3; axis++) {
    const int cut = cheapest_cut(&rows[axis], bins, total, &cost);
    if (cut > 0) best = (split){axis, centres.low[axis] + step[axis] * (float)cut};
  }
  return best;
}

/// Gives how many went left. Every item is swapped, as a branch here could not be predicted.
static uint32_t partition(tree_item *items, uint32_t count, split cut) {
  uint32_t left = 0;
  for (uint32_t i = 0; i < count; i++) {
    const bool goes_left = items[i].low[cut.axis] + items[i].high[cut.axis] < cut.at;
    const tree_item item = items[i];
    items[i] = items[left];
    items[left] = item;
    left += goes_left;
  }
  return left;
}

/// Leaves one part in `whole`, and gives the other.
static group divide(const builder *build, group *whole, int depth) {
  const split cut = depth < HALVING_DEPTH ? choose_split(build, whole) : (split){.axis = -1};
  uint32_t left = cut.axis < 0 ? 0 : partition(build->items + whole->first, whole->count, cut);
  if (left == 0 || left == whole->count) left = whole->count / 2;
  const group right = group_of(build, whole->first + left, whole->count - left);
  *whole = group_of(build, whole->first, left);
  return right;
}

/// The group that most needs dividing, or NULL when each fits in one leaf.
static group *worst_group(group *groups, int count, int depth) {
  group *worst = nullptr;
  float most = -1;
  for (group *each = groups; each < groups + count; each++) {
    const float need = depth < HALVING_DEPTH ? area_of(each->bounds) : (float)each->count;
    if (each->count > TREE_WIDTH && need > most) {
      most = need;
      worst = each;
    }
  }
  return worst;
}

static uint32_t make_leaf(const builder *build, const group *whole) {
  const float4 low = whole->bounds.low;
  // A step is never so small that adding it changes nothing.
  const float4 size = whole->bounds.high - low + lanes_max(-low, whole->bounds.high) * (512 * FLT_EPSILON) + 1e-20F;
  const float4 step = size / 253;
  leaf_bounds bounds = {{low[0], low[1], low[2]}, {step[0], step[1], step[2]}, {0}};
  const tree_item *items = build->items + whole->first;
  for (uint32_t i = 0; i < whole->count; i++) {
    const box item = box_of(&items[i]);
    const lane_flags from = __builtin_convertvector((item.low - low) / step - 0.5F, lane_flags);
    const lane_flags to = __builtin_convertvector((item.high - low) / step + 1.5F, lane_flags);
    for (int axis = 0; axis < 3; axis++) {
      bounds.steps[2 * axis * TREE_WIDTH + i] = (uint8_t)from[axis];
      bounds.steps[(2 * axis + 1) * TREE_WIDTH + i] = (uint8_t)to[axis];
    }
  }
  return TREE_LEAF | build->write_leaf(build->context, items, whole->count, &bounds);
}

// Recurses no deeper than TREE_MAX_DEPTH.
static void fill_node(builder *build, tree_node *node, const group *whole, int depth) {
  group groups[TREE_WIDTH];
  groups[0] = *whole;
  int count = whole->count > 0;
  while (count < TREE_WIDTH) {
    group *worst = worst_group(groups, count, depth);
    if (!worst) break;
    groups[count++] = divide(build, worst, depth);
  }

  for (int i = 0; i < TREE_WIDTH; i++) {
    const box bounds = i < count ? groups[i].bounds : NO_BOX;
    for (int axis = 0; axis < 3; axis++) {
      node->bounds[2 * axis * TREE_WIDTH + i] = bounds.low[axis];
      node->bounds[(2 * axis + 1) * TREE_WIDTH + i] = bounds.high[axis];
    }
    if (i < count)
      node->children[i] = groups[i].count > TREE_WIDTH ? build->node_count++ : make_leaf(build, &groups[i]);
  }
  for (int i = 0; i < count; i++) {
    if (groups[i].count > TREE_WIDTH) fill_node(build, &build->nodes[node->children[i]], &groups[i], depth + 1);
  }
}

bool tree_build(tree *index, tree_item *items, uint32_t count, leaf_writer write_leaf, void *context) {
  index->capacity = (size_t)count + 1; // Every node but the root has at least two children.
  index->nodes = pages_reserve(index->capacity * sizeof(tree_node));
  if (!index->nodes) return false;
  builder build = {items, index->nodes, 1, write_leaf, context};
  const group whole = group_of(&build, 0, count);
  fill_node(&build, index->nodes, &whole, 1);
  return true;
}

void tree_free(tree *index) { pages_release(index->nodes, index->capacity * sizeof(tree_node)); }
