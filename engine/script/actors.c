// Keeping each actor's table and body in step.
#include "script/actors.h"

#include <assert.h>

#include "script/prefetch.h"

static const char *const FIELD_NAMES[FIELD_COUNT + 1] = {
    "x",     "y",        "z",    "vx",     "vy",     "vz",    "up",     "gravity",  "max_fall",
    "spin",  "grounded", "yaw",  "width",  "height", "depth", "ground", "wall",     "ceiling",
    "state", "kind",     "wish", "facing", "aim",    "start", "input",  "abilities"};
static const char *const AXIS_NAMES[] = {"x", "y", "z", NULL}, *const SURFACE_NAMES[] = {"impact", NULL};

const char *actor_field_name(actor_field field) { return FIELD_NAMES[field]; }

slot *bind_table(lua_State *lua, int index, int layout) {
  static const char *const *const names[LAYOUT_COUNT] = {FIELD_NAMES, AXIS_NAMES, SURFACE_NAMES};
  simulation_state *state = script_of(lua)->state;
  luaL_checktype(lua, index, LUA_TTABLE);
  for (int field = 0; !state->layout_known[layout] && names[layout][field]; field++) {
    const int at = slots_find(lua, index, names[layout][field]);
    assert(at >= 0);
    state->layouts[layout][field] = (uint8_t)at;
  }
  state->layout_known[layout] = true;
  assert(slots_find(lua, index, names[layout][0]) == state->layouts[layout][0]);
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

static inline void take(lua_State *lua, const script *simulation, body_index index) {
  const simulation_state *state = simulation->state;
  const actor *subject = &state->actors[index];
  world_body *body = subject->body;
  const vec3 velocity = vector_at(state, subject, FIELD_VX), position = vector_at(state, subject, FIELD_X);
  const double up = number_at(state, subject, FIELD_UP), gravity = number_at(state, subject, FIELD_GRAVITY);
  if (!is_sound(fabs(velocity.x) + fabs(velocity.y) + fabs(velocity.z)) || fabs(up) != 1) actor_fail(lua, index);
  body->up = (int)up;
  body->velocity = (vec3){velocity.x, velocity.y * up + 0.0, simulation->def.dimensions == 3 ? velocity.z : 0};

  if (gravity != 0) {
    body->gravity = gravity;
    body->max_fall = number_at(state, subject, FIELD_MAX_FALL);
    if (!is_sound(gravity) || !(body->max_fall >= 0)) actor_fail(lua, index);
  }
  if (body->kind == PRONK_BODY_SOLID) {
    body->spin = number_at(state, subject, FIELD_SPIN);
    if (!is_sound(body->spin)) actor_fail(lua, index);
  }
  const int grounded = actor_slot(state, subject, FIELD_GROUNDED)->tag;
  if (grounded != (subject->published_grounded ? SLOT_TRUE : SLOT_FALSE)) {
    if (grounded != SLOT_FALSE) actor_fail(lua, index);
    body->grounded = state->actors[index].published_grounded = false;
  }
  if (!vec3_equal(position, subject->published)) take_position(lua, index, position);
}

void actor_take(lua_State *lua, body_index index) { take(lua, script_of(lua), index); }

static inline bool keeps_fixed_fields(const simulation_state *state, const actor *subject) {
  bool kept = true;
  for (int field = FIRST_FIXED_FIELD; field < FIELD_COUNT; field++)
    kept &= slot_holds(actor_slot(state, subject, field), actor_object(subject, field));
  return kept && vec3_equal(vector_at(state, subject, FIELD_WIDTH), subject->body->size);
}

void actors_take_all(lua_State *lua) {
  const script *simulation = script_of(lua);
  const simulation_state *state = simulation->state;
  for (body_index index = 1; index < state->actor_end; index++) {
    if (!state->actors[index].body) continue;
    prefetch_fields_and_body(state, index);
    take(lua, simulation, index);
    if (!keeps_fixed_fields(state, &state->actors[index])) actor_fail(lua, index);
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
  lua_pushstring(lua, surface->other ? NULL : simulation->level->materials[surface->material].name);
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
    slot_set_number(view->fields + state->layouts[LAYOUT_SURFACE][0], surface->impact);
  view->shown = *surface;
  if (!subject->shows[which]) slot_set_table(actor_slot(state, subject, FIELD_GROUND + which), view->table);
}

static inline void publish_surface(lua_State *lua, const simulation_state *state, body_index index, int which,
                                   const body_surface *surface) {
  actor *subject = &state->actors[index];
  if (surface->touching)
    show_surface(lua, index, which, surface);
  else if (subject->shows[which])
    slot_set_boolean(actor_slot(state, subject, FIELD_GROUND + which), false);
  subject->shows[which] = surface->touching;
}

void actor_publish(lua_State *lua, body_index index) {
  const simulation_state *state = script_of(lua)->state;
  actor *subject = &state->actors[index];
  const world_body *body = subject->body;
  subject->published = body->position;
  subject->published_grounded = body->grounded;
  slot_set_number(actor_slot(state, subject, FIELD_X), body->position.x);
  slot_set_number(actor_slot(state, subject, FIELD_Y), body->position.y);
  slot_set_number(actor_slot(state, subject, FIELD_Z), body->position.z);
  slot_set_number(actor_slot(state, subject, FIELD_VX), body->velocity.x);
  slot_set_number(actor_slot(state, subject, FIELD_VY), body->velocity.y * body->up + 0.0);
  slot_set_number(actor_slot(state, subject, FIELD_VZ), body->velocity.z);
  slot_set_boolean(actor_slot(state, subject, FIELD_GROUNDED), body->grounded);
  if (body->yaw != 0 || body->spin != 0) slot_set_number(actor_slot(state, subject, FIELD_YAW), body->yaw);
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
