#include "level/tiled/tiled.h"

#include <string.h>

#include "level/sources.h"
#include "level/tiled/reader.h"

static uint32_t tinted(uint32_t color, uint32_t by, double opacity) {
  uint32_t result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const double channel =
        (color >> shift & 0xFF) * (by >> shift & 0xFF) / 255.0 * (shift ? 1 : clamped(opacity, 0, 1));
    result |= (uint32_t)(channel + 0.5) << shift;
  }
  return result;
}

// Replaces gids with the map's cells. Most maps use few tiles, so a small cache spares nearly every look-up.
static void translate(tiled_reader *reader, uint32_t *cells, size_t count) {
  const tileset_use *uses = (tileset_use *)(void *)reader->uses->data;
  for (size_t i = 0; i < count; i++) {
    const uint32_t gid = cells[i];
    if (!gid) continue;
    reader->tile_count++;
    struct recent_gid *recent = &reader->recent[gid % G_N_ELEMENTS(reader->recent)];
    if (recent->gid != gid)
      *recent = (struct recent_gid){gid, tiled_cell(reader, uses, reader->uses->len, gid, nullptr)};
    cells[i] = recent->cell;
  }
}

static void read_patch(tiled_reader *reader, map_layer *layer, const json_t *element, const json_t *chunk) {
  const int width = field_int(chunk, "width", 0), height = field_int(chunk, "height", 0);
  uint32_t *cells =
      map_add_patch(reader->sheet, layer, field_int(chunk, "x", 0), field_int(chunk, "y", 0), width, height);
  const size_t count = (size_t)width * (size_t)height;
  if (cells && tiled_decode(reader, element, chunk, cells, count)) translate(reader, cells, count);
}

static void read_cells(tiled_reader *reader, map_layer *layer, const json_t *element) {
  const json_t *chunks = json_object_get(element, "chunks"), *chunk;
  FOR_EACH_ELEMENT(chunk, chunks) read_patch(reader, layer, element, chunk);
  if (!chunks && !reader->is_infinite) read_patch(reader, layer, element, element);
}

static void read_image(tiled_reader *reader, map_layer *layer, const json_t *element) {
  level_draft *draft = reader->draft;
  const source_image image =
      source_image_file(draft, draft->name, field_text(element, "image"), field_color(element, "transparentcolor", 0));
  if (image.index < 0) return;
  const level_point size = {image.width, image.height};
  const map_tile tile = {.size = size, .picture = {image.index, 0, 0, image.width, image.height}};
  map_add_stamp(reader->sheet, layer, map_upright_stamp(map_add_tile(reader->sheet, tile), (map_box){.high = size}, 1));
  layer->repeats_x = field_flag(element, "repeatx", false);
  layer->repeats_y = field_flag(element, "repeaty", false);
}

// Offsets add up through groups; the rest multiplies.
static map_layer *add_layer(tiled_reader *reader, map_layer_kind kind, const json_t *element, const map_layer *group) {
  const map_label label = {field_text(element, "name"), field_text(element, "class"), json_object(), 0};
  tiled_add_properties(label.properties, element);
  map_layer *layer = map_add_layer(reader->sheet, kind, label, group);
  // An image layer's place was its x and y until it had an offset, and some versions write both.
  const bool is_image = kind == LAYER_ART;
  layer->origin.x = group->origin.x + field_number(element, "offsetx", is_image ? field_number(element, "x", 0) : 0);
  layer->origin.y = group->origin.y + field_number(element, "offsety", is_image ? field_number(element, "y", 0) : 0);
  layer->parallax.x = group->parallax.x * field_number(element, "parallaxx", 1);
  layer->parallax.y = group->parallax.y * field_number(element, "parallaxy", 1);
  layer->parallax_origin = group->parallax_origin;
  layer->cell_size = reader->cell_size;
  layer->tint = tinted(group->tint, field_color(element, "tintcolor", UINT32_MAX), field_number(element, "opacity", 1));
  layer->visible = group->visible && field_flag(element, "visible", true);
  return layer;
}

static void read_objects(tiled_reader *reader, map_layer *layer, const json_t *element) {
  const bool sorts_by_y = strcmp(field_text(element, "draworder"), "index") != 0;
  const json_t *object;
  FOR_EACH_ELEMENT(object, json_object_get(element, "objects")) {
    if (!reader->draft->failed) tiled_add_object(reader, layer, object, sorts_by_y);
  }
}

