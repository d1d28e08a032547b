// One body in a 3D level, driven much as the stock moveset drives a player.
#pragma once

#include "mesh_scenes.h"
#include "world/world.h"

#define RUN_SPEED 8.0
#define TICK (1.0 / PRONK_TICKS_PER_SECOND)

typedef struct {
  space *geometry;
  arena *memory;
  world *bodies;
  body_index index;
  world_body *body;
} walker;

/// A scene with a wide floor at y = 0.
level_draft *begin_plain();

/// Rises toward +x from the floor at `x`.
void add_ramp(level_draft *scene, double x, double length, double degrees);

/// The level unit vector this many degrees from +x toward +z.
vec3 heading(double degrees);

/// Takes the level over, and puts a player's capsule in it.
walker walker_in_level(pronk_level *level, vec3 feet);
walker walker_in(level_draft *scene, vec3 feet);
void walker_free(walker *player);

/// Adds a body and drives that one from now on.
void walker_become(walker *player, pronk_body_kind kind, vec3 feet, vec3 size);

/// Runs a tick at the velocity that the body has, under gravity. Gives how far it went.
vec3 coast(walker *player);

/// Runs a tick in which the body speeds up toward `stick` times RUN_SPEED. Gives how far it went.
vec3 steer(walker *player, vec3 stick);
void steer_for(walker *player, int ticks, vec3 stick);

/// Sets off on a jump 4 high.
void leap(walker *player);

vec3 centre_of(const walker *player);
bool is_inside_level(const walker *player);
