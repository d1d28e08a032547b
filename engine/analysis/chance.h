// Seeded choices and hashing for searches. The same seed gives the same search on any machine.
#pragma once

#include <stdint.h>

#include "support/vec3.h"

typedef struct {
  uint64_t state;
} chance;

/// Folds a value into a hash, with SplitMix64's finaliser.
static inline uint64_t mix(uint64_t hash, uint64_t value) {
  uint64_t bits = hash + value * UINT64_C(0xD1342543DE82EF95) + UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

/// Names the cube of side `size` that holds a point.
static inline uint64_t cube_key(vec3 point, double size) {
  const double along[] = {point.x, point.y, point.z};
  uint64_t key = 0;
  // The offset keeps a body that rests on a whole number from flickering between two cubes.
  for (int axis = 0; axis < 3; axis++)
    key = mix(key, (uint64_t)(int64_t)floor(clamped(along[axis] / size + 0.03, -1e15, 1e15)));
  return key;
}

/// From 0 up to, but not including, `count`.
static inline int chance_below(chance *dice, int count) {
  return (int)((mix(dice->state++, 0) >> 32) * (uint64_t)count >> 32);
}

static inline int chance_between(chance *dice, int least, int most) {
  return least + chance_below(dice, most - least + 1);
}

static inline bool chance_percent(chance *dice, int percent) { return chance_below(dice, 100) < percent; }
