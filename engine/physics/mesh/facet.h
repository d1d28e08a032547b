// One triangle, which is solid from both sides, and the tests that gain nothing from being done four at a time.
#pragma once

#include "physics/mesh/sweep.h"

typedef struct {
  vec3 corners[3];
} facet;

/// By its winding.
vec3 facet_normal(const facet *face);
bool facet_has_area(const facet *face);

/// The hit of a ray from `from` to `from + delta`.
static inline bool facet_cast_ray(const facet *face, vec3 from, vec3 delta, sweep_contact *contact) {
  const vec3 ab = vec3_sub(face->corners[1], face->corners[0]);
  const vec3 ac = vec3_sub(face->corners[2], face->corners[0]);
  const vec3 start = vec3_sub(from, face->corners[0]);
  const vec3 across = vec3_cross(ab, ac);
  const vec3 swing = vec3_cross(start, delta);
  // The shares of the three corners in the point where the line meets the plane, each times `whole`.
  const double whole = -vec3_dot(across, delta);
  const double side = copysign(1, whole);
  const double share_b = side * vec3_dot(ac, swing);
  const double share_c = -side * vec3_dot(ab, swing);
  const double share_a = fabs(whole) - share_b - share_c;
  // Edges reach out by more than their rounding error, so that no seam leaks.
  if (lesser(share_a, lesser(share_b, share_c)) <= -1e-9 * fabs(whole)) return false;

  const vec3 normal = vec3_unit(vec3_scale(across, side));
  const double gap = vec3_dot(normal, start);
  const double closing = -vec3_dot(normal, delta);
  *contact = (sweep_contact){greater(vec3_dot(across, start) / whole, 0), 0, normal, true};
  // A ray that starts on the surface is on the side that the winding names.
  return gap > -side * SWEEP_SLOP && closing > greater(gap + SWEEP_SLOP, least_closing(delta));
}

/// The hit of a box whose centre goes from `from` to `from + delta`, if it is at a fraction of at most `limit`.
bool facet_cast_box(const facet *face, vec3 half, vec3 from, vec3 delta, double limit, sweep_contact *contact);

/// Whether the gap to a box is at most `reach`, which is negative to ask for a depth and at most TOUCH_REACH.
bool facet_near_box(const facet *face, vec3 half, vec3 at, double reach, sweep_contact *contact);

/// Where a box, or the side of a capsule, touches the triangle, given the normal of their contact.
vec3 facet_touch_point(const facet *face, const rounded_box *shape, vec3 at, vec3 normal);
