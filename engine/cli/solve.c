#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "analysis/crew.h"
#include "analysis/plot.h"
#include "command.h"
#include "host/messages.h"
#include "host/setup.h"
#include "replay_files.h"
#include "support/files.h"

static void show_progress(void *context, const solve_progress *progress) {
  gint64 *due = context;
  if (g_get_monotonic_time() < *due) return;
  *due = g_get_monotonic_time() + G_USEC_PER_SEC / 5;
  (void)fprintf(stderr, "\r%3d%% of the budget, %zu places reached, %.1f from the goal\033[K",
                (int)(100.0 * (double)progress->steps / (double)progress->step_budget), progress->places,
                progress->distance);
}

static exit_status report_route(const command_line *line, const solve_result *result) {
  const char *out = command_value(line, "out");
  pronk_error error;
  if (!out || strcmp(out, "-") == 0)
    (void)fputs(result->input, stdout);
  else if (!file_write(out, result->input, strlen(result->input), &error))
    return report_bad_input(&error);
  print_line("Found a route of %.1f seconds (%" PRId64 " ticks) after %" PRId64 " steps.",
             (double)result->ticks / PRONK_TICKS_PER_SECOND, result->ticks, result->progress.steps);
  return STATUS_SUCCESS;
}

static void report_failure(const world_setup *setup, const solve_result *result) {
  const char *why = result->outcome == SOLVE_OUT_OF_STEPS    ? "the budget of steps is spent (see --steps)"
                    : result->outcome == SOLVE_OUT_OF_MEMORY ? "the budget of memory is spent (see --memory)"
                                                             : "it had long stopped reaching anywhere new";
  print_line("%s: no route was found in %" PRId64 " steps; %s.", setup->level_path, result->progress.steps, why);
  print_line("That is no proof that there is none.");
  const pronk_vec3 at = result->closest;
  print_line("The player got closest at (%.1f, %.1f, %.1f), %.1f from the goal.", at.x, at.y, at.z,
             result->progress.distance);
}

// The input goes in a folder of its own, so that `--out` never holds anything but a route.
static void report_fault(const command_line *line, const solve_result *result) {
  pronk_error error;
  const replay_files files = {.folder = "pronk-solve", .stem = "fault", .input = result->input};
  g_autofree char *replay = result->input ? replay_files_save(&files, &line->options, &error) : NULL;
  if (result->input) print_line("  To see it again: %s", replay ? replay : error.message);
  print_line("The search stopped, because a mod failed.");
}

static bool save_plot(const char *path, const pronk_level *level, const solve_result *result, pronk_error *error) {
  if (!path || !result->input) return true;
  g_autofree char *picture = plot_route(level, result);
  return file_write(path, picture, strlen(picture), error);
}

static exit_status report(const command_line *line, const world_setup *setup, const solve_result *result) {
  switch (result->outcome) {
  case SOLVE_FOUND: return report_route(line, result);
  case SOLVE_ERROR: return report_bad_input(&result->error);
  case SOLVE_NO_GOAL: print_line("%s: the level has no goal, so there is no route to find", setup->level_path); break;
  case SOLVE_FAULT: report_fault(line, result); break;
  default: report_failure(setup, result);
  }
  return STATUS_FAILED;
}

static exit_status search(const command_line *line, const world_setup *setup) {
  int64_t steps = 0, megabytes = 0, threads = 0;
  if (!command_number(line, "steps", 1, INT64_C(1000000000000), &steps) ||
      !command_number(line, "memory", 16, 1 << 16, &megabytes) ||
      !command_number(line, "threads", 1, CREW_MOST_HANDS, &threads))
    return STATUS_BAD_INPUT;
  const bool is_watched = isatty(STDERR_FILENO);
  gint64 due = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
  solve_result result = solve(&(solve_request){.def = &setup->def,
                                               .steps = steps,
                                               .memory_bytes = (size_t)megabytes << 20,
                                               .threads = (int)threads,
                                               .on_progress = is_watched ? show_progress : NULL,
                                               .context = &due});
  if (is_watched) (void)fputs("\r\033[K", stderr);
  exit_status status = report(line, setup, &result);
  pronk_error error;
  if (!save_plot(command_value(line, "plot"), setup->def.level, &result, &error)) status = report_bad_input(&error);
  solve_result_clear(&result);
  return status;
}

static exit_status run(const command_line *line) {
  world_setup setup;
  pronk_error error;
  const bool ready = setup_read(&setup, &line->options, SETUP_WITH_LEVEL, &error) &&
                     output_spares(command_value(line, "out"), setup.level_path, &error) &&
                     output_spares(command_value(line, "plot"), setup.level_path, &error);
  const exit_status status = ready ? search(line, &setup) : report_bad_input(&error);
  setup_clear(&setup);
  return status;
}

static const command_option solve_options[] = {
    {"out", "FILE", "Write the route here, and not to standard output"},
    {"plot", "FILE.svg", "Draw the level, the route and all that was reached"},
    {"steps", "N", "Try this many ticks (default: about a minute's worth)"},
    {"memory", "MB", "Use about this much memory at most (default 768)"},
    {"threads", "N", "Use this many cores (default: all); the result is the same"},
    {0},
};

const command solve_command = {
    .name = "solve",
    .operands = "LEVEL",
    .summary = "Search for input that reaches the goal without dying",
    .shared_options = OPTIONS_LEVEL | OPTIONS_WORLD | OPTIONS_SPAWN,
    .own_options = solve_options,
    .run = run,
};
