// A level's geometry, prepared for queries. It is immutable, lives outside the arena, and no query allocates.
#pragma once

#include "level/level.h"

typedef struct space space;

/// Leaves out the shapes of each object whose entry in `claimed` is true; NULL claims none. Keeps a share of `level`.
space *space_create(const pronk_level *level, const bool *claimed, pronk_error *error);
void space_destroy(space *geometry);

const pronk_level *space_level(const space *geometry);

typedef struct {
  double fraction;
  vec3 point;
  vec3 normal;      ///< Of the contact, to slide on.
  vec3 face_normal; ///< Of the surface, to judge ground by. At an edge, the most upward face that shares it.
  uint32_t material;
  bool one_way;
} space_hit;

/// The first hit of a shape whose centre goes from `from` to `from + delta`. Touching is not a hit unless the motion
/// leads in. One-way surfaces are met only from above.
bool space_cast(const space *geometry, const pronk_shape *shape, vec3 from, vec3 delta, space_hit *hit);

/// Touching is not overlapping, and one-way surfaces never overlap.
bool space_overlaps(const space *geometry, const pronk_shape *shape, vec3 at);
