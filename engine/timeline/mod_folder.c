#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/error.h"
#include "support/files.h"
#include "timeline/mods.h"

typedef struct {
  mod_draft draft;
  char *root; ///< With links resolved.
  int folders;
} folder_walk;

static bool list_folder(folder_walk *walk, const char *inside, int depth, pronk_error *error);

static bool is_within(const char *path, const char *folder) {
  const size_t length = strlen(folder);
  return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static bool unreadable(const char *label, pronk_error *error) {
  return error_set(error, "%s: cannot be read: %s", label, g_strerror(errno));
}

static bool follow_link(const folder_walk *walk, const char *label, struct stat *status, pronk_error *error) {
  g_autofree char *target = realpath(label, nullptr);
  if (!target || stat(target, status) != 0) return unreadable(label, error);
  return is_within(target, walk->root) ||
         error_set(error, "%s: this link leads outside the mod; put a copy of the file there instead", label);
}

// Recurses no deeper than MOD_MAX_DEPTH.
static bool list_entry(folder_walk *walk, const char *path, int depth, pronk_error *error) {
  g_autofree char *as_folder = g_strconcat(path, "/", nullptr);
  if (mod_leaves_out(path) || mod_leaves_out(as_folder)) return true;
  g_autofree char *label = g_build_filename(walk->draft.source, path, nullptr);
  struct stat status;
  if (lstat(label, &status) != 0) return errno == ENOENT || unreadable(label, error); // An editor may be saving.
  if (S_ISLNK(status.st_mode) && !follow_link(walk, label, &status, error)) return false;
  if (S_ISDIR(status.st_mode)) return list_folder(walk, path, depth + 1, error);
  if (!S_ISREG(status.st_mode)) return error_set(error, "%s: a mod may hold only ordinary files and folders", label);
  return mod_draft_add(&walk->draft, path, (uint64_t)status.st_size, error);
}

// Recurses no deeper than MOD_MAX_DEPTH.
static bool list_folder(folder_walk *walk, const char *inside, int depth, pronk_error *error) {
  g_autofree char *label = g_build_filename(walk->draft.source, inside, nullptr);
  if (depth > MOD_MAX_DEPTH)
    return error_set(error, "%s: folders are nested past the limit of %d, or a link loops", label, MOD_MAX_DEPTH);
  if (++walk->folders > MOD_MAX_FILES)
    return error_set(error, "%s: the mod has more than the limit of %d folders", walk->draft.source, MOD_MAX_FILES);
  DIR *folder = opendir(label);
  if (!folder) return unreadable(label, error);
  bool sound = true;
  for (const struct dirent *entry; sound && (entry = readdir(folder));) {
    g_autofree char *path = g_build_filename(inside, entry->d_name, nullptr);
    sound = list_entry(walk, path, depth, error);
  }
  closedir(folder);
  return sound;
}

pronk_mod *mod_read_folder(const char *path, pronk_error *error) {
  folder_walk walk = {.draft = mod_draft_start(path), .root = realpath(path, nullptr)};
  bool sound = walk.root ? list_folder(&walk, "", 0, error) : unreadable(path, error);
  mod_file *files = (mod_file *)walk.draft.files->data;
  for (guint i = 0; sound && i < walk.draft.files->len; i++) {
    files[i].bytes = file_read(files[i].label, MOD_MAX_BYTES, error);
    sound = files[i].bytes != nullptr;
  }
  g_autofree char *name = mod_name_of(path);
  pronk_mod *mod = sound ? mod_from_files(name, false, files, walk.draft.files->len) : nullptr;
  mod_draft_clear(&walk.draft);
  free(walk.root);
  return mod;
}
