#include "input/controls.h"

#include "support/exact.h"

int controls_read(controls *buttons, const pronk_input *input, button_change changes[PRONK_MAX_ACTIONS]) {
  int count = 0;
  for (int word = 0; word < PRONK_MAX_ACTIONS / 64; word++) {
    const uint64_t before = buttons->held.bits[word], held = input->held.bits[word];
    const uint64_t pressed = (held & ~before) | input->tapped.bits[word];
    const uint64_t released = ((before | pressed) & ~held) | (before & pressed);
    for (uint64_t changed = pressed | released; changed; changed &= changed - 1) {
      const int bit = __builtin_ctzll(changed);
      changes[count++] =
          (button_change){word * 64 + bit, (held >> bit) & 1, (pressed >> bit) & 1, (released >> bit) & 1};
    }
  }
  buttons->held = input->held;
  return count;
}

static void keep_only(controls *buttons, int64_t from_tick, int without_action) {
  int kept = 0;
  buttons->first_expiry = INT64_MAX;
  for (int i = 0; i < buttons->waiting_count; i++) {
    const waiting_press press = buttons->waiting[i];
    if (press.last_tick < from_tick || press.action == without_action) continue;
    if (press.last_tick < buttons->first_expiry) buttons->first_expiry = press.last_tick;
    buttons->waiting[kept++] = press;
  }
  buttons->waiting_count = kept;
}

void controls_use_press(controls *buttons, int action) { keep_only(buttons, INT64_MIN, action); }
void controls_expire(controls *buttons, int64_t tick) { keep_only(buttons, tick, -1); }

void controls_keep_press(controls *buttons, int action, int64_t last_tick) {
  controls_use_press(buttons, action);
  if (buttons->waiting_count == MOST_WAITING_PRESSES) controls_use_press(buttons, buttons->waiting[0].action);
  buttons->waiting[buttons->waiting_count++] = (waiting_press){action, last_tick};
  if (last_tick < buttons->first_expiry) buttons->first_expiry = last_tick;
}

bool controls_has_press(const controls *buttons, int action) {
  for (int i = 0; i < buttons->waiting_count; i++)
    if (buttons->waiting[i].action == action) return true;
  return false;
}

static vec3 forward_at(double yaw) {
  return yaw == 0 ? (vec3){0, 0, -1} : (vec3){0 - exact_sin_degrees(yaw), 0, 0 - exact_cos_degrees(yaw)};
}

vec3 input_wish(const pronk_input *input, int dimensions) {
  if (dimensions == 2) return (vec3){input->move_x, input->move_y, 0};
  const vec3 forward = forward_at(input->yaw), right = {-forward.z, 0, forward.x};
  const vec3 wish = vec3_add_scaled(vec3_scale(forward, input->move_y), right, input->move_x);
  // Adding zero turns -0 into 0, which would otherwise show in traces.
  return vec3_add(vec3_dot(wish, wish) > 1 + 1e-9 ? vec3_unit(wish) : wish, (vec3){0, 0, 0});
}

vec3 input_aim(const pronk_input *input, int dimensions) {
  if (dimensions == 2) {
    const bool pointing = input->aim_x != 0 || input->aim_y != 0;
    return vec3_unit(pointing ? (vec3){input->aim_x, input->aim_y, 0} : (vec3){input->move_x, input->move_y, 0});
  }
  if (input->pitch == 0) return forward_at(input->yaw);
  const vec3 level = vec3_scale(forward_at(input->yaw), exact_cos_degrees(input->pitch));
  return (vec3){level.x, exact_sin_degrees(input->pitch), level.z};
}
