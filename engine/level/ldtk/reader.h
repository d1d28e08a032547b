// What the parts of the LDtk reader share.
#pragma once

#include "level/map/map.h"

typedef struct {
  const json_t *world, *header; ///< In the project's file.
  json_t *body;                 ///< The same as the header, or the root of the level's own file.
  GBytes *own_file;             ///< Or NULL.
  const char *file;
  text_span text;
  level_point origin; ///< Its top left pixel in its world.
} ldtk_level;

typedef enum { LDTK_LAYER, LDTK_TILESET, LDTK_ENTITY, LDTK_DEFINITION_KINDS } ldtk_definition_kind;

typedef struct {
  level_draft *draft;
  map *sheet;
  GHashTable *definitions[LDTK_DEFINITION_KINDS]; ///< By uid.
  GHashTable *tiles;                              ///< The map's cells, by ldtk_tile_key.
  int area;                                       ///< The number of the level under way.
  int64_t value_count;                            ///< IntGrid cells so far that are not 0.
} ldtk_reader;

/// A rectangle of a tileset; or, with no size, a value (`x`) of an IntGrid layer.
typedef struct {
  int32_t uid, x, y, width, height;
} ldtk_tile_key;

GHashTable *ldtk_tile_table();

/// The definition whose uid is in that field, or NULL.
const json_t *ldtk_definition(const ldtk_reader *reader, ldtk_definition_kind kind, const json_t *owner,
                              const char *key);

/// The map's cell for a picture or a value.
uint32_t ldtk_cell(ldtk_reader *reader, ldtk_tile_key key);

/// Adds the pictures of an auto or tile layer. `layer` is an empty layer of art, and the model for any more.
void ldtk_add_tiles(ldtk_reader *reader, const ldtk_level *level, const json_t *instance, map_layer *layer);

/// Adds a level's background and layers.
void ldtk_add_level(ldtk_reader *reader, const ldtk_level *level);

/// The cells of a layer that are not 0, or -1 after failing the draft. `cells` may be NULL.
int64_t ldtk_read_values(level_draft *draft, const ldtk_level *level, const json_t *instance, uint32_t *cells);
