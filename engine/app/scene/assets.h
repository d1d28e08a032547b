// The sprites, sounds and particles that mods define, ready to use. docs/api.md says what their fields mean.
// A file that is missing or bad gets one warning, and leaves its asset a plain shape or silent.
#pragma once

#include "app/draw/frame.h"
#include "app/report.h"
#include "app/scene/sound.h"

/// One solid of a 3D look, in fractions of the body's size from the middle of its feet, with z forward.
typedef struct {
  model_kind model;
  uint32_t color;
  pronk_vec3 at, size;
  double pitch, roll, swing; ///< In radians.
} model_part;

typedef struct {
  texture *image;
  int frames;
} film_strip;

typedef struct {
  film_strip usual, moving, airborne;
  double fps, width, height, bob;
  uint32_t color;
  bool tiled, squash;
  model_part *parts; ///< A lone `model` is one part that fills the body.
  size_t part_count;
  bool lone_model;
} sprite_asset;

typedef struct {
  Mix_Chunk *samples;
  double volume;
} sound_asset;

typedef struct {
  int count;
  double seconds, speed, spread, gravity, size;
  uint32_t color;
  texture *image;
  bool ring;
} particles_asset;

typedef struct {
  enum { ASSET_NONE, ASSET_SPRITE, ASSET_SOUND, ASSET_PARTICLES } kind;
  union {
    sprite_asset sprite;
    sound_asset sound;
    particles_asset particles;
  };
} asset;

typedef struct assets assets;

assets *assets_create(bool audible, messenger messages);
void assets_destroy(assets *self);

/// Reads the world's "assets" report. Only files that have changed are decoded again.
void assets_refresh(assets *self, pronk_world *world);

/// Borrowed until the next refresh. An unknown id gives ASSET_NONE.
const asset *assets_find(const assets *self, int id);
