// How a body moves through a scene in one tick, the same in 2D and 3D. Nothing here allocates.
#pragma once

#include "physics/scene.h"

#define TICK_SECONDS (1.0 / PRONK_TICKS_PER_SECOND)

/// No coordinate goes past this, and no motion in one tick past a thousandth of it, so that sums stay precise.
#define FARTHEST 1e9

/// A surface whose normal is nearer to level than this cosine of 80 degrees is a wall.
#define WALL_COSINE 0.17364817766693

/// A long walk is made in strides, so that it follows hills, yet does not snap down ledges that a slow one falls from.
#define STRIDE 0.5

/// Whether the next move follows the ground.
static inline bool mover_walks(const moving_body *body) {
  return body->grounded && body->stood && body->velocity.y * body->up <= 0 && body->gravity >= 0 &&
         body->ground.normal.y * body->up > 0;
}

/// Applies and clears the body's gravity, and gives this tick's motion. Ground that it `walks` on bears the gravity.
static inline vec3 mover_integrate(moving_body *body, bool walks) {
  const double gravity = body->gravity, fastest = FARTHEST / 1000 / TICK_SECONDS;
  body->gravity = 0;
  vec3 mean = body->velocity;
  if (walks) {
    mean.y = 0;
  } else if (gravity != 0) {
    const double slowest = -body->max_fall, start = greater(body->velocity.y * body->up, slowest);
    double end = start - gravity * TICK_SECONDS, mean_rise = (start + end) / 2;
    if (end < slowest) {
      const double share = (start - slowest) / (start - end); // Of the tick, before the fall stops gaining.
      mean_rise = slowest + share * (start - slowest) / 2;
      end = slowest;
    }
    body->velocity.y = end * body->up;
    mean.y = mean_rise * body->up;
  }
  const double speed = greater(greater(fabs(mean.x), fabs(mean.z)), greater(fabs(mean.y), fabs(body->velocity.y)));
  if (!(speed <= fastest)) {
    const bool finite = isfinite(speed) && isfinite(mean.y);
    mean = finite ? vec3_scale(mean, fastest / speed) : (vec3){0, 0, 0};
    body->velocity = finite ? vec3_scale(body->velocity, fastest / speed) : mean;
  }
  return vec3_scale(mean, TICK_SECONDS);
}

/// The bounds of all that a body with this half size can meet in a move.
pronk_bounds mover_reach(const moving_body *body, vec3 half, vec3 motion);

/// Moves as a body does by itself, along the ground if it is on any, but changes only its position.
void mover_displace(scene *around, vec3 motion);

/// Moves a body that is carried or pushed, sliding along what is in the way. `velocity`, if any, loses what it does.
void mover_shove(scene *around, vec3 motion, vec3 *velocity);

/// Finds the ground, wall and ceiling. The body is grounded only if it `may_stand`. `wanted` is the velocity that it
/// had before it moved, which gives the impacts.
void mover_sense(const scene *around, bool may_stand, vec3 wanted);

/// Lowers the body onto walkable ground, if there is any within `reach`.
bool mover_settle(const scene *around, double reach);

// ---- A body's own move. Most are over in a few steps, which are inline ----

/// Finds the part of the level that most moves stay in, for a backend that gathers.
void mover_gather(scene *around, vec3 motion, bool walks);

/// Slides, takes from the velocity what is lost, and finds what the body then touches.
void mover_travel(const scene *around, vec3 motion, bool walks);

/// A move through open air or along a plain floor leaves what the body touches as it was.
static inline bool is_uneventful(const scene *around, const vec3 *motion, bool walks) {
  const moving_body *body = around->body;
  const bool beset = (around->obstacle_count > 0) | body->wall.touching | body->ceiling.touching;
  if (beset | (body->ground.touching != walks) | (body->grounded != walks)) return false;
  if (walks && (body->velocity.y != 0 || body->ground.other || vec3_dot(*motion, *motion) > STRIDE * STRIDE))
    return false;
  return around->backend->is_open(around->geometry, &around->near, &around->asker.shape, &body->position, motion,
                                  walks ? &body->ground : nullptr);
}

static inline void mover_move(scene *around, vec3 motion, bool walks) {
  moving_body *body = around->body;
  if (!vec3_is_zero(body->drift) && !walks) mover_shove(around, vec3_scale(body->drift, TICK_SECONDS), &body->drift);
  if (around->known) mover_gather(around, motion, walks);
  if (is_uneventful(around, &motion, walks)) {
    body->position = vec3_add(body->position, motion);
    body->landed = false;
    body->ground.impact = 0;
  } else {
    mover_travel(around, motion, walks);
  }
}
