#include "app/watch/reloader.h"

#include <sys/stat.h>

#include "app/watch/watcher.h"
#include "level/level.h"
#include "timeline/mods.h"

enum { LEVEL_GROUP, FIRST_MOD_GROUP };
enum { RETRY_DELAY = 50 * 1000 };

// What is missing or empty for now, by path, with the time at which its grace ends.
typedef struct {
  GHashTable *ends;
  gint64 next; ///< The soonest of those that are still to come, or 0.
} graces;

typedef struct {
  const char *path;
  pronk_mod *last; ///< As last offered to the world, whether or not it loaded.
  graces held;
  bool retrying;
} watched_mod;

struct reloader {
  reloader_def def;
  watcher *files;
  watched_mod *mods;
  size_t mod_count;
  GPtrArray *level_files; ///< Those that had something in them when the level was read.
  graces level_held;
};

static graces new_graces() { return (graces){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), 0}; }

// Notes in `after` that a path is absent, and tells whether it may still come back.
static bool in_grace(const graces *before, graces *after, const char *path, gint64 now) {
  const gint64 *known = g_hash_table_lookup(before->ends, path);
  const gint64 end = known ? *known : now + WATCH_GRACE;
  g_hash_table_insert(after->ends, g_strdup(path), g_memdup2(&end, sizeof end));
  if (end > now && (!after->next || end < after->next)) after->next = end;
  return end > now;
}

static void replace_graces(graces *old, graces fresh) {
  g_hash_table_unref(old->ends);
  *old = fresh;
}

static bool is_due(reloader *self, size_t group, const graces *held, gint64 now) {
  return watcher_take(self->files, group, now) || (held->next && now >= held->next);
}

static bool has_contents(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && (status.st_size > 0 || S_ISDIR(status.st_mode));
}

static void watch(reloader *self, size_t group, const char *path) {
  pronk_error error;
  if (!watcher_add(self->files, group, path, &error))
    messenger_say(self->def.messages, PRONK_MESSAGE_WARNING, "Saving it will change nothing.", "%s", error.message);
}

static void watch_level(reloader *self, const pronk_level *level) {
  watcher_clear(self->files, LEVEL_GROUP);
  g_ptr_array_set_size(self->level_files, 0);
  for (size_t i = 0; i <= level->file_count; i++) {
    const char *path = i < level->file_count ? level->files[i] : self->def.setup->level_path;
    watch(self, LEVEL_GROUP, path);
    if (has_contents(path)) g_ptr_array_add(self->level_files, g_strdup(path));
  }
}

reloader *reloader_open(const reloader_def *def) {
  pronk_error error;
  watcher *files = watcher_open(&error);
  if (!files) {
    messenger_say(def->messages, PRONK_MESSAGE_WARNING, "Saves will change nothing.", "%s", error.message);
    return nullptr;
  }
  const size_t count = def->setup->mods ? def->setup->mods->len : 0;
  reloader *self = g_new(reloader, 1);
  *self =
      (reloader){*def, files, g_new(watched_mod, count), count, g_ptr_array_new_with_free_func(g_free), new_graces()};
  for (size_t i = 0; i < count; i++) {
    self->mods[i] =
        (watched_mod){def->setup->mod_paths->pdata[i], mod_retain(def->setup->mods->pdata[i]), new_graces(), false};
    watch(self, FIRST_MOD_GROUP + i, self->mods[i].path);
  }
  if (def->setup->level_path) watch_level(self, pronk_world_level(def->world));
  return self;
}

void reloader_close(reloader *self) {
  if (!self) return;
  for (size_t i = 0; i < self->mod_count; i++) {
    pronk_mod_release(self->mods[i].last);
    g_hash_table_unref(self->mods[i].held.ends);
  }
  g_hash_table_unref(self->level_held.ends);
  g_ptr_array_unref(self->level_files);
  watcher_close(self->files);
  g_free(self->mods);
  g_free(self);
}

static void report_failure(reloader *self, const char *outcome, const pronk_error *error) {
  self->def.before_edit(self->def.messages.context);
  messenger_say(self->def.messages, PRONK_MESSAGE_FAULT, outcome, "%s", error->message);
}

