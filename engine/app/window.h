// The window, and what draws into it.
#pragma once

#include "app/draw/font.h"
#include "app/gl/painter.h"

typedef struct {
  SDL_Window *handle;
  painter *painter;
  font *face;
  bool audible; ///< A sound device is open.
  bool unseen;  ///< It is on SDL's offscreen driver.
} window;

/// Call window_close() afterwards, whatever the result.
bool window_open(window *self, const char *title, int width, int height, pronk_error *error);
void window_close(window *self);

typedef struct {
  int width, height; ///< In pixels.
  double pointer;    ///< Pixels in a unit of SDL's mouse coordinates.
  double density;    ///< Pixels in a point of the canvas.
} window_metrics;

window_metrics window_measure(const window *self);

/// The least time worth leaving between two frames, in microseconds.
gint64 window_frame_interval(const window *self);

void window_toggle_fullscreen(window *self);
