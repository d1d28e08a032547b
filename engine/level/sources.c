#include "level/sources.h"

#include <stb_image.h>
#include <string.h>
#include <sys/stat.h>

#include "support/error.h"
#include "support/files.h"

static const source_image MISSING = {.index = -1};

char *source_path(const char *holder, const char *reference) {
  g_autofree char *folder = g_path_get_dirname(holder);
  g_autofree char *portable = g_strdelimit(g_strdup(reference), "\\", '/');
  if (g_path_is_absolute(portable) || strcmp(folder, ".") == 0) return g_steal_pointer(&portable);
  return g_build_filename(folder, portable, nullptr);
}

static bool watch(level_draft *draft, const char *path) {
  if (g_hash_table_contains(draft->watched, path)) return true;
  if (!draft_allows(draft, draft->files->len + 1, LEVEL_MAX_FILES, "files")) return false;
  g_hash_table_add(draft->watched, g_strdup(path));
  const char *kept = g_string_chunk_insert(draft->strings, path);
  g_array_append_val(draft->files, kept);
  return true;
}

static GBytes *read_plain_file(level_draft *draft, const char *path, size_t limit, pronk_error *error) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (!watch(draft, path) || (exists && !S_ISREG(status.st_mode))) {
    error_set(error, "%s: cannot be read: it is %s", path,
              exists && S_ISDIR(status.st_mode) ? "a folder" : "not a plain file");
    return nullptr;
  }
  // The kernel's own files claim to be plain and empty, and some never end.
  return exists && status.st_size == 0 ? g_bytes_new_static("", 0) : file_read(path, limit, error);
}

GBytes *source_try(level_draft *draft, const char *path, pronk_error *error) {
  GBytes *bytes = read_plain_file(draft, path, LEVEL_MAX_FILE_BYTES, error);
  if (!bytes) return nullptr;
  draft->file_bytes += g_bytes_get_size(bytes);
  if (draft_allows(draft, (double)draft->file_bytes, LEVEL_MAX_FILE_BYTES, "bytes in its files")) return bytes;
  error_set(error, "%s: is one file too many", path);
  g_bytes_unref(bytes);
  return nullptr;
}

GBytes *source_read(level_draft *draft, const char *holder, const char *path, const char *what) {
  pronk_error cause;
  GBytes *bytes = source_try(draft, path, &cause);
  if (!bytes) draft_fail_in(draft, holder, 0, "its %s %s", what, cause.message);
  return bytes;
}

text_span source_text(GBytes *bytes) {
  const size_t size = g_bytes_get_size(bytes);
  return (text_span){size ? g_bytes_get_data(bytes, nullptr) : "", size};
}

// Anything but an image is left out, so that a stranger's level cannot copy a private file into a recording.
static source_image add_image(level_draft *draft, level_image image) {
  source_image added = {.index = (int)draft->images->len};
  if (!stbi_info_from_memory(image.bytes, (int)image.size, &added.width, &added.height, nullptr) || added.width < 1 ||
      added.height < 1) {
    draft_warn(draft, draft->name, 0, "the image %s is not drawn: it is not a PNG, JPEG, GIF, BMP or TGA", image.name);
    return MISSING;
  }
  draft->image_bytes += image.size;
  if (!draft_allows(draft, (double)draft->image_bytes, LEVEL_MAX_IMAGE_BYTES, "bytes of images")) return MISSING;
  g_autofree char *name = g_path_get_basename(image.name);
  image.name = draft_string(draft, name);
  image.bytes = draft_keep(draft, g_memdup2(image.bytes, image.size));
  g_array_append_val(draft->images, image);
  return added;
}

static source_image remember(level_draft *draft, const char *key, source_image image) {
  g_hash_table_insert(draft->image_index, g_strdup(key), draft_keep(draft, g_memdup2(&image, sizeof image)));
  return image;
}

source_image source_image_bytes(level_draft *draft, const char *name, const void *bytes, size_t size) {
  const source_image *known = g_hash_table_lookup(draft->image_index, name);
  return known ? *known : remember(draft, name, add_image(draft, (level_image){name, bytes, size, 0}));
}

source_image source_image_file(level_draft *draft, const char *holder, const char *reference, uint32_t transparent) {
  if (!*reference || draft->failed) return MISSING;
  g_autofree char *path = source_path(holder, reference);
  g_autofree char *key = g_strdup_printf("%08x %s", transparent, path);
  const source_image *known = g_hash_table_lookup(draft->image_index, key);
  if (known) return *known;

  pronk_error cause;
  g_autoptr(GBytes) bytes = read_plain_file(draft, path, LEVEL_MAX_IMAGE_BYTES, &cause);
  if (!bytes) {
    draft_warn(draft, holder, 0, "its image %s", cause.message);
    return remember(draft, key, MISSING);
  }
  const text_span data = source_text(bytes);
  return remember(draft, key,
                  add_image(draft, (level_image){path, (const uint8_t *)data.start, data.size, transparent}));
}
