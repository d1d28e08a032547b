// Random input that plays somewhat as a person would: it keeps a direction for a while, holds buttons, and leans
// toward wherever it is told to go.
#pragma once

#include "analysis/chance.h"
#include "analysis/pilot.h"

typedef struct {
  chance dice;
  const action_list *actions;
  int dimensions;
  int resolve;  ///< The percentage of moves that head for the aim.
  int fidget;   ///< The percentage of moves that press a button.
  move waiting; ///< For a button to be let go first; or of no length.
} whims;

/// Draws a temperament from the seed.
whims whims_start(uint64_t seed, const action_list *actions, int dimensions);

/// The move to make after `last`, with `aim` the way from the player to where it should go.
move whims_next(whims *self, move last, vec3 aim);
