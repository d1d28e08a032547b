// Where a player starts.
#pragma once

#include "physics/space.h"

/// The feet for the level's spawn of this number (they repeat), lifted out of any solid. In a level without spawns,
/// a floor with headroom for `body`: the leftmost in 2D, the nearest to the middle in 3D. Allocates nothing.
vec3 standing_place(const space *geometry, const pronk_shape *body, size_t spawn);
