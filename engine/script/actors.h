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
  FIELD_COUNT,
  FIRST_FIXED_FIELD = FIELD_STATE,
} actor_field;

enum { SURFACE_COUNT = 3 };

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
  slot *fields, *wish;
  step_gate gate;
  uint64_t presses, held; ///< A bit for each action with a waiting press, and for each that is held.
  vec3 published;         ///< The position that the table was given, to tell a script's change from the world's.
  bool published_grounded, hears_contacts;
  bool shows[SURFACE_COUNT];
  uint32_t generation;
  int64_t teleported_at;
  const void *fixed[FIELD_COUNT - FIRST_FIXED_FIELD];
  surface_view surfaces[SURFACE_COUNT];

  const char *kind, *state; ///< Kept alive by the table.
  slot *facing;
  int sprite;
  uint32_t tint;
};

static inline slot *actor_slot(const simulation_state *state, const actor *subject, actor_field field) {
  return subject->fields + state->layouts[LAYOUT_ACTOR][field];
}

static inline pronk_actor_id actor_id(const simulation_state *state, body_index index) {
  return index ? (pronk_actor_id){index, state->actors[index].generation} : (pronk_actor_id){0, 0};
}

static inline vec3 vector_read(const simulation_state *state, const slot *vector) {
  const uint8_t *axes = state->layouts[LAYOUT_VECTOR];
  return (vec3){slot_number(vector + axes[0]), slot_number(vector + axes[1]), slot_number(vector + axes[2])};
}

static inline void vector_write(const simulation_state *state, slot *vector, vec3 value) {
  const uint8_t *axes = state->layouts[LAYOUT_VECTOR];
  slot_set_number(vector + axes[0], value.x);
  slot_set_number(vector + axes[1], value.y);
  slot_set_number(vector + axes[2], value.z);
}

static inline const void *actor_object(const actor *subject, actor_field field) {
  return subject->fixed[field - FIRST_FIXED_FIELD];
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

/// Takes from every actor, and also checks the fields that scripts may only read.
void actors_take_all(lua_State *lua);

/// Says what is wrong with an actor's table; false if nothing is. `what` may be NULL.
bool actor_is_spoilt(const simulation_state *state, body_index index, char *what, size_t size);

/// The first spoilt actor, or 0.
body_index actors_find_spoilt(const simulation_state *state);

/// Ends the run with a fault that says what is wrong with this actor.
_Noreturn void actor_fail(lua_State *lua, body_index index);

/// The name of an actor's field.
const char *actor_field_name(actor_field field);

/// Past these, a coordinate or a speed is taken for a mistake.
static const double LARGEST_VALUE = 1e9;
static inline bool is_sound(double value) { return fabs(value) <= LARGEST_VALUE; }
