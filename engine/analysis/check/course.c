#include "analysis/check/course.h"

#include "analysis/stage.h"

enum { ROOF = 12, REACH = 3, STATION_SPACING = 5, FIRST_ENTITY = 72 };

static const struct {
  double left, bottom, right, top;
} BLOCKS[] = {
    {-1, -1, 0, ROOF}, {0, -1, 62, 0},   // The first wall, and the floor up to the pit.
    {3, 2.5, 4, 8},                      // With that wall, a shaft.
    {8, 0, 10, 3},                       // A ledge.
    {44, 0, 47, 0.3},  {45, 0, 46, 0.6}, // Steps.
    {51, 2, 57, 3},    {54, 1, 57, 2},   // A low roof, and a lower.
};

static const level_point SLOPES[][3] = {
    {{21, 0}, {24, 3}, {27, 0}}, // As steep as can be walked on.
    {{29, 0}, {32, 1}, {35, 0}}, // Gentle.
    {{37, 0}, {39, 4}, {41, 0}}, // Too steep.
};

static const vec3 SURFACE_STATIONS[] = {{0, 5, 0},  {9, 3, 0},  {15, 3, 0}, {23, 3, 0}, {31, 1, 0},
                                        {38, 4, 0}, {45, 1, 0}, {52, 0, 0}, {64, 0, 0}};

course course_build(int dimensions, const json_t *graph, GHashTable *spawned) {
  course self = {.stations = g_array_new(FALSE, FALSE, sizeof(vec3))};
  g_array_append_vals(self.stations, SURFACE_STATIONS, G_N_ELEMENTS(SURFACE_STATIONS));
  stage hall = stage_begin(dimensions, REACH, (vec3){6, 1, 0});
  for (size_t i = 0; i < G_N_ELEMENTS(BLOCKS); i++)
    stage_block(&hall, BLOCKS[i].left, BLOCKS[i].bottom, BLOCKS[i].right, BLOCKS[i].top);
  for (size_t i = 0; i < G_N_ELEMENTS(SLOPES); i++) stage_shape(&hall, SLOPES[i], G_N_ELEMENTS(SLOPES[i]));
  stage_platform(&hall, 12, 19, 3);

  vec3 feet = {FIRST_ENTITY, 0, 0};
  size_t i;
  json_t *owner;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    if (!g_str_equal(text_in(owner, "kind"), "entity") || flag_in(owner, "replaced")) continue;
    if (!*text_in(owner, "glyph") && g_hash_table_contains(spawned, text_in(owner, "name"))) continue;
    stage_entity(&hall, text_in(owner, "name"), feet, 2, g_str_equal(text_in(owner, "body"), "trigger") ? 2 : 1);
    g_array_append_val(self.stations, feet);
    feet.x += STATION_SPACING;
  }
  stage_block(&hall, 66, -1, feet.x, 0);
  stage_block(&hall, feet.x, -1, feet.x + 1, ROOF);
  stage_block(&hall, -1, ROOF, feet.x + 1, ROOF + 1);
  stage_sides(&hall, -1, -1, feet.x + 1, ROOF + 1);
  self.text = stage_finish(&hall);
  return self;
}

void course_clear(course *self) {
  g_clear_pointer(&self->text, g_free);
  g_clear_pointer(&self->stations, g_array_unref);
}

vec3 course_spawn(vec3 station, int visit) {
  static const vec3 offsets[] = {{0, 3.25, 0}, {-2.5, 1.25, 0}, {2.5, 1.25, 0}};
  vec3 spawn = vec3_add(station, offsets[visit % G_N_ELEMENTS(offsets)]);
  spawn.x = greater(spawn.x, 1);
  return spawn;
}
