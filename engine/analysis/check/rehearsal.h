// Random play on the course, in short runs that each start from a fresh world, so that each is easy to play again.
#pragma once

#include "analysis/check/findings.h"

typedef struct {
  pronk_world_def def; ///< It needs no level.
  int dimensions;
  const json_t *graph;
  const GPtrArray *locked; ///< Abilities to grant in half of the runs.
  GHashTable *expected;    ///< Play goes on for longer while any of these events has not come.
  GHashTable *spawned;     ///< The names of entities that scripts make.
  findings found;
  int64_t ticks;
  bool failed; ///< No world could be made, and `error` says why.
  pronk_error error;
} rehearsal;

void rehearse(rehearsal *self);
