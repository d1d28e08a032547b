// The figures that one fixed exercise each gives.
#pragma once

#include "analysis/measure/track.h"

/// Fills in `jump_action`, and all figures but the gap and the ledge.
void run_drills(track *self, measurements *result);
