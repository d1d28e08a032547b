#include "analysis/stage.h"

#include <string.h>

#include "level/read.h"
#include "support/decimal.h"

enum { BOX_CORNERS = 4 };

static void add_vertex(stage *self, level_point at, double z) {
  const double along[] = {at.x, at.y, z};
  g_string_append_c(self->mesh, 'v');
  for (size_t i = 0; i < G_N_ELEMENTS(along); i++) {
    char digits[DECIMAL_ROOM + 1] = " ";
    g_string_append_len(self->mesh, digits, decimal_write(digits + 1, along[i]) - digits);
  }
  g_string_append_c(self->mesh, '\n');
  self->vertex_count++;
}

static void add_prism(stage *self, const char *name, const level_point *corners, int count, double back, double front) {
  const int first = self->vertex_count + 1;
  g_string_append_printf(self->mesh, "o %s.%d\n", name, first);
  for (int i = 0; i < 2 * count; i++) add_vertex(self, corners[i % count], i < count ? back : front);
  for (int i = 0; i < count; i++) {
    const int here = first + i, next = first + (i + 1) % count;
    g_string_append_printf(self->mesh, "f %d %d %d %d\n", here, next, next + count, here + count);
    for (int end = 0; end <= count && i > 0 && i < count - 1; end += count)
      g_string_append_printf(self->mesh, "f %d %d %d\n", first + end, here + end, next + end);
  }
}

// Tiled's y goes down from the top of the map, which here has no height.
static void add_object(stage *self, const char *type, pronk_bounds box, json_t *polygon) {
  json_array_append_new(self->objects,
                        json_pack("{s:i, s:s, s:f, s:f, s:f, s:f, s:o*}", "id", (int)json_array_size(self->objects) + 1,
                                  "type", type, "x", box.low.x, "y", 0 - box.high.y, "width", box.high.x - box.low.x,
                                  "height", box.high.y - box.low.y, "polygon", polygon));
}

static void add_box(stage *self, const char *name, pronk_bounds box) {
  const level_point corners[BOX_CORNERS] = {
      {box.low.x, box.low.y}, {box.high.x, box.low.y}, {box.high.x, box.high.y}, {box.low.x, box.high.y}};
  if (self->dimensions == 2)
    add_object(self, name, box, nullptr);
  else
    add_prism(self, name, corners, BOX_CORNERS, box.low.z, box.high.z);
}

stage stage_begin(int dimensions, double reach, vec3 spawn) {
  stage self = {.dimensions = dimensions, .reach = reach, .objects = json_array(), .mesh = g_string_new(nullptr)};
  stage_entity(&self, "spawn", spawn, 1, 1);
  return self;
}

void stage_shape(stage *self, const level_point *corners, int count) {
  if (self->dimensions == 3) {
    add_prism(self, "solid", corners, count, -self->reach, self->reach);
    return;
  }
  json_t *polygon = json_array();
  for (int i = 0; i < count; i++)
    json_array_append_new(polygon, json_pack("{s:f, s:f}", "x", corners[i].x, "y", 0 - corners[i].y));
  add_object(self, "solid", (pronk_bounds){}, polygon);
}

void stage_block(stage *self, double left, double bottom, double right, double top) {
  add_box(self, "solid", (pronk_bounds){{left, bottom, -self->reach}, {right, top, self->reach}});
}

void stage_platform(stage *self, double left, double right, double top) {
  add_box(self, "solid_one_way", (pronk_bounds){{left, top - 0.25, -self->reach}, {right, top, self->reach}});
}

void stage_sides(stage *self, double left, double bottom, double right, double top) {
  if (self->dimensions == 2) return;
  add_box(self, "solid", (pronk_bounds){{left, bottom, self->reach}, {right, top, self->reach + 1}});
  add_box(self, "solid", (pronk_bounds){{left, bottom, -self->reach - 1}, {right, top, -self->reach}});
}

void stage_entity(stage *self, const char *name, vec3 feet, double width, double height) {
  g_autofree char *line = g_strdelimit(g_utf8_make_valid(name, -1), "\r\n\\", ' ');
  const vec3 half = {width / 2, 0, width / 2};
  add_box(self, line, (pronk_bounds){vec3_sub(feet, half), vec3_add(vec3_add(feet, half), (vec3){0, height, 0})});
}

char *stage_finish(stage *self) {
  json_auto_t *map = json_pack("{s:s, s:s, s:i, s:i, s:i, s:i, s:[], s:[{s:s, s:s, s:o}]}", "type", "map",
                               "orientation", "orthogonal", "width", 0, "height", 0, "tilewidth", 1, "tileheight", 1,
                               "tilesets", "layers", "type", "objectgroup", "name", "stage", "objects", self->objects);
  if (self->dimensions == 2) {
    char *text = json_dumps(map, JSON_REAL_PRECISION(12));
    g_string_printf(self->mesh, "%s\n", text);
    free(text);
  }
  return g_string_free(self->mesh, FALSE);
}

const char *stage_extension(int dimensions) { return dimensions == 2 ? ".tmj" : ".obj"; }

pronk_level *stage_read(const char *text, int dimensions, pronk_error *error) {
  g_autofree char *name = g_strconcat("(built-in level)", stage_extension(dimensions), nullptr);
  return level_read_bytes(name, (text_span){text, strlen(text)}, nullptr, error);
}
