// A 2D editor's map, as Tiled and LDtk both see it: layers of cells and objects, in pixels with y down. Their readers
// only fill this in. What is solid, the scale and the art are then decided here, the same way for both.
#pragma once

#include "level/mapping.h"

/// What the names and properties of a layer, tile or object suggest, as bits.
typedef enum {
  HINT_SOLID = 1 << 0,     ///< Says so outright.
  HINT_NOT_SOLID = 1 << 1, ///< Likewise.
  HINT_GROUND = 1 << 2,    ///< Named like something to stand on.
  HINT_SCENERY = 1 << 3,
  HINT_FRONT = 1 << 4,
  HINT_ONE_WAY = 1 << 5,
  HINT_DEADLY = 1 << 6,
  HINT_LADDER = 1 << 7,
  HINT_WATER = 1 << 8,
  HINT_STATIC = 1 << 9,
  HINT_MOVING = 1 << 10, ///< Has a `bodyType` other than static.
} map_hint;

typedef struct {
  const char *name, *type; ///< They live as long as the draft.
  json_t *properties;      ///< Text by key, or NULL. The map owns it.
  unsigned hints;          ///< Filled in by the map.
} map_label;

typedef struct {
  level_point low, high;
} map_box;

typedef struct {
  uint32_t first_point, point_count;
  bool closed, one_way;
} map_shape;

/// A run of the map's shapes.
typedef struct {
  uint32_t first, count;
} map_shapes;

/// A kind of cell: a tile, or a value of an IntGrid.
typedef struct {
  map_label label;
  uint32_t number;    ///< What a mapping file calls it, or 0.
  level_point size;   ///< As drawn in a cell, or zero for the cell's own.
  level_point offset; ///< From the cell's bottom left corner to the tile's.
  map_shapes shapes;  ///< In a square from (0, 0) at the top left to (1, 1).
  struct {
    int image; ///< In the draft, or -1.
    int32_t x, y, width, height;
  } picture;
  uint32_t frame_count;  ///< Of its animation. The frames are the tiles that follow it, which are only pictures.
  uint32_t milliseconds; ///< That a frame is shown for.
  meaning told;          ///< Filled in by the map.
} map_tile;

/// A rectangle of a layer's cells.
typedef struct {
  int32_t x, y, width, height;
  uint32_t *cells; ///< Top row first: 0, or 1 + the index of a tile, and LEVEL_FLIP bits. The map owns them.
} map_patch;

/// A tile drawn off the grid.
typedef struct {
  uint32_t tile;          ///< As in a cell.
  level_point corners[4]; ///< In the order of a level_decal's.
  double opacity;
} map_stamp;

typedef struct {
  map_label label;
  int line;
  map_box box;       ///< Its bounds, which may be a point.
  map_shapes shapes; ///< What would be solid.
  map_stamp stamp;   ///< Its picture, unless the tile is 0.
  double depth;      ///< Pictures of greater depth are drawn later.
  meaning meant;     ///< Filled in by the map.
  int32_t made;      ///< Likewise: its index in the draft, or -1.
} map_object;

typedef enum {
  LAYER_TILES,  ///< Cells that are drawn, and may be solid.
  LAYER_VALUES, ///< Cells that may be solid.
  LAYER_ART,    ///< Cells and stamps that are only drawn, unless the mapping file says more.
  LAYER_OBJECTS,
  LAYER_GROUP, ///< Only hands its hints and meaning down.
} map_layer_kind;

typedef struct map_layer map_layer;

/// Everything in it is placed relative to `origin`.
struct map_layer {
  map_label label;
  map_layer_kind kind;
  const map_layer *group;
  int area; ///< Which of an LDtk world's levels it belongs to.
  level_point origin, cell_size, parallax, parallax_origin;
  uint32_t tint;
  bool visible, repeats_x, repeats_y;
  GArray *patches, *stamps, *objects;
  meaning told;  ///< Filled in by the map.
  bool is_solid; ///< Likewise.
};

typedef struct {
  level_draft *draft;
  mapping *told;
  GPtrArray *layers; ///< Back to front.
  GArray *tiles, *shapes, *points;
  double tile_size;   ///< In pixels; the scale, unless there is reason for another.
  level_point origin; ///< The pixel at the world's (0, 0).
  int start_area;     ///< The player starts in this area's layers.
  map_box start_box;  ///< Its bounds, or zeros.
  double unit;        ///< Pixels in a world unit, once that is decided.
  double cell_count, object_count, stamp_count, property_count;
} map;

map *map_create(level_draft *draft, mapping *told);

/// Puts the map into its draft, unless that has failed, and frees it.
void map_finish(map *sheet);

/// Takes the label's properties. The layer is visible, untinted and in the plane of the world.
map_layer *map_add_layer(map *sheet, map_layer_kind kind, map_label label, const map_layer *group);

/// Gives zeroed cells to fill in, or NULL when there are none or too many.
uint32_t *map_add_patch(map *sheet, map_layer *layer, int32_t x, int32_t y, int32_t width, int32_t height);

/// Gives the value of a cell that holds it, or 0 when there are too many.
uint32_t map_add_tile(map *sheet, map_tile tile);

/// Adds a shape to the end of `run`, which must be empty or end with the map's latest.
void map_add_shape(map *sheet, map_shapes *run, const level_point *points, size_t count, map_shape kind);

void map_add_object(map *sheet, map_layer *layer, map_object object);
void map_add_stamp(map *sheet, map_layer *layer, map_stamp stamp);

/// Whether an object of this name or type would be taken for the player or its start.
bool map_names_player(mapping *told, const char *name);

map_stamp map_upright_stamp(uint32_t tile, map_box box, double opacity);

/// The corners in the order of a stamp's.
void map_box_corners(map_box box, level_point corners[4]);
map_box map_box_around(const level_point *points, size_t count);

/// Where a point of a tile's square goes under a cell's flips.
level_point map_flipped(level_point point, uint32_t cell);

static inline map_tile *map_tile_in(const map *sheet, uint32_t cell) {
  return &g_array_index(sheet->tiles, map_tile, (cell & LEVEL_PICTURE_MASK) - 1);
}

static inline const map_shape *map_shape_in(const map *sheet, map_shapes run, uint32_t index) {
  return &g_array_index(sheet->shapes, map_shape, run.first + index);
}

static inline const level_point *map_points_of(const map *sheet, const map_shape *shape) {
  return &g_array_index(sheet->points, level_point, shape->first_point);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments make a declaration.
/// Loops a pointer over a GArray that does not grow meanwhile.
#define FOR_EACH_IN(type, item, array)                                                                                 \
  for (type *item = (type *)(void *)(array)->data, *item##_end = (array)->len ? item + (array)->len : item;            \
       item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)
