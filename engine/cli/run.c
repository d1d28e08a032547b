#include "command.h"
#include "host/session.h"

static exit_status run(const command_line *line) {
  if (!line->options.input && line->options.ticks < 0)
    return command_misuse(line, "say how long to run, with --input FILE or --ticks N");
  session *game = session_open(&line->options, &(session_def){0});
  if (!game) return STATUS_BAD_INPUT;
  while (!session_finished(game) && session_step(game, NULL)) continue;
  return session_close(game);
}

const command run_command = {
    .name = "run",
    .operands = "LEVEL",
    .summary = "Play a level with no window, as fast as it goes",
    .shared_options = OPTIONS_SESSION,
    .run = run,
};
