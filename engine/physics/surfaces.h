// How the mover judges a surface, and what motion is left beside it.
#pragma once

#include "physics/mover.h"

static inline vec3 level_part(vec3 a) { return (vec3){a.x, 0, a.z}; }

/// The tolerance makes a slope of exactly the limit walkable, even when a file has rounded its corners.
static inline bool is_walkable(const moving_body *body, vec3 normal) {
  return normal.y * body->up >= greater(body->limits.ground_cosine - 1e-4, 0.01);
}

/// How far a point is above the feet, which are the top of a body that is upside down.
static inline double height_above_feet(const moving_body *body, vec3 position, vec3 point) {
  return body->up > 0 ? point.y - position.y : position.y + body->size.y - point.y;
}

/// A round base also stands on the edge of a walkable face, as long as that is no higher than a step.
static inline bool bears(const moving_body *body, vec3 position, vec3 point, vec3 normal, vec3 face_normal) {
  if (is_walkable(body, normal)) return true;
  return is_walkable(body, face_normal) && normal.y * body->up > 0.01 &&
         height_above_feet(body, position, point) <= body->limits.step_height + SKIN;
}

/// The nearest motion to `motion` that leads into none of the planes: along one, along the crease of two, or none.
vec3 clip_to_planes(vec3 motion, const vec3 *planes, int count);
