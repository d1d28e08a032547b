// An editor's objects, as spawns, solid outlines, and objects for entities to claim.
#include "level/map/build.h"

static map_box box_in_world(const map *sheet, const map_layer *layer, map_box box) {
  const level_point corners[] = {map_to_world(sheet, layer, box.low), map_to_world(sheet, layer, box.high)};
  return map_box_around(corners, 2);
}

static void add_outlines(map *sheet, const map_layer *layer, const map_object *object) {
  for (uint32_t i = 0; i < object->shapes.count && !sheet->draft->failed; i++) {
    const map_shape *shape = map_shape_in(sheet, object->shapes, i);
    level_point *points = g_new(level_point, shape->point_count);
    for (uint32_t at = 0; at < shape->point_count; at++)
      points[at] = map_to_world(sheet, layer, map_points_of(sheet, shape)[at]);
    const level_outline kind = {.material = (uint16_t)object->meant.material,
                                .closed = shape->closed,
                                .one_way = shape->one_way || object->meant.role == ROLE_ONE_WAY};
    draft_outline(sheet->draft, points, shape->point_count, kind);
    g_free(points);
  }
}

static void note_guess(map *sheet, const map_object *object) {
  const char *text = map_label_text(&object->label);
  const meaning_role role = object->meant.role;
  if (*text && (role == ROLE_DEADLY || role == ROLE_ONE_WAY) && !mapping_find(sheet->told, MAPPED_TYPES, text)->role)
    draft_note(sheet->draft, LEVEL_NOTE_GUESSED, "the object '%s' is %s", text, role_name(role));
}

static void build_object(map *sheet, const map_layer *layer, map_object *from) {
  level_draft *draft = sheet->draft;
  const meaning *meant = &from->meant;
  level_object object = map_begin_object(draft, box_in_world(sheet, layer, from->box));
  if (meant->role == ROLE_SPAWN && layer->area == sheet->start_area) draft_spawn(draft, object.position);
  if (meant->role == ROLE_SPAWN || meant->role == ROLE_IGNORED) return;

  if (meant->role == ROLE_SOLID || meant->role == ROLE_ONE_WAY) add_outlines(sheet, layer, from);
  object.type = from->label.type;
  object.name = meant->type ? map_label_text(&from->label) : from->label.name;
  object.line = from->line;
  meaning_describe(draft, meant, from->label.properties, &object);
  from->made = draft_end_object(draft, object);
  note_guess(sheet, from);
}

void map_build_objects(map *sheet, const map_layer *layer) {
  FOR_EACH_IN(map_object, object, layer->objects) {
    if (!sheet->draft->failed) build_object(sheet, layer, object);
  }
}
