// Checking what mods pass to the API. Lua would need a call of `type` for every value, which costs more than most
// queries do. These only find out that something is wrong; pronk/runtime/mistakes.lua says what.
#include <string.h>

#include "script/simulation.h"

static constexpr double FURTHEST = 3e8;

// (options, schema) gives whether every key is in the schema, with a value of a type that is listed there.
static int fits_schema(lua_State *lua) {
  bool fits = lua_istable(lua, 1);
  for (lua_pushnil(lua); fits && lua_next(lua, 1); lua_pop(lua, 2)) {
    const int type = lua_type(lua, -1);
    const bool is_finite = type != LUA_TNUMBER || isfinite(lua_tonumber(lua, -1));
    lua_pushvalue(lua, -2);
    fits = lua_rawget(lua, 2) == LUA_TSTRING && is_finite && strstr(lua_tostring(lua, -1), lua_typename(lua, type));
  }
  lua_pushboolean(lua, fits);
  return 1;
}

// Whether the top three values are a place in the world. Nil becomes 0 where `gaps` has its bit.
static bool are_coordinates(lua_State *lua, unsigned gaps) {
  double squared = 0;
  for (int axis = 0; axis < 3; axis++) {
    const int type = lua_type(lua, axis - 3);
    if (type == LUA_TNUMBER) {
      const double value = lua_tonumber(lua, axis - 3);
      squared += value * value;
    } else if (type == LUA_TNIL && (gaps >> axis & 1)) {
      lua_pushinteger(lua, 0);
      lua_replace(lua, axis - 4);
    } else {
      return false;
    }
  }
  return squared <= FURTHEST * FURTHEST;
}

// (x, y, z) gives them back, or nothing.
static int read_coordinates(lua_State *lua) {
  lua_settop(lua, 3);
  return are_coordinates(lua, 4) ? 3 : 0;
}

// Takes a table with `x`, `y` and `z`, or a list, and gives the three, or nothing.
static int read_vector(lua_State *lua) {
  static const char *const names[] = {"x", "y", "z"};
  if (!lua_istable(lua, 1)) return 0;
  bool has_any = false;
  for (int axis = 0; axis < 3; axis++) {
    bool found = lua_getfield(lua, 1, names[axis]) != LUA_TNIL;
    if (!found) {
      lua_pop(lua, 1);
      found = lua_geti(lua, 1, axis + 1) != LUA_TNIL;
    }
    has_any |= found;
  }
  return has_any && are_coordinates(lua, 7) ? 3 : 0;
}

void open_argument_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"fits_schema", fits_schema},
                                       {"read_coordinates", read_coordinates},
                                       {"read_vector", read_vector},
                                       {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
}
