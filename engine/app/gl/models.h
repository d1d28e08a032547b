// The triangles of each model_kind.
#pragma once

#include "app/draw/frame.h"

typedef struct {
  float position[3], uv[2], normal[3];
} model_vertex;

/// Appends three model_vertex for each triangle, anticlockwise from outside.
void model_build(model_kind kind, GArray *vertices);
