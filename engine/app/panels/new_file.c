#include "app/panels/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#include "support/error.h"

char *claim_new_file(const char *stem, const char *extension, pronk_error *error) {
  for (unsigned number = 1;; number++) {
    g_autofree char *name =
        number == 1 ? g_strdup_printf("%s.%s", stem, extension) : g_strdup_printf("%s-%u.%s", stem, number, extension);
    const int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0) {
      close(file);
      return g_steal_pointer(&name);
    }
    if (errno != EEXIST) {
      error_set(error, "%s: cannot be written: %s", name, g_strerror(errno));
      return nullptr;
    }
  }
}
