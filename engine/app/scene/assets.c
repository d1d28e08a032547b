#include "app/scene/assets.h"

#include "app/draw/palette.h"
#include "app/scene/asset_cache.h"
#include "support/vec3.h"

enum { MAX_FRAMES = 256, MAX_PARTS = 64, MAX_BURST = 512, MAX_ID = 1 << 16 };

// Drawings are made this sharp, which is about one texel for each pixel of a 4K screen.
enum { PIXELS_PER_UNIT = 192, LEAST_DRAWING = 64, MOST_DRAWING = 1024 };

struct assets {
  GArray *by_id;
  asset_cache cache;
  bool audible;
  const pronk_world *world;
};

static void clear_asset(void *data) {
  asset *old = data;
  if (old->kind == ASSET_SPRITE) g_free(old->sprite.parts);
}

assets *assets_create(bool audible, messenger messages) {
  assets *self = g_new(assets, 1);
  *self = (assets){g_array_new(FALSE, TRUE, sizeof(asset)), asset_cache_open(messages), audible, nullptr};
  g_array_set_clear_func(self->by_id, clear_asset);
  return self;
}

void assets_destroy(assets *self) {
  g_array_unref(self->by_id);
  asset_cache_close(&self->cache);
  g_free(self);
}

const asset *assets_find(const assets *self, int id) {
  static const asset NONE = {};
  return id > 0 && (guint)id < self->by_id->len ? &g_array_index(self->by_id, asset, id) : &NONE;
}

static double number_within(const json_t *entry, const char *key, double otherwise, double low, double high) {
  return clamped(report_number(entry, key, otherwise), low, high);
}

static uint32_t read_color(const json_t *entry, uint32_t otherwise) {
  return (uint32_t)number_within(entry, "color", otherwise, 0, UINT32_MAX);
}

// The caller frees `name`.
static asset_file find_file(const assets *self, const json_t *entry, const char *key, char **name) {
  const pronk_mod *mod = pronk_world_mod(self->world, report_text(entry, "mod"));
  asset_file file = {.name = *name = g_strdup_printf("%s/%s", report_text(entry, "mod"), report_text(entry, key))};
  if (mod) file.bytes = pronk_mod_file(mod, report_text(entry, key), &file.size);
  return file;
}

static texture *read_image(assets *self, const json_t *entry, const char *key, double units) {
  if (!*report_text(entry, key)) return nullptr;
  g_autofree char *name = nullptr;
  asset_file file = find_file(self, entry, key, &name);
  file.drawing_height = (int)clamped(units * PIXELS_PER_UNIT, LEAST_DRAWING, MOST_DRAWING);
  return asset_cache_image(&self->cache, file);
}

// A strip that stands in for the usual one has frames of the same shape, which tells how many there are.
static film_strip read_other_strip(assets *self, const json_t *entry, const char *key, film_strip usual, double units) {
  texture *image = usual.image ? read_image(self, entry, key, units) : nullptr;
  if (!image) return (film_strip){};
  const double shape = (double)usual.image->width / usual.frames / usual.image->height;
  return (film_strip){image, (int)clamped(round(image->width / shape / image->height), 1, MAX_FRAMES)};
}

static model_kind read_model(const json_t *entry) {
  static const char *const NAMES[MODEL_COUNT] = {"box", "sphere", "capsule", "gem", "cone", "cylinder"};
  for (model_kind kind = 0; kind < MODEL_COUNT; kind++)
    if (strcmp(report_text(entry, "model"), NAMES[kind]) == 0) return kind;
  return MODEL_BOX;
}

static model_part read_part(const json_t *entry, uint32_t color) {
  const double width = number_within(entry, "width", 1, 0, 64), radian = G_PI / 180;
  return (model_part){read_model(entry),
                      read_color(entry, color),
                      {report_number(entry, "x", 0), report_number(entry, "y", 0.5), report_number(entry, "z", 0)},
                      {width, number_within(entry, "height", 1, 0, 64), number_within(entry, "depth", width, 0, 64)},
                      report_number(entry, "pitch", 0) * radian,
                      report_number(entry, "roll", 0) * radian,
                      report_number(entry, "swing", 0) * radian};
}

