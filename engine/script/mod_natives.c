// The mods that are being loaded, and what the runtime needs to name places and mistakes in them.
#include <string.h>
#include <time.h>
#include <xxhash.h>

#include "script/blame.h"
#include "script/guard.h"
#include "support/text.h"

static const pronk_mod *check_mod(lua_State *lua) {
  const script *simulation = script_of(lua);
  const lua_Integer number = luaL_checkinteger(lua, 1);
  return number >= 1 && (size_t)number <= simulation->mod_count ? simulation->mods[number - 1] : nullptr;
}

// Gives the name, whether it is a lone file, the number of files, and a hash of them all; or nothing past the last.
static int describe_mod(lua_State *lua) {
  const pronk_mod *mod = check_mod(lua);
  if (!mod) return 0;
  uint64_t hash = 0;
  for (const mod_file *file = mod->files; file < mod->files + mod->file_count; file++)
    hash = XXH3_64bits_withSeed(file->label, strlen(file->label), hash ^ file->hash);
  lua_pushstring(lua, mod->name);
  lua_pushboolean(lua, mod->single);
  lua_pushinteger(lua, (lua_Integer)mod->file_count);
  lua_pushinteger(lua, (lua_Integer)hash);
  return 4;
}

static const mod_file *check_file(lua_State *lua) {
  const pronk_mod *mod = check_mod(lua);
  const lua_Integer number = luaL_checkinteger(lua, 2);
  if (mod && number >= 1 && (size_t)number <= mod->file_count) return &mod->files[number - 1];
  luaL_argerror(lua, 2, "no such file");
  unreachable();
}

static int describe_file(lua_State *lua) {
  const mod_file *file = check_file(lua);
  lua_pushstring(lua, file->path);
  lua_pushstring(lua, file->label);
  lua_pushinteger(lua, (lua_Integer)file->hash);
  return 3;
}

static int file_text(lua_State *lua) {
  const mod_file *file = check_file(lua);
  text_span text;
  text.start = g_bytes_get_data(file->bytes, &text.size);
  pronk_error error;
  if (text_open(file->label, &text, &error)) {
    lua_pushlstring(lua, text.start, text.size);
    return 1;
  }
  lua_pushstring(lua, error.message);
  return lua_error(lua);
}

// Gives `file:line` of the innermost call in a mod's file, or nothing.
static int place(lua_State *lua) {
  lua_Debug frame;
  if (!blame_find_mod_frame(lua, 1, &frame)) return 0;
  lua_pushfstring(lua, "%s:%d", frame.source + 1, frame.currentline);
  return 1;
}

// (owner, place). The caller keeps the string alive.
static int name_owner(lua_State *lua) {
  const script *simulation = script_of(lua);
  simulation_state *state = simulation->state;
  const lua_Integer owner = luaL_checkinteger(lua, 1);
  if (owner >= ARENA_MAX_OWNERS)
    return luaL_error(lua, "there are more files, abilities and entities than the limit of %d", ARENA_MAX_OWNERS - 1);
  state->owner_places = grow_array(simulation->memory, (void *)state->owner_places, &state->owner_capacity,
                                   (uint32_t)owner, sizeof *state->owner_places);
  state->owner_places[owner] = luaL_checkstring(lua, 2);
  return 0;
}

static int distance(lua_State *lua) {
  lua_pushinteger(lua, text_distance(luaL_checkstring(lua, 1), luaL_checkstring(lua, 2)));
  return 1;
}

static int hash_text(lua_State *lua) {
  size_t size;
  const char *text = luaL_checklstring(lua, 1, &size);
  lua_pushinteger(lua, (lua_Integer)XXH3_64bits_withSeed(text, size, (uint64_t)luaL_optinteger(lua, 2, 0)));
  return 1;
}

static int progress(lua_State *lua) {
  guard_progress(script_of(lua));
  return 0;
}

// For probes only: nothing that a mod can see may depend on it.
static int microseconds(lua_State *lua) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  lua_pushnumber(lua, (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3);
  return 1;
}

void open_mod_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"describe_mod", describe_mod},
                                       {"describe_file", describe_file},
                                       {"file_text", file_text},
                                       {"place", place},
                                       {"name_owner", name_owner},
                                       {"distance", distance},
                                       {"hash", hash_text},
                                       {"progress", progress},
                                       {"microseconds", microseconds},
                                       {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
}
