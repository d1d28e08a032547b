#include "input/devices.h"

#include <string.h>

#include "support/vec3.h"

static constexpr double DEAD_ZONE = 0.2;

// Apart, so that a trigger resting on the threshold does not chatter.
static constexpr double PRESS_AT = 0.5;
static constexpr double RELEASE_AT = 0.35;

void devices_set_button(devices *all, int source, bool down) {
  if (source < 0 || source >= SOURCE_PAD_BUTTONS) return;
  if (down && !all->down[source]) all->tapped[source] = true;
  all->down[source] = down;
}

static device_pad *find_pad(devices *all, int32_t id) {
  device_pad *vacant = nullptr;
  for (device_pad *pad = all->pads; pad < all->pads + DEVICE_MAX_PADS; pad++) {
    if (pad->plugged && pad->id == id) return pad;
    if (!pad->plugged && !vacant) vacant = pad;
  }
  if (vacant) *vacant = (device_pad){.plugged = true, .id = id};
  return vacant;
}

static void set_amount(devices *all, device_pad *pad, int source, double amount) {
  const int index = source - SOURCE_PAD_BUTTONS;
  const bool down = amount >= (pad->down[index] ? RELEASE_AT : PRESS_AT);
  if (down && !pad->down[index]) all->tapped[source] = true;
  pad->down[index] = down;
  pad->amounts[index] = amount;
}

void devices_set_pad_button(devices *all, int32_t id, int button, bool down) {
  device_pad *pad = button >= 0 && button < SOURCE_PAD_AXES - SOURCE_PAD_BUTTONS ? find_pad(all, id) : nullptr;
  if (pad) set_amount(all, pad, SOURCE_PAD_BUTTONS + button, down);
}

void devices_set_pad_axis(devices *all, int32_t id, int axis, double value) {
  device_pad *pad = axis >= 0 && axis < DEVICE_AXES ? find_pad(all, id) : nullptr;
  if (!pad) return;
  pad->axes[axis] = value;

  // The dead zone is round, so moving one axis of a stick changes what the other gives.
  const int first = axis < DEVICE_STICK_AXES ? axis & ~1 : axis, last = axis < DEVICE_STICK_AXES ? axis | 1 : axis;
  const double length = hypot(pad->axes[first], first == last ? 0 : pad->axes[last]);
  const double scale = length > DEAD_ZONE ? (lesser(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  for (int each = first; each <= last; each++) {
    set_amount(all, pad, SOURCE_PAD_AXES + 2 * each, greater(-pad->axes[each] * scale, 0));
    set_amount(all, pad, SOURCE_PAD_AXES + 2 * each + 1, greater(pad->axes[each] * scale, 0));
  }
}

void devices_unplug(devices *all, int32_t id) {
  device_pad *pad = find_pad(all, id);
  if (pad) *pad = (device_pad){};
}

void devices_release_desk(devices *all) { memset(all->down, 0, sizeof all->down); }

double devices_amount(const devices *all, int source) {
  if (source < SOURCE_PAD_BUTTONS) return all->down[source];
  double most = 0;
  for (int pad = 0; pad < DEVICE_MAX_PADS; pad++)
    most = greater(most, all->pads[pad].amounts[source - SOURCE_PAD_BUTTONS]);
  return most;
}

bool devices_held(const devices *all, int source) {
  if (source < SOURCE_PAD_BUTTONS) return all->down[source];
  for (int pad = 0; pad < DEVICE_MAX_PADS; pad++)
    if (all->pads[pad].down[source - SOURCE_PAD_BUTTONS]) return true;
  return false;
}

void devices_forget_taps(devices *all) { memset(all->tapped, 0, sizeof all->tapped); }
