#include "timeline/mods.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "support/error.h"
#include "support/files.h"

static int compare_paths(const void *one, const void *other) {
  return strcmp(((const mod_file *)one)->path, ((const mod_file *)other)->path);
}

static void clear_file(void *item) {
  mod_file *file = item;
  g_free(file->path);
  g_free(file->label);
  g_bytes_unref(file->bytes);
}

static void clear_mod(void *item) {
  pronk_mod *mod = item;
  for (size_t i = 0; i < mod->file_count; i++) clear_file(&mod->files[i]);
  g_free(mod->files);
  g_free(mod->name);
}

uint64_t mod_hash_bytes(GBytes *bytes) {
  return XXH3_64bits(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
}

pronk_mod *mod_from_files(const char *name, bool single, const mod_file *files, size_t count) {
  pronk_mod *mod = g_atomic_rc_box_new(pronk_mod);
  *mod =
      (pronk_mod){.name = g_strdup(name), .files = g_new(mod_file, count + 1), .file_count = count, .single = single};
  for (size_t i = 0; i < count; i++)
    mod->files[i] = (mod_file){g_strdup(files[i].path), g_strdup(files[i].label), g_bytes_ref(files[i].bytes),
                               files[i].hash ? files[i].hash : mod_hash_bytes(files[i].bytes)};
  qsort(mod->files, count, sizeof *mod->files, compare_paths);
  return mod;
}

pronk_mod *mod_retain(const pronk_mod *mod) { return g_atomic_rc_box_acquire((pronk_mod *)mod); }

void pronk_mod_release(pronk_mod *mod) {
  if (mod) g_atomic_rc_box_release_full(mod, clear_mod);
}

const char *pronk_mod_name(const pronk_mod *mod) { return mod->name; }

const mod_file *mod_find_file(const pronk_mod *mod, const char *path) {
  return bsearch(&(mod_file){.path = (char *)path}, mod->files, mod->file_count, sizeof *mod->files, compare_paths);
}

const void *pronk_mod_file(const pronk_mod *mod, const char *path, size_t *size) {
  const mod_file *file = mod_find_file(mod, path);
  if (!file) return nullptr;
  const void *bytes = g_bytes_get_data(file->bytes, size);
  return bytes ? bytes : "";
}

// ---- What belongs to a mod ----

bool mod_leaves_out(const char *path) {
  if (path[0] == '.' || strstr(path, "/.") || strstr(path, "__MACOSX")) return true;
  if (g_ascii_strncasecmp(path, "tests/", strlen("tests/")) == 0) return true;
  const char *const backups[] = {"~", "#", ".bak", ".orig", ".swp", ".tmp"};
  for (size_t i = 0; i < G_N_ELEMENTS(backups); i++)
    if (path_has_extension(path, backups[i])) return true;
  return false;
}

char *mod_name_of(const char *path) {
  g_autofree char *whole = g_canonicalize_filename(path, nullptr);
  char *name = g_path_get_basename(whole);
  if (path_has_extension(name, ".lua") || path_has_extension(name, ".zip")) *strrchr(name, '.') = '\0';
  return name;
}

mod_draft mod_draft_start(const char *source) {
  mod_draft draft = {.source = source, .files = g_array_new(FALSE, FALSE, sizeof(mod_file))};
  g_array_set_clear_func(draft.files, clear_file);
  return draft;
}

bool mod_draft_add(mod_draft *draft, const char *path, uint64_t size, pronk_error *error) {
  if (draft->files->len == MOD_MAX_FILES)
    return error_set(error, "%s: the mod has more than the limit of %d files", draft->source, MOD_MAX_FILES);
  if (size > MOD_MAX_BYTES - draft->bytes)
    return error_set(error, "%s: \"%s\" makes the mod larger than the limit of %d MiB", draft->source, path,
                     MOD_MAX_BYTES >> 20);
  draft->bytes += size;
  const mod_file file = {.path = g_strdup(path), .label = g_build_filename(draft->source, path, nullptr)};
  g_array_append_val(draft->files, file);
  return true;
}

void mod_draft_clear(mod_draft *draft) { g_array_unref(draft->files); }

// ---- Sources ----

static pronk_mod *from_one_file(const char *label, GBytes *bytes) {
  g_autofree char *name = mod_name_of(label);
  g_autofree char *path = g_path_get_basename(label);
  return mod_from_files(name, true, &(mod_file){.path = path, .label = (char *)label, .bytes = bytes}, 1);
}

pronk_mod *pronk_mod_from_text(const char *name, const char *text, size_t size, pronk_error *error) {
  if (!*name || size > MOD_MAX_BYTES) {
    error_set(error, "a mod needs a name, and no more than %d MiB of text", MOD_MAX_BYTES >> 20);
    return nullptr;
  }
  g_autofree char *label = g_strconcat(name, path_has_extension(name, ".lua") ? "" : ".lua", nullptr);
  g_autoptr(GBytes) bytes = g_bytes_new(text, size);
  return from_one_file(label, bytes);
}

pronk_mod *pronk_mod_read(const char *path, pronk_error *error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) return mod_read_folder(path, error);
  const bool is_zip = path_has_extension(path, ".zip");
  if (g_file_test(path, G_FILE_TEST_EXISTS) &&
      (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !(is_zip || path_has_extension(path, ".lua")))) {
    error_set(error, "%s: this is not a mod, which is a .lua file, a folder or a .zip file", path);
    return nullptr;
  }
  g_autoptr(GBytes) bytes = file_read(path, MOD_MAX_BYTES, error);
  if (!bytes) return nullptr;
  return is_zip ? mod_read_zip(path, bytes, error) : from_one_file(path, bytes);
}

pronk_mod *pronk_mod_stock() {
  const char *const folder = "base/";
  mod_draft draft = mod_draft_start(folder);
  for (const embedded_file *file = embedded_scripts; file->path; file++) {
    if (!g_str_has_prefix(file->path, folder) || mod_leaves_out(file->path + strlen(folder))) continue;
    mod_draft_add(&draft, file->path + strlen(folder), file->size, nullptr);
    g_array_index(draft.files, mod_file, draft.files->len - 1).bytes = g_bytes_new_static(file->bytes, file->size);
  }
  pronk_mod *mod = mod_from_files("base", false, (mod_file *)draft.files->data, draft.files->len);
  mod_draft_clear(&draft);
  return mod;
}
