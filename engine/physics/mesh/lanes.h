// Floats side by side, for the tree's boxes: the few operations that C's operators do not give.
#pragma once

#include <stdint.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#ifdef __AVX2__
enum { LANE_COUNT = 8 };
#define LANES_INTRINSIC(name) _mm256_##name##_ps
#else
enum { LANE_COUNT = 4 };
#define LANES_INTRINSIC(name) _mm_##name##_ps
#endif

typedef float lanes __attribute__((vector_size(LANE_COUNT * sizeof(float)), may_alias));
typedef int32_t lane_flags __attribute__((vector_size(LANE_COUNT * sizeof(float))));

static inline lanes lanes_of(float value) { return value - (lanes){}; }
static inline lanes lanes_at(const float *aligned) { return *(const lanes *)aligned; }

static inline lanes lanes_from_bytes(const uint8_t *bytes) {
#ifdef __AVX2__
  return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes)));
#else
  return __builtin_convertvector((lane_flags){bytes[0], bytes[1], bytes[2], bytes[3]}, lanes);
#endif
}

#ifdef __SSE2__

static inline lanes lanes_min(lanes a, lanes b) { return LANES_INTRINSIC(min)(a, b); }
static inline lanes lanes_max(lanes a, lanes b) { return LANES_INTRINSIC(max)(a, b); }
static inline unsigned lanes_bits(lane_flags flags) { return (unsigned)LANES_INTRINSIC(movemask)((lanes)flags); }

#else

static inline lanes lanes_choose(lane_flags flags, lanes a, lanes b) {
  return (lanes)((flags & (lane_flags)a) | (~flags & (lane_flags)b));
}
static inline lanes lanes_min(lanes a, lanes b) { return lanes_choose(a < b, a, b); }
static inline lanes lanes_max(lanes a, lanes b) { return lanes_choose(a > b, a, b); }
static inline unsigned lanes_bits(lane_flags flags) {
  return (unsigned)((flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8));
}

#endif
