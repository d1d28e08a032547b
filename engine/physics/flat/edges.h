// The lines of a level's outlines, listed by the cells of a coarse grid.
#pragma once

#include "physics/flat/tiles.h"

typedef struct {
  piece *lines;
  size_t count;
  rectangle bounds;
  double cell_size;
  int width, height;
  uint32_t *starts;  ///< For each cell, and one more: where its entries begin.
  uint32_t *entries; ///< Indices of lines.
} edge_grid;

/// Leaves out the outlines of claimed objects.
void edges_build(edge_grid *grid, const pronk_level *level, const bool *claimed);
void edges_free(edge_grid *grid);

/// Visits the lines that may cross `area`, some more than once. Returns true if the visitor ended it.
bool edges_visit(const edge_grid *grid, const rectangle *area, piece_visitor *visit, void *context);

/// Whether a closed outline holds the point.
bool edges_enclose(const edge_grid *grid, const vec3 *point);
