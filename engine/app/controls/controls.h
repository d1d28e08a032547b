// SDL's events, turned into the player's input.
#pragma once

#include <SDL.h>

#include "app/report.h"
#include "input/bindings.h"

typedef struct {
  bindings *table;
  char *path;  ///< Of the player's bindings file.
  char *stamp; ///< Tells whether that has changed since it was last read or written.
  devices state;
  bool pad_last; ///< The last press came from a gamepad.

  double pointer_x, pointer_y; ///< In the window's own coordinates.
  int pointer_ticks;           ///< How much longer the mouse counts as being in use.
  double dragged_x, dragged_y; ///< Mouse motion that should turn a camera, until someone takes it.

  messenger messages;
  GHashTable *warned;
  uint32_t focused_at;
} controls;

/// Reads the player's bindings from `path`, or says why not. It is read again if it has changed when the window gains
/// the focus, and before it is written.
void controls_open(controls *self, const char *path, messenger messages);
void controls_close(controls *self);

/// Takes the actions and their default bindings from an "actions" report.
void controls_set_actions(controls *self, const json_t *actions);

/// An event that something else has `taken` presses nothing, but still releases.
void controls_handle(controls *self, const SDL_Event *event, bool taken);

/// The input for one tick, without the camera and the aim.
pronk_input controls_sample(controls *self);

/// The source that an event presses, or -1.
int controls_pressed_source(const SDL_Event *event);

/// Changes a row of the table as bindings_rebind() does, and saves the file. If it cannot be saved, says so, and the
/// change lasts for this run.
void controls_rebind(controls *self, size_t row, const source_list *sources);
