// A mod's files in memory. Immutable once read.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef struct {
  char *path;  ///< Inside the mod, with `/` between folders.
  char *label; ///< What messages call it: the path as the user would type it.
  GBytes *bytes;
  uint64_t hash; ///< Of the bytes.
} mod_file;

/// Hidden files, editors' backups and `tests/` are left out.
struct pronk_mod {
  char *name;      ///< After its file, folder or zip. `mod.lua` may give scripts another.
  mod_file *files; ///< In order of path.
  size_t file_count;
  bool single; ///< A lone Lua file, which `require` knows by the mod's name.
};

/// A file compiled into the library, from `scripts/`.
typedef struct {
  const char *path;
  const unsigned char *bytes;
  size_t size;
} embedded_file;

/// Everything in `pronk`, `base` and `template`, in order of path. A NULL path ends the list.
extern const embedded_file embedded_scripts[];

/// Gives NULL when there is no such file.
const embedded_file *embedded_find(const char *path);
