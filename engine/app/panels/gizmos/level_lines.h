// The level as it collides, which art may hide or belie.
#pragma once

#include "app/draw/canvas.h"

#include <glib.h>

/// All zeros is empty. It keeps what is near from frame to frame, since finding that means looking at everything.
typedef struct {
  GArray *edges;
  pronk_vec3 centre;
  double reach;
  uint64_t revision;
} level_lines;

/// In 2D, all that is in view. In 3D, what is near `player`, since lines show through walls.
void level_lines_draw(level_lines *self, const pronk_world *world, canvas *on, pronk_vec3 player);
void level_lines_clear(level_lines *self);
