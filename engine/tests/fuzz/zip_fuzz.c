// Any bytes are refused, or give a mod with no path that leaves it.
#include <stdlib.h>
#include <string.h>

#include "timeline/mods.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  pronk_error error;
  pronk_mod *mod = mod_read_zip("fuzz.zip", bytes, &error);
  for (size_t i = 0; mod && i < mod->file_count; i++) {
    const char *path = mod->files[i].path;
    if (!*path || *path == '/' || g_str_has_prefix(path, "../") || strstr(path, "/../")) abort();
  }
  pronk_mod_release(mod);
  return 0;
}
