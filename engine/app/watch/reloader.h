// Puts saved mods and levels into the world.
//
// Editors remove or empty a file for a moment as they save it. Such a file keeps its old contents for half a second,
// even if another file of its mod is saved meanwhile.
#pragma once

#include "app/report.h"
#include "host/setup.h"

typedef struct reloader reloader;

typedef struct {
  pronk_world *world;
  const world_setup *setup; ///< Says what to watch.
  const char *level_start;
  messenger messages;
  void (*before_edit)(void *context); ///< Gets the messenger's context.
} reloader_def;

/// Says why and gives NULL when files cannot be watched.
reloader *reloader_open(const reloader_def *def);
void reloader_close(reloader *self);

/// Call it between ticks, every few milliseconds. Returns whether it offered the world anything.
bool reloader_poll(reloader *self, gint64 now);