static void read_layers(tiled_reader *reader, const json_t *parent, const map_layer *group, int depth) {
  draft_allows(reader->draft, depth, LEVEL_MAX_DEPTH, "groups inside each other");
  const json_t *element;
  FOR_EACH_ELEMENT(element, json_object_get(parent, "layers")) {
    if (reader->draft->failed) return;
    const char *type = field_text(element, "type");
    if (strcmp(type, "tilelayer") == 0)
      read_cells(reader, add_layer(reader, LAYER_TILES, element, group), element);
    else if (strcmp(type, "objectgroup") == 0)
      read_objects(reader, add_layer(reader, LAYER_OBJECTS, element, group), element);
    else if (strcmp(type, "imagelayer") == 0)
      read_image(reader, add_layer(reader, LAYER_ART, element, group), element);
    else if (strcmp(type, "group") == 0)
      read_layers(reader, element, add_layer(reader, LAYER_GROUP, element, group), depth + 1);
    else
      draft_note(reader->draft, LEVEL_NOTE_IGNORED, "the layer '%s' is of the unknown type '%s'",
                 field_text(element, "name"), type);
  }
}

static gint by_first_gid(gconstpointer one, gconstpointer other) {
  const tileset_use *a = one, *b = other;
  return (a->first_gid > b->first_gid) - (a->first_gid < b->first_gid);
}

static bool check_header(const tiled_reader *reader, const json_t *root) {
  level_draft *draft = reader->draft;
  const char *type = field_text(root, "type"), *orientation = field_text(root, "orientation");
  const int line = tiled_line(root);
  if (*type && strcmp(type, "map") != 0) return draft_fail(draft, line, "this is a %s, and not a Tiled map", type);
  if (!json_object_get(root, "tilewidth"))
    return draft_fail(draft, line, "this is not a Tiled map: it has no 'tilewidth'");
  if (*orientation && strcmp(orientation, "orthogonal") != 0)
    return draft_fail(draft, line, "the map is %s%s, and only orthogonal maps can be played", orientation,
                      strcmp(orientation, "staggered") == 0 ? " isometric" : "");
  return (reader->cell_size.x >= 1 && reader->cell_size.y >= 1) ||
         draft_fail(draft, line, "a tile cannot be %d by %d pixels", (int)reader->cell_size.x,
                    (int)reader->cell_size.y);
}

static void read_map(tiled_reader *reader, const json_t *root) {
  level_draft *draft = reader->draft;
  map *sheet = reader->sheet;
  const json_t *element;
  FOR_EACH_ELEMENT(element, json_object_get(root, "tilesets")) {
    if (draft->failed) return;
    const tileset_use use = tiled_use_tileset(reader, draft->name, element);
    g_array_append_val(reader->uses, use);
  }
  g_array_sort(reader->uses, by_first_gid);
  sheet->tile_size = reader->cell_size.y;
  sheet->origin.y = field_int(root, "height", 0) * reader->cell_size.y;
  draft->background = field_color(root, "backgroundcolor", 0);

  map_layer *whole = map_add_layer(sheet, LAYER_GROUP, (map_label){}, nullptr);
  whole->parallax_origin =
      (level_point){field_number(root, "parallaxoriginx", 0), field_number(root, "parallaxoriginy", 0)};
  read_layers(reader, root, whole, 0);

  draft_fact(draft, "format", "\"tiled\"");
  draft_fact(draft, "orientation", "\"orthogonal\"");
  draft_fact(draft, "tile_size", "[%d, %d]", (int)reader->cell_size.x, (int)reader->cell_size.y);
  draft_fact(draft, "tiles", "%lld", (long long)reader->tile_count);
  draft_fact(draft, "objects", "%d", (int)sheet->object_count);
}

void tiled_read(level_draft *draft, mapping *told, text_span file) {
  json_t *root = tiled_parse(draft, draft->name, file);
  if (!root) return;
  g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(tileset_use));
  g_autoptr(GPtrArray) tilesets = g_ptr_array_new_with_free_func(tiled_free_tileset);
  g_autoptr(GHashTable) external = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(GHashTable) templates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, tiled_free_template);
  g_autoptr(GHashTable) strays = g_hash_table_new(nullptr, nullptr);
  tiled_reader reader = {.draft = draft,
                         .sheet = map_create(draft, told),
                         .text = file,
                         .cell_size = {field_int(root, "tilewidth", 0), field_int(root, "tileheight", 0)},
                         .is_infinite = field_flag(root, "infinite", false),
                         .uses = uses,
                         .tilesets = tilesets,
                         .external = external,
                         .templates = templates,
                         .strays = strays};
  if (check_header(&reader, root)) read_map(&reader, root);
  json_decref(root);
  map_finish(reader.sheet);
}
