// Levels that the tools build to play in. Each is the text of one file, a Tiled map in 2D and an OBJ mesh in 3D, so
// that it can be saved for `pronk run` to read.
#pragma once

#include <jansson.h>

#include "level/level.h"

typedef struct {
  int dimensions;
  double reach; ///< In 3D, how far shapes go along z to either side.
  json_t *objects;
  GString *mesh;
  int vertex_count;
} stage;

stage stage_begin(int dimensions, double reach, vec3 spawn);

/// A convex solid, by its corners in x and y.
void stage_shape(stage *self, const level_point *corners, int count);
void stage_block(stage *self, double left, double bottom, double right, double top);
void stage_platform(stage *self, double left, double right, double top);

/// In 3D, closes both sides of the stretch from `left` to `right`.
void stage_sides(stage *self, double left, double bottom, double right, double top);

/// An entity, which takes this size only if it is one that stretches.
void stage_entity(stage *self, const char *name, vec3 feet, double width, double height);

/// Uses the stage up, and gives the file's text. Free it with g_free().
char *stage_finish(stage *self);

/// ".tmj" or ".obj".
const char *stage_extension(int dimensions);
pronk_level *stage_read(const char *text, int dimensions, pronk_error *error);
