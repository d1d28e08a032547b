// An actor is a Lua table and a body. Scripts change the table freely; C takes those changes before a body moves, and
// publishes the result back.
#pragma once

#include "script/simulation.h"

typedef enum {
  FIELD_X,
  FIELD_Y,
  FIELD_Z,
  FIELD_VX,
  FIELD_VY,
  FIELD_VZ,
  FIELD_UP,
  FIELD_GRAVITY,
  FIELD_MAX_FALL,
  FIELD_SPIN,
  FIELD_GROUNDED,
  FIELD_YAW,
  FIELD_WIDTH,
  FIELD_HEIGHT,
  FIELD_DEPTH,
  FIELD_GROUND,
  FIELD_WALL,
  FIELD_CEILING,
  // These hold objects that scripts must not replace.
  FIELD_STATE,
  FIELD_KIND,
  FIELD_WISH,
  FIELD_FACING,
  FIELD_AIM,
  FIELD_START,
  FIELD_INPUT,
  FIELD_ABILITIES,
  FIELD_ANSWERS,
  FIELD_COUNT,
  FIRST_FIXED_FIELD = FIELD_STATE,
} actor_field;

enum { SURFACE_COUNT = 3 };

/// Which contacts an actor is told of. pronk/runtime/contacts.lua has the same numbers.
enum { HEARS_TOUCH = 1, HEARS_TOUCHING = 2, HEARS_LEAVE = 4, HEARS_PLAYERS_ONLY = 8 };

/// The table behind `actor.ground`, `wall` or `ceiling`, and what was last written into it.
typedef struct {
  body_surface shown;
  uint32_t other_generation;
  const void *table;
  slot *fields, *normal, *velocity;
} surface_view;

/// When the actor's transitions are worth trying. The runtime works it out for each compiled state.
typedef struct {
  uint64_t facts;         ///< A bit for each combination of facts; see steps.c.
  uint64_t presses, held; ///< A bit for each action.
  int owner;              ///< Of what runs when they are not; 0 if nothing does.
} step_gate;

struct actor {
  world_body *body; ///< NULL while the index is free.
  const void *table;
  slot *fields, *wish, *facing, *start;
  step_gate gate;
  uint64_t presses, held; ///< A bit for each action with a waiting press, and for each that is held.
  vec3 published;         ///< The position that the table was given, to tell a script's change from the world's.
  bool is_handed_out;     ///< Until a script has been given the table, nothing can have changed it.
  bool published_grounded, is_player;
  bool is_leaving; ///< It was removed, and stays only until the tick ends.
  uint8_t hears;
  bool shows[SURFACE_COUNT];
  uint32_t generation;

  /// Each field as C last wrote or accepted it.
  uint8_t seen_tags[FIELD_COUNT];
  const void *seen[FIELD_COUNT];
  surface_view surfaces[SURFACE_COUNT];

  int64_t teleported_at;
  const char *kind, *state; ///< Kept alive by the table.
  uint64_t state_hash;
  int sprite;
  uint32_t tint;
};

static inline void set_awake(const simulation_state *state, body_index index, bool awake) {
  const uint64_t bit = (uint64_t)1 << index % 64;
  state->awake[index / 64] = (state->awake[index / 64] & ~bit) | (awake ? bit : 0);
}

/// The first actor after `index` that is awake, or 0.
static inline body_index next_awake(const simulation_state *state, body_index index) {
  for (index++; index < state->actor_end; index = (index | 63) + 1) {
    const uint64_t rest = state->awake[index / 64] >> index % 64;
    if (rest & 1) return index; // In a crowd this is foreseen, and the next actor need not wait for a count.
    if (rest) return index + (body_index)__builtin_ctzll(rest);
  }
  return 0;
}

static inline slot *slot_at(const simulation_state *state, const slot *fields, int layout, unsigned field) {
  return (slot *)((const char *)fields + state->layouts[layout][field]);
}

static inline slot *actor_slot(const simulation_state *state, const actor *subject, actor_field field) {
  return slot_at(state, subject->fields, LAYOUT_ACTOR, field);
}

static inline slot *axis_slot(const simulation_state *state, const slot *vector, unsigned axis) {
  return slot_at(state, vector, LAYOUT_VECTOR, axis);
}

/// Takes what a field holds now for right.
static inline void actor_accept(const simulation_state *state, actor *subject, actor_field field) {
  const slot *value = actor_slot(state, subject, field);
  subject->seen[field] = value->object;
  subject->seen_tags[field] = value->tag;
}

static inline bool actor_field_is_as_seen(const simulation_state *state, const actor *subject, actor_field field) {
  const slot *value = actor_slot(state, subject, field);
  return value->object == subject->seen[field] && value->tag == subject->seen_tags[field];
}

static inline void actor_set_number(const simulation_state *state, actor *subject, actor_field field, double value) {
  slot_set_number(actor_slot(state, subject, field), value);
  subject->seen[field] = ((slot){.number = value}).object;
  subject->seen_tags[field] = SLOT_FLOAT;
}

static inline pronk_actor_id actor_id(const simulation_state *state, body_index index) {
  return index ? (pronk_actor_id){index, state->actors[index].generation} : (pronk_actor_id){0, 0};
}

static inline vec3 vector_read(const simulation_state *state, const slot *vector) {
  return (vec3){slot_number(axis_slot(state, vector, 0)), slot_number(axis_slot(state, vector, 1)),
                slot_number(axis_slot(state, vector, 2))};
}

static inline void vector_write(const simulation_state *state, slot *vector, vec3 value) {
  slot_set_number(axis_slot(state, vector, 0), value.x);
  slot_set_number(axis_slot(state, vector, 1), value.y);
  slot_set_number(axis_slot(state, vector, 2), value.z);
}

/// The slots of the table at `index`, which the runtime built as it builds all of that layout.
slot *bind_table(lua_State *lua, int index, int layout);

/// The argument at `argument`, which must be the index of a living actor.
body_index check_actor(lua_State *lua, int argument);

/// Copies a script's changes into the body. A value that makes no sense is a fault.
void actor_take(lua_State *lua, body_index index);

/// Copies the body into the table. It may call Lua, but no mod's.
void actor_publish(lua_State *lua, body_index index);

/// Brings up to date the tables of bodies that the world moved in passing.
void actors_publish_disturbed(lua_State *lua);

/// Takes from every actor that was changed, and also checks the fields that scripts may only read.
void actors_take_all(lua_State *lua);

/// Says what is wrong with an actor's table; false if nothing is. `what` may be NULL.
bool actor_is_spoilt(const simulation_state *state, body_index index, char *what, size_t size);

/// The first spoilt actor, or 0.
body_index actors_find_spoilt(const simulation_state *state);

/// Ends the run with a fault that says what is wrong with this actor.
[[noreturn]] void actor_fail(lua_State *lua, body_index index);

/// The name of an actor's field.
const char *actor_field_name(actor_field field);

/// Past these, a coordinate or a speed is taken for a mistake.
static constexpr double LARGEST_VALUE = 1e9;
static inline bool is_sound(double value) { return fabs(value) <= LARGEST_VALUE; }
