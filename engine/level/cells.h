// The solid cells of a draft. They are kept in small blocks, so that empty space costs nothing.
#pragma once

#include "level/draft.h"

cell_map *cells_create();
void cells_destroy(cell_map *cells);
bool cells_are_empty(const cell_map *cells);

/// Fills the unit cell whose lower left corner is (x, y). Two different tiles in one cell both block.
void cells_put(level_draft *draft, int64_t x, int64_t y, pronk_tile tile, uint32_t material);

/// Makes the draft's grid. Where one grid would be mostly empty, the cells far from the spawn become outlines.
void cells_settle(level_draft *draft);
