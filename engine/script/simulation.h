// What the files of this layer share: the part of a simulation inside the arena, and the handle outside it.
#pragma once

#include <lauxlib.h>

#include "input/bot.h"
#include "script/script.h"
#include "script/slots.h"
#include "world/world.h"

typedef struct actor actor;
typedef struct player player;
typedef struct guard guard;
typedef struct output output;

/// The functions of `pronk.runtime.entry`, which is all that C calls in Lua.
// clang-format off
#define SCRIPT_ENTRIES(ENTRY)                                                                                          \
  ENTRY(begin_tick) ENTRY(after_move) ENTRY(end_tick)                                                                  \
  ENTRY(button) ENTRY(announce) ENTRY(contact) ENTRY(note_contact) ENTRY(surface)                                      \
  ENTRY(load) ENTRY(claim) ENTRY(place) ENTRY(add_players) ENTRY(tune) ENTRY(allow) ENTRY(console)                     \
  ENTRY(describe_owner) ENTRY(suspend) ENTRY(start_probes) ENTRY(situation) ENTRY(report)
// clang-format on
#define SCRIPT_ENTRY_NAME(name) ENTRY_##name,
typedef enum { SCRIPT_ENTRIES(SCRIPT_ENTRY_NAME) ENTRY_COUNT } script_entry;
enum { OPTIONAL_ENTRY_COUNT = ENTRY_end_tick + 1 };

enum { MOST_FIELDS = 32, LAYOUT_ACTOR = 0, LAYOUT_VECTOR, LAYOUT_SURFACE, LAYOUT_COUNT };

/// Everything here rewinds.
typedef struct {
  lua_State *lua;
  world *bodies;
  int64_t tick;

  actor *actors;   ///< By body index.
  uint64_t *awake; ///< A bit for each actor that a tick must visit. Most of a level's spikes and coins never need it.
  uint32_t actor_end, actor_capacity, awake_capacity, solid_count;
  player *players;
  uint32_t player_count, human_count;

  /// The fields of the Lua table `native.now`. Scripts' callers keep `owner` and `mod` up to date for the blame.
  slot *now_tick, *now_owner, *now_mod, *now_cues;
  slot *wanted[OPTIONAL_ENTRY_COUNT]; ///< The fields of `native.wanted`, which say whether an entry has work to do.
  const char **owner_places;          ///< `file:line` by owner, kept alive by Lua.
  uint32_t owner_capacity;

  uint16_t layouts[LAYOUT_COUNT][MOST_FIELDS]; ///< How many bytes into its table's slots each field is.
  bool layout_known[LAYOUT_COUNT];
  int entries[ENTRY_COUNT], step_lists, news; ///< References into the registry.

  pronk_actions declared_actions;
  bot_actions bot_presses;
  uint64_t timers_made;

  bool has_level;
  uint32_t level_version;
  bool *claimed; ///< For each of the level's objects.
  size_t claimed_count;
  uint64_t claims_hash;   ///< Of the claims that change the geometry.
  double lowest, highest; ///< A body beyond these has fallen out of the level.
} simulation_state;

typedef struct {
  space *geometry;
  uint32_t level_version;
  uint64_t claims_hash;
} prepared_level;

struct script {
  simulation_state *state;
  arena *memory;
  script_def def;
  guard *guard;
  output *output;
  size_t live_limit; ///< Of the run under way: a tick gets less than an edit, so that there is room to recover.

  pronk_level *level;
  uint32_t level_version;
  prepared_level prepared[2]; ///< The one in force, and the one before it, so scrubbing over a save stays quick.

  pronk_mod *const *mods; ///< During script_load().
  size_t mod_count;
};

static inline script *script_of(lua_State *lua) { return *(script **)lua_getextraspace(lua); }

static inline void push_entry(lua_State *lua, script_entry entry) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->state->entries[entry]);
}

static inline vec3 check_vec3(lua_State *lua, int first) {
  return (vec3){luaL_checknumber(lua, first), luaL_checknumber(lua, first + 1), luaL_checknumber(lua, first + 2)};
}

static inline int push_vec3(lua_State *lua, vec3 value) {
  lua_pushnumber(lua, value.x);
  lua_pushnumber(lua, value.y);
  lua_pushnumber(lua, value.z);
  return 3;
}

/// Makes room in an array in the arena for the element `index`. New elements are zero.
void *grow_array(arena *memory, void *array, uint32_t *capacity, uint32_t index, size_t element_size);

/// Each adds its functions to the table on top of the stack, which becomes the module `pronk.runtime.native`.
void open_actor_natives(lua_State *lua);
void open_argument_natives(lua_State *lua);
void open_level_natives(lua_State *lua);
void open_mod_natives(lua_State *lua);
void open_output_natives(lua_State *lua);
void open_player_natives(lua_State *lua);
void open_query_natives(lua_State *lua);
void open_sandbox_natives(lua_State *lua);
void open_step_natives(lua_State *lua);
void open_timer_natives(lua_State *lua);

/// Points the simulation at the level that its state names.
void level_fetch(script *simulation);

/// Points the simulation at the level and geometry that its state names, building them if need be.
bool level_bring_up_to_date(script *simulation, pronk_error *error);
void level_release_all(script *simulation);
