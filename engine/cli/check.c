#include <inttypes.h>
#include <stdio.h>

#include "analysis/check.h"
#include "command.h"
#include "host/messages.h"
#include "host/setup.h"
#include "replay_files.h"

#define DEFAULT_FOLDER "pronk-check"

static exit_status print_graph(const world_setup *setup) {
  pronk_error error;
  int fault_count;
  g_autofree char *graph = check_graph(&setup->def, &fault_count, &error);
  if (!graph) return report_bad_input(&error);
  (void)fputs(graph, stdout);
  return fault_count ? STATUS_FAILED : STATUS_SUCCESS;
}

static void print_replay(const command_line *line, const check_result *result, const check_finding *finding,
                         int number) {
  const char *folder = command_value(line, "out");
  g_autofree char *stem = g_strdup_printf("finding-%d", number);
  const replay_files files = {.folder = folder ? folder : DEFAULT_FOLDER,
                              .stem = stem,
                              .input = finding->input,
                              .stage = finding->level,
                              .dimensions = finding->dimensions,
                              .spawn = &finding->spawn,
                              .granted = finding->with_locked ? result->locked : nullptr};
  pronk_error error;
  g_autofree char *replay = replay_files_save(&files, &line->options, &error);
  if (replay)
    print_line("  To see it again, in %dD: %s", finding->dimensions, replay);
  else
    print_line("  The input that shows it could not be saved (see --out): %s", error.message);
}

static void print_summary(const check_result *result, int faults, int warnings) {
  printf("Played %" PRId64 " ticks in 2D and 3D, with %zu different events: %d fault%s, %d warning%s.\n", result->ticks,
         result->event_count, faults, faults == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s");
  if (faults || !result->missing->len) return;
  g_autoptr(GString) names = g_string_new(nullptr);
  for (guint i = 0; i < result->missing->len; i++)
    g_string_append_printf(names, "%s\"%s\"", i ? ", " : "", (const char *)result->missing->pdata[i]);
  g_autofree char *shown = printable(names->str);
  printf("These events never came, so what handles them went untried: %s.\n", shown);
}

static exit_status print_findings(const command_line *line, const world_setup *setup) {
  pronk_error error;
  check_result result;
  const bool checked = check(&setup->def, &result, &error);
  int faults = 0, warnings = 0, saved = 0;
  for (guint i = 0; i < result.findings->len; i++) {
    const check_finding *finding = &g_array_index(result.findings, check_finding, i);
    pronk_message message = finding->message;
    const bool is_fault = message.kind == PRONK_MESSAGE_FAULT;
    if (finding->input) message.outcome = "";
    print_message(nullptr, &message);
    if (finding->input && (is_fault || command_value(line, "out"))) print_replay(line, &result, finding, ++saved);
    faults += is_fault;
    warnings += !is_fault;
  }
  if (checked) print_summary(&result, faults, warnings);
  check_result_clear(&result);
  return !checked ? report_bad_input(&error) : faults ? STATUS_FAILED : STATUS_SUCCESS;
}

static exit_status run(const command_line *line) {
  for (size_t i = 0; i < line->operand_count; i++) g_ptr_array_add(line->options.mods, line->operands[i]);
  world_setup setup;
  pronk_error error;
  exit_status status;
  if (!setup_read(&setup, &line->options, SETUP_WITHOUT_LEVEL, &error))
    status = report_bad_input(&error);
  else
    status = command_value(line, "graph") ? print_graph(&setup) : print_findings(line, &setup);
  setup_clear(&setup);
  return status;
}

static const command_option check_options[] = {
    {"graph", nullptr, "Only print the state graph, for Graphviz"},
    {"out", "FOLDER", "Save what reproduces a fault here (default " DEFAULT_FOLDER "), and a warning too"},
    {0},
};

const command check_command = {
    .name = "check",
    .operands = "PATH...",
    .summary = "Load mods together, play them at random, and report mistakes and conflicts",
    .shared_options = OPTIONS_WORLD,
    .own_options = check_options,
    .run = run,
};
