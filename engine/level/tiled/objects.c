// Tiled's objects: their templates, their shapes and their tiles.
#include <string.h>

#include "level/sources.h"
#include "level/tiled/reader.h"
#include "level/words.h"
#include "support/exact.h"

enum { ROUND_CORNERS = 24, LONGEST_TEMPLATE_CHAIN = 16 };

// An object's own space: it turns clockwise about its position.
typedef struct {
  level_point position;
  double sine, cosine;
} object_frame;

static object_frame frame_of(const json_t *object) {
  const double degrees = field_number(object, "rotation", 0);
  const level_point position = {field_number(object, "x", 0), field_number(object, "y", 0)};
  return (object_frame){position, exact_sin_degrees(degrees), exact_cos_degrees(degrees)};
}

static level_point placed(const object_frame *frame, level_point at) {
  return (level_point){frame->position.x + at.x * frame->cosine - at.y * frame->sine,
                       frame->position.y + at.x * frame->sine + at.y * frame->cosine};
}

// ---- Shapes ----

// Four quarter turns with straight sides between. In an ellipse the sides have no length.
static void add_round(GArray *points, level_point size, level_point radius) {
  enum { STEPS = ROUND_CORNERS / 4 };
  for (int quarter = 0; quarter < 4; quarter++) {
    const level_point centre = {quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                                quarter < 2 ? size.y - radius.y : radius.y};
    const bool has_side = quarter % 2 ? size.y > 2 * radius.y : size.x > 2 * radius.x;
    for (int step = 0; step < STEPS + has_side; step++) {
      const double degrees = 90.0 * quarter + 90.0 * step / STEPS;
      const level_point point = {centre.x + radius.x * exact_cos_degrees(degrees),
                                 centre.y + radius.y * exact_sin_degrees(degrees)};
      g_array_append_val(points, point);
    }
  }
}

// In the object's own space. Gives whether it is closed.
static bool outline_of(const json_t *object, GArray *points) {
  const json_t *polygon = json_object_get(object, "polygon"), *polyline = json_object_get(object, "polyline"), *corner;
  FOR_EACH_ELEMENT(corner, polygon ? polygon : polyline) {
    const level_point point = {field_number(corner, "x", 0), field_number(corner, "y", 0)};
    g_array_append_val(points, point);
  }
  if (points->len) return polygon && points->len > 2;

  const level_point size = {field_number(object, "width", 0), field_number(object, "height", 0)};
  const double half = lesser(size.x, size.y) / 2;
  level_point corners[4];
  map_box_corners((map_box){.high = size}, corners);
  if (field_flag(object, "point", false) || (size.x == 0 && size.y == 0))
    g_array_append_vals(points, &corners[3], 1);
  else if (size.x == 0 || size.y == 0)
    g_array_append_vals(points, (level_point[]){{0, 0}, size}, 2);
  else if (field_flag(object, "ellipse", false))
    add_round(points, size, (level_point){size.x / 2, size.y / 2});
  else if (field_flag(object, "capsule", false))
    add_round(points, size, (level_point){half, half});
  else
    g_array_append_vals(points, corners, 4);
  return points->len > 2;
}

// For a tile's collision shapes, which have no label of their own.
static bool is_one_way(const json_t *object) {
  json_t *properties = json_object(), *value;
  tiled_add_properties(properties, object);
  bool says = words_say_one_way(tiled_class(object)) || words_say_one_way(field_text(object, "name")) ||
              words_have(tiled_class(object), "platform");
  const char *key;
  json_object_foreach(properties, key, value) { says |= words_say_one_way(key) && field_flag(properties, key, false); }
  json_decref(properties);
  return says;
}

static map_box add_outline(tiled_reader *reader, const json_t *object, level_point scale, bool one_way,
                           map_shapes *shapes) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(level_point));
  const map_shape kind = {.closed = outline_of(object, points), .one_way = one_way};
  const object_frame frame = frame_of(object);
  FOR_EACH_IN(level_point, point, points) {
    const level_point at = placed(&frame, *point);
    *point = (level_point){at.x / scale.x, at.y / scale.y};
    if (!isfinite(at.x + at.y))
      draft_fail(reader->draft, tiled_line(object),
                 "the object %d has a position, size or rotation that is not a number", field_int(object, "id", 0));
  }
  const level_point *placed_points = (level_point *)(void *)points->data;
  if (!json_object_get(object, "text")) map_add_shape(reader->sheet, shapes, placed_points, points->len, kind);
  return map_box_around(placed_points, points->len);
}

void tiled_add_tile_shape(tiled_reader *reader, const json_t *object, map_tile *tile) {
  add_outline(reader, object, tile->size, is_one_way(object), &tile->shapes);
}

// ---- Templates ----

// An object with the defaults of its template filled in.
typedef struct {
  json_t *fields, *properties;
  tileset_use use; // That its gid belongs to, when a template gave it.
} resolved_object;

void tiled_free_template(void *item) {
  resolved_object *object = item;
  json_decref(object->fields);
  json_decref(object->properties);
  g_free(object);
}

static resolved_object resolve(tiled_reader *reader, const char *file, const json_t *element, int depth);

