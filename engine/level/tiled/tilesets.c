// Tilesets, and the map's tiles, which are made when a gid first asks for them.
#include <string.h>

#include "level/sources.h"
#include "level/tiled/reader.h"

struct tileset {
  json_t *root;
  char *file;          // That its images are relative to.
  GHashTable *entries; // By id, the elements of the tiles that have one.
  GHashTable *cells;   // By id, the tiles made so far.
  int first_gid;       // In the map, or 0 when only a template uses it.
};

void tiled_free_tileset(void *item) {
  tileset *set = item;
  json_decref(set->root);
  g_free(set->file);
  g_hash_table_unref(set->entries);
  g_hash_table_unref(set->cells);
  g_free(set);
}

// Takes `root`.
static tileset *add_tileset(tiled_reader *reader, const char *file, json_t *root) {
  tileset *set = g_new(tileset, 1);
  *set = (tileset){root, g_strdup(file), g_hash_table_new(nullptr, nullptr), g_hash_table_new(nullptr, nullptr), 0};
  g_ptr_array_add(reader->tilesets, set);
  json_t *tiles = json_object_get(root, "tiles"), *entry;
  FOR_EACH_ELEMENT(entry, tiles) g_hash_table_insert(set->entries, GINT_TO_POINTER(field_int(entry, "id", 0)), entry);
  // Before version 1.2, JSON had an object by id in place of the list.
  const char *id;
  json_object_foreach(tiles, id, entry) {
    g_hash_table_insert(set->entries, GINT_TO_POINTER((int)g_ascii_strtoll(id, nullptr, 10)), entry);
  }
  return set;
}

static tileset *external_tileset(tiled_reader *reader, const char *holder, const char *source) {
  g_autofree char *path = source_path(holder, source);
  g_autofree char *key = g_canonicalize_filename(path, nullptr);
  tileset *set = g_hash_table_lookup(reader->external, key);
  if (set) return set;
  json_t *root = tiled_load(reader->draft, holder, path, "tileset");
  if (*field_text(root, "source"))
    draft_fail_in(reader->draft, path, 0, "a tileset cannot stand for another ('%s'), as that may loop",
                  field_text(root, "source"));
  set = add_tileset(reader, path, root);
  g_hash_table_insert(reader->external, g_steal_pointer(&key), set);
  return set;
}

tileset_use tiled_use_tileset(tiled_reader *reader, const char *holder, const json_t *element) {
  const char *source = field_text(element, "source");
  tileset *set =
      *source ? external_tileset(reader, holder, source) : add_tileset(reader, holder, json_incref((json_t *)element));
  const int first_gid = MAX(field_int(element, "firstgid", 1), 1);
  if (holder == reader->draft->name) set->first_gid = first_gid;
  return (tileset_use){(uint32_t)first_gid, set};
}

level_point tiled_alignment(const tileset *set) {
  const char *name = set ? field_text(set->root, "objectalignment") : "";
  if (!*name || strcmp(name, "unspecified") == 0) return (level_point){0, 1};
  return (level_point){strstr(name, "left")    ? 0
                       : strstr(name, "right") ? 1
                                               : 0.5,
                       strstr(name, "top")      ? 0
                       : strstr(name, "bottom") ? 1
                                                : 0.5};
}

static source_image image_of(tiled_reader *reader, const tileset *set, const json_t *owner) {
  return source_image_file(reader->draft, set->file, field_text(owner, "image"),
                           field_color(owner, "transparentcolor", 0));
}

static void cut_from_sheet(tiled_reader *reader, const tileset *set, uint32_t id, map_tile *tile) {
  const source_image image = image_of(reader, set, set->root);
  const int64_t width = field_int(set->root, "tilewidth", 0), height = field_int(set->root, "tileheight", 0);
  const int64_t margin = field_int(set->root, "margin", 0), spacing = field_int(set->root, "spacing", 0);
  tile->size = (level_point){(double)width, (double)height};
  if (image.index < 0 || width < 1 || height < 1 || margin < 0 || spacing < 0) return;
  const int64_t stated = field_int(set->root, "columns", 0);
  const int64_t columns = stated > 0 ? stated : MAX((image.width - margin + spacing) / (width + spacing), 1);
  const int64_t x = margin + id % columns * (width + spacing), y = margin + id / columns * (height + spacing);
  if (x + width > image.width || y + height > image.height) {
    draft_warn(reader->draft, set->file, 0, "some tiles lie outside the image '%s', and are drawn plain",
               field_text(set->root, "image"));
    return;
  }
  tile->picture.image = image.index;
  tile->picture.x = (int32_t)x;
  tile->picture.y = (int32_t)y;
  tile->picture.width = (int32_t)width;
  tile->picture.height = (int32_t)height;
}

