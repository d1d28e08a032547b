// What the exact tests share: shapes, contacts, and the sweep by separating axes for when both sides have corners.
#pragma once

#include "physics/backend.h"

/// A shape must go this deep into something to hit it. It then stops on the surface, not inside, so it can
/// slide over seams that are level with that surface without meeting them.
#define SWEEP_SLOP 1e-6

/// A round shape's sweep quarters its gap at each step when it grazes; anything else takes three or four.
enum { SWEEP_MOST_STEPS = 48 };

/// Every shape is a box, its core, grown by a radius: a sphere's core is a point and a capsule's an upright line.
typedef struct {
  vec3 core; ///< Half sizes.
  double radius;
} rounded_box;

/// How a shape meets something, at the end of a sweep or where it stands.
typedef struct {
  double fraction; ///< Of the path.
  double gap;      ///< Along `normal`; negative when sunk in.
  vec3 normal;     ///< Toward the shape.
  bool on_face;    ///< Not on an edge or a corner.
} sweep_contact;

static inline rounded_box rounded_box_of(const pronk_shape *shape) {
  const double thinnest = 2 * SWEEP_SLOP;
  switch (shape->kind) {
  case PRONK_SHAPE_BOX: return (rounded_box){vec3_max(shape->half, (vec3){thinnest, thinnest, thinnest}), 0};
  case PRONK_SHAPE_SPHERE: return (rounded_box){.radius = greater(shape->half.x, thinnest)};
  case PRONK_SHAPE_CAPSULE:
    return (rounded_box){{0, greater(shape->half.y - shape->half.x, 0), 0}, greater(shape->half.x, thinnest)};
  default: return (rounded_box){.radius = 0};
  }
}

static inline vec3 rounded_box_half(const rounded_box *shape) {
  return vec3_add(shape->core, (vec3){shape->radius, shape->radius, shape->radius});
}

/// How far a box with these half sizes extends along a direction.
static inline double box_reach(vec3 half, vec3 along) {
  return half.x * fabs(along.x) + half.y * fabs(along.y) + half.z * fabs(along.z);
}

/// Motion that was clipped against a surface still leans into it by a rounding error, up to this much.
static inline double least_closing(vec3 delta) { return 1e-9 * (fabs(delta.x) + fabs(delta.y) + fabs(delta.z)); }
static inline bool leads_in(vec3 delta, vec3 normal) { return -vec3_dot(delta, normal) > least_closing(delta); }

/// What the axes tried so far allow. Start with axis_sweep_begin().
typedef struct {
  vec3 delta;
  double enter, leave;   ///< The fractions between which the shapes overlap by more than the slop.
  sweep_contact last_in; ///< On the axis that is the last to start overlapping.
  sweep_contact way_out; ///< On the axis that overlaps the least at the start.
} axis_sweep;

static inline axis_sweep axis_sweep_begin(vec3 delta) {
  return (axis_sweep){.delta = delta, .enter = -INFINITY, .leave = 1, .way_out.gap = -INFINITY};
}

/// The shapes overlap on this unit axis while the moving one has gone between `low` and `high` along it. Returns false
/// once it is clear that they never meet or, with no motion, do not touch. Of two axes that tie, the earlier is kept.
static inline bool axis_sweep_add(axis_sweep *sweep, vec3 axis, double low, double high, bool on_face) {
  const double gap = greater(low, -high);
  if (gap > sweep->way_out.gap + 1e-9) {
    sweep->way_out = (sweep_contact){0, gap, vec3_scale(axis, high <= -low ? 1 : -1), on_face};
  }
  const double speed = vec3_dot(axis, sweep->delta);
  if (vec3_is_zero(sweep->delta)) return gap <= TOUCH_REACH;
  if (gap >= -SKIN && !leads_in(sweep->delta, vec3_scale(axis, high <= -low ? 1 : -1))) return false;
  if (speed == 0) return true;
  const double near = speed > 0 ? low : -high;
  const double far = speed > 0 ? high : -low;
  const double enter = (near + SWEEP_SLOP) / fabs(speed);
  if (enter > sweep->enter + 1e-12) {
    sweep->enter = enter;
    sweep->last_in = (sweep_contact){greater(near / fabs(speed), 0), 0, vec3_scale(axis, speed > 0 ? -1 : 1), on_face};
  }
  sweep->leave = lesser(sweep->leave, (far - SWEEP_SLOP) / fabs(speed));
  return sweep->leave > greater(sweep->enter, 0);
}

/// After every axis has been added and none parted the shapes.
static inline bool axis_sweep_hit(const axis_sweep *sweep, double limit, sweep_contact *contact) {
  *contact = sweep->enter < 0 ? sweep->way_out : sweep->last_in;
  return contact->fraction <= limit && leads_in(sweep->delta, contact->normal);
}
