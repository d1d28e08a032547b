// Which mods a path on the command line stands for.
#pragma once

#include <glib.h>

/// Gives copies of the paths. A folder with no Lua file at its top stands for the mod folders and zips in it, in
/// name order; any other path for itself. A mod that is given twice is listed once.
GPtrArray *mod_paths(const char *const *given, size_t count);
