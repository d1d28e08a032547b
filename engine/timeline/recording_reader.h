// Reading recordings, which are as untrusted as mods.
#pragma once

#include "timeline/state.h"

typedef enum {
  RECORDING_WHOLE,
  RECORDING_CUT_SHORT, ///< Its game never finished it.
  RECORDING_DAMAGED,   ///< What came before the damage was read.
  RECORDING_REFUSED,
} recording_condition;

/// Fills in the origin, actions and journal of a world that has not been started. No script runs.
recording_condition recording_read(pronk_world *world, const char *name, GBytes *file, pronk_error *error);
