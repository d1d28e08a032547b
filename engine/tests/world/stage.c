#include "stage.h"

#include <string.h>

#define HALF_DEPTH 10

static void add_cell(level_draft *scene, char glyph, double x, double y) {
  const vec3 deep = {0, 0, 2 * HALF_DEPTH};
  const double rise = glyph == '/' ? 1 : -1;
  if (glyph == '#') add_box(scene, (vec3){x, y, -HALF_DEPTH}, (vec3){x + 1, y + 1, HALF_DEPTH});
  if (glyph == '/' || glyph == '\\')
    add_sheet(scene, (vec3){x, y + (rise < 0), -HALF_DEPTH}, deep, (vec3){1, rise, 0}, 1, 1);
  if (glyph != '-') return;
  const uint32_t first = scene->triangles->len;
  add_sheet(scene, (vec3){x, y + 1, -HALF_DEPTH}, deep, (vec3){1, 0, 0}, 1, 1);
  make_one_way(scene, first);
}

stage stage_from_map(int dimensions, const char *map) {
  g_auto(GStrv) rows = g_strsplit(map, "\n", -1);
  const int height = (int)g_strv_length(rows) - 1;
  int width = 0;
  for (int y = 0; y < height; y++) width = MAX(width, (int)strlen(rows[y]));
  uint8_t *tiles = g_malloc0((size_t)width * height);
  level_draft *scene = dimensions == 3 ? begin_scene() : nullptr;
  for (int y = 0; y < height; y++) {
    const char *row = rows[height - 1 - y], *glyphs = ".#-/\\";
    for (int x = 0; row[x]; x++) {
      tiles[y * width + x] = (uint8_t)(strchr(glyphs, row[x]) - glyphs);
      if (scene) add_cell(scene, row[x], x, y);
    }
  }
  pronk_level *level = scene ? finish_scene(scene) : pronk_level_from_tiles(tiles, width, height, (vec3){}, nullptr);
  g_free(tiles);
  return stage_from_level(level);
}

stage stage_from_level(pronk_level *level) {
  assert_non_null(level);
  stage set = {.memory = arena_create(64 << 20), .geometry = space_create(level, nullptr, nullptr)};
  set.bodies = world_create(set.memory, level->dimensions);
  world_use_space(set.bodies, set.geometry);
  pronk_level_release(level);
  return set;
}

void stage_close(stage *set) {
  space_destroy(set->geometry);
  arena_destroy(set->memory);
}

body_index stage_add_def(stage *set, body_def def) {
  const body_index index = world_add_body(set->bodies, &def);
  set->last = MAX(set->last, index);
  return index;
}

body_index stage_add(stage *set, pronk_body_kind kind, double x, double y, double width, double height) {
  body_def def = {
      .kind = kind, .position = {x, y, 0}, .size = {width, height, width}, .limits.ground_cosine = M_SQRT1_2};
  if (kind == PRONK_BODY_PLAYER) def.limits = (body_limits){M_SQRT1_2, 0.35, 0.3, 0.2, 4};
  return stage_add_def(set, def);
}

world_body *stage_player(stage *set, double x, double y) {
  return world_body_at(set->bodies, stage_add(set, PRONK_BODY_PLAYER, x, y, 0.8, 0.9));
}

world_body *stage_crate(stage *set, double x, double y) {
  return world_body_at(set->bodies, stage_add(set, PRONK_BODY_PUSHABLE, x, y, 1, 1));
}

world_body *stage_solid(stage *set, double x, double y, double width, double height, bool one_way) {
  const body_def def = {
      .kind = PRONK_BODY_SOLID, .position = {x, y, 0}, .size = {width, height, width}, .one_way = one_way};
  return world_body_at(set->bodies, stage_add_def(set, def));
}

void stage_run(stage *set, int ticks, world_body *runner, double speed) {
  for (int tick = 0; tick < ticks; tick++) {
    world_move_solids(set->bodies);
    if (runner) runner->velocity.x = speed;
    for (body_index index = 1; index <= set->last; index++) {
      world_body *body = world_body_at(set->bodies, index);
      if (body->kind <= PRONK_BODY_PUSHABLE) {
        body->gravity = GRAVITY;
        body->max_fall = 1000;
      }
      world_move_body(set->bodies, index);
      set->landings += body->kind == PRONK_BODY_PLAYER && body->landed;
      set->crushings += body->kind == PRONK_BODY_PLAYER && body->crushed;
    }
    while (world_next_disturbed(set->bodies)) continue;
    set->contacts = world_find_contacts(set->bodies, &set->contact_count);
  }
}

bool stage_overlaps(const stage *set, body_index index, unsigned kinds) {
  pronk_shape shape = world_body_shape(set->bodies, index);
  const vec3 centre = vec3_add(world_body_at(set->bodies, index)->position, (vec3){0, shape.half.y, 0});
  shape.half = vec3_sub(shape.half, (vec3){0.001, 0.001, 0.001});
  return world_overlaps(set->bodies, &shape, centre, &(world_filter){.kinds = kinds, .ignored = index});
}
