// The worlds that mods' tests drive. `pronk.sim` is written in Lua on top of these.
#pragma once

#include <lua.h>

#include "host/options.h"

/// Pushes a table of functions. Their worlds load the mod at `mod_path` after those of `options`, and take relative
/// paths from it. Both are borrowed for the life of the state.
void push_test_worlds(lua_State *lua, const host_options *options, const char *mod_path);
