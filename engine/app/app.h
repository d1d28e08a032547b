// The game in a window: ticks paced by the clock, frames as often as the screen wants them, and saves in between.
#pragma once

#include "app/controls/controls.h"
#include "app/draw/canvas.h"
#include "app/overlay/help.h"
#include "host/session.h"

typedef struct app app;

typedef struct {
  int width, height;
  const char *screenshot;  ///< Where to save the last frame, or NULL.
  const char *level_start; ///< For reading the level again.
  bool stats;              ///< Print what frames cost at the end.
} app_def;

/// Opens no window yet. Give app_show() and the app to the session, so that its first messages are kept too.
app *app_create(const app_def *def);
void app_destroy(app *self);

/// Plays until the window is closed or the session is finished. Prints why and returns false if there can be no window
/// or no screenshot.
bool app_run(app *self, session *game);

/// Puts a message in the overlay. It fits `session_def.on_message`.
void app_show(void *self, const pronk_message *message);

// ---- Tools that sit on top of the game ----

/// Any of the functions may be NULL. All are called on the game's thread, between ticks.
typedef struct {
  void *context;
  /// Sees each event before the game does, with the pointer's position in the canvas's points. Returns true to take it.
  bool (*on_event)(void *context, const SDL_Event *event);
  /// Called every few milliseconds, with the real time that has passed. It may seek, edit or call app_tick(). Gives the
  /// speed at which ticks should now run: 1 for real time, or 0 to pause.
  double (*update)(void *context, double seconds);
  /// Moves the world on by a tick in place of session_step(), such as by seeking. Returns false to leave it to that.
  bool (*step)(void *context);
  /// A saved mod or level is about to be offered to the world. It may seek.
  void (*before_save)(void *context);
  /// It has been.
  void (*on_save)(void *context);
  /// Sees each message, from app_attach() on. Returns true to keep it out of the overlay.
  bool (*on_message)(void *context, const pronk_message *message);
  /// May change the camera's view for one frame.
  void (*reframe)(void *context, view *from);
  /// Draws over the world, and under the messages and the help. It may shrink `spare`, which is where those then go.
  void (*draw)(void *context, canvas *on, rect *spare);
  const help_line *help; ///< For the F1 card, ended by a NULL `keys`. The strip shows the first.
} app_tools;

void app_attach(app *self, const app_tools *tools);

/// These are for while app_run() is under way.
session *app_session(const app *self);
controls *app_controls(app *self);

/// Runs one tick now, on what is held. Returns false if the world gave up.
bool app_tick(app *self);

/// Prints a message, and shows it in the overlay.
messenger app_messenger(app *self);

/// Gives the pointer back if the 3D camera has it. A click that no tool takes captures it again.
void app_free_pointer(app *self);

/// Swings the 3D camera toward these angles over the next few ticks, for following a recording.
void app_steer_camera(app *self, double yaw, double pitch);

/// Takes this much, from 0 to 1, off the opacity of the text that scripts put in the world.
void app_fade_labels(app *self, double amount);

/// While drawing: the first player as at another moment, `stride` units into its walk. Solids ignore the `opacity`.
void app_draw_ghost(const app *self, const pronk_moment *moment, double stride, uint32_t tint, double opacity);

void app_quit(app *self);
