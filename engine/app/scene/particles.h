// Puffs and sparks. Each follows a formula of the game's time, so it is smooth at any frame rate and stops in a pause.
#pragma once

#include "app/scene/assets.h"

enum { MAX_PARTICLES = 4096 };

typedef struct {
  pronk_vec3 from, velocity;
  double born, seconds, size;
  int asset;
} particle;

/// All zeros is empty. When it is full, the oldest go.
typedef struct {
  particle ring[MAX_PARTICLES];
  int64_t first, next;
} particles;

void particles_throw(particles *self, const particles_asset *kind, const pronk_cue *cue, int dimensions, double time);
void particles_draw(particles *self, frame *picture, const assets *kinds, double time);
