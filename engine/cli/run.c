#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "command.h"
#include "host/explanation.h"
#include "host/messages.h"
#include "host/session.h"

static volatile sig_atomic_t stop_signal;

static void ask_to_stop(int number) { stop_signal = number; }

// The trace and the recording are finished first. A second signal ends the program at once.
static void stop_gently_on_signals() {
  const struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

static bool explain(const session *game, const command_line *line) {
  pronk_error error;
  char *report = pronk_world_explain(game->world, pronk_world_tick(game->world), &error);
  if (!report) {
    report_bad_input(&error);
    return false;
  }
  g_autofree char *text = explanation_text(report);
  pronk_free(report);
  (void)fputs(text, g_strcmp0(line->options.trace, "-") == 0 ? stderr : stdout);
  return true;
}

static exit_status run(const command_line *line) {
  int64_t explained = 0;
  if (!command_number(line, "explain", 1, INT64_MAX, &explained)) return STATUS_BAD_INPUT;
  host_options options = line->options;
  if (!options.input && options.ticks < 0) {
    if (!explained) return command_misuse(line, "say how long to run, with --input FILE or --ticks N");
    options.ticks = explained;
  }
  session *game = session_open(&options, &(session_def){.history = explained > 0});
  if (!game) return STATUS_BAD_INPUT;
  if (explained > game->last_tick) {
    command_misuse(line, "--explain %" PRId64 " is past the last tick, %" PRId64, explained, game->last_tick);
    game->broken = true;
  }
  stop_gently_on_signals();
  while (!stop_signal && !session_finished(game) && session_step(game, nullptr))
    if (pronk_world_tick(game->world) == explained && !explain(game, line)) game->broken = true;
  const exit_status status = session_close(game);
  if (stop_signal) (void)raise(stop_signal);
  return status;
}

static const command_option run_options[] = {
    {"explain", "TICK", "Say what became of the last press up to this tick, and why"},
    {0},
};

const command run_command = {
    .name = "run",
    .operands = "LEVEL",
    .summary = "Play a level with no window, as fast as it goes",
    .shared_options = OPTIONS_SESSION,
    .own_options = run_options,
    .run = run,
};
