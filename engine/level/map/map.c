#include "level/cells.h"
#include "level/map/build.h"

static void free_layer(void *item) {
  map_layer *layer = item;
  json_decref(layer->label.properties);
  FOR_EACH_IN(map_patch, patch, layer->patches) g_free(patch->cells);
  FOR_EACH_IN(map_object, object, layer->objects) json_decref(object->label.properties);
  g_array_unref(layer->patches);
  g_array_unref(layer->stamps);
  g_array_unref(layer->objects);
  g_free(layer);
}

map *map_create(level_draft *draft, mapping *told) {
  map *sheet = g_new(map, 1);
  *sheet = (map){.draft = draft,
                 .told = told,
                 .layers = g_ptr_array_new_with_free_func(free_layer),
                 .tiles = g_array_new(FALSE, FALSE, sizeof(map_tile)),
                 .shapes = g_array_new(FALSE, FALSE, sizeof(map_shape)),
                 .points = g_array_new(FALSE, FALSE, sizeof(level_point))};
  return sheet;
}

static void build(map *sheet) {
  level_draft *draft = sheet->draft;
  map_read_labels(sheet);
  map_decide(sheet);
  for (guint i = 0; i < sheet->layers->len && !draft->failed; i++) {
    map_build_objects(sheet, sheet->layers->pdata[i]);
    map_build_cells(sheet, sheet->layers->pdata[i]);
  }
  if (!draft->failed) map_build_art(sheet);
  if (draft->outlines->len == 0 && cells_are_empty(draft->cells))
    draft_warn(draft, draft->name, 0, "nothing is solid; name a layer 'solid', or say which is in a mapping file");

  const map_layer whole = {};
  const level_point top_left = map_to_world(sheet, &whole, sheet->start_box.low);
  const level_point bottom_right = map_to_world(sheet, &whole, sheet->start_box.high);
  if (top_left.x < bottom_right.x)
    draft->start_area = (pronk_bounds){{top_left.x, bottom_right.y, 0}, {bottom_right.x, top_left.y, 0}};
  char unit[G_ASCII_DTOSTR_BUF_SIZE];
  draft_fact(draft, "scale", "%s", g_ascii_formatd(unit, sizeof unit, "%.9g", sheet->unit));
}

void map_finish(map *sheet) {
  if (!sheet->draft->failed) build(sheet);
  FOR_EACH_IN(map_tile, tile, sheet->tiles) json_decref(tile->label.properties);
  g_ptr_array_unref(sheet->layers);
  g_array_unref(sheet->tiles);
  g_array_unref(sheet->shapes);
  g_array_unref(sheet->points);
  g_free(sheet);
}

// Templates and tiles hand their properties to every user, so a small file can make very many.
static map_label kept(map *sheet, map_label label) {
  sheet->property_count += (double)json_object_size(label.properties);
  draft_allows(sheet->draft, sheet->property_count, LEVEL_MAX_PROPERTIES, "properties");
  label.name = draft_string(sheet->draft, label.name);
  label.type = draft_string(sheet->draft, label.type);
  if (json_object_size(label.properties) == 0) g_clear_pointer(&label.properties, json_decref);
  return label;
}

map_layer *map_add_layer(map *sheet, map_layer_kind kind, map_label label, const map_layer *group) {
  draft_allows(sheet->draft, sheet->layers->len + 1, LEVEL_MAX_LAYERS, "layers");
  map_layer *layer = g_new(map_layer, 1);
  *layer = (map_layer){.label = kept(sheet, label),
                       .kind = kind,
                       .group = group,
                       .parallax = {1, 1},
                       .tint = UINT32_MAX,
                       .visible = true,
                       .patches = g_array_new(FALSE, FALSE, sizeof(map_patch)),
                       .stamps = g_array_new(FALSE, FALSE, sizeof(map_stamp)),
                       .objects = g_array_new(FALSE, FALSE, sizeof(map_object))};
  g_ptr_array_add(sheet->layers, layer);
  return layer;
}

