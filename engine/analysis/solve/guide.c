#include "analysis/solve/guide.h"

#include <float.h>

#include "analysis/heap.h"

enum {
  MOST_CELLS = 150000,
  HEADROOM = 6,    ///< Units above the level.
  MARGIN = 2,      ///< Units on its other sides.
  EASY_HEIGHT = 3, ///< Air up to here above a floor costs nothing extra.
  WORST_HEIGHT = 12,
  WALL_COST = 60, ///< Not a bar, since a cell can be wider than a passage.
  HAZARD_COST = 8,
  STEPS_AHEAD = 6,
  AXES = 3,
};

typedef struct {
  uint8_t walled; ///< A bit for each axis, on which the way to the next cell is shut.
  bool is_floor, is_deadly;
  float cost;
} cell;

struct guide {
  vec3 origin;
  double spacing;
  int size[AXES], stride[AXES], count;
  cell *cells;
  float *distances[GUIDE_FIRST_PRIZE + MOST_PRIZES];
};

static int coordinate(const guide *map, int index, int axis) { return index / map->stride[axis] % map->size[axis]; }

static vec3 centre_of(const guide *map, int index) {
  const vec3 steps = {coordinate(map, index, 0) + 0.5, coordinate(map, index, 1) + 0.5,
                      coordinate(map, index, 2) + 0.5};
  return vec3_add_scaled(map->origin, steps, map->spacing);
}

static int index_of(const guide *map, vec3 point) {
  const vec3 steps = vec3_scale(vec3_sub(point, map->origin), 1 / map->spacing);
  const double along[AXES] = {steps.x, steps.y, steps.z};
  int index = 0;
  for (int axis = 0; axis < AXES; axis++)
    index += (int)clamped(along[axis], 0, map->size[axis] - 1) * map->stride[axis];
  return index;
}

static void lay_out(guide *map, const survey *found) {
  const bool is_flat = found->dimensions == 2;
  const vec3 low = found->bounds.low;
  map->origin = (vec3){floor(low.x) - MARGIN, floor(low.y) - MARGIN, floor(low.z) - MARGIN};
  const vec3 extent = vec3_sub(vec3_add(found->bounds.high, (vec3){MARGIN, HEADROOM, MARGIN}), map->origin);
  vec3 size;
  map->spacing = 1;
  for (;;) {
    size = (vec3){ceil(extent.x / map->spacing), ceil(extent.y / map->spacing), ceil(extent.z / map->spacing)};
    if (is_flat) size.z = 1;
    if (size.x * size.y * size.z <= MOST_CELLS) break;
    map->spacing *= 1.25;
  }
  if (is_flat) map->origin.z = -map->spacing / 2;
  map->size[0] = (int)size.x, map->size[1] = (int)size.y, map->size[2] = (int)size.z;
  map->stride[0] = 1, map->stride[1] = map->size[0], map->stride[2] = map->size[0] * map->size[1];
  map->count = map->stride[2] * map->size[2];
  map->cells = g_new0(cell, map->count);
}

// Only the way up counts as shut, so that a one-way platform is a floor and no wall.
static void find_walls(guide *map, const pronk_world *world, int dimensions) {
  const pronk_shape ray = {.kind = PRONK_SHAPE_POINT}, dot = {PRONK_SHAPE_BOX, {0.01, 0.01, 0.01}};
  const vec3 steps[AXES] = {{map->spacing, 0, 0}, {0, map->spacing, 0}, {0, 0, map->spacing}};
  for (int index = 0; index < map->count; index++) {
    cell *here = &map->cells[index];
    const vec3 centre = vec3_add(centre_of(map, index), (vec3){0, 0.05, 0}); // Clear of a slope's diagonal.
    if (dimensions == 2 && pronk_world_overlaps(world, dot, centre, PRONK_LAYER_LEVEL)) {
      here->walled = (1 << AXES) - 1;
      continue;
    }
    pronk_hit hit;
    for (int axis = 0; axis < dimensions; axis++)
      if (pronk_world_cast(world, ray, centre, steps[axis], PRONK_LAYER_LEVEL, &hit)) here->walled |= 1 << axis;
    here->is_floor = pronk_world_cast(world, ray, centre, vec3_scale(steps[1], -1), PRONK_LAYER_LEVEL, &hit);
  }
}

