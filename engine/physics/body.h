// A body as the mover sees it.
#pragma once

#include "support/vec3.h"

/// A body's place in the world, from 1; 0 is none. The index of a removed body is used again in a later tick.
typedef uint32_t body_index;

/// Ground, wall or ceiling that a body touches, even when still.
typedef struct {
  bool touching, one_way;
  uint16_t material; ///< Of the level; unused when `other` is a body.
  body_index other;
  vec3 normal;   ///< In world axes.
  double impact; ///< The speed into it that the last move lost; 0 when resting.
} body_surface;

typedef struct {
  double ground_cosine; ///< Of the steepest walkable slope.
  double step_height;
  double corner_nudge; ///< How far sideways a rising head is helped round a corner.
  double ledge_nudge;  ///< How far up a barely missed ledge is helped.
  double push_speed;   ///< The fastest that it pushes a pushable body; 0 for not at all.
} body_limits;

typedef struct {
  // Driven.
  vec3 velocity;   ///< In world axes, relative to what carries it. It stays level on walkable ground.
  double gravity;  ///< Acceleration against `up`, integrated exactly by the next move and then cleared.
  double max_fall; ///< Gravity brings the fall to this speed and no further; a faster fall is cut to it.
  double spin;     ///< Degrees a second about y, for a solid in 3D.
  int up;          ///< 1 or -1.
  bool grounded;   ///< On walkable ground. Clearing it, or a velocity along `up`, leaves the ground.

  // Read only.
  bool landed;  ///< The last move made it grounded. A body that is made on the ground starts grounded.
  bool crushed; ///< In this tick a solid left it no room. It stays out of the level's geometry all the same.
  bool one_way; ///< A solid that blocks only from above.
  pronk_body_kind kind;
  uint16_t layer;
  vec3 position; ///< The centre of the bottom of its shape, whichever way is up.
  vec3 size;
  double yaw;
  body_surface ground; ///< Also set on a slope that is too steep, when `grounded` is false.
  body_surface wall, ceiling;
  const pronk_bounds *parts;
  uint32_t part_count;

  body_limits limits; ///< Driven.

  // The mover's own.
  bool stood;     ///< `grounded` as the mover left it.
  double footing; ///< How far above the feet the ground is touched, which a round base makes more than 0.
  vec3 drift;     ///< The level velocity kept from moving ground.
} moving_body;
