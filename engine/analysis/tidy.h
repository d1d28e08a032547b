// Makes input that was found by chance short and plain, by trying edits and keeping those that end the same way.
#pragma once

#include "analysis/pilot.h"

/// `moves`, played from the pilot's present, must end in `ending`, one of the TICK_FINAL bits. They still do
/// afterwards. Stops after about `steps` ticks of trying, and leaves the world anywhere.
void tidy_moves(pilot *self, GArray *moves, unsigned ending, int64_t steps);
