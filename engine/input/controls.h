// One player's input from tick to tick: which buttons changed, and which presses are still waiting to be used.
#pragma once

#include "support/vec3.h"

enum { MOST_WAITING_PRESSES = 16 };

typedef struct {
  int action;
  int64_t last_tick;
} waiting_press;

typedef struct {
  int waiting_count;
  int64_t first_expiry; ///< The earliest `last_tick`, while any press waits.
  pronk_actions held;
  waiting_press waiting[MOST_WAITING_PRESSES];
} controls;

/// A tap inside one tick is both pressed and released.
typedef struct {
  int action;
  bool held, pressed, released;
} button_change;

/// Takes a tick's input, and lists the buttons that changed by action. Gives their number.
int controls_read(controls *buttons, const pronk_input *input, button_change changes[PRONK_MAX_ACTIONS]);

/// Keeps a press up to and including `last_tick`. An action has one waiting press: a second replaces the first.
void controls_keep_press(controls *buttons, int action, int64_t last_tick);
bool controls_has_press(const controls *buttons, int action);
void controls_use_press(controls *buttons, int action);

/// Forgets the presses that were not used before `tick`.
void controls_expire(controls *buttons, int64_t tick);

/// The stick in world axes: up the screen in 2D, and turned by the camera in 3D.
vec3 input_wish(const pronk_input *input, int dimensions);

/// A unit vector: where the camera looks in 3D; in 2D toward the pointer, or along the stick, or else zero.
vec3 input_aim(const pronk_input *input, int dimensions);
