// What the parts of the Tiled reader share. XML is first turned into the shape of Tiled's JSON, so they know only that.
#pragma once

#include "level/map/map.h"

typedef struct tileset tileset;

/// The tilesets that the gids of one file refer to.
typedef struct {
  uint32_t first_gid;
  tileset *set;
} tileset_use;

typedef struct {
  level_draft *draft;
  map *sheet;
  text_span text; ///< Of the map's file.
  level_point cell_size;
  GArray *uses;          ///< The map's own, by rising first gid.
  GPtrArray *tilesets;   ///< Owns them all.
  GHashTable *external;  ///< Tilesets by path.
  GHashTable *templates; ///< By path.
  GHashTable *strays;    ///< The cells made for gids that are in no tileset.
  bool is_infinite;
  int64_t tile_count;
  struct recent_gid {
    uint32_t gid, cell;
  } recent[1021];
} tiled_reader;

/// Gives the root element, or NULL after failing the draft.
json_t *tiled_parse_xml(level_draft *draft, const char *file, text_span text);

/// Parses either form. A map's arrays of cells stay in `text`.
json_t *tiled_parse(level_draft *draft, const char *file, text_span text);

/// Reads and parses a tileset or template that `holder` refers to.
json_t *tiled_load(level_draft *draft, const char *holder, const char *path, const char *what);

/// Where an element is in an XML file, or 0.
int tiled_line(const json_t *element);

/// Its `type` or `class`, which versions of Tiled use by turns.
const char *tiled_class(const json_t *element);

/// Adds an element's properties to `properties`, as text.
void tiled_add_properties(json_t *properties, const json_t *element);

/// Fills `cells` with `count` gids from a layer or one of its chunks.
bool tiled_decode(tiled_reader *reader, const json_t *layer, const json_t *chunk, uint32_t *cells, size_t count);

/// Reads a reference to a tileset, or an embedded one, in the file `holder`.
tileset_use tiled_use_tileset(tiled_reader *reader, const char *holder, const json_t *element);
void tiled_free_tileset(void *item);

/// The map's cell for a gid, with its flips. `set`, if not NULL, is given the tileset, or NULL.
uint32_t tiled_cell(tiled_reader *reader, const tileset_use *uses, size_t use_count, uint32_t gid, const tileset **set);

/// The point of a tile object, in its square from the top left, that its position names.
level_point tiled_alignment(const tileset *set);

/// Adds one of the objects that are drawn on a tile as its collision shapes.
void tiled_add_tile_shape(tiled_reader *reader, const json_t *object, map_tile *tile);

void tiled_add_object(tiled_reader *reader, map_layer *layer, const json_t *element, bool sorts_by_y);
void tiled_free_template(void *item);
