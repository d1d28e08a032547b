// What the runtime asks of bodies. Its Lua has already checked what came from mods.
#include <string.h>
#include <xxhash.h>

#include "script/actors.h"
#include "script/queries.h"
#include "support/exact.h"

static const char *const BODY_NAMES[] = {[PRONK_BODY_PLAYER] = "player",     [PRONK_BODY_CHARACTER] = "character",
                                         [PRONK_BODY_PUSHABLE] = "pushable", [PRONK_BODY_SOLID] = "solid",
                                         [PRONK_BODY_TRIGGER] = "trigger",   nullptr};

static body_limits check_limits(lua_State *lua, int first) {
  return (body_limits){.ground_cosine = exact_cos_degrees(clamped(luaL_checknumber(lua, first), 0, 80)),
                       .step_height = clamped(luaL_checknumber(lua, first + 1), 0, 100),
                       .corner_nudge = clamped(luaL_checknumber(lua, first + 2), 0, 100),
                       .ledge_nudge = clamped(luaL_checknumber(lua, first + 3), 0, 100),
                       .push_speed = clamped(luaL_checknumber(lua, first + 4), 0, LARGEST_VALUE)};
}

// The list has six numbers for each part. What it gives is left on the stack, for the collector to free.
static const pronk_bounds *check_parts(lua_State *lua, int index, uint32_t *count) {
  *count = lua_istable(lua, index) ? (uint32_t)(lua_rawlen(lua, index) / 6) : 0;
  if (!*count) return nullptr;
  pronk_bounds *parts = lua_newuserdatauv(lua, *count * sizeof *parts, 0);
  for (uint32_t part = 0; part < *count; part++) {
    for (int i = 1; i <= 6; i++) lua_rawgeti(lua, index, (lua_Integer)part * 6 + i);
    parts[part] = (pronk_bounds){check_vec3(lua, -6), check_vec3(lua, -3)};
    lua_pop(lua, 6);
  }
  return parts;
}

static vec3 field_vec3(const simulation_state *state, const actor *subject, actor_field first) {
  return (vec3){slot_number(actor_slot(state, subject, first)), slot_number(actor_slot(state, subject, first + 1)),
                slot_number(actor_slot(state, subject, first + 2))};
}

static void publish_size(const simulation_state *state, actor *subject) {
  actor_set_number(state, subject, FIELD_WIDTH, subject->body->size.x);
  actor_set_number(state, subject, FIELD_HEIGHT, subject->body->size.y);
  actor_set_number(state, subject, FIELD_DEPTH, subject->body->size.z);
}

// (actor, body kind, layer, one-way, parts, limits...) gives the index. The table holds the position and size.
static int add_body(lua_State *lua) {
  script *simulation = script_of(lua);
  simulation_state *state = simulation->state;
  actor made = {.table = lua_topointer(lua, 1),
                .fields = bind_table(lua, 1, LAYOUT_ACTOR),
                .teleported_at = state->tick,
                .state = ""};
  body_def def = {.kind = (pronk_body_kind)luaL_checkoption(lua, 2, nullptr, BODY_NAMES),
                  .position = field_vec3(state, &made, FIELD_X),
                  .size = field_vec3(state, &made, FIELD_WIDTH),
                  .layer = (uint16_t)luaL_checkinteger(lua, 3),
                  .one_way = lua_toboolean(lua, 4),
                  .limits = check_limits(lua, 6)};
  def.parts = check_parts(lua, 5, &def.part_count);
  for (int field = 0; field < FIELD_COUNT; field++) actor_accept(state, &made, field);
  lua_getfield(lua, 1, "kind");
  made.kind = lua_tostring(lua, -1);
  lua_getfield(lua, 1, "wish");
  made.wish = bind_table(lua, -1, LAYOUT_VECTOR);
  lua_getfield(lua, 1, "facing");
  made.facing = bind_table(lua, -1, LAYOUT_VECTOR);
  lua_getfield(lua, 1, "start");
  made.start = bind_table(lua, -1, LAYOUT_VECTOR);

  const body_index index = world_add_body(state->bodies, &def);
  state->actors = grow_array(simulation->memory, state->actors, &state->actor_capacity, index, sizeof made);
  state->awake = grow_array(simulation->memory, state->awake, &state->awake_capacity, index / 64, sizeof *state->awake);
  set_awake(state, index, true);
  state->actor_end = MAX(state->actor_end, index + 1);
  state->solid_count += def.kind == PRONK_BODY_SOLID;
  made.body = world_body_at(state->bodies, index);
  made.published = def.position;
  made.is_player = def.kind == PRONK_BODY_PLAYER;
  made.generation = state->actors[index].generation + 1;
  state->actors[index] = made;
  publish_size(state, &state->actors[index]);
  lua_pushinteger(lua, index);
  return 1;
}

static int publish(lua_State *lua) {
  actor_publish(lua, check_actor(lua, 1));
  return 0;
}

