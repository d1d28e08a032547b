#pragma once

#include "level/level.h"

/// A 3D level made by drawing a 2D level's cells out along z, `reach` to either side. Its objects stay at z = 0.
pronk_level *level_extrude(const pronk_level *flat, double reach, pronk_error *error);
