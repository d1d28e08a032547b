#pragma once

#include <lua.h>

/// Orders timers by age, from 1.
lua_Integer timer_serial(lua_State *lua, int index);
