// One level's background, IntGrid values and entities.
#include <string.h>

#include "level/ldtk/reader.h"
#include "level/sources.h"

int64_t ldtk_read_values(level_draft *draft, const ldtk_level *level, const json_t *instance, uint32_t *cells) {
  const char *name = field_text(instance, "__identifier");
  const double needed = (double)field_int(instance, "__cWid", 0) * field_int(instance, "__cHei", 0);
  const text_span text = field_bulk(instance, "intGridCsv", level->text);
  if (!draft_allows(draft, needed, LEVEL_MAX_CELLS, "cells")) return -1;
  // Each cell takes a byte of the text, so a size that cannot be true gets no room.
  const size_t room = (size_t)clamped(needed, 0, (double)text.size);
  g_autofree uint32_t *scratch = cells ? nullptr : g_new(uint32_t, room + 1);
  uint32_t *values = cells ? cells : scratch;
  text_span bad;
  const int64_t found = bulk_numbers(text, values, room, &bad);
  if (found < 0)
    draft_fail_in(draft, level->file, 0, "'%.*s' in the layer '%s' is not an IntGrid value", (int)bad.size, bad.start,
                  name);
  else if (!json_object_get(instance, "intGridCsv"))
    draft_fail_in(draft, level->file, 0, "the layer '%s' has no intGridCsv; save the project with LDtk 0.8 or later",
                  name);
  else if ((double)found != needed)
    draft_fail_in(draft, level->file, 0, "the layer '%s' has %lld cells, where its size needs %.0f", name,
                  (long long)found, needed);
  if (draft->failed) return -1;
  int64_t filled = 0;
  for (int64_t i = 0; i < found; i++) filled += values[i] != 0;
  return filled;
}

static map_layer *add_layer(ldtk_reader *reader, const ldtk_level *level, const json_t *instance, map_layer_kind kind) {
  map_layer *layer =
      map_add_layer(reader->sheet, kind, (map_label){.name = field_text(instance, "__identifier")}, nullptr);
  const int size = field_int(instance, "__gridSize", 0);
  if (size < 1)
    draft_fail_in(reader->draft, level->file, 0, "the layer '%s' cannot have a grid of %d pixels", layer->label.name,
                  size);
  layer->area = reader->area;
  layer->cell_size = (level_point){size, size};
  layer->origin.x = level->origin.x + field_number(instance, "__pxTotalOffsetX", 0);
  layer->origin.y = level->origin.y + field_number(instance, "__pxTotalOffsetY", 0);
  layer->tint = 0xFFFFFF00 | (uint32_t)(clamped(field_number(instance, "__opacity", 1), 0, 1) * 255 + 0.5);
  layer->visible = field_flag(instance, "visible", true);
  // LDtk's factor is how far a layer lags, from the middle of its level.
  const json_t *definition = ldtk_definition(reader, LDTK_LAYER, instance, "layerDefUid");
  layer->parallax.x = 1 - field_number(definition, "parallaxFactorX", 0);
  layer->parallax.y = 1 - field_number(definition, "parallaxFactorY", 0);
  layer->parallax_origin.x = level->origin.x + field_int(level->header, "pxWid", 0) / 2.0;
  layer->parallax_origin.y = level->origin.y + field_int(level->header, "pxHei", 0) / 2.0;
  return layer;
}

static void add_values(ldtk_reader *reader, const ldtk_level *level, const json_t *instance) {
  map_layer *layer = add_layer(reader, level, instance, LAYER_VALUES);
  const int width = field_int(instance, "__cWid", 0), height = field_int(instance, "__cHei", 0);
  uint32_t *cells = map_add_patch(reader->sheet, layer, 0, 0, width, height);
  if (!cells) return;
  reader->value_count += ldtk_read_values(reader->draft, level, instance, cells);
  ldtk_tile_key key = {.uid = field_int(instance, "layerDefUid", -1)};
  uint32_t cell = 0;
  for (size_t i = 0; i < (size_t)width * (size_t)height && !reader->draft->failed; i++) {
    if (!cells[i]) continue;
    if ((int32_t)cells[i] != key.x) {
      key.x = (int32_t)cells[i];
      cell = ldtk_cell(reader, key);
    }
    cells[i] = cell;
  }
}

static map_box box_about(level_point pivot_at, level_point pivot, level_point size) {
  const level_point low = {pivot_at.x - pivot.x * size.x, pivot_at.y - pivot.y * size.y};
  return (map_box){low, {low.x + size.x, low.y + size.y}};
}

static level_point pair(const json_t *object, const char *key, double otherwise) {
  const json_t *list = json_object_get(object, key);
  return (level_point){element_number(list, 0, otherwise), element_number(list, 1, otherwise)};
}

