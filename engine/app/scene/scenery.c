#include "app/scene/scenery.h"

scenery scenery_open(messenger messages) { return (scenery){.cache = asset_cache_open(messages)}; }

static void forget_level(scenery *self) {
  if (!self->level) return;
  for (size_t i = 0; self->art && i < self->level->art_count; i++) g_array_unref(self->art[i].decal_runs);
  g_free(self->art);
  g_free(self->animations);
  g_free(self->images);
  g_free(self->claimed);
  g_free(self->hidden);
  g_array_unref(self->outline_runs);
  g_array_unref(self->hazards);
  g_array_unref(self->hazard_runs);
  g_array_unref(self->chunks);
  resource_release(self->ground);
  pronk_level_release(self->level);
  *self = (scenery){.cache = self->cache};
}

void scenery_close(scenery *self) {
  forget_level(self);
  asset_cache_close(&self->cache);
}

static bool is_hazard(const level_object *object) { return strcmp(object->type, LEVEL_HAZARD) == 0; }

// What a level marks as deadly keeps the level's own look.
static bool draws_itself(const pronk_world *world, size_t object) {
  return pronk_world_claims_object(world, object) && !is_hazard(&pronk_world_level(world)->objects[object]);
}

static bool is_current(const scenery *self, const pronk_world *world) {
  if (self->level != pronk_world_level(world)) return false;
  for (size_t i = 0; i < self->level->object_count; i++)
    if (self->claimed[i] != draws_itself(world, i)) return false;
  return true;
}

static void find_claims(scenery *self, const pronk_world *world) {
  const pronk_level *level = self->level;
  self->claimed = g_new(bool, level->object_count);
  self->hidden = g_new0(bool, level->dimensions == 2 ? level->outline_count : level->triangle_count);
  for (size_t i = 0; i < level->object_count; i++) {
    self->claimed[i] = draws_itself(world, i);
    const bool hidden = self->claimed[i] || (level->dimensions == 2 && is_hazard(&level->objects[i]));
    for (uint32_t shape = 0; hidden && shape < level->objects[i].shape_count; shape++)
      self->hidden[level->objects[i].first_shape + shape] = true;
  }
}

void cull_runs_add(GArray *runs, size_t item, level_point point) {
  const vec3 at = {point.x, point.y, 0};
  while (runs->len <= item / CULL_RUN) g_array_append_vals(runs, &(pronk_bounds){at, at}, 1);
  pronk_bounds *run = &g_array_index(runs, pronk_bounds, item / CULL_RUN);
  *run = (pronk_bounds){vec3_min(run->low, at), vec3_max(run->high, at)};
}

static void find_hazards(scenery *self) {
  self->hazards = g_array_new(FALSE, FALSE, sizeof(pronk_bounds));
  self->hazard_runs = g_array_new(FALSE, FALSE, sizeof(pronk_bounds));
  for (size_t i = 0; i < self->level->object_count; i++) {
    const level_object *object = &self->level->objects[i];
    if (!is_hazard(object)) continue;
    const vec3 at = object->position, size = vec3_is_zero(object->size) ? (vec3){1, 1, 0} : object->size;
    const pronk_bounds box = {{at.x - size.x / 2, at.y, 0}, {at.x + size.x / 2, at.y + size.y, 0}};
    cull_runs_add(self->hazard_runs, self->hazards->len, (level_point){box.low.x, box.low.y});
    cull_runs_add(self->hazard_runs, self->hazards->len, (level_point){box.high.x, box.high.y});
    g_array_append_val(self->hazards, box);
  }
}

void scenery_refresh(scenery *self, const pronk_world *world) {
  if (is_current(self, world)) return;
  forget_level(self);
  const pronk_level *level = self->level = level_retain(pronk_world_level(world));
  find_claims(self, world);
  find_hazards(self);

  self->images = g_new0(texture *, level->image_count);
  for (size_t i = 0; i < level->image_count; i++) {
    const level_image *image = &level->images[i];
    // The level has already warned of one that is missing.
    if (image->bytes)
      self->images[i] =
          asset_cache_image(&self->cache, (asset_file){image->name, image->bytes, image->size, 0, image->transparent});
  }
  asset_cache_sweep(&self->cache);

  self->outline_runs = g_array_new(FALSE, FALSE, sizeof(pronk_bounds));
  self->chunks = g_array_new(FALSE, FALSE, sizeof(mesh_chunk));
  for (size_t i = 0; i < level->outline_count; i++)
    for (uint32_t point = 0; point < level->outlines[i].point_count; point++)
      cull_runs_add(self->outline_runs, i, level->points[level->outlines[i].first_point + point]);
  (level->dimensions == 2 ? level_art_prepare : level_mesh_prepare)(self);
}

void scenery_draw_behind(const scenery *self, frame *picture, double time) {
  const pronk_level *level = self->level;
  if (level->dimensions == 3) {
    level_mesh_draw(self, picture);
    return;
  }
  if (!level->background) backdrop_draw(picture, level->spawn_count ? level->spawns[0].y : level->bounds.low.y, time);
  for (size_t layer = 0; layer < level->art_count; layer++)
    if (!level->art[layer].in_front) level_art_draw(self, picture, layer, time);
  if (self->plain) terrain_draw(self, picture);
}

void scenery_draw_in_front(const scenery *self, frame *picture, double time) {
  for (size_t layer = 0; self->art && layer < self->level->art_count; layer++)
    if (self->level->art[layer].in_front) level_art_draw(self, picture, layer, time);
}
