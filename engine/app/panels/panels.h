// The modder's tools on top of the game: time controls, the ghost trail, the inspector, gizmos and the console.
// A tool that is closed does no work.
#pragma once

#include "app/app.h"

typedef struct panels panels;

typedef struct {
  const char *shown;    ///< What is open at the start, with commas between; or NULL.
  const char *trial;    ///< `KEY=VALUE`, whose trail the last frame shows; or NULL.
  const char *describe; ///< A file that is kept saying what the panels show, or NULL.
  bool watching;        ///< The world is a recording.
} panels_def;

/// Attaches itself to the app, before a session is opened. Gives NULL for a name in `shown` that it does not know.
panels *panels_create(app *host, const panels_def *def, pronk_error *error);
void panels_destroy(panels *self);

/// Call it before app_run(). Returns false if the world refuses the `trial`.
bool panels_start(panels *self, session *game, pronk_error *error);