static int remove_body(lua_State *lua) {
  simulation_state *state = script_of(lua)->state;
  const body_index index = check_actor(lua, 1);
  state->solid_count -= state->actors[index].body->kind == PRONK_BODY_SOLID;
  world_remove_body(state->bodies, index);
  set_awake(state, index, false);
  state->actors[index] = (actor){.generation = state->actors[index].generation};
  actors_publish_disturbed(lua);
  return 0;
}

static int hand_out(lua_State *lua) {
  const body_index index = check_actor(lua, 1);
  script_of(lua)->state->actors[index].is_handed_out = true;
  set_awake(script_of(lua)->state, index, true);
  return 0;
}

static int retire(lua_State *lua) {
  actor *subject = &script_of(lua)->state->actors[check_actor(lua, 1)];
  subject->is_leaving = true;
  subject->gate = (step_gate){};
  return 0;
}

// (index, actor, state name, answers, sprite)
static int show_state(lua_State *lua) {
  const body_index index = check_actor(lua, 1);
  const simulation_state *state = script_of(lua)->state;
  actor *subject = &state->actors[index];
  if (!actor_field_is_as_seen(state, subject, FIELD_STATE) || !actor_field_is_as_seen(state, subject, FIELD_ANSWERS))
    actor_fail(lua, index);
  size_t size;
  subject->state = luaL_checklstring(lua, 3, &size);
  subject->state_hash = XXH3_64bits(subject->state, size);
  subject->sprite = (int)luaL_checkinteger(lua, 5);
  slot_set_table(actor_slot(state, subject, FIELD_ANSWERS), lua_topointer(lua, 4));
  lua_settop(lua, 3);
  lua_setfield(lua, 2, "state");
  actor_accept(state, subject, FIELD_STATE);
  actor_accept(state, subject, FIELD_ANSWERS);
  return 0;
}

// (index, tint, the contacts that it hears)
static int set_traits(lua_State *lua) {
  actor *subject = &script_of(lua)->state->actors[check_actor(lua, 1)];
  subject->tint = (uint32_t)luaL_checkinteger(lua, 2);
  subject->hears = (uint8_t)luaL_checkinteger(lua, 3);
  return 0;
}

static int set_limits(lua_State *lua) {
  script_of(lua)->state->actors[check_actor(lua, 1)].body->limits = check_limits(lua, 2);
  return 0;
}

// Each call that moves a body starts from the script's latest changes, and ends with the table up to date.
static body_index begin_change(lua_State *lua) {
  const body_index index = check_actor(lua, 1);
  actor_take(lua, index);
  return index;
}

static int end_change(lua_State *lua, body_index index, bool result) {
  actor_publish(lua, index);
  actors_publish_disturbed(lua);
  lua_pushboolean(lua, result);
  return 1;
}

static vec3 check_world_vec3(lua_State *lua, int first) {
  vec3 value = check_vec3(lua, first);
  if (script_of(lua)->def.dimensions == 2) value.z = 0;
  return value;
}

static int teleport(lua_State *lua) {
  simulation_state *state = script_of(lua)->state;
  const body_index index = begin_change(lua);
  world_teleport_body(state->bodies, index, check_world_vec3(lua, 2));
  state->actors[index].teleported_at = state->tick;
  return end_change(lua, index, true);
}

static int shift(lua_State *lua) {
  const body_index index = begin_change(lua);
  const vec3 delta = check_world_vec3(lua, 2);
  world_hit hit;
  const bool blocked = world_shift_body(script_of(lua)->state->bodies, index, delta, &hit);
  end_change(lua, index, blocked);
  return blocked ? push_hit(lua, &hit, vec3_length(delta)) : 0;
}

static int resize(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  const body_index index = begin_change(lua);
  const bool fits = world_resize_body(state->bodies, index, check_vec3(lua, 2));
  publish_size(state, &state->actors[index]);
  return end_change(lua, index, fits);
}

static int attach(lua_State *lua) {
  const body_index index = begin_change(lua), carrier = lua_isnoneornil(lua, 2) ? 0 : check_actor(lua, 2);
  if (carrier) actor_take(lua, carrier);
  return end_change(lua, index, world_attach_body(script_of(lua)->state->bodies, index, carrier));
}

static int drop_through(lua_State *lua) {
  const body_index index = begin_change(lua);
  return end_change(lua, index, world_drop_through(script_of(lua)->state->bodies, index));
}

static int on_one_way(lua_State *lua) {
  const world_body *body = script_of(lua)->state->actors[check_actor(lua, 1)].body;
  lua_pushboolean(lua, body->grounded && body->ground.one_way);
  return 1;
}

void open_actor_natives(lua_State *lua) {
  static const luaL_Reg functions[] = {{"add_body", add_body},
                                       {"publish", publish},
                                       {"remove_body", remove_body},
                                       {"hand_out", hand_out},
                                       {"retire", retire},
                                       {"show_state", show_state},
                                       {"set_traits", set_traits},
                                       {"set_limits", set_limits},
                                       {"teleport", teleport},
                                       {"shift", shift},
                                       {"resize", resize},
                                       {"attach", attach},
                                       {"drop_through", drop_through},
                                       {"on_one_way", on_one_way},
                                       {nullptr, nullptr}};
  luaL_setfuncs(lua, functions, 0);
}