static const resolved_object *template_at(tiled_reader *reader, const char *holder, const char *reference, int depth) {
  g_autofree char *path = source_path(holder, reference);
  const resolved_object *known = g_hash_table_lookup(reader->templates, path);
  if (known) return known;
  if (depth == LONGEST_TEMPLATE_CHAIN)
    draft_fail(reader->draft, 0, "its templates make a loop, through '%s'", reference);
  json_t *root = tiled_load(reader->draft, holder, path, "template");
  const json_t *object = json_object_get(root, "object"), *set = json_object_get(root, "tileset");
  if (!json_is_object(object)) draft_fail_in(reader->draft, path, 0, "the template has no object");
  resolved_object *made = nullptr;
  if (!reader->draft->failed) {
    made = g_new(resolved_object, 1);
    *made = resolve(reader, path, object, depth + 1);
    if (set) made->use = tiled_use_tileset(reader, path, set);
    g_hash_table_insert(reader->templates, g_steal_pointer(&path), made);
  }
  json_decref(root);
  return reader->draft->failed ? nullptr : made;
}

static resolved_object resolve(tiled_reader *reader, const char *file, const json_t *element, int depth) {
  static const char *const inherited[] = {"name",     "type",    "class",   "width",   "height",
                                          "rotation", "gid",     "visible", "opacity", "polygon",
                                          "polyline", "ellipse", "capsule", "point",   "text"};
  const char *reference = field_text(element, "template");
  const resolved_object *base = *reference ? template_at(reader, file, reference, depth) : nullptr;
  resolved_object object = {base ? json_copy((json_t *)element) : json_incref((json_t *)element),
                            base ? json_copy(base->properties) : json_object(),
                            {0}};
  tiled_add_properties(object.properties, element);
  if (base && !json_object_get(element, "gid")) object.use = base->use;
  for (size_t i = 0; base && i < G_N_ELEMENTS(inherited); i++) {
    json_t *value = json_object_get(base->fields, inherited[i]);
    const bool is_class_set = strcmp(inherited[i], "type") == 0 && *tiled_class(element);
    if (value && !is_class_set && !json_object_get(element, inherited[i]))
      json_object_set(object.fields, inherited[i], value);
  }
  return object;
}

// ---- Objects ----

// From the tile's square to the layer, through a stamp's corners.
static level_point on_stamp(const map_stamp *stamp, level_point at) {
  const level_point top_left = stamp->corners[3], top_right = stamp->corners[2], bottom_left = stamp->corners[0];
  at = map_flipped(at, stamp->tile);
  return (level_point){top_left.x + at.x * (top_right.x - top_left.x) + at.y * (bottom_left.x - top_left.x),
                       top_left.y + at.x * (top_right.y - top_left.y) + at.y * (bottom_left.y - top_left.y)};
}

static void add_stamp_shapes(map *sheet, map_object *object) {
  const map_shapes own = map_tile_in(sheet, object->stamp.tile)->shapes;
  if (own.count == 0) map_add_shape(sheet, &object->shapes, object->stamp.corners, 4, (map_shape){.closed = true});
  for (uint32_t i = 0; i < own.count && !sheet->draft->failed; i++) {
    const map_shape shape = *map_shape_in(sheet, own, i);
    level_point *points = g_new(level_point, shape.point_count);
    for (uint32_t at = 0; at < shape.point_count; at++)
      points[at] = on_stamp(&object->stamp, map_points_of(sheet, &shape)[at]);
    map_add_shape(sheet, &object->shapes, points, shape.point_count, shape);
    g_free(points);
  }
}

static void dress_in_tile(tiled_reader *reader, const json_t *fields, uint32_t cell, const tileset *set,
                          map_object *object) {
  const map_tile *tile = map_tile_in(reader->sheet, cell);
  level_point size = {field_number(fields, "width", 0), field_number(fields, "height", 0)};
  if (size.x == 0 && size.y == 0) size = tile->size;
  const level_point anchor = tiled_alignment(set);
  const level_point low = {(tile->offset.x / tile->size.x - anchor.x) * size.x,
                           (tile->offset.y / tile->size.y - anchor.y) * size.y};
  object->stamp =
      map_upright_stamp(cell, (map_box){low, {low.x + size.x, low.y + size.y}}, field_number(fields, "opacity", 1));
  const object_frame frame = frame_of(fields);
  for (int corner = 0; corner < 4; corner++)
    object->stamp.corners[corner] = placed(&frame, object->stamp.corners[corner]);
  object->box = map_box_around(object->stamp.corners, 4);
  if (!*object->label.type) object->label.type = tile->label.type;
  if (tile->label.properties) json_object_update_missing(object->label.properties, tile->label.properties);
  add_stamp_shapes(reader->sheet, object);
  if (!field_flag(fields, "visible", true)) object->stamp.tile = 0;
}

void tiled_add_object(tiled_reader *reader, map_layer *layer, const json_t *element, bool sorts_by_y) {
  const resolved_object resolved = resolve(reader, reader->draft->name, element, 0);
  const json_t *fields = resolved.fields;
  map_object object = {.label = {field_text(fields, "name"), tiled_class(fields), resolved.properties, 0},
                       .line = tiled_line(element),
                       .depth = sorts_by_y ? field_number(fields, "y", 0) : 0};
  const uint32_t gid = (uint32_t)clamped(field_number(fields, "gid", 0), 0, UINT32_MAX);
  const tileset *set;
  const uint32_t cell =
      resolved.use.set ? tiled_cell(reader, &resolved.use, 1, gid, &set)
                       : tiled_cell(reader, (tileset_use *)(void *)reader->uses->data, reader->uses->len, gid, &set);
  if (cell)
    dress_in_tile(reader, fields, cell, set, &object);
  else
    object.box = add_outline(reader, fields, (level_point){1, 1}, false, &object.shapes);
  const json_t *text = json_object_get(json_object_get(fields, "text"), "text");
  if (!json_object_get(resolved.properties, "text")) properties_set(resolved.properties, "text", text);
  map_add_object(reader->sheet, layer, object);
  json_decref(resolved.fields);
}