static void read_parts(const json_t *entry, sprite_asset *sprite) {
  const json_t *parts = json_object_get(entry, "parts");
  sprite->lone_model = json_array_size(parts) == 0 && *report_text(entry, "model");
  sprite->part_count = sprite->lone_model ? 1 : MIN(json_array_size(parts), MAX_PARTS);
  sprite->parts = g_new(model_part, sprite->part_count);
  for (size_t i = 0; i < sprite->part_count; i++) sprite->parts[i] = read_part(json_array_get(parts, i), sprite->color);
  if (sprite->lone_model) sprite->parts[0].model = read_model(entry);
}

static sprite_asset read_sprite(assets *self, const json_t *entry) {
  sprite_asset sprite = {.fps = number_within(entry, "fps", 10, 0, 1000),
                         .width = number_within(entry, "width", 0, 0, 1e6),
                         .height = number_within(entry, "height", 0, 0, 1e6),
                         .bob = report_number(entry, "bob", 0),
                         .color = read_color(entry, COLOR_PLAIN),
                         .tiled = json_is_true(json_object_get(entry, "tiled")),
                         .squash = json_is_true(json_object_get(entry, "squash"))};
  const double units = sprite.height > 0 ? sprite.height : 1;
  sprite.usual =
      (film_strip){read_image(self, entry, "file", units), (int)number_within(entry, "frames", 1, 1, MAX_FRAMES)};
  sprite.moving = read_other_strip(self, entry, "moving", sprite.usual, units);
  sprite.airborne = read_other_strip(self, entry, "airborne", sprite.usual, units);
  read_parts(entry, &sprite);
  return sprite;
}

static sound_asset read_sound(assets *self, const json_t *entry) {
  sound_asset sound = {.volume = number_within(entry, "volume", 0.5, 0, 1)};
  const double pitch = report_number(entry, "pitch", 440);
  g_autofree char *name = nullptr;
  if (!self->audible) return sound;
  if (*report_text(entry, "file"))
    sound.samples = asset_cache_sound(&self->cache, find_file(self, entry, "file", &name));
  else
    sound.samples = asset_cache_tone(&self->cache,
                                     (tone){report_text(entry, "wave"), pitch, report_number(entry, "to_pitch", pitch),
                                            report_number(entry, "seconds", 0.15)});
  return sound;
}

static particles_asset read_particles(assets *self, const json_t *entry) {
  const double size = number_within(entry, "size", 0.2, 0, 64);
  return (particles_asset){.count = (int)number_within(entry, "count", 8, 0, MAX_BURST),
                           .seconds = number_within(entry, "seconds", 0.4, 0.01, 60),
                           .speed = report_number(entry, "speed", 3),
                           .spread = number_within(entry, "spread", 180, 0, 180) * G_PI / 180,
                           .gravity = report_number(entry, "gravity", 0),
                           .size = size,
                           .color = read_color(entry, COLOR_WHITE),
                           .image = read_image(self, entry, "file", size),
                           .ring = json_is_true(json_object_get(entry, "ring"))};
}

void assets_refresh(assets *self, pronk_world *world) {
  g_autoptr(json_t) report = report_read(world, "assets");
  self->world = world;
  g_array_set_size(self->by_id, 0);
  size_t index;
  const json_t *entry;
  json_array_foreach(report, index, entry) {
    const guint id = (guint)number_within(entry, "id", 0, 0, MAX_ID);
    g_array_set_size(self->by_id, MAX(self->by_id->len, id + 1));
    asset *slot = &g_array_index(self->by_id, asset, id);
    const char *kind = slot->kind == ASSET_NONE ? report_text(entry, "kind") : "";
    if (strcmp(kind, "sprite") == 0) *slot = (asset){ASSET_SPRITE, .sprite = read_sprite(self, entry)};
    if (strcmp(kind, "sound") == 0) *slot = (asset){ASSET_SOUND, .sound = read_sound(self, entry)};
    if (strcmp(kind, "particles") == 0) *slot = (asset){ASSET_PARTICLES, .particles = read_particles(self, entry)};
  }
  asset_cache_sweep(&self->cache);
}
