#include "host/mod_paths.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "support/files.h"

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

// The paths of what a folder shows, in name order. Anything but a folder gives none.
static GPtrArray *list_folder(const char *folder) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (name[0] != '.' && strcmp(name, "tests") != 0) g_ptr_array_add(paths, g_build_filename(folder, name, nullptr));
  g_ptr_array_sort(paths, compare_names);
  return paths;
}

static bool has_lua(const char *folder) {
  g_autoptr(GPtrArray) paths = list_folder(folder);
  for (guint i = 0; i < paths->len; i++)
    if (path_has_extension(paths->pdata[i], ".lua")) return true;
  return false;
}

// `seen` holds the device and inode of each. A path that leads nowhere is kept, for its reader to report.
static void add_once(GPtrArray *paths, GHashTable *seen, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 ||
      g_hash_table_add(seen, g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)))
    g_ptr_array_add(paths, g_strdup(path));
}

static void add_mods(GPtrArray *paths, GHashTable *seen, const char *given) {
  g_autoptr(GPtrArray) inside = has_lua(given) ? g_ptr_array_new() : list_folder(given);
  bool holds_mods = false;
  for (guint i = 0; i < inside->len; i++) {
    if (!path_has_extension(inside->pdata[i], ".zip") && !has_lua(inside->pdata[i])) continue;
    add_once(paths, seen, inside->pdata[i]);
    holds_mods = true;
  }
  if (!holds_mods) add_once(paths, seen, given);
}

GPtrArray *mod_paths(const char *const *given, size_t count) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t i = 0; i < count; i++) add_mods(paths, seen, given[i]);
  return paths;
}
