#include "timeline/mod_set.h"

#include <string.h>

#include "support/error.h"

static void release_mod(void *mod) { pronk_mod_release(mod); }

mod_set *mod_set_new() { return g_ptr_array_new_with_free_func(release_mod); }

static pronk_mod *find_among(pronk_mod *const *mods, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(mods[i]->name, name) == 0) return mods[i];
  return nullptr;
}

pronk_mod *mod_set_find(const mod_set *set, const char *name) {
  return find_among((pronk_mod *const *)set->pdata, set->len, name);
}

mod_set *mod_set_with(const mod_set *set, pronk_mod *const *mods, size_t count) {
  mod_set *result = mod_set_new();
  for (guint i = 0; i < set->len; i++) {
    const pronk_mod *old = set->pdata[i], *newer = find_among(mods, count, old->name);
    g_ptr_array_add(result, mod_retain(newer ? newer : old));
  }
  for (size_t i = 0; i < count; i++)
    if (!mod_set_find(set, mods[i]->name)) g_ptr_array_add(result, mod_retain(mods[i]));
  return result;
}

static const char *whereabouts(const pronk_mod *mod) { return mod->file_count ? mod->files[0].label : mod->name; }

bool mods_are_distinct(pronk_mod *const *mods, size_t count, pronk_error *error) {
  if (count > MAX_MODS) return error_set(error, "there are more than the limit of %d mods", MAX_MODS);
  for (size_t i = 0; i < count; i++) {
    const pronk_mod *earlier = find_among(mods, i, mods[i]->name);
    if (earlier)
      return error_set(error, "%s: there is already a mod named \"%s\", with %s; rename one or give it only once",
                       whereabouts(mods[i]), earlier->name, whereabouts(earlier));
  }
  return true;
}

// ---- Differences ----

static void compare_files(GArray *changes, const pronk_mod *from, const pronk_mod *to) {
  for (const mod_file *file = to->files; file < to->files + to->file_count; file++) {
    const mod_file *old = mod_find_file(from, file->path);
    if (!old || old->hash != file->hash)
      g_array_append_vals(changes, &(mod_change){to->name, file->path, file->label, from, to}, 1);
  }
  for (const mod_file *file = from->files; file < from->files + from->file_count; file++)
    if (!mod_find_file(to, file->path))
      g_array_append_vals(changes, &(mod_change){to->name, file->path, file->label, from, to}, 1);
}

GArray *mod_set_compare(const mod_set *from, const mod_set *to) {
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(mod_change));
  for (guint i = 0; i < to->len; i++) {
    const pronk_mod *mod = to->pdata[i], *old = mod_set_find(from, mod->name);
    if (old == mod) continue;
    if (old && old->single == mod->single)
      compare_files(changes, old, mod);
    else
      g_array_append_vals(changes, &(mod_change){.name = mod->name, .from = old, .to = mod}, 1);
  }
  for (guint i = 0; i < from->len; i++) {
    const pronk_mod *old = from->pdata[i];
    if (!mod_set_find(to, old->name)) g_array_append_vals(changes, &(mod_change){.name = old->name, .from = old}, 1);
  }
  return changes;
}

// `changed` maps each path to the mod that has its new state.
static pronk_mod *patch_files(const pronk_mod *mod, GHashTable *changed) {
  g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(mod_file));
  for (size_t i = 0; i < mod->file_count; i++)
    if (!g_hash_table_contains(changed, mod->files[i].path)) g_array_append_val(files, mod->files[i]);
  GHashTableIter each;
  g_hash_table_iter_init(&each, changed);
  for (void *path, *source; g_hash_table_iter_next(&each, &path, &source);) {
    const mod_file *file = mod_find_file(source, path);
    if (file) g_array_append_val(files, *file);
  }
  return mod_from_files(mod->name, mod->single, (mod_file *)files->data, files->len);
}

static pronk_mod *patch_mod(const pronk_mod *mod, const char *name, const GArray *changes) {
  g_autoptr(GHashTable) changed = nullptr;
  for (guint i = 0; i < changes->len; i++) {
    const mod_change *change = &g_array_index(changes, mod_change, i);
    if (strcmp(change->name, name) != 0) continue;
    if (!mod || !change->path) return change->to ? mod_retain(change->to) : nullptr;
    if (!changed) changed = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(changed, (char *)change->path, (pronk_mod *)change->to);
  }
  if (changed) return patch_files(mod, changed);
  return mod ? mod_retain(mod) : nullptr;
}

mod_set *mod_set_patch(const mod_set *set, const GArray *changes, const mod_set *order) {
  mod_set *result = mod_set_new();
  for (guint i = 0; i < order->len; i++) {
    const char *name = pronk_mod_name(order->pdata[i]);
    pronk_mod *mod = patch_mod(mod_set_find(set, name), name, changes);
    if (mod) g_ptr_array_add(result, mod);
  }
  return result;
}

const mod_file *mod_set_locate(const mod_set *set, const char *message, int *line) {
  for (guint i = 0; i < set->len; i++) {
    const pronk_mod *mod = set->pdata[i];
    for (const mod_file *file = mod->files; file < mod->files + mod->file_count; file++) {
      const size_t length = strlen(file->label);
      if (strncmp(message, file->label, length) != 0 || message[length] != ':') continue;
      *line = (int)MIN(g_ascii_strtoull(message + length + 1, nullptr, 10), INT_MAX);
      return file;
    }
  }
  return nullptr;
}
