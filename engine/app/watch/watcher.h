// Tells when files have been saved, and not while they are still being written.
//
// It watches folders, since many editors replace a file instead of writing to it. Paths are put in numbered groups,
// and a group is reported once for a whole burst of changes. Times are microseconds on any steady clock.
#pragma once

#include <glib.h>

#include "pronk.h"

/// How long a file may stay missing, empty or half written before it is taken as it is.
enum { WATCH_GRACE = 500 * 1000 };

typedef struct watcher watcher;

watcher *watcher_open(pronk_error *error);
void watcher_close(watcher *self);

/// Watches a file, or a folder and all that is in it now or later. It need not exist yet.
bool watcher_add(watcher *self, size_t group, const char *path, pronk_error *error);

/// Takes all of a group's paths away.
void watcher_clear(watcher *self, size_t group);

/// Takes in what has happened since the last call.
void watcher_poll(watcher *self, gint64 now);

/// Whether the group has changed and then been quiet for a poll. It says so once.
bool watcher_take(watcher *self, size_t group, gint64 now);
