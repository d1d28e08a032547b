#include "app/panels/state.h"

#include <glib/gstdio.h>

#include "app/panels/new_file.h"

void visit_today(panels *self) {
  if (self->left_at >= 0) return;
  self->left_at = pronk_world_tick(self->world);
  pronk_world_seek(self->world, pronk_world_last_tick(self->world));
  self->left_revision = pronk_world_revision(self->world);
}

void leave_today(panels *self, const char *cause) {
  if (self->left_at < 0) return;
  const bool changed = pronk_world_revision(self->world) != self->left_revision;
  pronk_world_seek(self->world, self->left_at);
  self->left_at = -1;
  self->side.stale |= changed;
  if (changed && cause) ghost_show(self, cause, false);
}

bool edit_tuning(panels *self, const char *key, const char *value) {
  pronk_error error;
  visit_today(self);
  const bool done = pronk_world_tune(self->world, key, value, &error);
  g_autofree char *cause = value ? g_strdup_printf("%s = %s", key, value) : g_strdup_printf("%s reset", key);
  leave_today(self, cause);
  if (!done) messenger_say(app_messenger(self->host), PRONK_MESSAGE_WARNING, "", "%s", error.message);
  return done;
}

void save_recording(panels *self) {
  const messenger messages = app_messenger(self->host);
  pronk_error error;
  g_autofree char *path = claim_new_file("play", "rec", &error);
  if (path && pronk_world_record(self->world, path, false, &error)) {
    messenger_say(messages, PRONK_MESSAGE_PRINT, "", "Saved %s. Watch it with: pronk play %s", path, path);
    return;
  }
  if (path) (void)g_remove(path);
  messenger_say(messages, PRONK_MESSAGE_WARNING, "Nothing was saved.", "%s", error.message);
}
