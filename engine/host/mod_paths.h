// Which mods a path on the command line stands for.
#pragma once

#include <glib.h>

/// Appends copies of the paths. A folder with no Lua file at its top stands for the mod folders and zips in it, in
/// name order; any other path for itself. A mod that is in the list already is not added again.
void mod_paths_add(GPtrArray *paths, const char *given);
