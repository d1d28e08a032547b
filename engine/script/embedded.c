#include <string.h>

#include "script/mod.h"

const embedded_file *embedded_find(const char *path) {
  for (const embedded_file *file = embedded_scripts; file->path; file++)
    if (strcmp(file->path, path) == 0) return file;
  return nullptr;
}
