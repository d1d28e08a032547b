#include "input/bot.h"

// The Lehmer generator of the benchmark's definition, so that other engines can be given the same input.
enum { MULTIPLIER = 48271, MODULUS = 2147483647 };

bot bot_start(uint32_t number) { return (bot){.state = (uint32_t)(7919 * (uint64_t)number % MODULUS)}; }

void bot_choose(bot *player, int dimensions, bot_actions actions, pronk_input *input) {
  const uint32_t draw = player->state = (uint32_t)((uint64_t)player->state * MULTIPLIER % MODULUS);
  player->hold = (int32_t)(5 + draw / 48 % 26);
  *input = (pronk_input){.move_x = (int)(draw % 3) - 1, .move_y = dimensions == 3 ? (int)(draw / 1248 % 3) - 1 : 0};
  if (draw / 3 % 2 == 1) pronk_actions_add(&input->held, actions.often);
  if (draw / 6 % 8 == 0) pronk_actions_add(&input->held, actions.seldom);
}
