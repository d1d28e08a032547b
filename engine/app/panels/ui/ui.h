// The pointer, and the parts of the screen that answer it. Each frame lists its controls as it draws them, and events
// are matched against the last list, so a click means what was on screen and none is lost between slow frames.
#pragma once

#include <SDL.h>

#include "app/draw/canvas.h"
#include "app/report.h"

typedef enum { UI_PRESS, UI_DRAG, UI_RELEASE } ui_phase;

typedef struct {
  ui_phase phase;
  const char *subject;
  int number;
  double across, down; ///< Where the pointer is in the control, from 0 to 1 inside it.
} ui_touch;

typedef struct {
  void (*run)(void *context, const ui_touch *touch); ///< NULL only keeps the pointer from what is underneath.
  void *context;
  const char *subject; ///< Copied, and handed back with `number`.
  int number;
  bool drags; ///< It also wants what follows the press.
} ui_target;

typedef struct {
  rect box, reach; ///< The pointer counts only within `reach`.
  ui_target target;
} ui_control;

typedef struct {
  canvas *on; ///< Only while drawing.
  rect clip;
  double row_height;
  double x, y; ///< The pointer.
  GArray *controls;
  GStringChunk *subjects;
  ui_control held; ///< Being dragged, if it has a `run`.
  char *held_subject;
  json_t *description; ///< Of this frame, or NULL when nobody asked.
} ui;

ui ui_open(bool described);
void ui_close(ui *self);

void ui_begin(ui *self, canvas *on);

/// Limits both drawing and controls. NULL is the whole window.
void ui_clip(ui *self, const rect *box);

/// Adds a control over the earlier ones, and tells whether the pointer is on it. `name` is for the description.
bool ui_add(ui *self, rect box, const char *name, ui_target target);

/// Notes text that has been drawn.
void ui_describe(ui *self, rect box, const char *text);

bool ui_hovers(const ui *self, rect box);

/// Returns whether the event was for a control.
bool ui_handle(ui *self, const SDL_Event *event);

/// Ends a drag with no UI_RELEASE.
void ui_let_go(ui *self);
