#include "analysis/moves.h"

move move_with(move step, int action) {
  if (move_holds(step, action)) return step;
  if (step.buttons[0] != NO_ACTION) step.buttons[1] = step.buttons[0];
  step.buttons[0] = (int16_t)action;
  return step;
}

move move_without(move step, int action) {
  for (int i = 0; i < MOVE_BUTTONS; i++)
    if (step.buttons[i] == action) step.buttons[i] = NO_ACTION;
  return step;
}

static bool holds_all_of(move step, move other) {
  for (int i = 0; i < MOVE_BUTTONS; i++)
    if (other.buttons[i] != NO_ACTION && !move_holds(step, other.buttons[i])) return false;
  return true;
}

bool move_continues(move first, move second) {
  return first.x == second.x && first.y == second.y && first.yaw == second.yaw && first.pitch == second.pitch &&
         holds_all_of(first, second) && holds_all_of(second, first);
}

pronk_input move_input(move step) {
  pronk_input input = {.move_x = step.x, .move_y = step.y, .yaw = step.yaw, .pitch = step.pitch};
  for (int i = 0; i < MOVE_BUTTONS; i++)
    if (step.buttons[i] != NO_ACTION) pronk_actions_add(&input.held, step.buttons[i]);
  return input;
}

GArray *moves_new() { return g_array_new(FALSE, FALSE, sizeof(move)); }

void moves_add(GArray *moves, move step) {
  if (step.ticks <= 0) return;
  if (moves->len && move_continues(*moves_at(moves, moves->len - 1), step))
    moves_at(moves, moves->len - 1)->ticks += step.ticks;
  else
    g_array_append_val(moves, step);
}

int64_t moves_ticks(const GArray *moves) {
  int64_t ticks = 0;
  for (guint i = 0; i < moves->len; i++) ticks += moves_at(moves, i)->ticks;
  return ticks;
}

char *moves_text(const GArray *moves, const action_names *actions) {
  g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(pronk_input));
  for (guint i = 0; i < moves->len; i++) {
    const pronk_input input = move_input(*moves_at(moves, i));
    for (int tick = 0; tick < moves_at(moves, i)->ticks; tick++) g_array_append_val(inputs, input);
  }
  return input_file_format((const pronk_input *)(void *)inputs->data, inputs->len, actions);
}
