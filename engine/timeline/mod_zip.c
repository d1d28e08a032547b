#include <string.h>
#include <sys/stat.h>
#include <zip.h>

#include "support/error.h"
#include "support/files.h"
#include "timeline/mods.h"

// A zip may also hold what a mod leaves out, such as its history.
enum { MAX_ENTRIES = 10 * MOD_MAX_FILES };

typedef struct {
  const char *path;
  zip_t *archive;
  GPtrArray *names; ///< For each entry, its plain path; "" for a folder.
} zip_reader;

static bool refuse(const zip_reader *reader, const char *name, const char *cause, pronk_error *error) {
  g_autofree char *shown = g_utf8_make_valid(name, -1);
  return error_set(error, "%s: \"%.300s\" %s", reader->path, shown, cause);
}

static bool climbs_out(const char *name) {
  g_autofree char *fenced = g_strconcat("/", name, "/", nullptr);
  return name[0] == '/' || (g_ascii_isalpha(name[0]) && name[1] == ':') || strstr(fenced, "/../");
}

static bool read_names(zip_reader *reader, pronk_error *error) {
  const zip_int64_t count = zip_get_num_entries(reader->archive, 0);
  if (count > MAX_ENTRIES)
    return error_set(error, "%s: the mod has more than the limit of %d files", reader->path, MOD_MAX_FILES);
  for (zip_int64_t i = 0; i < count; i++) {
    const char *stored = zip_get_name(reader->archive, (zip_uint64_t)i, ZIP_FL_ENC_GUESS);
    g_autofree char *name = g_strdelimit(g_strdup(stored ? stored : ""), "\\", '/');
    if (climbs_out(name)) return refuse(reader, name, "climbs out of the mod's folder", error);
    g_autofree char *rooted = g_canonicalize_filename(name, "/");
    g_ptr_array_add(reader->names, g_strdup(g_str_has_suffix(name, "/") ? "" : rooted + 1));
  }
  return true;
}

// The folder that holds all of the Lua, with its closing slash; or "".
static char *find_wrapper(const zip_reader *reader) {
  const char *first = nullptr;
  size_t shared = 0;
  for (guint i = 0; i < reader->names->len; i++) {
    const char *name = reader->names->pdata[i];
    if (!path_has_extension(name, ".lua") || mod_leaves_out(name)) continue;
    if (!first) {
      first = name;
      shared = strlen(name);
    }
    while (shared > 0 && (first[shared - 1] != '/' || strncmp(first, name, shared) != 0)) shared--;
  }
  return g_strndup(first ? first : "", shared);
}

static bool is_ordinary(zip_t *archive, zip_uint64_t entry) {
  zip_uint8_t system;
  zip_uint32_t attributes;
  if (zip_file_get_external_attributes(archive, entry, 0, &system, &attributes) != 0) return false;
  const mode_t kind = (attributes >> 16) & S_IFMT;
  return system != ZIP_OPSYS_UNIX || kind == 0 || kind == S_IFREG;
}

static bool list_files(const zip_reader *reader, const char *wrapper, mod_draft *draft, GArray *entries,
                       pronk_error *error) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < reader->names->len; i++) {
    char *name = reader->names->pdata[i];
    if (!*name || !g_str_has_prefix(name, wrapper)) continue;
    if (mod_leaves_out(name + strlen(wrapper))) continue;
    zip_stat_t entry;
    if (!is_ordinary(reader->archive, i) || zip_stat_index(reader->archive, i, 0, &entry) != 0)
      return refuse(reader, name, "is a link or a special file; a zipped mod may hold only ordinary ones", error);
    if (!g_hash_table_add(seen, name)) return refuse(reader, name, "is in the zip twice", error);
    if (!mod_draft_add(draft, name + strlen(wrapper), entry.size, error)) return false;
    g_array_append_val(entries, entry);
  }
  return true;
}

// Asks for one byte more than was promised, which finds both a false size and a wrong checksum.
static GBytes *unpack(const zip_reader *reader, const zip_stat_t *entry, pronk_error *error) {
  char *bytes = g_malloc0(entry->size + 1);
  g_autoptr(GBytes) unpacked = g_bytes_new_take(bytes, entry->size);
  zip_file_t *file = zip_fopen_index(reader->archive, entry->index, 0);
  zip_int64_t size = file ? zip_fread(file, bytes, entry->size) : -1;
  if (size == (zip_int64_t)entry->size && zip_fread(file, bytes + size, 1) != 0) size = -1;
  zip_error_t *cause = file ? zip_file_get_error(file) : zip_get_error(reader->archive);
  if (size != (zip_int64_t)entry->size) {
    g_autofree char *text = g_strconcat(
        "cannot be unpacked: ", zip_error_code_zip(cause) ? zip_error_strerror(cause) : "its size is misstated",
        nullptr);
    refuse(reader, reader->names->pdata[entry->index], text, error);
  }
  if (file) zip_fclose(file);
  return size == (zip_int64_t)entry->size ? g_steal_pointer(&unpacked) : nullptr;
}

static pronk_mod *read_mod(const zip_reader *reader, pronk_error *error) {
  g_autofree char *wrapper = find_wrapper(reader);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(zip_stat_t));
  mod_draft draft = mod_draft_start(reader->path);
  bool sound = list_files(reader, wrapper, &draft, entries, error);
  mod_file *files = (mod_file *)draft.files->data;
  for (guint i = 0; sound && i < entries->len; i++) {
    files[i].bytes = unpack(reader, &g_array_index(entries, zip_stat_t, i), error);
    sound = files[i].bytes != nullptr;
  }
  // Named as it would be once unpacked, whatever a download did to the zip's own name.
  g_autofree char *name = mod_name_of(*wrapper ? wrapper : reader->path);
  pronk_mod *mod = sound ? mod_from_files(name, false, files, entries->len) : nullptr;
  mod_draft_clear(&draft);
  return mod;
}

pronk_mod *mod_read_zip(const char *path, GBytes *bytes, pronk_error *error) {
  zip_error_t cause;
  zip_error_init(&cause);
  size_t size;
  const void *data = g_bytes_get_data(bytes, &size);
  zip_source_t *source = size ? zip_source_buffer_create(data, size, 0, &cause) : nullptr;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  zip_reader reader = {path, source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : nullptr, names};

  pronk_mod *mod = nullptr;
  if (reader.archive) {
    if (read_names(&reader, error)) mod = read_mod(&reader, error);
    zip_discard(reader.archive);
  } else {
    error_set(error, "%s: cannot be read as a zip: %s", path, size ? zip_error_strerror(&cause) : "the file is empty");
    zip_source_free(source);
  }
  zip_error_fini(&cause);
  return mod;
}