static void weigh_cells(guide *map, const survey *found) {
  for (guint i = 0; i < found->landmarks[SOLVE_OTHER]->len; i++)
    map->cells[index_of(map, landmark_centre(landmark_at(found->landmarks[SOLVE_OTHER], i)))].is_floor = true;
  for (guint i = 0; i < found->landmarks[SOLVE_HAZARD]->len; i++)
    map->cells[index_of(map, landmark_centre(landmark_at(found->landmarks[SOLVE_HAZARD], i)))].is_deadly = true;
  g_autofree float *heights = g_new(float, map->count);
  for (int index = 0; index < map->count; index++) {
    cell *here = &map->cells[index];
    const float height = coordinate(map, index, 1) ? heights[index - map->stride[1]] + map->spacing : WORST_HEIGHT;
    heights[index] = here->is_deadly ? WORST_HEIGHT : here->is_floor ? 0 : MIN(height, WORST_HEIGHT);
    here->cost = map->spacing * (here->is_deadly ? HAZARD_COST : 1 + MAX(heights[index] - EASY_HEIGHT, 0) / 6);
  }
}

// Gives the cell on one of the six sides, or -1, and what it costs to cross to it.
static int neighbour(const guide *map, int index, int side, float *cost) {
  const int axis = side / 2, way = side % 2 ? 1 : -1, along = coordinate(map, index, axis) + way;
  if (along < 0 || along >= map->size[axis]) return -1;
  const int next = index + way * map->stride[axis];
  *cost = map->cells[MIN(index, next)].walled >> axis & 1 ? WALL_COST : map->cells[next].cost;
  return next;
}

static float *spread_from(const guide *map, const landmark *sources, size_t count) {
  float *distances = g_new(float, map->count);
  for (int index = 0; index < map->count; index++) distances[index] = FLT_MAX;
  g_autoptr(GArray) open = heap_new();
  for (size_t i = 0; i < count; i++) {
    const int index = index_of(map, landmark_centre(&sources[i]));
    heap_push(open, distances[index] = 0, index);
  }
  while (open->len) {
    const heap_entry nearest = heap_pop(open);
    for (int side = 0; side < 2 * AXES && nearest.score == distances[nearest.item]; side++) {
      float cost;
      const int next = neighbour(map, (int)nearest.item, side, &cost);
      if (next >= 0 && nearest.score + cost < distances[next])
        heap_push(open, distances[next] = nearest.score + cost, next);
    }
  }
  return distances;
}

guide *guide_create(const pronk_world *world, const survey *found) {
  guide *map = g_new0(guide, 1);
  lay_out(map, found);
  find_walls(map, world, found->dimensions);
  weigh_cells(map, found);
  map->distances[GUIDE_GOAL] =
      spread_from(map, landmark_at(found->landmarks[SOLVE_GOAL], 0), found->landmarks[SOLVE_GOAL]->len);
  for (guint i = 0; i < found->landmarks[SOLVE_PRIZE]->len; i++)
    map->distances[GUIDE_FIRST_PRIZE + i] = spread_from(map, landmark_at(found->landmarks[SOLVE_PRIZE], i), 1);
  return map;
}

void guide_destroy(guide *map) {
  if (!map) return;
  for (size_t i = 0; i < G_N_ELEMENTS(map->distances); i++) g_free(map->distances[i]);
  g_free(map->cells);
  g_free(map);
}

float guide_distance(const guide *map, int target, vec3 from) {
  const int index = index_of(map, from);
  const double outside = vec3_length(vec3_sub(from, centre_of(map, index))) - map->spacing;
  return map->distances[target][index] + (float)greater(outside, 0) * 3;
}

vec3 guide_ahead(const guide *map, int target, vec3 from) {
  const float *distances = map->distances[target];
  int index = index_of(map, from);
  for (int step = 0; step < STEPS_AHEAD && distances[index] > 0; step++) {
    int best = index;
    float least = FLT_MAX, cost;
    for (int turn = 0; turn < 2 * AXES; turn++) {
      // Ties go to each axis in turn, which makes a diagonal.
      const int next = neighbour(map, index, (turn + step % 2 * 4) % (2 * AXES), &cost);
      if (next < 0) continue;
      const float through = distances[next] + (cost == WALL_COST ? WALL_COST : 0);
      if (through < least) least = through, best = next;
    }
    index = best;
  }
  return centre_of(map, index);
}