uint32_t *map_add_patch(map *sheet, map_layer *layer, int32_t x, int32_t y, int32_t width, int32_t height) {
  if (width < 0 || height < 0)
    draft_fail(sheet->draft, 0, "the layer '%s' cannot be %d by %d cells", layer->label.name, width, height);
  if (width <= 0 || height <= 0 || sheet->draft->failed) return nullptr;
  sheet->cell_count += (double)width * height;
  if (!draft_allows(sheet->draft, sheet->cell_count, LEVEL_MAX_CELLS, "cells")) return nullptr;
  const map_patch patch = {x, y, width, height, g_new0(uint32_t, (size_t)width *(size_t)height)};
  g_array_append_val(layer->patches, patch);
  return patch.cells;
}

uint32_t map_add_tile(map *sheet, map_tile tile) {
  tile.label = kept(sheet, tile.label);
  g_array_append_val(sheet->tiles, tile);
  return draft_allows(sheet->draft, sheet->tiles->len, LEVEL_MAX_PICTURES, "different tiles") ? sheet->tiles->len : 0;
}

void map_add_shape(map *sheet, map_shapes *run, const level_point *points, size_t count, map_shape kind) {
  if (count < 2 || !draft_allows(sheet->draft, (double)(sheet->points->len + count), LEVEL_MAX_POINTS, "corners"))
    return;
  if (run->count++ == 0) run->first = sheet->shapes->len;
  kind.first_point = sheet->points->len;
  kind.point_count = (uint32_t)count;
  g_array_append_val(sheet->shapes, kind);
  g_array_append_vals(sheet->points, points, (guint)count);
}

void map_add_object(map *sheet, map_layer *layer, map_object object) {
  draft_allows(sheet->draft, ++sheet->object_count, LEVEL_MAX_OBJECTS, "objects");
  object.label = kept(sheet, object.label);
  object.made = -1;
  g_array_append_val(layer->objects, object);
}

void map_add_stamp(map *sheet, map_layer *layer, map_stamp stamp) {
  if (stamp.tile && draft_allows(sheet->draft, ++sheet->stamp_count, LEVEL_MAX_DECALS, "tiles off the grid"))
    g_array_append_val(layer->stamps, stamp);
}

map_stamp map_upright_stamp(uint32_t tile, map_box box, double opacity) {
  map_stamp stamp = {.tile = tile, .opacity = opacity};
  map_box_corners(box, stamp.corners);
  return stamp;
}

void map_box_corners(map_box box, level_point corners[4]) {
  corners[0] = (level_point){box.low.x, box.high.y};
  corners[1] = box.high;
  corners[2] = (level_point){box.high.x, box.low.y};
  corners[3] = box.low;
}

map_box map_box_around(const level_point *points, size_t count) {
  map_box box = {points[0], points[0]};
  for (size_t i = 1; i < count; i++) {
    box.low = (level_point){lesser(box.low.x, points[i].x), lesser(box.low.y, points[i].y)};
    box.high = (level_point){greater(box.high.x, points[i].x), greater(box.high.y, points[i].y)};
  }
  return box;
}

level_point map_flipped(level_point point, uint32_t cell) {
  if (cell & LEVEL_SWAP_AXES) point = (level_point){point.y, point.x};
  return (level_point){cell & LEVEL_FLIP_X ? 1 - point.x : point.x, cell & LEVEL_FLIP_Y ? 1 - point.y : point.y};
}

level_point map_to_world(const map *sheet, const map_layer *layer, level_point pixel) {
  return (level_point){(layer->origin.x + pixel.x - sheet->origin.x) / sheet->unit,
                       (sheet->origin.y - layer->origin.y - pixel.y) / sheet->unit};
}

level_object map_begin_object(level_draft *draft, map_box box) {
  level_object object = draft_begin_object(draft);
  object.position = (vec3){(box.low.x + box.high.x) / 2, box.low.y, 0};
  object.size = (vec3){box.high.x - box.low.x, box.high.y - box.low.y, 0};
  return object;
}

const char *map_label_text(const map_label *label) { return *label->type ? label->type : label->name; }
