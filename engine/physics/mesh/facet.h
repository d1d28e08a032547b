// Exact tests of one shape against one triangle, which is solid from both sides.
#pragma once

#include "physics/mesh/sweep.h"

typedef struct {
  _Alignas(64) vec3 normal; ///< By its winding.
  vec3 corners[3];
  double slack; ///< How far outside an edge, times the edge's length, still counts as inside; so no seam leaks.
  uint32_t material;
  bool one_way;
} facet;

/// Returns false for a triangle that has no area to speak of.
bool facet_init(facet *face, vec3 a, vec3 b, vec3 c);

/// The hit of a shape whose centre goes from `from` to `from + delta`, if it is at a fraction of at most `limit`.
bool facet_cast(const facet *face, const rounded_box *shape, vec3 from, vec3 delta, double limit,
                sweep_contact *contact);

/// Whether the gap to a shape at `at` is at most `reach`, which is negative to ask for a depth and at most TOUCH_REACH.
bool facet_within(const facet *face, const rounded_box *shape, vec3 at, double reach, sweep_contact *contact);

/// Where on the triangle a shape at `at` touches it, given the normal of their contact.
vec3 facet_touch_point(const facet *face, const rounded_box *shape, vec3 at, vec3 normal);
