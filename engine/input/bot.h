// Seeded random input, for crowds and benchmarks.
#pragma once

#include "pronk.h"

typedef struct {
  uint32_t state;
  int32_t hold; ///< Ticks until the next choice.
} bot;

/// The two actions that a bot presses: the first in half of its choices, the second in one of eight.
typedef struct {
  int often, seldom;
} bot_actions;

/// Bots are numbered from 1.
bot bot_start(uint32_t number);

/// Makes the next choice, to be held for `hold` ticks.
void bot_choose(bot *player, int dimensions, bot_actions actions, pronk_input *input);
