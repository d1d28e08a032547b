#include "level/cells.h"

#include <stdlib.h>

enum {
  SIDE = 16,
  SMALL_GRID = 1 << 22, // Cells that a grid may have however empty it is.
  EMPTINESS = 8,        // A larger grid may be this many times the area of its blocks.
};

// In cells, with `right` and `top` outside.
typedef struct {
  int32_t left, bottom, right, top;
} cell_box;

typedef struct {
  int32_t x, y; // Of its lower left cell. They are its key.
  uint8_t tiles[SIDE][SIDE], materials[SIDE][SIDE];
  cell_box used;
} block;

struct cell_map {
  GHashTable *by_place;
  GPtrArray *blocks; // In the order they were made, so that the result is the same in every process.
  block *latest;
  bool has_materials;
};

static const cell_box NO_CELLS = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};

static cell_box joined(cell_box a, cell_box b) {
  return (cell_box){MIN(a.left, b.left), MIN(a.bottom, b.bottom), MAX(a.right, b.right), MAX(a.top, b.top)};
}

static guint hash_place(const void *key) {
  const int32_t *place = key;
  return (guint)(((uint64_t)(uint32_t)place[0] << 32 | (uint32_t)place[1]) * 0x9E3779B97F4A7C15U >> 32);
}

static gboolean same_place(const void *one, const void *other) {
  const int32_t *a = one, *b = other;
  return a[0] == b[0] && a[1] == b[1];
}

cell_map *cells_create() {
  cell_map *cells = g_new0(cell_map, 1);
  cells->by_place = g_hash_table_new(hash_place, same_place);
  cells->blocks = g_ptr_array_new_with_free_func(g_free);
  return cells;
}

void cells_destroy(cell_map *cells) {
  g_hash_table_unref(cells->by_place);
  g_ptr_array_unref(cells->blocks);
  g_free(cells);
}

bool cells_are_empty(const cell_map *cells) { return cells->blocks->len == 0; }

static block *block_holding(level_draft *draft, int32_t x, int32_t y) {
  cell_map *cells = draft->cells;
  const int32_t place[2] = {x & -SIDE, y & -SIDE};
  if (cells->latest && same_place(cells->latest, place)) return cells->latest;
  cells->latest = g_hash_table_lookup(cells->by_place, place);
  if (cells->latest) return cells->latest;

  if (!draft_allows(draft, (cells->blocks->len + 1.0) * SIDE * SIDE, LEVEL_MAX_CELLS, "cells")) return nullptr;
  cells->latest = g_new(block, 1);
  *cells->latest = (block){.x = place[0], .y = place[1], .used = NO_CELLS};
  g_ptr_array_add(cells->blocks, cells->latest);
  g_hash_table_add(cells->by_place, cells->latest);
  return cells->latest;
}

// Outlines `width` cells of one tile, side by side.
static void outline_cells(level_draft *draft, level_point low, int width, pronk_tile tile, uint32_t material) {
  const double right = low.x + width, top = low.y + 1;
  const level_point box[] = {low, {right, low.y}, {right, top}, {low.x, top}};
  const level_point falling[] = {box[0], box[1], box[3]};
  const level_outline kind = {.material = (uint16_t)material, .closed = true, .one_way = tile == PRONK_TILE_ONE_WAY};
  const bool is_slope = tile == PRONK_TILE_SLOPE_UP || tile == PRONK_TILE_SLOPE_DOWN;
  draft_outline(draft, tile == PRONK_TILE_SLOPE_DOWN ? falling : box, is_slope ? 3 : 4, kind);
}

