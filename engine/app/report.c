#include "app/report.h"

#include "host/world_report.h"

json_t *report_read(pronk_world *world, const char *topic) {
  return world_report(world, topic, pronk_world_player(world, 0));
}

const char *report_text(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

double report_number(const json_t *object, const char *key, double otherwise) {
  const json_t *value = json_object_get(object, key);
  return json_is_number(value) ? json_number_value(value) : otherwise;
}

void messenger_say(messenger to, pronk_message_kind kind, const char *outcome, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  to.on_message(to.context, &(pronk_message){kind, text, "", "", outcome});
}
