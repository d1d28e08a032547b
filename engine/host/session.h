// One world driven as the options say: from an input file, for so many ticks, with a trace and a recording.
// `run` and `play` share it, which is why they give the same trace.
#pragma once

#include "host/setup.h"
#include "host/trace.h"

typedef struct {
  bool live;    ///< For a window: keep cues and history, flush the trace every tick, and expect saves.
  bool history; ///< Keep history all the same.
  void (*on_message)(void *context, const pronk_message *message); ///< Called after a message is printed.
  void *context;
} session_def;

typedef struct {
  session_def def;
  world_setup setup;
  pronk_world *world;
  input_file *input;       ///< NULL without `--input`.
  uint64_t input_revision; ///< Of the world, when the input file's actions were last looked up.
  trace *trace;
  int64_t last_tick; ///< -1 to go on for ever.
  bool broken;       ///< Something went wrong and has been said: stop, and keep any earlier trace.
} session;

/// Prints why and returns NULL on failure, for which the exit status is STATUS_BAD_INPUT. Borrows `options`.
session *session_open(const host_options *options, const session_def *def);

/// The same for a recording, which session_seek_next() plays.
session *session_watch(const char *path, const host_options *options, const session_def *def);

/// Whether the ticks that were asked for have run, or the trace can no longer be written.
bool session_finished(const session *game);

/// Runs one tick on the input file if there is one, and otherwise on `input`, which may be NULL for hands off.
/// Returns false as pronk_world_step() does.
bool session_step(session *game, const pronk_input *input);

/// Shows the next tick of the journal. Returns false at its end.
bool session_seek_next(session *game);

/// Finishes the files, frees everything, and gives the exit status.
exit_status session_close(session *game);
