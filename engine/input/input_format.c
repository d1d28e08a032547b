#include <string.h>

#include "input/input_file.h"
#include "support/decimal.h"

static void add_number(GString *text, const char *before, double value) {
  char digits[DECIMAL_ROOM];
  g_string_append(text, before);
  g_string_append_len(text, digits, decimal_write(digits, value) - digits);
}

static void add_pair(GString *text, const char *before, double x, double y) {
  add_number(text, before, x);
  add_number(text, ",", y);
}

static bool is_digital(double axis) { return axis == 0 || axis == 1 || axis == -1; }

static void add_stick(GString *text, const pronk_input *input) {
  if (!is_digital(input->move_x) || !is_digital(input->move_y)) {
    add_pair(text, " move=", input->move_x, input->move_y);
    return;
  }
  if (input->move_x != 0) g_string_append(text, input->move_x < 0 ? " left" : " right");
  if (input->move_y != 0) g_string_append(text, input->move_y < 0 ? " down" : " up");
}

static void add_actions(GString *text, const char *before, const pronk_actions *set, const action_names *actions) {
  for (int i = 0; i < PRONK_MAX_ACTIONS; i++)
    if (pronk_actions_has(set, i) && actions->names[i]) g_string_append_printf(text, "%s%s", before, actions->names[i]);
}

static void add_line(GString *text, size_t ticks, const pronk_input *input, const pronk_input *before,
                     const action_names *actions) {
  g_string_append_printf(text, "%zu", ticks);
  add_stick(text, input);
  add_actions(text, " ", &input->held, actions);
  pronk_actions taps = input->tapped; // Becoming held is a press already.
  for (size_t i = 0; i < G_N_ELEMENTS(taps.bits); i++) taps.bits[i] &= ~(input->held.bits[i] & ~before->held.bits[i]);
  add_actions(text, " tap=", &taps, actions);
  if (input->aim_x != 0 || input->aim_y != 0) add_pair(text, " aim=", input->aim_x, input->aim_y);
  if (input->yaw != before->yaw) add_number(text, " yaw=", input->yaw);
  if (input->pitch != before->pitch) add_number(text, " pitch=", input->pitch);
  g_string_append_c(text, '\n');
}

static bool goes_on(const pronk_input *first, const pronk_input *next) {
  const pronk_actions none = {};
  return first->move_x == next->move_x && first->move_y == next->move_y && first->yaw == next->yaw &&
         first->pitch == next->pitch && first->aim_x == next->aim_x && first->aim_y == next->aim_y &&
         memcmp(&first->held, &next->held, sizeof none) == 0 && memcmp(&next->tapped, &none, sizeof none) == 0;
}

char *input_file_format(const pronk_input *inputs, size_t count, const action_names *actions) {
  const pronk_input hands_off = {};
  GString *text = g_string_new(nullptr);
  for (size_t first = 0, end; first < count; first = end) {
    end = first + 1;
    while (end < count && goes_on(&inputs[first], &inputs[end])) end++;
    add_line(text, end - first, &inputs[first], first ? &inputs[first - 1] : &hands_off, actions);
  }
  return g_string_free(text, FALSE);
}
