#include "host/data.h"

#include <glib.h>
#include <string.h>

static const char *const installed_folder = "../share/pronk";

char *data_beside_program(const char *relative) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
  if (!program) return nullptr;
  g_autofree char *folder = g_path_get_dirname(program);
  return g_canonicalize_filename(relative, folder);
}

static bool holds(const char *folder, const char *relative) {
  g_autofree char *path = g_build_filename(folder, relative, nullptr);
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

// The program is `build/pronk`, or one folder deeper for a second kind of build. A copy installed there is not.
static char *find_checkout() {
  g_autofree char *installed = data_beside_program(installed_folder);
  if (installed && holds(installed, "levels")) return nullptr;
  const char *const places[] = {"..", "../.."};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *folder = data_beside_program(places[i]);
    if (folder && holds(folder, "scripts/base") && holds(folder, "engine/include/pronk.h"))
      return g_steal_pointer(&folder);
  }
  return nullptr;
}

bool data_is_checkout() {
  g_autofree char *checkout = find_checkout();
  return checkout != nullptr;
}

char *data_path(const char *relative) {
  g_autofree char *folder = find_checkout();
  if (!folder) folder = data_beside_program(installed_folder);
  if (!folder || !holds(folder, relative)) return nullptr;
  g_autofree char *path = g_build_filename(folder, relative, nullptr);
  g_autofree char *current = g_get_current_dir();
  const size_t length = strlen(current);
  return g_strdup(g_str_has_prefix(path, current) && path[length] == '/' ? path + length + 1 : path);
}
