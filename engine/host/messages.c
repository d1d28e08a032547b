#include "host/messages.h"

#include <stdio.h>
#include <string.h>

char *printable(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *shown = g_string_new(nullptr);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    const gunichar letter = g_utf8_get_char(at);
    if (g_unichar_iscntrl(letter) && letter != '\n' && letter != '\t')
      g_string_append_printf(shown, "\\x%02X", letter);
    else
      g_string_append_unichar(shown, letter);
  }
  return g_string_free(shown, FALSE);
}

void print_line(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *shown = printable(text);
  (void)fprintf(stderr, "%s\n", shown);
}

exit_status report_bad_input(const pronk_error *error) {
  print_line("%s", error->message);
  return STATUS_BAD_INPUT;
}

static void add_indented(GString *out, const char *indent, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    if (*g_strstrip(*line)) g_string_append_printf(out, "\n%s%s", indent, *line);
}

void print_message(void *, const pronk_message *message) {
  g_autoptr(GString) text = g_string_new(message->text);
  add_indented(text, "  | ", message->source_line);
  add_indented(text, "    ", message->traceback);
  add_indented(text, "  ", message->outcome);
  print_line("%s", text->str);
}