void cells_put(level_draft *draft, int64_t x, int64_t y, pronk_tile tile, uint32_t material) {
  if (llabs(x) >= LEVEL_MAX_DISTANCE || llabs(y) >= LEVEL_MAX_DISTANCE) {
    draft_fail(draft, 0, "a cell is farther from the origin than the limit of %d units", LEVEL_MAX_DISTANCE);
    return;
  }
  block *home = block_holding(draft, (int32_t)x, (int32_t)y);
  if (!home) return;
  const int64_t row = y - home->y, column = x - home->x;
  const pronk_tile before = home->tiles[row][column];
  if (before == PRONK_TILE_SOLID && tile != PRONK_TILE_SOLID) return;
  const bool replaces = before == PRONK_TILE_EMPTY || before == tile || tile == PRONK_TILE_SOLID;
  if (!replaces || material > UINT8_MAX) {
    outline_cells(draft, (level_point){(double)x, (double)y}, 1, tile, material);
    return;
  }
  home->tiles[row][column] = (uint8_t)tile;
  home->materials[row][column] = (uint8_t)material;
  home->used = joined(home->used, (cell_box){(int32_t)x, (int32_t)y, (int32_t)x + 1, (int32_t)y + 1});
  draft->cells->has_materials |= material != 0;
}

static void outline_block(level_draft *draft, const block *cells) {
  for (int row = 0; row < SIDE; row++) {
    const uint8_t *tiles = cells->tiles[row], *materials = cells->materials[row];
    for (int first = 0, end = 1; first < SIDE; first = end++) {
      const bool joins = tiles[first] == PRONK_TILE_SOLID || tiles[first] == PRONK_TILE_ONE_WAY;
      while (joins && end < SIDE && tiles[end] == tiles[first] && materials[end] == materials[first]) end++;
      const level_point low = {cells->x + first, cells->y + row};
      if (tiles[first] != PRONK_TILE_EMPTY) outline_cells(draft, low, end - first, tiles[first], materials[first]);
    }
  }
}

static void copy_block(level_grid *grid, const block *cells) {
  const cell_box used = cells->used;
  const size_t width = (size_t)(used.right - used.left);
  for (int32_t y = used.bottom; y < used.top; y++) {
    const size_t at = (size_t)(y - grid->bottom) * (size_t)grid->width + (size_t)(used.left - grid->left);
    memcpy(grid->tiles + at, &cells->tiles[y - cells->y][used.left - cells->x], width);
    if (grid->materials) memcpy(grid->materials + at, &cells->materials[y - cells->y][used.left - cells->x], width);
  }
}

static bool is_near(const block *cells, vec3 centre, double reach) {
  return cells->used.left < cells->used.right && fabs(cells->x - centre.x) <= reach &&
         fabs(cells->y - centre.y) <= reach;
}

static cell_box box_near(const cell_map *cells, vec3 centre, double reach) {
  cell_box box = NO_CELLS;
  for (guint i = 0; i < cells->blocks->len; i++) {
    const block *each = cells->blocks->pdata[i];
    if (is_near(each, centre, reach)) box = joined(box, each->used);
  }
  return box;
}

static double area(cell_box box) {
  return box.left < box.right ? (double)(box.right - box.left) * (box.top - box.bottom) : 0;
}

void cells_settle(level_draft *draft) {
  const cell_map *cells = draft->cells;
  if (cells->blocks->len == 0) return;
  const block *first = cells->blocks->pdata[0];
  const vec3 centre = draft->spawns->len ? g_array_index(draft->spawns, vec3, 0) : (vec3){first->x, first->y, 0};
  const double room = clamped((double)cells->blocks->len * SIDE * SIDE * EMPTINESS, SMALL_GRID, LEVEL_MAX_CELLS);
  double reach = 2.0 * LEVEL_MAX_DISTANCE + SIDE;
  cell_box box = box_near(cells, centre, reach);
  while (area(box) > room) box = box_near(cells, centre, reach /= 2);

  level_grid *grid = &draft->grid;
  if (area(box) > 0) {
    *grid = (level_grid){box.left, box.bottom, box.right - box.left, box.top - box.bottom, nullptr, nullptr};
    grid->tiles = draft_keep(draft, g_malloc0((size_t)area(box)));
    if (cells->has_materials) grid->materials = draft_keep(draft, g_malloc0((size_t)area(box)));
  }
  for (guint i = 0; i < cells->blocks->len; i++) {
    const block *each = cells->blocks->pdata[i];
    if (is_near(each, centre, reach))
      copy_block(grid, each);
    else
      outline_block(draft, each);
  }
}
