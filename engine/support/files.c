#include "support/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "support/error.h"
#include "support/large_pages.h"
#include "support/stream.h"

// Reads to the end, since a pipe has no size; stops once past `limit`.
static GString *read_stream(FILE *file, size_t expected, size_t limit) {
  GString *contents = g_string_sized_new(expected);
  ask_for_large_pages(contents->str, expected);
  g_string_set_size(contents, fread(contents->str, 1, expected, file));
  char block[1 << 16];
  while (contents->len <= limit && !feof(file) && !ferror(file))
    g_string_append_len(contents, block, (gssize)fread(block, 1, sizeof block, file));
  return contents;
}

GBytes *file_read(const char *path, size_t limit, pronk_error *error) {
  FILE *file = fopen(path, "rbe");
  if (!file) {
    error_set(error, "%s: cannot be read: %s", path, g_strerror(errno));
    return nullptr;
  }
  struct stat status;
  const size_t expected = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
  GString *contents = expected <= limit ? read_stream(file, expected, limit) : nullptr;
  const int cause = ferror(file) ? errno : 0;
  (void)fclose(file);
  if (contents && !cause && contents->len <= limit) return g_string_free_to_bytes(contents);

  if (contents) g_string_free(contents, TRUE);
  g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
  if (cause)
    error_set(error, "%s: cannot be read: %s", path, g_strerror(cause));
  else
    error_set(error, "%s: the file is larger than the limit of %s", path, most);
  return nullptr;
}

bool file_write(const char *path, const void *data, size_t size, pronk_error *error) {
  stream *file = stream_open_whole(path, error);
  const bool written = file && stream_write(file, data, size, error) && stream_publish(file, error);
  stream_close(file);
  return written;
}

bool file_is_writable(const char *path, pronk_error *error) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *inside = g_build_filename(folder, ".", nullptr);
  if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
    errno = *path ? EISDIR : ENOENT;
  else if (access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : inside, W_OK) == 0)
    return true;
  return error_set(error, "%s: cannot be written: %s", path, g_strerror(errno));
}

bool path_has_extension(const char *path, const char *extension) {
  const size_t length = strlen(path), wanted = strlen(extension);
  return length >= wanted && g_ascii_strcasecmp(path + length - wanted, extension) == 0;
}

bool path_is_same_file(const char *first, const char *second) {
  struct stat one, other;
  return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}
