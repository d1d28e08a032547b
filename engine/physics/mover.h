// How a body moves through a scene in one tick, the same in 2D and 3D. Nothing here allocates.
#pragma once

#include "physics/scene.h"

#define TICK_SECONDS (1.0 / PRONK_TICKS_PER_SECOND)

/// No coordinate goes past this, and no motion in one tick past a thousandth of it, so that sums stay precise.
#define FARTHEST 1e9

/// A surface whose normal is nearer to level than this cosine of 80 degrees is a wall.
#define WALL_COSINE 0.17364817766693

/// Whether the next move follows the ground.
static inline bool mover_walks(const moving_body *body) {
  return body->grounded && body->stood && body->velocity.y * body->up <= 0 && body->gravity >= 0 &&
         body->ground.normal.y * body->up > 0;
}

/// Applies and clears the body's gravity, and gives this tick's motion. Ground that it `walks` on bears the gravity.
vec3 mover_integrate(moving_body *body, bool walks);

/// The bounds of all that a body with this half size can meet in a move.
pronk_bounds mover_reach(const moving_body *body, vec3 half, vec3 motion);

/// Makes the whole move: slides, takes from the velocity what is lost, and finds what the body then touches.
void mover_move(scene *around, vec3 motion, bool walks);

/// Moves as a body does by itself, along the ground if it is on any, but changes only its position.
void mover_displace(scene *around, vec3 motion);

/// Moves a body that is carried or pushed, sliding along what is in the way. `velocity`, if any, loses what it does.
void mover_shove(scene *around, vec3 motion, vec3 *velocity);

/// Finds the ground, wall and ceiling. The body is grounded only if it `may_stand`. `wanted` is the velocity that it
/// had before it moved, which gives the impacts.
void mover_sense(const scene *around, bool may_stand, vec3 wanted);

/// Lowers the body onto walkable ground, if there is any within `reach`.
bool mover_settle(const scene *around, double reach);
