// A timer is the tick at which it runs out, so one that nobody asks about costs nothing.
#include "script/timers.h"

#include "script/simulation.h"

typedef struct {
  int64_t ends_at;
  lua_Integer serial;
} timer;

/// The upvalue of every function here. The runtime puts `on_set` in it, to hear of timers that have an alarm.
enum { METATABLE = 1 };

/// A timer's user value.
enum { ALARM = 1 };

/// About 500 years, which keeps sums of ticks far from overflow.
static constexpr double MOST_TICKS = 1e12;

lua_Integer timer_serial(lua_State *lua, int index) { return ((const timer *)lua_touserdata(lua, index))->serial; }

static int64_t check_ticks(lua_State *lua, int index) {
  const double seconds = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
  if (isnan(seconds))
    luaL_error(lua, "a time in seconds must be a number, not %s",
               lua_type(lua, index) == LUA_TNUMBER ? "NaN" : luaL_typename(lua, index));
  return (int64_t)(clamped(seconds * PRONK_TICKS_PER_SECOND, 0, MOST_TICKS) + 0.5);
}

// Timers are the only userdata that scripts can hold.
static timer *check_timer(lua_State *lua) {
  timer *clock = lua_touserdata(lua, 1);
  if (!clock) luaL_error(lua, "a timer's methods are called with a colon, as in timer:start(1)");
  return clock;
}

static int64_t now(lua_State *lua) { return script_of(lua)->state->tick; }

static int set_end(lua_State *lua, timer *clock, int64_t ends_at, bool rings) {
  clock->ends_at = ends_at;
  if (lua_getiuservalue(lua, 1, ALARM) == LUA_TNIL) return 0;
  lua_getfield(lua, lua_upvalueindex(METATABLE), "on_set");
  lua_insert(lua, -2);
  if (rings) lua_pushinteger(lua, ends_at);
  lua_call(lua, rings ? 2 : 1, 0);
  return 0;
}

static int start(lua_State *lua) {
  timer *clock = check_timer(lua);
  return set_end(lua, clock, now(lua) + check_ticks(lua, 2), true);
}

static int stop(lua_State *lua) { return set_end(lua, check_timer(lua), 0, false); }

static int running(lua_State *lua) {
  lua_pushboolean(lua, check_timer(lua)->ends_at > now(lua));
  return 1;
}

static int left(lua_State *lua) {
  const int64_t ticks = check_timer(lua)->ends_at - now(lua);
  lua_pushnumber(lua, ticks > 0 ? (double)ticks / PRONK_TICKS_PER_SECOND : 0);
  return 1;
}

// Takes the alarm, a table of the runtime's, or nil.
static int new_timer(lua_State *lua) {
  lua_settop(lua, 1);
  timer *clock = lua_newuserdatauv(lua, sizeof *clock, 1);
  *clock = (timer){.serial = (lua_Integer)++script_of(lua)->state->timers_made};
  lua_pushvalue(lua, 1);
  lua_setiuservalue(lua, -2, ALARM);
  lua_pushvalue(lua, lua_upvalueindex(METATABLE));
  lua_setmetatable(lua, -2);
  return 1;
}

static int alarm_of(lua_State *lua) {
  check_timer(lua);
  lua_getiuservalue(lua, 1, ALARM);
  return 1;
}

static int ticks_in(lua_State *lua) {
  lua_pushinteger(lua, check_ticks(lua, 1));
  return 1;
}

void open_timer_natives(lua_State *lua) {
  static const luaL_Reg methods[] = {
      {"start", start}, {"stop", stop}, {"running", running}, {"left", left}, {nullptr, nullptr}};
  static const luaL_Reg functions[] = {
      {"new_timer", new_timer}, {"alarm_of", alarm_of}, {"ticks_in", ticks_in}, {nullptr, nullptr}};
  lua_newtable(lua);
  const int natives = lua_gettop(lua) - 1, metatable = natives + 1;
  lua_newtable(lua);
  lua_pushvalue(lua, metatable);
  luaL_setfuncs(lua, methods, 1);
  lua_setfield(lua, metatable, "__index");
  lua_pushvalue(lua, metatable);
  lua_setfield(lua, natives, "timer_metatable");
  luaL_setfuncs(lua, functions, 1);
}
