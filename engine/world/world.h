// Bodies, how they move, and what they touch. All of it lives in the arena, and none of it knows Lua.
//
// A tick calls world_move_solids(), then world_move_body() for each body in order of index, then
// world_find_contacts(). Between calls, the caller may change a body's "driven" fields directly.
#pragma once

#include "arena/arena.h"
#include "physics/body.h"
#include "physics/space.h"

typedef struct world world;
typedef moving_body world_body;

/// In 3D, players and characters are capsules; everything else is a box.
typedef struct {
  pronk_body_kind kind;
  vec3 position, size;
  uint16_t layer; ///< The caller's own number, for query filters.
  bool one_way;
  body_limits limits;
  const pronk_bounds *parts; ///< For a solid or trigger, boxes relative to `position` that replace its one. Copied.
  uint32_t part_count;
} body_def;

world *world_create(arena *memory, int dimensions);

/// Gives the address of the geometry in force, which differs after a restore. Call before anything else.
void world_use_space(world *bodies, const space *geometry);

/// After the level has changed: frees bodies from it and finds again what they touch.
void world_level_changed(world *bodies);

body_index world_add_body(world *bodies, const body_def *def);

/// Its contacts end without a `leave`, and its riders and attached bodies let go.
void world_remove_body(world *bodies, body_index index);

/// The address holds until the body is removed.
world_body *world_body_at(const world *bodies, body_index index);

// ---- The tick ----

/// Moves solids by their velocity through anything. They carry riders, push and crush. A body that left moving ground
/// is carried on at that ground's level speed, apart from its own velocity, until it lands or a wall stops that.
void world_move_solids(world *bodies);

/// Players and characters collide and slide, but only with the level, solids and pushables; a pushable is stopped by
/// them in turn. A trigger moves by its velocity through anything. Returns false if nothing about the body changed.
bool world_move_body(world *bodies, body_index index);

/// Whether world_move_body() would surely do nothing, as for most triggers and solids. It saves the call.
static inline bool world_body_is_idle(const world_body *body) {
  if (body->kind != PRONK_BODY_TRIGGER && body->kind != PRONK_BODY_SOLID) return false;
  return body->gravity == 0 && (body->kind == PRONK_BODY_SOLID || vec3_is_zero(body->velocity));
}

/// Gives, once each, the bodies changed by a call that was not about them (carried, pushed, attached, freed) and the
/// solids that moved; then 0.
body_index world_next_disturbed(world *bodies);

typedef enum { CONTACT_BEGAN, CONTACT_HELD, CONTACT_ENDED } contact_phase;

typedef struct {
  body_index first, second;
  contact_phase phase;
  vec3 normal; ///< From `second` toward `first`, as they first met; it stays for the life of the contact.
} world_contact;

/// Pairs of bodies that touched or overlapped at any time during this tick's motion, and those that no longer do, in
/// an order that depends only on the world's past. Two players make no contact, nor do two solids or triggers of
/// which neither has ever moved, and a trigger must be entered, not just touched. The list holds until the next call,
/// even if bodies are added or removed.
const world_contact *world_find_contacts(world *bodies, size_t *count);

// ---- At any time ----

typedef struct {
  space_hit surface;
  body_index body; ///< 0 for the level.
} world_hit;

/// Moves at once, as far as it can go without sliding, and leaves the velocity alone. Returns true on a hit.
bool world_shift_body(world *bodies, body_index index, vec3 delta, world_hit *hit);

/// Moves at once, unswept: it touches nothing on the way, and keeps no speed from its ground.
void world_teleport_body(world *bodies, body_index index, vec3 position);

/// Keeps the feet (the top, when upside down) in place. Returns false, with nothing changed, where it would not fit.
bool world_resize_body(world *bodies, body_index index, vec3 size);

/// `index` is carried by `carrier` as a rider is, until `carrier` is 0. Returns false if that would make a loop.
bool world_attach_body(world *bodies, body_index index, body_index carrier);

/// Lets this body alone fall through the one-way ground that it stands on. Returns false if it stands on none.
bool world_drop_through(world *bodies, body_index index);

/// The velocity at `point` of a body, with its spin and what carries it; zero for index 0.
vec3 world_velocity_at(const world *bodies, body_index index, vec3 point);

pronk_shape world_body_shape(const world *bodies, body_index index);

/// A body passes if its kind is among `kinds` or its layer among `layers`.
typedef struct {
  unsigned kinds; ///< PRONK_LAYER_ bits.
  const uint16_t *layers;
  size_t layer_count;
  body_index ignored;
} world_filter;

bool world_cast(const world *bodies, const pronk_shape *shape, vec3 from, vec3 delta, const world_filter *filter,
                world_hit *hit);

/// Calls `visit` for what the shape overlaps, 0 for the level first and then bodies in a repeatable order, until it
/// returns false. `visit` must not change the world.
void world_overlap(const world *bodies, const pronk_shape *shape, vec3 at, const world_filter *filter,
                   bool (*visit)(void *context, body_index index), void *context);

bool world_overlaps(const world *bodies, const pronk_shape *shape, vec3 at, const world_filter *filter);
