#include <inttypes.h>

#include "command.h"
#include "host/messages.h"
#include "host/setup.h"
#include "host/trace.h"

static exit_status judge(const pronk_world *world, const char *path) {
  const pronk_replay_status replay = pronk_world_replay_status(world);
  const int64_t played = pronk_world_tick(world), last = pronk_world_last_tick(world);
  if (replay.first_difference)
    print_line("%s: tick %" PRId64 " is the first that differs from the recording", path, replay.first_difference);
  else if (played < last)
    print_line("%s: tick %" PRId64 " could not be played", path, played + 1);
  else if (!replay.damaged && !pronk_world_fault_count(world))
    return STATUS_SUCCESS;
  return STATUS_FAILED;
}

static exit_status play_through(pronk_world *world, const command_line *line) {
  pronk_error error;
  trace *out = line->options.trace ? trace_open(line->options.trace, false, &error) : NULL;
  if (line->options.trace && !out) return report_bad_input(&error);
  for (int64_t tick = 1; pronk_world_seek(world, tick); tick++)
    if (out && !trace_write(out, world, NULL)) break;
  return trace_close(out, &error) ? judge(world, line->operands[0]) : report_bad_input(&error);
}

static exit_status replay(const command_line *line) {
  const char *path = line->operands[0];
  world_setup setup;
  pronk_error error;
  const bool ready =
      setup_read(&setup, &line->options, SETUP_OVERRIDES, &error) && output_spares(line->options.trace, path, &error);
  pronk_world *world = ready ? pronk_world_open(path, &setup.def, &error) : NULL;
  const exit_status status = world ? play_through(world, line) : report_bad_input(&error);
  pronk_world_destroy(world);
  setup_clear(&setup);
  return status;
}

const command replay_command = {
    .name = "replay",
    .operands = "FILE",
    .summary = "Run a recording again, and name the first tick that differs",
    .details = "It needs no other file. With --mod or --set, the same input runs under other code.",
    .shared_options = OPTIONS_MODS | OPTIONS_TRACE,
    .run = replay,
};
