// A level made ready to draw, at the cost of what is in view.
#pragma once

#include "app/draw/frame.h"
#include "app/scene/asset_cache.h"
#include "level/level.h"

/// Free-standing things are culled in runs of this many. Editors save neighbours together.
enum { CULL_RUN = 64 };

typedef struct {
  pronk_bounds bounds;
  mesh_range range;
} mesh_chunk;

typedef struct {
  GArray *decal_runs; ///< Of pronk_bounds.
  double overhang;    ///< How far a picture may reach out of its cell, in units.
} art_extent;

/// A run of the level's frames.
typedef struct {
  uint32_t first, count;
} animation;

typedef struct {
  pronk_level *level;
  asset_cache cache;
  texture **images; ///< One for each of the level's; NULL where it cannot be shown.
  bool *claimed;    ///< For each object: whether it is an entity that draws itself.
  bool *hidden;     ///< For each outline or triangle: whether it belongs to such an object.

  GArray *outline_runs;          ///< Of pronk_bounds.
  GArray *hazards, *hazard_runs; ///< Of pronk_bounds, in 2D.
  art_extent *art;
  animation *animations; ///< One for each of the level's pictures.
  pronk_bounds extent;   ///< In 2D: of the geometry, and of the art that moves with it.
  bool plain;            ///< The geometry itself is drawn, since it has no art or some is missing.

  mesh *ground;
  pronk_vec3 origin;
  GArray *chunks; ///< Of mesh_chunk.
} scenery;

scenery scenery_open(messenger messages);
void scenery_close(scenery *self);

/// Does nothing unless the level, or which of its objects are entities, has changed.
void scenery_refresh(scenery *self, const pronk_world *world);

/// What lies behind the actors, and what lies in front.
void scenery_draw_behind(const scenery *self, frame *picture, double time);
void scenery_draw_in_front(const scenery *self, frame *picture, double time);

// ---- Its parts ----

/// Grows the last of `runs` to hold the point, or starts another if the item begins a run.
void cull_runs_add(GArray *runs, size_t item, level_point point);

/// `horizon` is the height of the ground from which the hills are best seen.
void backdrop_draw(frame *picture, double horizon, double time);

void terrain_draw(const scenery *self, frame *picture);

void level_art_prepare(scenery *self);
void level_art_draw(const scenery *self, frame *picture, size_t layer, double time);

void level_mesh_prepare(scenery *self);
void level_mesh_draw(const scenery *self, frame *picture);
