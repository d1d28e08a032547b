// Fixed pseudo-random numbers for decoration. They never reach the simulation.
#pragma once

#include <stdint.h>

/// From 0 up to 1, and always the same for the same arguments.
static inline double chance(int64_t a, int64_t b) {
  uint64_t bits = (uint64_t)a * 0x9E3779B97F4A7C15U + (uint64_t)b * 0xC2B2AE3D27D4EB4FU + 0x165667B19E3779F9U;
  bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9U;
  return (double)((bits ^ bits >> 29) * 0x94D049BB133111EBU >> 40) / (1 << 24);
}
