#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/measure.h"
#include "analysis/plot.h"
#include "analysis/stage.h"
#include "command.h"
#include "host/messages.h"
#include "host/setup.h"
#include "replay_files.h"

#define FAULT_FOLDER "pronk-measure"

static const figure_id SEARCHED[] = {FIGURE_MAX_GAP, FIGURE_MAX_LEDGE};

static char *save(const command_line *line, const char *stem, const demonstration *shown, int dimensions,
                  pronk_error *error) {
  const char *folder = command_value(line, "out");
  const replay_files files = {
      folder ? folder : FAULT_FOLDER, stem, shown->input, shown->stage, dimensions, nullptr, nullptr};
  return replay_files_save(&files, &line->options, error);
}

// ---- JSON ----

static void print_json(const measurements *result) {
  json_auto_t *all = json_pack("{s:i, s:s?}", "dimensions", result->dimensions, "jump_action", result->jump_action);
  json_t *unbounded = json_array(), *replays = json_object();
  for (figure_id id = 0; id < FIGURES; id++) {
    const figure *each = &result->figures[id];
    const char *key = FIGURE_NAMES[id].key;
    const double value = round(each->value * 1e4) / 1e4;
    json_object_set_new(all, key, FIGURE_NAMES[id].is_whole ? json_integer((json_int_t)value) : json_real(value));
    if (each->is_unbounded) json_array_append_new(unbounded, json_string(key));
    if (each->shown.input)
      json_object_set_new(replays, key,
                          json_pack("{s:s, s:s}", "input", each->shown.input, "level", each->shown.stage));
  }
  json_object_set_new(all, "unbounded", unbounded);
  json_object_set_new(all, "level_extension", json_string(stage_extension(result->dimensions)));
  json_object_set_new(all, "replays", replays);
  json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
  putchar('\n');
}

// ---- The table ----

static void print_number(figure_id id, double value, const char *sign) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, FIGURE_NAMES[id].is_whole ? "%.0f" : "%.2f", value);
  printf(" %*s%s", MAX(9 - (int)strlen(digits), 0), sign, digits);
}

static void print_row(figure_id id, const figure *own, const figure *stock) {
  printf("%-19s", FIGURE_NAMES[id].title);
  if (stock) print_number(id, stock->value, stock->is_unbounded ? ">" : "");
  print_number(id, own->value, own->is_unbounded ? ">" : "");
  if (stock && fabs(own->value - stock->value) >= 0.005)
    print_number(id, own->value - stock->value, own->value > stock->value ? "+" : "");
  else if (stock)
    printf("%10s", "");
  printf("  %s\n", FIGURE_NAMES[id].unit);
}

static void print_table(const measurements *result, const measurements *stock) {
  if (stock) printf("%19s%10s%10s%10s\n", "", "stock", "modded", "change");
  bool has_unbounded = false;
  for (figure_id id = 0; id < FIGURES; id++) {
    print_row(id, &result->figures[id], stock ? &stock->figures[id] : nullptr);
    has_unbounded |= result->figures[id].is_unbounded;
  }
  putchar('\n');
  if (has_unbounded) puts("A figure with > was still growing where the measuring stops.");
  if (result->jump_action)
    printf("Jumps were made with \"%s\", in %dD.\n", result->jump_action, result->dimensions);
  else
    puts("No action makes a standing player jump, so the figures for jumps are 0.");
  for (size_t i = 0; i < G_N_ELEMENTS(SEARCHED); i++) {
    const char *input = result->figures[SEARCHED[i]].shown.input;
    g_autoptr(GString) lines = g_string_new(input);
    g_string_replace(lines, "\n", "; ", 0);
    if (input) printf("%s: %.*s\n", FIGURE_NAMES[SEARCHED[i]].title, (int)lines->len - 2, lines->str);
  }
}

// ---- The command ----

// The stock moveset with the same abilities granted and withheld, unless those are a mod's.
static bool measure_stock(const pronk_world_def *modded, int dimensions, measurements *stock) {
  pronk_world_def def = *modded;
  def.mod_count = def.setting_count = 0;
  def.on_message = nullptr;
  if (measure(&def, dimensions, stock, nullptr)) return true;
  measurements_clear(stock);
  def.granted_count = def.withheld_count = 0;
  return measure(&def, dimensions, stock, nullptr);
}

static bool save_files(const command_line *line, const measurements *result, const measurements *stock,
                       pronk_error *error) {
  const char *plot = command_value(line, "plot");
  g_autofree char *picture = plot ? plot_measurements(result, stock) : nullptr;
  if (plot && !command_write(plot, picture, error)) return false;
  for (figure_id id = 0; id < FIGURES && command_value(line, "out"); id++) {
    const demonstration *shown = &result->figures[id].shown;
    g_autofree char *replay =
        shown->input ? save(line, FIGURE_NAMES[id].key, shown, result->dimensions, error) : nullptr;
    if (shown->input && !replay) return false;
    if (id == FIGURE_MAX_GAP && replay)
      print_line("Saved each figure's input and level, to be played like so: %s", replay);
  }
  return true;
}

static exit_status report_fault(const command_line *line, const measurements *result) {
  pronk_error error;
  g_autofree char *replay =
      result->fault.input ? save(line, "fault", &result->fault, result->dimensions, &error) : nullptr;
  if (result->fault.input) print_line("  To see it again: %s", replay ? replay : error.message);
  print_line("Nothing was measured, because a mod failed.");
  return STATUS_FAILED;
}

static bool plots_to_output(const command_line *line) { return g_strcmp0(command_value(line, "plot"), "-") == 0; }

static exit_status report(const command_line *line, const pronk_world_def *def, const measurements *result) {
  const bool as_json = command_value(line, "json") != nullptr;
  const bool is_modded = line->options.mods->len || line->options.settings->len;
  measurements baseline = {};
  const bool compares =
      is_modded && (!as_json || command_value(line, "plot")) && measure_stock(def, result->dimensions, &baseline);
  const measurements *stock = compares ? &baseline : nullptr;
  if (as_json)
    print_json(result);
  else if (!plots_to_output(line))
    print_table(result, stock);
  pronk_error error;
  const bool saved = save_files(line, result, stock, &error);
  measurements_clear(&baseline);
  return saved ? STATUS_SUCCESS : report_bad_input(&error);
}

static exit_status run(const command_line *line) {
  if (plots_to_output(line) && command_value(line, "json"))
    return command_misuse(line, "the JSON and the plot cannot both go to standard output");
  world_setup setup;
  pronk_error error;
  measurements result = {};
  exit_status status;
  if (setup_read(&setup, &line->options, SETUP_WITHOUT_LEVEL, &error) &&
      command_can_write(&setup, command_value(line, "plot"), &error) &&
      measure(&setup.def, command_value(line, "3d") ? 3 : 2, &result, &error))
    status = result.has_faulted ? report_fault(line, &result) : report(line, &setup.def, &result);
  else
    status = report_bad_input(&error);
  measurements_clear(&result);
  setup_clear(&setup);
  return status;
}

static const command_option measure_options[] = {
    {"json", nullptr, "Print JSON, with each figure's input and level"},
    {"3d", nullptr, "Measure in 3D"},
    {"plot", "FILE.svg", "Draw the jump arcs and everything in reach"},
    {"out", "FOLDER", "Save each figure's input and level here, for `pronk run` or `pronk play`"},
    {0},
};

const command measure_command = {
    .name = "measure",
    .operands = "",
    .summary = "Find out how high, far and fast the loaded moveset really goes",
    .shared_options = OPTIONS_WORLD,
    .own_options = measure_options,
    .run = run,
};
