// What the keyboard, the mouse and any number of gamepads are doing. A host reports changes as they come and reads the
// sum once a tick; a press is remembered until then, however short it was.
#pragma once

#include <stdint.h>

/// A source is anything that can be bound: a key by its place (a USB usage number), a button, or half of an axis.
/// Each axis has two sources, the negative half first. Axes 0 and 1 are one stick, and 2 and 3 another.
enum {
  SOURCE_KEYS = 0,
  SOURCE_MOUSE_BUTTONS = 512,
  SOURCE_PAD_BUTTONS = SOURCE_MOUSE_BUTTONS + 16,
  SOURCE_PAD_AXES = SOURCE_PAD_BUTTONS + 32,
  DEVICE_STICK_AXES = 4,
  DEVICE_AXES = 6,
  SOURCE_COUNT = SOURCE_PAD_AXES + 2 * DEVICE_AXES,
  DEVICE_MAX_PADS = 16,
};

typedef struct {
  bool plugged;
  int32_t id;
  double axes[DEVICE_AXES];
  double amounts[SOURCE_COUNT - SOURCE_PAD_BUTTONS];
  bool down[SOURCE_COUNT - SOURCE_PAD_BUTTONS];
} device_pad;

/// All zeros is nothing held.
typedef struct {
  bool down[SOURCE_PAD_BUTTONS];
  bool tapped[SOURCE_COUNT];
  device_pad pads[DEVICE_MAX_PADS];
} devices;

/// A key or a mouse button.
void devices_set_button(devices *all, int source, bool down);

/// A pad is known from its first change, by any `id` that the host likes. `value` is from -1 to 1.
void devices_set_pad_button(devices *all, int32_t id, int button, bool down);
void devices_set_pad_axis(devices *all, int32_t id, int axis, double value);
void devices_unplug(devices *all, int32_t id);

/// Lets go of every key and mouse button, for when their releases will go to another window.
void devices_release_desk(devices *all);

/// From 0 to 1, past the dead zone; the most that any device gives.
double devices_amount(const devices *all, int source);
bool devices_held(const devices *all, int source);

void devices_forget_taps(devices *all);
