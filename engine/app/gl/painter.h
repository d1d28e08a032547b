// The thread that owns the OpenGL context. It draws one frame at a time, while the game goes on.
#pragma once

#include "app/draw/frame.h"

typedef struct painter painter;

/// Sets what the context will need of the window. Call it before making one.
void painter_prepare();

painter *painter_start(SDL_Window *window, pronk_error *error);
void painter_stop(painter *self);

/// Hands over a frame, which must then be left alone until the painter is idle again. With `keep`, its pixels are kept
/// for painter_save().
void painter_submit(painter *self, frame *picture, bool keep);

/// Sleeps until the painter is idle, but not past `deadline` on GLib's monotonic clock. Returns whether it is.
bool painter_wait(painter *self, gint64 deadline);

// The rest is for when it is idle.

/// Returns false if the driver has refused something.
bool painter_check(const painter *self, pronk_error *error);

/// In the last frame.
int painter_draw_calls(const painter *self);

/// Writes the kept frame as a PNG file.
bool painter_save(const painter *self, const char *path, pronk_error *error);
