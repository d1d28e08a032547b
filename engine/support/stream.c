#include "support/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"

struct stream {
  int descriptor, failure;
  bool whole;
  char *name;
  char *draft, *target; ///< Set while an earlier file is being kept.
};

static bool is_sound(const stream *file, pronk_error *error) {
  return !file->failure || error_set(error, "%s: cannot be written: %s", file->name, g_strerror(file->failure));
}

// The draft lies beside the file that `name` leads to, and takes over its permissions.
static int open_draft(stream *file, const struct stat *earlier) {
  file->target = earlier ? realpath(file->name, nullptr) : strdup(file->name);
  if (!file->target || (earlier && access(file->target, W_OK) != 0)) return -1;
  g_autofree char *folder = g_path_get_dirname(file->target),
                  *draft = g_build_filename(folder, ".pronk-XXXXXX", nullptr);
  const int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return -1;
  file->draft = g_steal_pointer(&draft);
  if (earlier) (void)fchmod(descriptor, earlier->st_mode & 0777);
  return descriptor;
}

static stream *open_stream(const char *path, bool whole, pronk_error *error) {
  stream *file = g_new0(stream, 1);
  file->name = g_strdup(path);
  file->whole = whole;
  struct stat status;
  if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && (whole || status.st_size > 0))
    file->descriptor = open_draft(file, &status);
  else if (whole && lstat(path, &status) != 0)
    file->descriptor = open_draft(file, nullptr);
  else
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file->descriptor < 0) file->failure = errno;
  if (!is_sound(file, error)) g_clear_pointer(&file, stream_close);
  return file;
}

stream *stream_open(const char *path, pronk_error *error) { return open_stream(path, false, error); }
stream *stream_open_whole(const char *path, pronk_error *error) { return open_stream(path, true, error); }

stream *stream_standard_output() {
  stream *file = g_new0(stream, 1);
  file->name = g_strdup("standard output");
  file->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  return file;
}

bool stream_write(stream *file, const void *bytes, size_t size, pronk_error *error) {
  for (size_t done = 0; done < size && !file->failure;) {
    const ssize_t count = write(file->descriptor, (const char *)bytes + done, size - done);
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      file->failure = errno;
  }
  return is_sound(file, error);
}

bool stream_publish(stream *file, pronk_error *error) {
  if (file->draft && !file->failure) {
    // Some file systems only find that they are full when told to flush.
    if ((!file->whole || fsync(file->descriptor) == 0) && rename(file->draft, file->target) == 0)
      g_clear_pointer(&file->draft, g_free);
    else
      file->failure = errno;
  }
  return is_sound(file, error);
}

void stream_close(stream *file) {
  if (!file) return;
  if (file->descriptor >= 0) close(file->descriptor);
  if (file->draft) unlink(file->draft);
  g_free(file->draft);
  free(file->target);
  g_free(file->name);
  g_free(file);
}
