#include <inttypes.h>

#include "command.h"
#include "host/messages.h"
#include "host/session.h"

static exit_status judge(const pronk_world *world, const char *path) {
  const pronk_replay_status replay = pronk_world_replay_status(world);
  const int64_t played = pronk_world_tick(world), last = pronk_world_last_tick(world);
  if (replay.first_difference)
    print_line("%s: tick %" PRId64 " is the first that differs from the recording", path, replay.first_difference);
  else if (played < last)
    print_line("%s: tick %" PRId64 " could not be played", path, played + 1);
  else if (!replay.damaged)
    return STATUS_SUCCESS;
  return STATUS_FAILED;
}

static exit_status replay(const command_line *line) {
  const char *path = line->operands[0];
  session *game = session_watch(path, &line->options, &(session_def){});
  if (!game) return STATUS_BAD_INPUT;
  while (!session_finished(game) && session_seek_next(game)) continue;
  const exit_status verdict = game->broken ? STATUS_BAD_INPUT : judge(game->world, path), closed = session_close(game);
  return MAX(verdict, closed);
}

const command replay_command = {
    .name = "replay",
    .operands = "FILE",
    .summary = "Run a recording again, and name the first tick that differs",
    .details = "It needs no other file. With --mod or --set, the same input runs under other code.",
    .shared_options = OPTIONS_MODS | OPTIONS_TRACE,
    .run = replay,
};
