#include "analysis/check/findings.h"

findings findings_new() {
  return (findings){.list = g_array_new(FALSE, FALSE, sizeof(check_finding)),
                    .text = g_string_chunk_new(1024),
                    .said = names_new(),
                    .events = names_new(),
                    .steps = names_new()};
}

void findings_clear(findings *self) {
  g_clear_pointer(&self->list, g_array_unref);
  g_clear_pointer(&self->text, g_string_chunk_free);
  g_clear_pointer(&self->said, g_hash_table_unref);
  g_clear_pointer(&self->events, g_hash_table_unref);
  g_clear_pointer(&self->steps, g_hash_table_unref);
}

bool findings_add(findings *self, check_finding finding) {
  if (!names_add(self->said, finding.message.text)) return false;
  pronk_message *message = &finding.message;
  const char **texts[] = {&message->text,    &message->source_line, &message->traceback,
                          &message->outcome, &finding.level,        &finding.input};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    if (*texts[i]) *texts[i] = g_string_chunk_insert_const(self->text, *texts[i]);
  g_array_append_val(self->list, finding);
  return true;
}

void findings_warn(findings *self, const char *place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *what = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *text = g_strdup_printf("%s: %s", place, what);
  findings_hear(self, &(pronk_message){PRONK_MESSAGE_WARNING, text, "", "", ""});
}

void findings_hear(void *context, const pronk_message *message) {
  findings_add(context, (check_finding){.message = *message});
}

void findings_note_step(findings *self, const char *kind, const char *state, const char *next) {
  g_hash_table_add(self->steps, g_strjoin("\n", kind, state, next, nullptr));
}

bool findings_saw_step(const findings *self, const char *kind, const char *state, const char *next) {
  g_autofree char *key = g_strjoin("\n", kind, state, next, nullptr);
  return g_hash_table_contains(self->steps, key);
}

static void add_name(void *name, void *, void *names) { names_add(names, name); }

void findings_merge(findings *self, const findings *other) {
  for (guint i = 0; i < other->list->len; i++) findings_add(self, g_array_index(other->list, check_finding, i));
  g_hash_table_foreach(other->events, add_name, self->events);
  g_hash_table_foreach(other->steps, add_name, self->steps);
}
