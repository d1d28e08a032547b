// Keeping each actor's table and body in step.
#include "script/actors.h"

#include <assert.h>

#include "script/prefetch.h"

static const char *const FIELD_NAMES[FIELD_COUNT + 1] = {
    "x",     "y",        "z",    "vx",     "vy",     "vz",    "up",     "gravity",   "max_fall",
    "spin",  "grounded", "yaw",  "width",  "height", "depth", "ground", "wall",      "ceiling",
    "state", "kind",     "wish", "facing", "aim",    "start", "input",  "abilities", "_answers"};
static const char *const AXIS_NAMES[] = {"x", "y", "z", nullptr}, *const SURFACE_NAMES[] = {"impact", nullptr};

const char *actor_field_name(actor_field field) { return FIELD_NAMES[field]; }

slot *bind_table(lua_State *lua, int index, int layout) {
  static const char *const *const names[LAYOUT_COUNT] = {FIELD_NAMES, AXIS_NAMES, SURFACE_NAMES};
  simulation_state *state = script_of(lua)->state;
  luaL_checktype(lua, index, LUA_TTABLE);
  for (int field = 0; !state->layout_known[layout] && names[layout][field]; field++) {
    const int at = slots_find(lua, index, names[layout][field]);
    assert(at >= 0);
    state->layouts[layout][field] = (uint16_t)((size_t)at * sizeof(slot));
  }
  state->layout_known[layout] = true;
  assert((size_t)slots_find(lua, index, names[layout][0]) * sizeof(slot) == state->layouts[layout][0]);
  return slots_of(lua, index);
}

body_index check_actor(lua_State *lua, int argument) {
  const simulation_state *state = script_of(lua)->state;
  const lua_Integer index = luaL_checkinteger(lua, argument);
  if (index < 1 || index >= state->actor_end || !state->actors[index].body) luaL_error(lua, "this actor was removed");
  return (body_index)index;
}

static double number_at(const simulation_state *state, const actor *subject, actor_field field) {
  return slot_number(actor_slot(state, subject, field));
}

static vec3 vector_at(const simulation_state *state, const actor *subject, actor_field first) {
  return (vec3){number_at(state, subject, first), number_at(state, subject, first + 1),
                number_at(state, subject, first + 2)};
}

static void take_position(lua_State *lua, body_index index, vec3 position) {
  simulation_state *state = script_of(lua)->state;
  if (!is_sound(position.x) || !is_sound(position.y) || !is_sound(position.z)) actor_fail(lua, index);
  // Small nudges, tick after tick, are a way of moving and should be drawn smoothly.
  if (vec3_length(vec3_sub(position, state->actors[index].published)) > 1)
    state->actors[index].teleported_at = state->tick;
  if (script_of(lua)->def.dimensions == 2) position.z = 0;
  world_teleport_body(state->bodies, index, position);
  actor_publish(lua, index);
}

void actor_take(lua_State *lua, body_index index) {
  const script *simulation = script_of(lua);
  const simulation_state *state = simulation->state;
  actor *subject = &state->actors[index];
  world_body *body = subject->body;
  const vec3 velocity = vector_at(state, subject, FIELD_VX), position = vector_at(state, subject, FIELD_X);
  const double up = number_at(state, subject, FIELD_UP), gravity = number_at(state, subject, FIELD_GRAVITY);
  if (!is_sound(fabs(velocity.x) + fabs(velocity.y) + fabs(velocity.z)) || fabs(up) != 1) actor_fail(lua, index);
  body->up = (int)up;
  body->velocity = (vec3){velocity.x, velocity.y * up + 0.0, simulation->def.dimensions == 3 ? velocity.z : 0};

  for (int field = FIELD_VX; field <= FIELD_UP; field++) actor_accept(state, subject, field);

  body->gravity = gravity;
  if (gravity != 0) {
    const double max_fall = number_at(state, subject, FIELD_MAX_FALL);
    if (!is_sound(gravity) || isnan(max_fall)) actor_fail(lua, index);
    body->max_fall = max_fall > 0 ? max_fall : 0; // Modifiers may add up to less.
    actor_accept(state, subject, FIELD_MAX_FALL);
  }
  if (body->kind == PRONK_BODY_SOLID) {
    body->spin = number_at(state, subject, FIELD_SPIN);
    if (!is_sound(body->spin)) actor_fail(lua, index);
    actor_accept(state, subject, FIELD_SPIN);
  }
  const int grounded = actor_slot(state, subject, FIELD_GROUNDED)->tag;
  if (grounded != (subject->published_grounded ? SLOT_TRUE : SLOT_FALSE)) {
    if (grounded != SLOT_FALSE) actor_fail(lua, index);
    body->grounded = subject->published_grounded = false;
    actor_accept(state, subject, FIELD_GROUNDED);
  }
  if (!vec3_equal(position, subject->published)) take_position(lua, index, position);
}

