// The level in force: its objects for the runtime to claim, and its geometry without those.
#include <string.h>
#include <xxhash.h>

#include "physics/standing.h"
#include "script/actors.h"

/// How far past the level's bounds a body has fallen out of it.
static constexpr double FALL_MARGIN = 20;

void level_fetch(script *simulation) {
  const simulation_state *state = simulation->state;
  if (!state->has_level || (simulation->level && simulation->level_version == state->level_version)) return;
  pronk_level_release(simulation->level);
  simulation->level = level_retain(simulation->def.level_at(simulation->def.host, state->level_version));
  simulation->level_version = state->level_version;
}

static bool is_in_force(const prepared_level *prepared, const simulation_state *state) {
  return prepared->geometry && prepared->level_version == state->level_version &&
         prepared->claims_hash == state->claims_hash;
}

bool level_bring_up_to_date(script *simulation, pronk_error *error) {
  const simulation_state *state = simulation->state;
  prepared_level *prepared = simulation->prepared;
  level_fetch(simulation);
  if (!state->claimed) return true;
  if (!is_in_force(&prepared[0], state)) {
    prepared_level wanted = prepared[1];
    if (!is_in_force(&wanted, state)) {
      wanted = (prepared_level){space_create(simulation->level, state->claimed, error), state->level_version,
                                state->claims_hash};
      if (!wanted.geometry) return false;
      space_destroy(prepared[1].geometry);
    }
    prepared[1] = prepared[0];
    prepared[0] = wanted;
  }
  world_use_space(state->bodies, prepared[0].geometry);
  return true;
}

void level_release_all(script *simulation) {
  space_destroy(simulation->prepared[0].geometry);
  space_destroy(simulation->prepared[1].geometry);
  pronk_level_release(simulation->level);
}

bool script_claims_object(const script *simulation, size_t object) {
  return object < simulation->state->claimed_count && simulation->state->claimed[object];
}

// Gives the version, name and number of objects.
static int describe_level(lua_State *lua) {
  const script *simulation = script_of(lua);
  lua_pushinteger(lua, simulation->level_version);
  lua_pushstring(lua, simulation->level->name);
  lua_pushinteger(lua, (lua_Integer)simulation->level->object_count);
  return 3;
}

static const level_object *check_object(lua_State *lua) {
  const pronk_level *level = script_of(lua)->level;
  const lua_Integer number = luaL_checkinteger(lua, 1);
  luaL_argcheck(lua, number >= 1 && (size_t)number <= level->object_count, 1, "no such object");
  return &level->objects[number - 1];
}

static int object_names(lua_State *lua) {
  const level_object *object = check_object(lua);
  lua_pushstring(lua, object->type);
  lua_pushstring(lua, object->name);
  lua_pushstring(lua, object->glyph);
  lua_pushinteger(lua, object->line);
  return 4;
}

static int object_place(lua_State *lua) {
  const level_object *object = check_object(lua);
  lua_pushboolean(lua, object->is_cell);
  return 1 + push_vec3(lua, object->position) + push_vec3(lua, object->size);
}

// Gives a list of keys and values in turn, or nil.
static int object_properties(lua_State *lua) {
  const level_object *object = check_object(lua);
  if (!object->property_count) return 0;
  const level_property *properties = script_of(lua)->level->properties + object->first_property;
  lua_newtable(lua);
  for (lua_Integer i = 0; i < object->property_count; i++) {
    lua_pushstring(lua, properties[i].key);
    lua_rawseti(lua, -2, 2 * i + 1);
    lua_pushstring(lua, properties[i].value);
    lua_rawseti(lua, -2, 2 * i + 2);
  }
  return 1;
}

// Takes a list of lists of object numbers. Gives whether the geometry is now another.
static int claim_objects(lua_State *lua) {
  const script *simulation = script_of(lua);
  simulation_state *state = simulation->state;
  const pronk_level *level = simulation->level;
  state->claimed =
      memset(arena_resize(simulation->memory, state->claimed, level->object_count + 1), 0, level->object_count);
  state->claimed_count = level->object_count;
  for (lua_Integer list = 1; lua_rawgeti(lua, 1, list) == LUA_TTABLE; list++) {
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TNUMBER; i++) {
      state->claimed[lua_tointeger(lua, -1) - 1] = true;
      lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
  }
  const uint64_t before = state->claims_hash;
  state->claims_hash = state->level_version;
  for (size_t i = 0; i < level->object_count; i++)
    if (state->claimed[i] && level->objects[i].shape_count)
      state->claims_hash = XXH3_64bits_withSeed(&i, sizeof i, state->claims_hash);
  state->lowest = level->bounds.low.y - FALL_MARGIN;
  state->highest = level->bounds.high.y + FALL_MARGIN;
  lua_pushboolean(lua, state->claims_hash != before);
  return 1;
}

static int settle_bodies(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  world_level_changed(state->bodies);
  for (body_index index = 1; index < state->actor_end; index++) {
    if (!state->actors[index].body) continue;
    // The same number may be another material now.
    for (int which = 0; which < SURFACE_COUNT; which++) state->actors[index].surfaces[which].shown.touching = false;
    actor_publish(lua, index);
  }
  return 0;
}

// (spawn number, width, height) gives the feet.
static int find_spawn(lua_State *lua) {
  const script *simulation = script_of(lua);
  const double radius = luaL_checknumber(lua, 2) / 2;
  const pronk_shape body = {simulation->def.dimensions == 3 ? PRONK_SHAPE_CAPSULE : PRONK_SHAPE_BOX,
                            {radius, luaL_checknumber(lua, 3) / 2, simulation->def.dimensions == 3 ? radius : 0}};
  return push_vec3(lua, standing_place(simulation->prepared[0].geometry, &body, (size_t)luaL_checkinteger(lua, 1)));
}

void open_level_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"describe_level", describe_level}, {"object_names", object_names},
                                       {"object_place", object_place},     {"object_properties", object_properties},
                                       {"claim_objects", claim_objects},   {"settle_bodies", settle_bodies},
                                       {"find_spawn", find_spawn},         {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
}
