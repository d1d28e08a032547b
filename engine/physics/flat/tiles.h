// The level's grid of unit cells. Boxes and rays meet its square tiles directly, reading only the cells that they
// enter; slopes, and all tiles for round shapes, are handed out as pieces.
#pragma once

#include "physics/flat/piece.h"

/// A ring of empty cells surrounds the level's, and stands for everything outside them.
typedef struct {
  uint8_t *cells;
  /// For every eighth row and each column, one bit for each of the 16 cells from there up that holds a tile.
  uint16_t *bands;
  int width, height;
  double left, bottom;
  double last_column, last_row; ///< One less than the width and the height.
  const level_grid *source;
  bool has_slopes;
  bool all_solid; ///< It has no other kind of tile.
} tile_grid;

/// Returns true to end the search.
typedef bool piece_visitor(void *context, const piece *part);

void tiles_build(tile_grid *grid, const level_grid *source);
void tiles_free(tile_grid *grid);

// These leave out slopes. The cells that a shape starts in do not stop it.
bool tiles_cast_ray(const tile_grid *grid, bool skips_one_way, const vec3 *from, const vec3 *delta, space_hit *hit);
bool tiles_cast_box(const tile_grid *grid, const probe *asker, const vec3 *from, const vec3 *delta, space_hit *hit);
void tiles_touch_box(const tile_grid *grid, const probe *asker, const vec3 *at, touch_list *list);
bool tiles_overlap_box(const tile_grid *grid, level_point half, const vec3 *at);

/// As a backend's is_open(), for a box. The floor must be of solid tiles, and below it.
bool tiles_are_open(const tile_grid *grid, vec3 half, const vec3 *feet, const vec3 *delta, const body_surface *floor);

/// Visits the slopes in `area`, and with `squares` the other tiles too. Returns true if the visitor ended it.
bool tiles_visit(const tile_grid *grid, const rectangle *area, bool squares, piece_visitor *visit, void *context);