static inline bool is_as_seen(const simulation_state *state, const actor *subject) {
#pragma GCC unroll 32
  for (int field = 0; field < FIELD_COUNT; field++)
    if (!actor_field_is_as_seen(state, subject, field)) return false;
  const vec3 facing = vector_read(state, subject->facing), start = vector_read(state, subject->start);
  return is_sound(3 * (vec3_dot(facing, facing) + fabs(start.x) + fabs(start.y) + fabs(start.z)));
}

void actors_take_all(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  for (body_index index = 0; (index = next_awake(state, index));) {
    if (!state->actors[index].is_handed_out) continue;
    prefetch_for_checking(state, index);
    if (is_as_seen(state, &state->actors[index])) continue;
    if (actor_is_spoilt(state, index, nullptr, 0)) actor_fail(lua, index);
    actor_take(lua, index);
    for (int field = 0; field < FIELD_COUNT; field++) actor_accept(state, &state->actors[index], field);
  }
  actors_publish_disturbed(lua);
}

// Lua makes the table the first time, and fills in the material and the other actor.
static void name_surface(lua_State *lua, body_index index, int which, const body_surface *surface) {
  const script *simulation = script_of(lua);
  push_entry(lua, ENTRY_surface);
  lua_pushinteger(lua, index);
  lua_pushinteger(lua, which + 1);
  lua_pushinteger(lua, surface->other);
  lua_pushstring(lua, surface->other ? nullptr : simulation->level->materials[surface->material].name);
  lua_call(lua, 4, 3);
  surface_view *view = &simulation->state->actors[index].surfaces[which];
  view->table = lua_topointer(lua, -3);
  view->fields = bind_table(lua, -3, LAYOUT_SURFACE);
  view->normal = bind_table(lua, -2, LAYOUT_VECTOR);
  view->velocity = bind_table(lua, -1, LAYOUT_VECTOR);
  view->other_generation = actor_id(simulation->state, surface->other).generation;
  lua_pop(lua, 3);
}

static void show_surface(lua_State *lua, body_index index, int which, const body_surface *surface) {
  const simulation_state *state = script_of(lua)->state;
  actor *subject = &state->actors[index];
  surface_view *view = &subject->surfaces[which];
  const bool renamed = !view->shown.touching || view->shown.other != surface->other ||
                       (surface->other ? view->other_generation != state->actors[surface->other].generation
                                       : view->shown.material != surface->material);
  if (renamed) name_surface(lua, index, which, surface);
  if (renamed || surface->other)
    vector_write(state, view->velocity, world_velocity_at(state->bodies, surface->other, subject->body->position));
  if (renamed || !vec3_equal(view->shown.normal, surface->normal)) vector_write(state, view->normal, surface->normal);
  if (renamed || view->shown.impact != surface->impact)
    slot_set_number(slot_at(state, view->fields, LAYOUT_SURFACE, 0), surface->impact);
  view->shown = *surface;
}

static inline void publish_surface(lua_State *lua, const simulation_state *state, body_index index, int which,
                                   const body_surface *surface) {
  actor *subject = &state->actors[index];
  if (surface->touching) show_surface(lua, index, which, surface);
  const actor_field field = FIELD_GROUND + which;
  if (surface->touching ? subject->shows[which] && subject->seen[field] == subject->surfaces[which].table
                        : !subject->shows[which])
    return;
  if (surface->touching)
    slot_set_table(actor_slot(state, subject, field), subject->surfaces[which].table);
  else
    slot_set_boolean(actor_slot(state, subject, field), false);
  actor_accept(state, subject, field);
  subject->shows[which] = surface->touching;
}

void actor_publish(lua_State *lua, body_index index) {
  const simulation_state *state = script_of(lua)->state;
  actor *subject = &state->actors[index];
  const world_body *body = subject->body;
  subject->published = body->position;
  subject->published_grounded = body->grounded;
  actor_set_number(state, subject, FIELD_X, body->position.x);
  actor_set_number(state, subject, FIELD_Y, body->position.y);
  actor_set_number(state, subject, FIELD_Z, body->position.z);
  actor_set_number(state, subject, FIELD_VX, body->velocity.x);
  actor_set_number(state, subject, FIELD_VY, body->velocity.y * body->up + 0.0);
  actor_set_number(state, subject, FIELD_VZ, body->velocity.z);
  slot_set_boolean(actor_slot(state, subject, FIELD_GROUNDED), body->grounded);
  actor_accept(state, subject, FIELD_GROUNDED);
  if (body->yaw != 0 || body->spin != 0) actor_set_number(state, subject, FIELD_YAW, body->yaw);
  publish_surface(lua, state, index, 0, &body->ground);
  publish_surface(lua, state, index, 1, &body->wall);
  publish_surface(lua, state, index, 2, &body->ceiling);
}

void actors_publish_disturbed(lua_State *lua) {
  const simulation_state *state = script_of(lua)->state;
  for (body_index index; (index = world_next_disturbed(state->bodies));) {
    if (!state->actors[index].body) continue;
    actor_take(lua, index);
    actor_publish(lua, index);
  }
}