static void cut_from_own_image(tiled_reader *reader, const tileset *set, const json_t *entry, map_tile *tile) {
  const source_image image = image_of(reader, set, entry);
  const bool is_there = image.index >= 0;
  tile->picture.image = image.index;
  tile->picture.x = field_int(entry, "x", 0);
  tile->picture.y = field_int(entry, "y", 0);
  tile->picture.width = field_int(entry, "width", is_there ? image.width : field_int(entry, "imagewidth", 0));
  tile->picture.height = field_int(entry, "height", is_there ? image.height : field_int(entry, "imageheight", 0));
  tile->size = (level_point){tile->picture.width, tile->picture.height};
}

// A tile that is so far only a picture, at the size of its image.
static map_tile cut_out(tiled_reader *reader, const tileset *set, uint32_t id) {
  const json_t *entry = g_hash_table_lookup(set->entries, GUINT_TO_POINTER(id));
  const json_t *offset = json_object_get(set->root, "tileoffset");
  map_tile tile = {.offset = {field_int(offset, "x", 0), field_int(offset, "y", 0)}, .picture.image = -1};
  if (*field_text(entry, "image"))
    cut_from_own_image(reader, set, entry, &tile);
  else
    cut_from_sheet(reader, set, id, &tile);
  if (!(tile.size.x > 0 && tile.size.y > 0)) tile.size = reader->cell_size;
  return tile;
}

// For the tile that was added last.
static void add_animation(tiled_reader *reader, const tileset *set, uint32_t cell, const json_t *frames) {
  const json_t *step;
  FOR_EACH_ELEMENT(step, frames) {
    if (reader->draft->failed) return;
    map_tile shown = cut_out(reader, set, (uint32_t)MAX(field_int(step, "tileid", 0), 0));
    shown.milliseconds = (uint32_t)MAX(field_int(step, "duration", 0), 0);
    map_add_tile(reader->sheet, shown);
    map_tile_in(reader->sheet, cell)->frame_count++;
  }
}

static uint32_t make_tile(tiled_reader *reader, const tileset *set, uint32_t id) {
  const json_t *entry = g_hash_table_lookup(set->entries, GUINT_TO_POINTER(id)), *object;
  map_tile tile = cut_out(reader, set, id);
  tile.label = (map_label){.type = tiled_class(entry), .properties = json_object()};
  tile.number = set->first_gid ? (uint32_t)set->first_gid + id : 0;
  char key[16];
  (void)g_snprintf(key, sizeof key, "%u", id);
  json_t *old_style =
      json_pack("{sO*}", "properties", json_object_get(json_object_get(set->root, "tileproperties"), key));
  tiled_add_properties(tile.label.properties, old_style);
  tiled_add_properties(tile.label.properties, entry);
  json_decref(old_style);

  FOR_EACH_ELEMENT(object, json_object_get(json_object_get(entry, "objectgroup"), "objects"))
  tiled_add_tile_shape(reader, object, &tile);
  if (strcmp(field_text(set->root, "tilerendersize"), "grid") == 0) tile.size = reader->cell_size;
  const uint32_t cell = map_add_tile(reader->sheet, tile);
  add_animation(reader, set, cell, json_object_get(entry, "animation"));
  return cell;
}

static uint32_t make_stray(tiled_reader *reader, uint32_t gid) {
  if (g_hash_table_size(reader->strays) == 0)
    draft_warn(reader->draft, reader->draft->name, 0, "the tile %u is in no tileset, and is drawn plain", gid);
  return map_add_tile(reader->sheet, (map_tile){.number = gid, .size = reader->cell_size, .picture.image = -1});
}

uint32_t tiled_cell(tiled_reader *reader, const tileset_use *uses, size_t use_count, uint32_t gid,
                    const tileset **set) {
  const uint32_t number = gid & LEVEL_PICTURE_MASK, flips = gid & (LEVEL_FLIP_X | LEVEL_FLIP_Y | LEVEL_SWAP_AXES);
  size_t after = 0;
  for (size_t end = use_count; after < end;) {
    const size_t middle = (after + end) / 2;
    if (uses[middle].first_gid <= number)
      after = middle + 1;
    else
      end = middle;
  }
  const tileset *owner = after ? uses[after - 1].set : nullptr;
  if (set) *set = owner;
  if (number == 0 || reader->draft->failed) return 0;

  const uint32_t id = owner ? number - uses[after - 1].first_gid : number;
  GHashTable *made = owner ? owner->cells : reader->strays;
  uint32_t cell = GPOINTER_TO_UINT(g_hash_table_lookup(made, GUINT_TO_POINTER(id)));
  if (cell) return cell | flips;
  cell = owner ? make_tile(reader, owner, id) : make_stray(reader, number);
  g_hash_table_insert(made, GUINT_TO_POINTER(id), GUINT_TO_POINTER(cell));
  return cell ? cell | flips : 0;
}
