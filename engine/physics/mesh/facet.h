// One triangle, which is solid from both sides, and the tests that are too rare to be done four at a time.
#pragma once

#include "physics/mesh/sweep.h"

typedef struct {
  vec3 corners[3];
} facet;

/// By its winding.
vec3 facet_normal(const facet *face);
bool facet_has_area(const facet *face);

/// The hit of a box whose centre goes from `from` to `from + delta`, if it is at a fraction of at most `limit`.
bool facet_cast_box(const facet *face, vec3 half, vec3 from, vec3 delta, double limit, sweep_contact *contact);

/// Whether the gap to a box is at most `reach`, which is negative to ask for a depth and at most TOUCH_REACH.
bool facet_near_box(const facet *face, vec3 half, vec3 at, double reach, sweep_contact *contact);

/// Where a box, or the side of a capsule, touches the triangle, given the normal of their contact.
vec3 facet_touch_point(const facet *face, const rounded_box *shape, vec3 at, vec3 normal);
