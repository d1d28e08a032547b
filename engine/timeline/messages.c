#include <string.h>

#include "support/text.h"
#include "timeline/state.h"

enum { LONGEST_SOURCE_LINE = 240 };

void say(const pronk_world *world, pronk_message_kind kind, const char *text, const char *outcome) {
  if (world->on_message) world->on_message(world->context, &(pronk_message){kind, text, "", "", outcome});
}

void say_notes(const pronk_world *world) {
  if (!world->on_message) return;
  const script_output output = script_last_output(world->simulation);
  for (size_t i = 0; i < output.note_count; i++) say(world, output.notes[i].kind, output.notes[i].text, "");
}

void say_level_warnings(const pronk_world *world, const pronk_level *level) {
  for (size_t i = 0; i < level->warning_count; i++) say(world, PRONK_MESSAGE_WARNING, level->warnings[i], "");
}

static char *source_line(const mod_set *sources, const char *message) {
  int number = 0;
  const mod_file *file = mod_set_locate(sources, message, &number);
  text_span rest = {}, line = {"", 0};
  if (file) rest.start = g_bytes_get_data(file->bytes, &rest.size);
  if (!file || !text_open(file->label, &rest, nullptr)) return g_strdup("");
  while (number > 0 && text_next_line(&rest, &line)) number--;
  return g_strstrip(g_utf8_make_valid(line.start, number ? 0 : (gssize)MIN(line.size, LONGEST_SOURCE_LINE)));
}

static int open_braces(text_span line) {
  int open = 0;
  for (size_t i = 0; i < line.size; i++) open += (line.start[i] == '{') - (line.start[i] == '}');
  return open;
}

// Lua knows only the line on which a call starts. If its table goes on, an unknown name is looked for further down.
static char *pinpoint(const mod_set *sources, const char *message) {
  int number = 0;
  const mod_file *file = mod_set_locate(sources, message, &number);
  const char *what = file ? strchr(message + strlen(file->label) + 1, ':') : nullptr;
  const char *quote = what && g_str_has_prefix(what, ": unknown ") ? strchr(what, '"') : nullptr;
  text_span rest = {}, line;
  if (quote) rest.start = g_bytes_get_data(file->bytes, &rest.size);
  if (!quote || !text_open(file->label, &rest, nullptr)) return g_strdup(message);

  g_autofree char *name = g_regex_escape_string(quote + 1, (int)strcspn(quote + 1, "\""));
  g_autofree char *pattern = g_strdup_printf("[\"']%s[\"']|(?<![\\w.])%s *=(?!=)", name, name);
  g_autoptr(GRegex) written = g_regex_new(pattern, G_REGEX_RAW, 0, nullptr);
  for (int at = 1, open = 0; written && (at <= number || open > 0) && text_next_line(&rest, &line); at++) {
    if (at < number) continue;
    if (g_regex_match_full(written, line.start, (gssize)line.size, 0, 0, nullptr, nullptr))
      return g_strdup_printf("%s:%d%s", file->label, at, what);
    open += open_braces(line);
  }
  return g_strdup(message);
}

// A traceback of one call, at the place that the message starts with, adds nothing.
static const char *useful_traceback(const script_fault *fault) {
  const char *place_end = strstr(fault->traceback, ": ");
  const bool repeats = place_end && !strchr(place_end, '\n') &&
                       strncmp(fault->message, fault->traceback, (size_t)(place_end - fault->traceback) + 1) == 0;
  return repeats ? "" : fault->traceback;
}

void say_fault(pronk_world *world, const script_fault *fault, const mod_set *sources, const char *outcome) {
  world->fault_count++;
  if (!world->on_message) return;
  g_autofree char *text = pinpoint(sources, fault->message), *line = source_line(sources, text);
  world->on_message(world->context,
                    &(pronk_message){PRONK_MESSAGE_FAULT, text, line, useful_traceback(fault), outcome});
}
