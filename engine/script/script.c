// Making a simulation: the arena, the Lua state inside it, and the Lua side of the API.
#include "script/simulation.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "script/guard.h"
#include "script/output.h"
#include "support/error.h"

enum { SMALLEST_ARENA = 1 << 20, LARGEST_ARENA = 1 << 30 };

void *grow_array(arena *memory, void *array, uint32_t *capacity, uint32_t index, size_t element_size) {
  if (index < *capacity) return array;
  const uint32_t wanted = index + index / 2 + 8;
  char *grown = arena_resize(memory, array, wanted * element_size);
  memset(grown + *capacity * element_size, 0, (wanted - *capacity) * element_size);
  *capacity = wanted;
  return grown;
}

// For a new block, Lua passes the type of the object as `old_size`.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  script *simulation = context;
  arena *memory = simulation->memory;
  if (size == 0) {
    arena_free(memory, block);
    return nullptr;
  }
  if (size > simulation->live_limit || arena_live(memory) > simulation->live_limit - size)
    guard_fail_for_memory(simulation, size);
  const slot *now_owner = simulation->state->now_owner;
  const unsigned owner = now_owner ? (unsigned)now_owner->integer : 0;
  if (block) return arena_resize_for(memory, block, size, owner);
  const bool has_identity = old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD;
  return has_identity ? arena_alloc_numbered(memory, size, owner) : arena_alloc_for(memory, size, owner);
}

// The runtime's own `require`, with the loaded modules as its upvalue. Mods get another.
static int require_embedded(lua_State *lua) {
  const char *name = luaL_checkstring(lua, 1);
  if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
  const char *stem = strchr(name, '.') ? luaL_gsub(lua, name, ".", "/") : lua_pushfstring(lua, "%s/init", name);
  const char *path = lua_pushfstring(lua, "%s.lua", stem);
  const embedded_file *file = embedded_find(path);
  if (!file) return luaL_error(lua, "%s is not built in", path);
  const char *chunk_name = lua_pushfstring(lua, "=" RUNTIME_MARK "%s", path);
  if (luaL_loadbufferx(lua, (const char *)file->bytes, file->size, chunk_name, "t") != LUA_OK) return lua_error(lua);
  lua_call(lua, 0, 1);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, lua_upvalueindex(1), name);
  return 1;
}

#define SCRIPT_ENTRY_TEXT(name) #name,
static const char *const ENTRY_NAMES[] = {SCRIPT_ENTRIES(SCRIPT_ENTRY_TEXT)};

// Adds a table of zeros to the natives, and gives C the places of its fields.
static void share_table(lua_State *lua, const char *name, const char *const *fields, int count, slot **places) {
  lua_createtable(lua, 0, count);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(lua, 0);
    lua_setfield(lua, -2, fields[i]);
  }
  for (int i = 0; i < count; i++) places[i] = slots_of(lua, -1) + slots_find(lua, -1, fields[i]);
  lua_setfield(lua, -2, name);
}

static void add_shared_tables(lua_State *lua, simulation_state *state) {
  static const char *const names[] = {"tick", "owner", "mod", "cues"};
  slot *now[G_N_ELEMENTS(names)];
  share_table(lua, "now", names, G_N_ELEMENTS(names), now);
  state->now_tick = now[0];
  state->now_owner = now[1];
  state->now_mod = now[2];
  state->now_cues = now[3];
  share_table(lua, "wanted", ENTRY_NAMES, OPTIONAL_ENTRY_COUNT, state->wanted);
}

static void push_natives(lua_State *lua) {
  const script *simulation = script_of(lua);
  lua_newtable(lua);
  add_shared_tables(lua, simulation->state);
  lua_pushinteger(lua, simulation->def.dimensions);
  lua_setfield(lua, -2, "dimensions");
  lua_pushinteger(lua, (lua_Integer)simulation->def.seed);
  lua_setfield(lua, -2, "seed");
  open_actor_natives(lua);
  open_argument_natives(lua);
  open_level_natives(lua);
  open_mod_natives(lua);
  open_output_natives(lua);
  open_player_natives(lua);
  open_query_natives(lua);
  open_sandbox_natives(lua);
  open_step_natives(lua);
  open_timer_natives(lua);
}

static int start_runtime(lua_State *lua) {
  if (!slots_check_layout(lua)) return luaL_error(lua, "this build of Lua 5.4 lays out its tables in an unknown way");
  static const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
      {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
  lua_settop(lua, 0);
  lua_newtable(lua);
  script_of(lua)->state->news = luaL_ref(lua, LUA_REGISTRYINDEX);

  lua_newtable(lua);
  push_natives(lua);
  lua_setfield(lua, -2, "pronk.runtime.native");
  lua_pushcclosure(lua, require_embedded, 1);
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, "require");
  lua_pushliteral(lua, "pronk.runtime.entry");
  lua_call(lua, 1, 1);

  for (int i = 0; i < ENTRY_COUNT; i++) {
    lua_getfield(lua, -1, ENTRY_NAMES[i]);
    script_of(lua)->state->entries[i] = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  return 0;
}

static bool start(script *simulation, pronk_error *error) {
  simulation_state *state = simulation->state = arena_alloc(simulation->memory, sizeof *state);
  *state = (simulation_state){.bodies = world_create(simulation->memory, simulation->def.dimensions)};
  simulation->live_limit = SIZE_MAX;
  state->lua = slots_new_state(allocate, simulation);
  *(script **)lua_getextraspace(state->lua) = simulation;
  arena_on_full(simulation->memory, guard_fail_for_memory, simulation);
  script_fault fault;
  return guard_run(simulation, RUN_EDIT, start_runtime, nullptr, &fault) || error_set(error, "%s", fault.message);
}

script *script_create(const script_def *def, pronk_error *error) {
  if (def->arena_bytes < SMALLEST_ARENA || def->arena_bytes > LARGEST_ARENA) {
    error_set(error, "an arena of %zu bytes is outside the limits of 1 MiB and 1 GiB", def->arena_bytes);
    return nullptr;
  }
  script *simulation = g_new(script, 1);
  // The half on top is for edits that clean up after an overrun, and for the gaps between blocks.
  *simulation = (script){.def = *def, .memory = arena_create(def->arena_bytes + def->arena_bytes / 2)};
  simulation->guard = guard_create();
  simulation->output = output_create();
  if (!simulation->memory || !simulation->guard || !simulation->output)
    error_set(error, "there is not enough memory for a world");
  else if (start(simulation, error))
    return simulation;
  script_destroy(simulation);
  return nullptr;
}

// The Lua state is not closed: all of it is in the arena, and it owns nothing outside.
void script_destroy(script *simulation) {
  if (!simulation) return;
  level_release_all(simulation);
  output_destroy(simulation->output);
  guard_destroy(simulation->guard);
  arena_destroy(simulation->memory);
  g_free(simulation);
}

arena *script_arena(const script *simulation) { return simulation->memory; }

void script_restore(script *simulation, const arena_snapshot *snapshot) {
  arena_restore(simulation->memory, snapshot);
  // This level was built once already, so it cannot be refused now.
  (void)level_bring_up_to_date(simulation, nullptr);
}
