#include "level/extrude.h"

#include "level/draft.h"

static pronk_tile tile_at(const level_grid *grid, int column, int row) {
  const bool inside = column >= 0 && row >= 0 && column < grid->width && row < grid->height;
  return inside ? grid->tiles[(size_t)row * (size_t)grid->width + (size_t)column] : PRONK_TILE_EMPTY;
}

static void add_face(level_draft *draft, level_point from, level_point to, double reach, uint32_t material) {
  if (!draft_allows(draft, draft->triangles->len + 2.0, LEVEL_MAX_TRIANGLES, "triangles")) return;
  const uint32_t first = draft->vertices->len;
  const vec3 corners[] = {{from.x, from.y, reach}, {to.x, to.y, reach}, {to.x, to.y, -reach}, {from.x, from.y, -reach}};
  const level_triangle halves[] = {{{first, first + 1, first + 2}, material},
                                   {{first, first + 2, first + 3}, material}};
  g_array_append_vals(draft->vertices, corners, 4);
  g_array_append_vals(draft->triangles, halves, 2);
}

// Faces that a solid neighbour hides are left out.
static void add_cell(level_draft *draft, const level_grid *grid, int column, int row, double reach, uint32_t one_way) {
  const pronk_tile tile = tile_at(grid, column, row);
  const double x = grid->left + column, y = grid->bottom + row;
  const level_point low_left = {x, y}, low_right = {x + 1, y}, high_left = {x, y + 1}, high_right = {x + 1, y + 1};
  if (tile == PRONK_TILE_ONE_WAY) add_face(draft, high_left, high_right, reach, one_way);
  if (tile == PRONK_TILE_EMPTY || tile == PRONK_TILE_ONE_WAY) return;
  if (tile != PRONK_TILE_SOLID || tile_at(grid, column, row + 1) != PRONK_TILE_SOLID)
    add_face(draft, tile == PRONK_TILE_SLOPE_UP ? low_left : high_left,
             tile == PRONK_TILE_SLOPE_DOWN ? low_right : high_right, reach, 0);
  if (tile_at(grid, column, row - 1) != PRONK_TILE_SOLID) add_face(draft, low_right, low_left, reach, 0);
  if (tile != PRONK_TILE_SLOPE_UP && tile_at(grid, column - 1, row) != PRONK_TILE_SOLID)
    add_face(draft, low_left, high_left, reach, 0);
  if (tile != PRONK_TILE_SLOPE_DOWN && tile_at(grid, column + 1, row) != PRONK_TILE_SOLID)
    add_face(draft, high_right, low_right, reach, 0);
}

static void copy_object(level_draft *draft, const pronk_level *flat, level_object object) {
  const level_object start = draft_begin_object(draft);
  for (uint32_t i = object.first_property; i < object.first_property + object.property_count; i++)
    draft_property(draft, flat->properties[i].key, flat->properties[i].value);
  object.first_property = start.first_property;
  object.first_shape = start.first_shape;
  draft_end_object(draft, object);
}

pronk_level *level_extrude(const pronk_level *flat, double reach, pronk_error *error) {
  level_draft *draft = draft_create(flat->name, 3, error);
  const uint32_t one_way = draft_material(draft, (level_material){.name = "default", .image = -1, .one_way = true});
  for (int row = 0; row < flat->grid.height && !draft->failed; row++)
    for (int column = 0; column < flat->grid.width; column++) add_cell(draft, &flat->grid, column, row, reach, one_way);
  for (size_t i = 0; i < flat->spawn_count; i++) draft_spawn(draft, flat->spawns[i]);
  for (size_t i = 0; i < flat->object_count; i++) copy_object(draft, flat, flat->objects[i]);
  return draft_finish(draft);
}
