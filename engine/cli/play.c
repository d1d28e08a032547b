#include "command.h"

#include "app/app.h"
#include "host/messages.h"
#include "play.h"
#include "support/files.h"

enum { LEAST_SIDE = 16, MOST_SIDE = 8192 };

static bool parse_size(const char *text, app_def *def) {
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  guint64 width, height;
  if (g_strv_length(sides) != 2 || !g_ascii_string_to_unsigned(sides[0], 10, LEAST_SIDE, MOST_SIDE, &width, NULL) ||
      !g_ascii_string_to_unsigned(sides[1], 10, LEAST_SIDE, MOST_SIDE, &height, NULL))
    return false;
  def->width = (int)width;
  def->height = (int)height;
  return true;
}

static exit_status play(const command_line *line) {
  app_def def = {.width = 1280,
                 .height = 720,
                 .screenshot = command_value(line, "screenshot"),
                 .level_start = line->options.level_start,
                 .stats = command_value(line, "stats") != NULL};
  const char *size = command_value(line, "size");
  if (size && !parse_size(size, &def))
    return command_misuse(line, "--size takes a width and a height from %d to %d, such as 1280x720, and not '%s'",
                          LEAST_SIDE, MOST_SIDE, size);
  if (def.screenshot && !path_has_extension(def.screenshot, ".png"))
    return command_misuse(line, "--screenshot takes a file that ends in .png, and not '%s'", def.screenshot);

  app *player = app_create(&def);
  session *game = session_open(&line->options, &(session_def){.live = true, .on_message = app_show, .context = player});
  const bool played = game && app_run(player, game);
  const exit_status status = game ? session_close(game) : STATUS_BAD_INPUT;
  app_destroy(player);
  return played ? status : STATUS_BAD_INPUT;
}

const command play_command = {
    .name = "play",
    .operands = PLAY_OPERANDS,
    .summary = PLAY_SUMMARY,
    .details = "Without a level, it plays the playground. F1 lists the controls.",
    .shared_options = OPTIONS_SESSION,
    .own_options = (const command_option[]){{"size", "WxH", "The window's size (default 1280x720)"},
                                            {"screenshot", "FILE.png", "Save the last frame"},
                                            {"stats", NULL, "Print what the frames cost, at the end"},
                                            {0}},
    .run = play,
};