static map_stamp entity_stamp(ldtk_reader *reader, const json_t *entity, level_point size) {
  const json_t *tile = json_object_get(entity, "__tile");
  const ldtk_tile_key key = {field_int(tile, "tilesetUid", -1), field_int(tile, "x", 0), field_int(tile, "y", 0),
                             field_int(tile, "w", 0), field_int(tile, "h", 0)};
  // The editor's own icons have no file.
  if (key.width < 1 || key.height < 1 ||
      !*field_text(ldtk_definition(reader, LDTK_TILESET, tile, "tilesetUid"), "relPath"))
    return (map_stamp){};
  const uint32_t cell = ldtk_cell(reader, key);
  if (!cell || map_tile_in(reader->sheet, cell)->picture.image < 0) return (map_stamp){};

  const json_t *definition = ldtk_definition(reader, LDTK_ENTITY, entity, "defUid");
  const char *mode = field_text(definition, "tileRenderMode");
  const double fit = g_str_has_prefix(mode, "FullSize") ? 1 : lesser(size.x / key.width, size.y / key.height);
  if (!*mode || strcmp(mode, "FitInside") == 0 || g_str_has_prefix(mode, "FullSize"))
    size = (level_point){key.width * fit, key.height * fit};
  return map_upright_stamp(cell, box_about(pair(entity, "px", 0), pair(entity, "__pivot", 0), size),
                           field_number(definition, "tileOpacity", 1));
}

static void add_entity(ldtk_reader *reader, map_layer *layer, const json_t *entity) {
  const level_point size = {greater(field_number(entity, "width", 0), 0),
                            greater(field_number(entity, "height", 0), 0)};
  map_object object = {.label = {.type = field_text(entity, "__identifier"), .properties = json_object()},
                       .box = box_about(pair(entity, "px", 0), pair(entity, "__pivot", 0), size),
                       .stamp = entity_stamp(reader, entity, size)};
  const json_t *field;
  FOR_EACH_ELEMENT(field, json_object_get(entity, "fieldInstances"))
  properties_set(object.label.properties, field_text(field, "__identifier"), json_object_get(field, "__value"));
  level_point corners[4];
  map_box_corners(object.box, corners);
  if (size.x > 0 && size.y > 0) map_add_shape(reader->sheet, &object.shapes, corners, 4, (map_shape){.closed = true});
  map_add_object(reader->sheet, layer, object);
}

static void add_background(ldtk_reader *reader, const ldtk_level *level) {
  const json_t *place = json_object_get(level->body, "__bgPos"), *crop = json_object_get(place, "cropRect");
  if (!crop) return;
  const source_image image =
      source_image_file(reader->draft, reader->draft->name, field_text(level->body, "bgRelPath"), 0);
  if (image.index < 0) return;
  int32_t cut[4];
  for (size_t i = 0; i < 4; i++)
    cut[i] = (int32_t)(clamped(element_number(crop, i, 0), 0, i % 2 ? image.height : image.width) + 0.5);
  const level_point low = pair(place, "topLeftPx", 0), scale = pair(place, "scale", 1);
  const level_point size = {element_number(crop, 2, 0) * scale.x, element_number(crop, 3, 0) * scale.y};
  const uint32_t cell =
      map_add_tile(reader->sheet, (map_tile){.size = size, .picture = {image.index, cut[0], cut[1], cut[2], cut[3]}});
  map_layer *layer = map_add_layer(reader->sheet, LAYER_ART, (map_label){}, nullptr);
  layer->area = reader->area;
  layer->origin = level->origin;
  map_add_stamp(reader->sheet, layer, map_upright_stamp(cell, (map_box){low, {low.x + size.x, low.y + size.y}}, 1));
}

void ldtk_add_level(ldtk_reader *reader, const ldtk_level *level) {
  add_background(reader, level);
  const json_t *instances = json_object_get(level->body, "layerInstances"), *entity;
  for (size_t i = json_array_size(instances); i-- > 0 && !reader->draft->failed;) {
    const json_t *instance = json_array_get(instances, i);
    const char *type = field_text(instance, "__type");
    if (strcmp(type, "Entities") == 0) {
      map_layer *layer = add_layer(reader, level, instance, LAYER_OBJECTS);
      FOR_EACH_ELEMENT(entity, json_object_get(instance, "entityInstances")) add_entity(reader, layer, entity);
      continue;
    }
    const bool has_values = strcmp(type, "IntGrid") == 0;
    if (has_values) add_values(reader, level, instance);
    map_layer *art = add_layer(reader, level, instance, LAYER_ART);
    // The name belongs to the values, so that what is said of the layer does not make its pictures solid too.
    if (has_values) art->label.name = "";
    if (!reader->draft->failed) ldtk_add_tiles(reader, level, instance, art);
  }
}
