#include "command.h"

#include <stdio.h>

#include "app/panels/panels.h"
#include "host/messages.h"
#include "play.h"
#include "support/files.h"
#include "timeline/recording.h"

enum { LEAST_SIDE = 16, MOST_SIDE = 8192 };

static bool parse_size(const char *text, app_def *def) {
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  guint64 width, height;
  if (g_strv_length(sides) != 2 || !g_ascii_string_to_unsigned(sides[0], 10, LEAST_SIDE, MOST_SIDE, &width, nullptr) ||
      !g_ascii_string_to_unsigned(sides[1], 10, LEAST_SIDE, MOST_SIDE, &height, nullptr))
    return false;
  def->width = (int)width;
  def->height = (int)height;
  return true;
}

// By its name, or by how it starts, since `--record` takes any name.
static bool is_recording(const char *path) {
  if (!path || path_has_extension(path, ".rec")) return path != nullptr;
  char start[sizeof RECORDING_MAGIC] = "";
  FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : nullptr;
  const bool found = file && fgets(start, sizeof start, file) && strcmp(start, RECORDING_MAGIC) == 0;
  if (file) (void)fclose(file);
  return found;
}

static const char *option_for_levels_only(const command_line *line) {
  static const char *const NAMES[] = {"level", "grant", "without", "input", "spawn", "seed", "bots", "record"};
  for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
    if (command_value(line, NAMES[i])) return NAMES[i];
  return nullptr;
}

static exit_status play_session(const command_line *line, app *player, panels *tools, bool watching) {
  const session_def def = {.live = true, .on_message = app_show, .context = player};
  session *game =
      watching ? session_watch(line->options.level, &line->options, &def) : session_open(&line->options, &def);
  if (!game) return STATUS_BAD_INPUT;
  pronk_error error;
  game->broken = !panels_start(tools, game, &error);
  if (game->broken) report_bad_input(&error);
  const bool played = !game->broken && app_run(player, game);
  const exit_status status = session_close(game);
  return played ? status : STATUS_BAD_INPUT;
}

static exit_status play(const command_line *line) {
  app_def def = {.width = 1280,
                 .height = 720,
                 .screenshot = command_value(line, "screenshot"),
                 .level_start = line->options.level_start,
                 .stats = command_value(line, "stats") != nullptr};
  const char *size = command_value(line, "size");
  if (size && !parse_size(size, &def))
    return command_misuse(line, "--size takes a width and a height from %d to %d, such as 1280x720, and not '%s'",
                          LEAST_SIDE, MOST_SIDE, size);
  if (def.screenshot && !path_has_extension(def.screenshot, ".png"))
    return command_misuse(line, "--screenshot takes a file that ends in .png, and not '%s'", def.screenshot);

  const panels_def wanted = {.shown = command_value(line, "show"),
                             .trial = command_value(line, "try"),
                             .describe = command_value(line, "describe"),
                             .watching = is_recording(line->options.level)};
  if (wanted.watching && option_for_levels_only(line))
    return command_misuse(line, "--%s does not apply to a recording, such as '%s'", option_for_levels_only(line),
                          line->options.level);
  if (wanted.trial && !def.screenshot)
    return command_misuse(line, "--try '%s' shows only in a --screenshot; to play with it, use --set", wanted.trial);

  pronk_error error;
  app *player = app_create(&def);
  panels *tools = panels_create(player, &wanted, &error);
  const exit_status status =
      tools ? play_session(line, player, tools, wanted.watching) : command_misuse(line, "%s", error.message);
  panels_destroy(tools);
  app_destroy(player);
  return status;
}

const command play_command = {
    .name = "play",
    .operands = PLAY_OPERANDS,
    .summary = PLAY_SUMMARY,
    .details = "Without a level, it plays the playground. Given a recording, it shows that. F1 lists the controls.",
    .shared_options = OPTIONS_SESSION,
    .own_options =
        (const command_option[]){
            {"size", "WxH", "The window's size (default 1280x720)"},
            {"screenshot", "FILE.png", "Save the last frame"},
            {"show", "LIST", "Start with these open: gizmos, timeline, console, or an inspector's tab"},
            {"try", "KEY=VALUE", "Put the ghost trail of this tuning change in the screenshot"},
            {"describe", "FILE", "Keep a list of what the panels show, and where, as JSON"},
            {"stats", nullptr, "Print what the frames cost, at the end"},
            {0}},
    .run = play,
};
