#pragma once

#include "app/app.h"
#include "app/overlay/notices.h"
#include "app/scene/scene.h"
#include "app/watch/reloader.h"
#include "app/window.h"

struct app {
  app_def def;
  app_tools tools;
  notices *messages;

  session *game;
  window screen;
  window_metrics metrics;
  controls input;
  scene *stage;
  reloader *saves;
  frame *picture;

  uint64_t revision; ///< Of the world, when its reports were last read.
  double owed;       ///< Ticks that are due; the fraction is how far to draw toward the latest.
  double labels_faded;
  bool paused;
  bool stuck; ///< The world gave up on a tick, and waits for an edit.
  bool helping, quitting;

  struct {
    int64_t frames, nanoseconds;
    int most_draw_calls;
  } cost;
};

/// Takes all the events that are waiting.
void app_handle_events(app *self);

/// Turns the camera by the mouse and the stick.
void app_look(app *self, double seconds);

/// What the player is doing, for one tick.
pronk_input app_read_input(app *self);
