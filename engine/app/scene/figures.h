// How each actor carries itself: what the picture adds to its motion. A pose is worked out once a tick, and frames
// blend the last two.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef struct {
  pronk_vec3 position; ///< In 3D, with the jolts of stairs smoothed out.
  double stretch;      ///< Taller above 0, flatter below.
  double lean;         ///< Radians, with the head toward where it faces.
  double heading;      ///< Radians about y; 0 faces +z. In 2D, a quarter turn either way.
  double upright;      ///< 1, or -1 upside down, passing through 0 as it flips.
  double stride;       ///< How far it has walked.
  double pace;         ///< From 0 when still or in the air to 1 at a run.
} pose;

typedef struct {
  pronk_actor_id id;
  pose before, after;
  pronk_vec3 position, previous; ///< The actor's own, after the last tick and before it.
  pronk_vec3 velocity;
  double reach; ///< No part of its body is further from its position.
  double stretch_rate, climb;
  bool grounded;
  uint32_t round; ///< In which it was last seen.
} figure;

typedef struct {
  GArray *by_index;
  uint32_t round;
} figures;

figures figures_open();
void figures_close(figures *self);

/// Looks at every actor. Unless the world has just run one `tick`, poses jump to where they belong.
void figures_follow(figures *self, const pronk_world *world, bool tick);

/// NULL for an actor that is not there.
const figure *figures_find(const figures *self, pronk_actor_id id);

/// The figure at an index below `by_index->len`, or NULL.
const figure *figures_at(const figures *self, guint index);

pose figure_pose(const figure *one, double blend);
pose pose_at_rest(const pronk_actor *actor, int dimensions);