static bool reload_level(reloader *self, gint64 now) {
  graces held = new_graces();
  for (guint i = 0; i < self->level_files->len; i++)
    if (!has_contents(self->level_files->pdata[i]))
      in_grace(&self->level_held, &held, self->level_files->pdata[i], now);
  replace_graces(&self->level_held, held);
  if (held.next) return false;

  pronk_error error;
  pronk_level *level = pronk_level_read(self->def.setup->level_path, self->def.level_start, &error);
  if (level) self->def.before_edit(self->def.messages.context);
  const bool loaded = level && pronk_world_set_level(self->def.world, level, &error);
  if (loaded) {
    watch_level(self, level);
    messenger_say(self->def.messages, PRONK_MESSAGE_RELOAD, "", "reloaded %s", level->name);
  } else {
    report_failure(self, "The last good level stays.", &error);
  }
  if (level) pronk_level_release(level);
  return loaded;
}

// To another script, that is: an editor's backup, such as x.lua.bak, is followed by a new x.lua.
static bool was_renamed(const mod_file *file, const pronk_mod *last, const pronk_mod *fresh) {
  for (size_t i = 0; fresh && i < fresh->file_count; i++) {
    const mod_file *other = &fresh->files[i];
    if (other->hash == file->hash && g_str_has_suffix(other->path, ".lua") && !mod_find_file(last, other->path))
      return true;
  }
  return false;
}

// The fresh files, with the old contents of those that may still come back. Gives NULL if nothing has changed.
static pronk_mod *merge_files(watched_mod *mod, const pronk_mod *fresh, gint64 now) {
  g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(mod_file));
  graces held = new_graces();
  const pronk_mod *last = mod->last;
  bool changed = false;
  for (size_t i = 0; fresh && i < fresh->file_count; i++) {
    const mod_file *file = &fresh->files[i], *old = mod_find_file(last, file->path);
    const bool same = old && old->hash == file->hash;
    if (!same && g_bytes_get_size(file->bytes) == 0 && in_grace(&mod->held, &held, file->path, now))
      file = old;
    else
      changed |= !same;
    if (file) g_array_append_vals(files, file, 1);
  }
  for (size_t i = 0; i < last->file_count; i++) {
    if (fresh && mod_find_file(fresh, last->files[i].path)) continue;
    if (!was_renamed(&last->files[i], last, fresh) && in_grace(&mod->held, &held, last->files[i].path, now))
      g_array_append_val(files, last->files[i]);
    else
      changed = true;
  }
  replace_graces(&mod->held, held);
  return changed ? mod_from_files(last->name, last->single, (mod_file *)files->data, files->len) : nullptr;
}

static bool reread_mod(reloader *self, watched_mod *mod, gint64 now) {
  pronk_error error;
  pronk_mod *fresh = pronk_mod_read(mod->path, &error);
  // A mod that is there but cannot be read, such as a zip that is half copied, stays as it was.
  // It gets a second try first, since an editor may have moved a file just as it was being read.
  if (!fresh && has_contents(mod->path)) {
    if (mod->retrying) report_failure(self, "The mod stays as it was.", &error);
    mod->retrying = !mod->retrying;
    mod->held.next = mod->retrying ? now + RETRY_DELAY : 0;
    return false;
  }
  mod->retrying = false;
  pronk_mod *merged = merge_files(mod, fresh, now);
  if (fresh) pronk_mod_release(fresh);
  if (!merged) return false;
  pronk_mod_release(mod->last);
  mod->last = merged;
  return true;
}

bool reloader_poll(reloader *self, gint64 now) {
  watcher_poll(self->files, now);
  g_autoptr(GPtrArray) saved = g_ptr_array_new();
  for (size_t i = 0; i < self->mod_count; i++)
    if (is_due(self, FIRST_MOD_GROUP + i, &self->mods[i].held, now) && reread_mod(self, &self->mods[i], now))
      g_ptr_array_add(saved, self->mods[i].last);
  if (saved->len > 0) {
    self->def.before_edit(self->def.messages.context);
    pronk_world_load_mods(self->def.world, (pronk_mod *const *)saved->pdata, saved->len);
  }
  const bool level_saved = is_due(self, LEVEL_GROUP, &self->level_held, now) && reload_level(self, now);
  return level_saved || saved->len > 0;
}
