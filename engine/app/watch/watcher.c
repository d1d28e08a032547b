#include "app/watch/watcher.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "support/error.h"
#include "timeline/mods.h"

enum {
  QUIET = 3000,
  MAX_DEPTH = MOD_MAX_DEPTH,
  MAX_SPOTS = 2 * MOD_MAX_FILES,
  EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_ONLYDIR,
};

typedef struct {
  GPtrArray *paths;
  GHashTable *spots;   ///< "WATCH/NAME" for a file in a watched folder, and "WATCH/" for all of that folder.
  GHashTable *writing; ///< When each such file that is open began to be written.
  bool changed;
  gint64 first_change, last_change;
} watch_group;

struct watcher {
  int inotify;
  GArray *groups;
};

static void clear_group(void *data) {
  watch_group *group = data;
  g_ptr_array_unref(group->paths);
  g_hash_table_unref(group->spots);
  g_hash_table_unref(group->writing);
}

watcher *watcher_open(pronk_error *error) {
  const int inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (inotify < 0) {
    error_set(error, "files cannot be watched: %s", g_strerror(errno));
    return nullptr;
  }
  watcher *self = g_new(watcher, 1);
  *self = (watcher){inotify, g_array_new(FALSE, FALSE, sizeof(watch_group))};
  g_array_set_clear_func(self->groups, clear_group);
  return self;
}

void watcher_close(watcher *self) {
  if (!self) return;
  close(self->inotify);
  g_array_unref(self->groups);
  g_free(self);
}

static watch_group *find_group(watcher *self, size_t number) {
  while (self->groups->len <= number) {
    const watch_group group = {.paths = g_ptr_array_new_with_free_func(g_free),
                               .spots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                               .writing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_array_append_val(self->groups, group);
  }
  return &g_array_index(self->groups, watch_group, number);
}

// Editors keep their swap and backup files beside the real ones.
static bool is_scratch(const char *name) { return *name == '.' || *name == '#' || g_str_has_suffix(name, "~"); }

static bool add_spot(const watcher *self, watch_group *group, const char *folder, const char *name) {
  const int watch = inotify_add_watch(self->inotify, folder, EVENTS);
  return watch >= 0 && g_hash_table_add(group->spots, g_strdup_printf("%d/%s", watch, name));
}

// Every folder on the way is watched for the next name, since any of them may be replaced or not exist yet.
static void watch_route(const watcher *self, watch_group *group, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  if (strcmp(folder, path) == 0) return;
  add_spot(self, group, folder, name);
  watch_route(self, group, folder);
}

// A link is followed by its text, since what it leads to may be gone for now.
static void watch_link(const watcher *self, watch_group *group, const char *path, int depth) {
  watch_route(self, group, path);
  g_autofree char *target = depth < MAX_DEPTH ? g_file_read_link(path, nullptr) : nullptr;
  if (!target) return;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *next = g_build_filename(g_path_is_absolute(target) ? "/" : folder, target, nullptr);
  watch_link(self, group, next, depth + 1);
}

static void watch_tree(const watcher *self, watch_group *group, const char *folder, int depth) {
  if (depth > MAX_DEPTH || g_hash_table_size(group->spots) > MAX_SPOTS || !add_spot(self, group, folder, "")) return;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    if (is_scratch(name)) continue;
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) watch_tree(self, group, path, depth + 1);
  }
}

static void watch_path(const watcher *self, watch_group *group, const char *path) {
  watch_link(self, group, path, 0);
  watch_tree(self, group, path, 0);
}

bool watcher_add(watcher *self, size_t group, const char *path, pronk_error *error) {
  watch_group *into = find_group(self, group);
  g_ptr_array_add(into->paths, g_strdup(path));
  watch_path(self, into, path);
  g_autofree char *folder = g_path_get_dirname(path);
  return inotify_add_watch(self->inotify, folder, EVENTS) >= 0 || errno != ENOSPC ||
         error_set(error, "%s: cannot be watched: fs.inotify.max_user_watches is used up", path);
}

void watcher_clear(watcher *self, size_t group) {
  g_ptr_array_set_size(find_group(self, group)->paths, 0);
  g_hash_table_remove_all(find_group(self, group)->spots);
}

static void note_change(watch_group *group, gint64 now) {
  if (!group->changed) group->first_change = now;
  group->changed = true;
  group->last_change = now;
}

static void note_event(watcher *self, const struct inotify_event *event, gint64 now) {
  char folder[16], file[16 + NAME_MAX + 1];
  const char *name = event->len ? event->name : ".";
  g_snprintf(folder, sizeof folder, "%d/", event->wd);
  g_snprintf(file, sizeof file, "%s%s", folder, name);
  for (guint i = 0; i < self->groups->len; i++) {
    watch_group *group = find_group(self, i);
    if (!(event->mask & IN_Q_OVERFLOW) && !g_hash_table_contains(group->spots, file) &&
        (is_scratch(name) || !g_hash_table_contains(group->spots, folder)))
      continue;
    if (!(event->mask & IN_MODIFY)) {
      g_hash_table_remove(group->writing, file);
      note_change(group, now);
    } else if (!g_hash_table_contains(group->writing, file)) {
      g_hash_table_insert(group->writing, g_strdup(file), g_memdup2(&now, sizeof now));
    }
  }
}

void watcher_poll(watcher *self, gint64 now) {
  alignas(struct inotify_event) char buffer[16384];
  for (ssize_t size; (size = read(self->inotify, buffer, sizeof buffer)) > 0;) {
    for (const char *at = buffer; at < buffer + size;) {
      const struct inotify_event *event = (const void *)at;
      note_event(self, event, now);
      at += sizeof *event + event->len;
    }
  }
}

static gboolean began_lately(void *, void *began, void *now) { return *(gint64 *)now - *(gint64 *)began < WATCH_GRACE; }

bool watcher_take(watcher *self, size_t group, gint64 now) {
  watch_group *taken = find_group(self, group);
  if (!taken->changed || g_hash_table_find(taken->writing, began_lately, &now)) return false;
  if (now - taken->last_change < QUIET && now - taken->first_change < WATCH_GRACE) return false;
  taken->changed = false;
  // Before the caller reads anything, so that no later change in a new folder is missed.
  g_hash_table_remove_all(taken->spots);
  for (guint i = 0; i < taken->paths->len; i++) watch_path(self, taken, taken->paths->pdata[i]);
  return true;
}
