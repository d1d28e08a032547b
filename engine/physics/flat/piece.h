// The convex parts that all 2D geometry comes down to, and how one shape meets one of them.
#pragma once

#include "physics/backend.h"

/// Shapes that overlap by less than this only touch, so seams between pieces never catch.
#define HAIR 1e-6

/// Motion that ends less deep than this in a surface has not hit it; it is what rounding leaves when sliding along it.
#define GRAZE 1e-8

/// A side must be beside a wall by this much to touch it. Less is the foot of a box passing a joint in a slope.
#define WALL_OVERLAP (10 * TOUCH_REACH)

typedef struct {
  double left, bottom, right, top;
} rectangle;

typedef enum {
  PIECE_BOX,   ///< All of `bounds`.
  PIECE_WEDGE, ///< The half of `bounds` behind its diagonal.
  PIECE_LINE,  ///< The diagonal alone.
} piece_form;

typedef struct {
  rectangle bounds;
  level_point normal; ///< Of the diagonal: outward, or upward for a line that has no inside.
  uint16_t material;
  uint8_t form;
  bool one_way;
  bool leads_up; ///< A one-way line that another carries on upward, so that its top is nothing to stand on.
  bool encloses; ///< A line with solid ground behind it.
} piece;

static inline rectangle rectangle_around(const vec3 *centre, double half_x, double half_y) {
  return (rectangle){centre->x - half_x, centre->y - half_y, centre->x + half_x, centre->y + half_y};
}

/// All that a box with its bottom at `feet` can meet or touch as it goes by `delta`.
static inline rectangle rectangle_passed(vec3 half, const vec3 *feet, const vec3 *delta) {
  const vec3 middle = {feet->x + delta->x / 2, feet->y + delta->y / 2 + half.y, 0};
  return rectangle_around(&middle, fabs(delta->x / 2) + half.x + 2 * TOUCH_REACH,
                          fabs(delta->y / 2) + half.y + 2 * TOUCH_REACH);
}

/// Half the size of the box that holds the shape.
static inline level_point flat_half(const pronk_shape *shape) {
  if (shape->kind == PRONK_SHAPE_POINT) return (level_point){0, 0};
  if (shape->kind == PRONK_SHAPE_BOX) return (level_point){shape->half.x, shape->half.y};
  return (level_point){shape->half.x,
                       shape->kind == PRONK_SHAPE_SPHERE ? shape->half.x : greater(shape->half.x, shape->half.y)};
}

static inline bool is_round(const pronk_shape *shape) {
  return shape->kind >= PRONK_SHAPE_SPHERE && shape->half.x > 2 * HAIR;
}

/// The ends of the diagonal, from left to right.
void piece_ends(const piece *part, level_point ends[2]);

/// Writes `hit` only for a hit no later than `limit`, a fraction of the path.
bool piece_cast(const piece *part, const pronk_shape *shape, const vec3 *from, const vec3 *delta, double limit,
                space_hit *hit);

/// As a backend's obstacle_gap(). A box that only meets the piece corner to corner is far from it.
double piece_gap(const piece *part, const pronk_shape *shape, const vec3 *at, touch *nearest);
