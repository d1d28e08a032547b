#include "support/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"

struct stream {
  int descriptor, failure;
  char *name;
  char *draft, *target; ///< Set while an earlier file is being kept.
};

static bool is_sound(const stream *file, pronk_error *error) {
  return !file->failure || error_set(error, "%s: cannot be written: %s", file->name, g_strerror(file->failure));
}

static int open_draft(stream *file, mode_t mode) {
  file->target = realpath(file->name, NULL);
  if (!file->target || access(file->target, W_OK) != 0) return -1;
  g_autofree char *draft = g_strconcat(file->target, ".XXXXXX", NULL);
  const int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, (int)(mode & 0777));
  if (descriptor >= 0) file->draft = g_steal_pointer(&draft);
  return descriptor;
}

stream *stream_open(const char *path, pronk_error *error) {
  stream *file = g_new0(stream, 1);
  file->name = g_strdup(path);
  struct stat status;
  if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0)
    file->descriptor = open_draft(file, status.st_mode);
  else
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file->descriptor < 0) file->failure = errno;
  if (!is_sound(file, error)) g_clear_pointer(&file, stream_close);
  return file;
}

stream *stream_standard_output(void) {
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
    if (rename(file->draft, file->target) == 0)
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
