#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "analysis/crew.h"
#include "analysis/plot.h"
#include "command.h"
#include "host/messages.h"
#include "host/setup.h"
#include "level/level.h"
#include "replay_files.h"

enum { DEFAULT_SECONDS = 120 };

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
  if (!command_write(out ? out : "-", result->input, &error)) return report_bad_input(&error);
  print_line("Found a route of %.1f seconds (%" PRId64 " ticks) after %" PRId64 " steps.",
             (double)result->ticks / PRONK_TICKS_PER_SECOND, result->ticks, result->progress.steps);
  return STATUS_SUCCESS;
}

static void print_place(const char *verb, pronk_vec3 at, double distance, int dimensions) {
  g_autofree char *depth = dimensions == 3 ? g_strdup_printf(", %.1f", at.z) : g_strdup("");
  print_line("The player %s closest at (%.1f, %.1f%s), %.1f from the goal.", verb, at.x, at.y, depth, distance);
}

static void report_failure(const world_setup *setup, const solve_result *result) {
  static const char *const reasons[] = {
      [SOLVE_OUT_OF_STEPS] = "the budget of steps is spent (--steps sets it)",
      [SOLVE_OUT_OF_MEMORY] = "the budget of memory is spent (--memory sets it)",
      [SOLVE_OUT_OF_TIME] = "two minutes are up (with --steps it goes on)",
      [SOLVE_STALLED] = "it had long reached next to nowhere new (with --steps it goes on)",
  };
  print_line("%s: no route was found in %" PRId64 " steps; %s.", setup->level_path, result->progress.steps,
             reasons[result->outcome]);
  print_line("That is no proof that there is none.");
  const int dimensions = setup->def.level->dimensions;
  print_place("got", result->closest, result->progress.distance, dimensions);
  if (isfinite(result->footing_distance) && result->footing_distance > result->progress.distance + 1)
    print_place("stood", result->footing, result->footing_distance, dimensions);
}

// The input goes in a folder of its own, so that `--out` never holds anything but a route.
static void report_fault(const command_line *line, const solve_result *result) {
  pronk_error error;
  const replay_files files = {.folder = "pronk-solve", .stem = "fault", .input = result->input};
  g_autofree char *replay = result->input ? replay_files_save(&files, &line->options, &error) : nullptr;
  if (result->input) print_line("  To see it again: %s", replay ? replay : error.message);
  print_line("The search stopped, because a mod failed.");
}

static bool save_plot(const char *path, const pronk_level *level, const solve_result *result, pronk_error *error) {
  if (!path || !result->input) return true;
  g_autofree char *picture = plot_route(level, result);
  return command_write(path, picture, error);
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
                                               .seconds = steps ? 0 : DEFAULT_SECONDS,
                                               .memory_bytes = (size_t)megabytes << 20,
                                               .tidies = true,
                                               .threads = (int)threads,
                                               .on_progress = is_watched ? show_progress : nullptr,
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
  const char *out = command_value(line, "out"), *plot = command_value(line, "plot");
  if (plot && g_strcmp0(plot, out ? out : "-") == 0)
    return command_misuse(line, "the route and the plot each need a file of their own");
  const bool ready = setup_read(&setup, &line->options, SETUP_WITH_LEVEL, &error) &&
                     command_can_write(&setup, out, &error) && command_can_write(&setup, plot, &error);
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
