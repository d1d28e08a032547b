// The trace: one line of JSON about the first player after each tick.
#pragma once

#include "pronk.h"

typedef struct trace trace;

/// `-` is standard output. A `live` trace is flushed every tick; any other replaces an earlier file only when closed.
trace *trace_open(const char *path, bool live, pronk_error *error);
bool trace_write(trace *out, const pronk_world *world, pronk_error *error);

/// Returns false if any of it could not be written. NULL is allowed.
bool trace_close(trace *out, pronk_error *error);

/// Closes it and keeps the earlier file.
void trace_discard(trace *out);
