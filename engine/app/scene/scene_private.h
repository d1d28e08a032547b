#pragma once

#include "app/scene/look.h"
#include "app/scene/particles.h"
#include "app/scene/scene.h"
#include "app/scene/scenery.h"

struct scene {
  pronk_world *world;
  assets *kinds;
  scenery place;
  figures cast;
  particles dust;
  camera eye;
  GArray *queue; ///< The actors of one frame, to be sorted.

  int64_t tick;    ///< The world's, when it was last followed.
  int64_t clock;   ///< Counts the ticks followed, and never goes back.
  bool edited;     ///< Since then.
  double blend;    ///< Of the frame being drawn.
  view_point head; ///< Where the player is in it, which tools may have framed anew.
};

/// In seconds, for the frame being drawn.
static inline double scene_time(const scene *self) {
  return ((double)self->clock - 1 + self->blend) / PRONK_TICKS_PER_SECOND;
}

/// NULL for a plain shape.
const sprite_asset *scene_sprite(const scene *self, int id);

/// Gathers what the tick's cues ask of the camera.
camera_wishes cues_for_camera(const scene *self);

/// Starts the tick's sounds, particles and shakes.
void cues_start(scene *self);

/// The lines, which go behind the actors, or the sprites, which go in front.
void cues_draw(const scene *self, frame *picture, pronk_cue_kind kind);
