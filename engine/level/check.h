// The last look at a level, whichever reader made it. Physics and drawing rely on what it promises.
#pragma once

#include "level/level.h"

/// Whether every index is in range, and every coordinate is a number within the limit of distance.
bool level_check(const pronk_level *level, pronk_error *error);

/// The bounds of a checked level's geometry, objects and spawns.
pronk_bounds level_measure(const pronk_level *level);
