// What the first player did on each tick, read from the world a block at a time as the timeline needs it.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef struct {
  GHashTable *blocks;
} past;

past past_open();
void past_close(past *self);

/// Reads one block that is missing between two ticks. Returns false if there was none.
bool past_read(past *self, pronk_world *world, int64_t from, int64_t to);

/// NULL for a tick that has not been read.
const pronk_moment *past_at(const past *self, int64_t tick);

/// For when the ticks after this one are about to be played differently.
void past_forget_after(past *self, int64_t tick);
