// The parts of the sandbox that Lua cannot do for itself.
#include <lualib.h>

#include "script/guard.h"
#include "script/timers.h"
#include "support/exact.h"

#define UNARY(name)                                                                                                    \
  static int math_##name(lua_State *lua) {                                                                             \
    lua_pushnumber(lua, exact_##name(luaL_checknumber(lua, 1)));                                                       \
    return 1;                                                                                                          \
  }
UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(exp)

static int math_atan(lua_State *lua) {
  lua_pushnumber(lua, exact_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
  return 1;
}

static int math_log(lua_State *lua) {
  const double value = luaL_checknumber(lua, 1), base = luaL_optnumber(lua, 2, 0);
  if (lua_isnoneornil(lua, 2))
    lua_pushnumber(lua, exact_log(value));
  else if (base == 2)
    lua_pushnumber(lua, exact_log2(value));
  else
    lua_pushnumber(lua, base == 10 ? exact_log10(value) : exact_log(value) / exact_log(base));
  return 1;
}

// Gives a new `math` with its own generator, which the caller must seed.
static int open_math(lua_State *lua) {
  static const luaL_Reg exact[] = {{"sin", math_sin},   {"cos", math_cos},   {"tan", math_tan},
                                   {"asin", math_asin}, {"acos", math_acos}, {"atan", math_atan},
                                   {"exp", math_exp},   {"log", math_log},   {nullptr, nullptr}};
  luaopen_math(lua);
  luaL_setfuncs(lua, exact, 0);
  return 1;
}

// Gives a number that orders objects by age. A C function without upvalues is not an object, and gives 0.
static int serial(lua_State *lua) {
  const void *object = lua_isthread(lua, 1) ? lua_getextraspace(lua_tothread(lua, 1)) : lua_topointer(lua, 1);
  if (lua_isuserdata(lua, 1))
    lua_pushinteger(lua, -timer_serial(lua, 1));
  else if (!arena_contains(script_of(lua)->memory, object) || object == lua_getextraspace(script_of(lua)->state->lua))
    lua_pushinteger(lua, 0);
  else
    lua_pushinteger(lua, (lua_Integer)arena_serial(object));
  return 1;
}

// (function, thread, ...) calls coroutine.resume or coroutine.close, with the thread in reach of an interrupt.
static int within(lua_State *lua) {
  luaL_checktype(lua, 2, LUA_TTHREAD);
  guard_switch_thread(script_of(lua), lua_tothread(lua, 2));
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  guard_switch_thread(script_of(lua), lua);
  return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

// (thread, error) makes the error of a dead thread the fault, with that thread's lines.
static int fail_in(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTHREAD);
  lua_State *thread = lua_tothread(lua, 1);
  lua_settop(lua, 2);
  if (!lua_checkstack(thread, 1)) thread = lua;
  lua_xmove(lua, thread, 1);
  guard_fail_with_error(script_of(lua), thread);
}

// Lua's own pair obeys `__metatable`, which is how the runtime keeps mods out of its tables.
static int get_metatable(lua_State *lua) { return lua_getmetatable(lua, 1); }

static int set_metatable(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_setmetatable(lua, 1);
  return 1;
}

// A weak table shows when the collector ran, which differs between processes, and a script could add `__mode` to a
// metatable at any time. The collector knows that key by its address, so changing the one string's letters leaves
// scripts no way to spell it. The runtime gets it as a value.
static void push_weak_key(lua_State *lua) { *(char *)lua_pushliteral(lua, "__mode") = '\1'; }

// Gives a table's keys in Lua's own order, whether they count up from 1, and whether all are strings.
static int list_keys(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  lua_createtable(lua, (int)MIN(lua_rawlen(lua, 1), 1024) + 4, 0);
  bool counting = true, strings = true;
  lua_pushnil(lua);
  for (lua_Integer count = 1; lua_next(lua, 1); count++) {
    lua_copy(lua, -2, -1);
    counting = counting && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == count;
    strings = strings && lua_type(lua, -1) == LUA_TSTRING;
    lua_rawseti(lua, 2, count);
  }
  lua_pushboolean(lua, counting);
  lua_pushboolean(lua, strings);
  return 3;
}

void open_sandbox_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"open_math", open_math},
                                       {"list_keys", list_keys},
                                       {"serial", serial},
                                       {"within", within},
                                       {"fail_in", fail_in},
                                       {"get_metatable", get_metatable},
                                       {"set_metatable", set_metatable},
                                       {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
  push_weak_key(lua);
  lua_setfield(lua, -2, "weak_key");
}
