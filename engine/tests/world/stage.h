// A world to act scenes out in. One text map gives the same scene in 2D and, drawn out along z, in 3D.
#pragma once

#include "mesh_scenes.h"
#include "world/world.h"

#define GRAVITY 30.0

typedef struct {
  arena *memory;
  space *geometry;
  world *bodies;
  body_index last;
  int landings, crushings; ///< Of players, in all ticks so far.
  const world_contact *contacts;
  size_t contact_count;
} stage;

/// Rows of `#`, `-`, `/` and `\`, each ended by a newline. The last row's lower left corner is (0, 0).
stage stage_from_map(int dimensions, const char *map);

/// Takes the level.
stage stage_from_level(pronk_level *level);
void stage_close(stage *set);

/// Bodies are as deep as they are wide.
body_index stage_add(stage *set, pronk_body_kind kind, double x, double y, double width, double height);
body_index stage_add_def(stage *set, body_def def);

/// 0.8 by 0.9, in both dimensions.
world_body *stage_player(stage *set, double x, double y);
world_body *stage_crate(stage *set, double x, double y);
world_body *stage_solid(stage *set, double x, double y, double width, double height, bool one_way);

/// Runs ticks, with gravity on all but solids and triggers. `runner`, if any, starts each at `speed` along x.
void stage_run(stage *set, int ticks, world_body *runner, double speed);

/// Whether the body is over 0.001 deep in anything of these kinds.
bool stage_overlaps(const stage *set, body_index index, unsigned kinds);

/// A test that is run once for each dimension, which it reads with DIMENSIONS.
#define IN_BOTH(test)                                                                                                  \
  {#test " in 2D", test, nullptr, nullptr, &(int){2}}, { #test " in 3D", test, nullptr, nullptr, &(int){3} }
#define DIMENSIONS (*(int *)*state)
