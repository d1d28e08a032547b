// The borders of 2D ground, whether it is cells or outlines: ink, turf and planks.
#pragma once

#include "app/draw/frame.h"
#include "level/level.h"

/// The ground is on its left as it goes from `from` to `to`, so a top runs toward -x.
typedef struct {
  level_point from, to;
  uint32_t color; ///< Of its material, or 0.
  enum { EDGE_OF_GROUND, EDGE_PLANK, EDGE_LINE } kind;
} ground_edge;

/// Draws an array of them, over the soil.
void edges_draw(frame *picture, const GArray *edges);
