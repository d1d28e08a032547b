#include "host/explanation.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

#include "host/messages.h"

static const char *text_of(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static double number_of(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

// Adds nothing when the field is absent.
static void add_field(GString *out, const char *before, const json_t *object, const char *key, const char *after) {
  const json_t *value = json_object_get(object, key);
  if (!value || json_is_null(value)) return;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = json_is_string(value) ? json_string_value(value) : json_is_true(value) ? "true" : "false";
  if (json_is_number(value)) text = g_ascii_formatd(digits, sizeof digits, "%.10g", json_number_value(value));
  g_string_append_printf(out, "%s%s%s", before, text, after);
}

static void add_list(GString *out, const char *heading, const json_t *object, const char *key,
                     void (*add_item)(GString *out, const json_t *item)) {
  const json_t *list = json_object_get(object, key);
  if (json_array_size(list)) g_string_append(out, heading);
  for (size_t i = 0; i < json_array_size(list); i++) add_item(out, json_array_get(list, i));
}

static void add_transition(GString *out, const json_t *transition) {
  const char *detail = text_of(transition, "detail");
  g_string_append_printf(out, "  %s: %s (%s): %s\n", text_of(transition, "place"), text_of(transition, "name"),
                         text_of(transition, "reason"), detail);
}

static void add_press(GString *out, const json_t *press) {
  const char *outcome = text_of(press, "outcome");
  g_string_append_printf(out, "\n%s, pressed on tick %.0f, ", text_of(press, "action"), number_of(press, "tick"));
  if (strcmp(outcome, "used") == 0)
    g_string_append(out, "was used");
  else if (strcmp(outcome, "waiting") == 0)
    g_string_append(out, "is still waiting in the buffer");
  else
    g_string_append(out, "expired: the buffer ran out before anything could use it");
  add_field(out, " by ", press, "used_by", "");
  add_field(out, " on tick ", press, "used_at", "");
  g_string_append(out, ".\n");
  if (!json_array_size(json_object_get(press, "transitions"))) g_string_append(out, "  No transition wants it.\n");
  add_list(out, "", press, "transitions", add_transition);
}

static void add_owned(GString *out, const json_t *item) {
  add_field(out, "  ", item, "name", "");
  add_field(out, ", from ", item, "owner", "");
  add_field(out, ", for ", item, "seconds", " s more");
  g_string_append_c(out, '\n');
}

static void add_modifier(GString *out, const json_t *modifier) {
  add_field(out, "    ", modifier, "owner", ":");
  add_field(out, " add ", modifier, "add", "");
  add_field(out, " mul ", modifier, "mul", "");
  add_field(out, " set ", modifier, "set", "");
  add_field(out, ", for ", modifier, "seconds", " s more");
  g_string_append_c(out, '\n');
}

static void add_tuning(GString *out, const json_t *tuning) {
  add_field(out, "  ", tuning, "key", "");
  add_field(out, " is ", tuning, "value", "");
  add_field(out, ", from a base of ", tuning, "base", "");
  g_string_append_c(out, '\n');
  add_list(out, "", tuning, "modifiers", add_modifier);
}

static void add_time(GString *out, const json_t *time) {
  g_string_append_printf(out, "  %-20s %8.1f microseconds\n", text_of(time, "mod"), number_of(time, "microseconds"));
}

char *explanation_text(const char *json) {
  json_auto_t *report = json_loads(json, 0, nullptr);
  const json_t *actor = json_object_get(report, "actor");
  g_autoptr(GString) out = g_string_new(nullptr);
  g_string_append_printf(out, "After tick %.0f the player is in the state \"%s\".\n", number_of(report, "tick"),
                         text_of(actor, "state"));
  if (!json_array_size(json_object_get(report, "presses"))) g_string_append(out, "\nNothing has been pressed.\n");
  add_list(out, "", report, "presses", add_press);
  add_list(out, "\nTags:\n", actor, "tags", add_owned);
  add_list(out, "\nBlocks:\n", actor, "blocks", add_owned);
  add_list(out, "\nModified tuning:\n", actor, "tuning", add_tuning);
  add_list(out, "\nTime used by each mod:\n", report, "time", add_time);
  return printable(out->str);
}
