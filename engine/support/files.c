#include "support/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"

// Faulting in a large buffer a small page at a time takes longer than reading the file does.
static void ask_for_large_pages(char *start, size_t size) {
#ifdef MADV_HUGEPAGE
  const size_t page = 2 << 20, skipped = -(uintptr_t)start % page;
  if (size > skipped + page) (void)madvise(start + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
  (void)start, (void)size;
#endif
}

// Reads to the end, since a pipe has no size; stops once past `limit`.
static GString *read_stream(FILE *stream, size_t expected, size_t limit) {
  GString *contents = g_string_sized_new(expected);
  ask_for_large_pages(contents->str, expected);
  g_string_set_size(contents, fread(contents->str, 1, expected, stream));
  char block[1 << 16];
  size_t count;
  while (contents->len <= limit && (count = fread(block, 1, sizeof block, stream)) > 0)
    g_string_append_len(contents, block, (gssize)count);
  return contents;
}

GBytes *file_read(const char *path, size_t limit, pronk_error *error) {
  FILE *stream = fopen(path, "rbe");
  if (!stream) {
    error_set(error, "%s: cannot be read: %s", path, g_strerror(errno));
    return NULL;
  }
  struct stat status;
  const size_t expected = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
  GString *contents = expected <= limit ? read_stream(stream, expected, limit) : NULL;
  const int cause = ferror(stream) ? errno : 0;
  (void)fclose(stream);
  if (contents && !cause && contents->len <= limit) return g_string_free_to_bytes(contents);

  if (contents) g_string_free(contents, TRUE);
  g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
  if (cause)
    error_set(error, "%s: cannot be read: %s", path, g_strerror(cause));
  else
    error_set(error, "%s: the file is larger than the limit of %s", path, most);
  return NULL;
}

static bool write_through(const char *path, const void *data, size_t size, pronk_error *error) {
  FILE *stream = fopen(path, "wbe");
  const bool written = stream && fwrite(data, 1, size, stream) == size;
  if ((stream && fclose(stream) != 0) || !written)
    return error_set(error, "%s: cannot be written: %s", path, g_strerror(errno));
  return true;
}

bool file_write(const char *path, const void *data, size_t size, pronk_error *error) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (exists && (!S_ISREG(status.st_mode) || access(path, W_OK) != 0)) return write_through(path, data, size, error);

  char *target = realpath(path, NULL);
  g_autoptr(GError) cause = NULL;
  const bool written = g_file_set_contents_full(target ? target : path, data, (gssize)size,
                                                G_FILE_SET_CONTENTS_CONSISTENT, 0666, &cause);
  free(target);
  return written || error_set(error, "%s: cannot be written: %s", path, cause->message);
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
