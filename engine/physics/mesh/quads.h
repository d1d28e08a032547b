// Four doubles side by side, and four vectors. Each lane gets exactly what scalar code would give, at any width.
#pragma once

#include "physics/mesh/lanes.h"
#include "support/vec3.h"

/// Vectors stay in registers only where no call comes between.
#define INLINED [[gnu::always_inline]] static inline

/// For a loop that needs all the registers, or work that is seldom done and should not be prepared for.
#define NOT_INLINED [[gnu::noinline]] static

typedef double quad __attribute__((vector_size(32)));
typedef int64_t quad_flags __attribute__((vector_size(32)));

INLINED quad quad_of(double value) { return (quad){value, value, value, value}; }
INLINED quad quad_xyz(const vec3 *a) { return (quad){a->x, a->y, a->z, a->z}; }

#ifdef __AVX2__

INLINED quad quad_min(quad a, quad b) { return _mm256_min_pd(a, b); }
INLINED quad quad_max(quad a, quad b) { return _mm256_max_pd(a, b); }
INLINED quad quad_sqrt(quad a) { return _mm256_sqrt_pd(a); }
INLINED quad_flags quad_less(quad a, quad b) { return a < b; }
INLINED unsigned quad_bits(quad_flags flags) { return (unsigned)_mm256_movemask_pd((quad)flags); }
INLINED quad quad_choose(quad_flags flags, quad a, quad b) { return _mm256_blendv_pd(b, a, (quad)flags); }

#else

#define EACH_LANE(function, a, b)                                                                                      \
  {function((a)[0], (b)[0]), function((a)[1], (b)[1]), function((a)[2], (b)[2]), function((a)[3], (b)[3])}

INLINED int64_t lane_less(double a, double b) { return -(int64_t)(a < b); }
INLINED quad quad_min(quad a, quad b) { return (quad)EACH_LANE(lesser, a, b); }
INLINED quad quad_max(quad a, quad b) { return (quad)EACH_LANE(greater, a, b); }
INLINED quad quad_sqrt(quad a) { return (quad){sqrt(a[0]), sqrt(a[1]), sqrt(a[2]), sqrt(a[3])}; }
INLINED quad_flags quad_less(quad a, quad b) { return (quad_flags)EACH_LANE(lane_less, a, b); }
INLINED unsigned quad_bits(quad_flags flags) {
  return (unsigned)((flags[0] < 0) | (flags[1] < 0) << 1 | (flags[2] < 0) << 2 | (flags[3] < 0) << 3);
}
INLINED quad quad_choose(quad_flags flags, quad a, quad b) {
  return (quad)((flags & (quad_flags)a) | (~flags & (quad_flags)b));
}

#endif

INLINED quad quad_clamped(quad value, quad low, quad high) { return quad_min(quad_max(value, low), high); }
INLINED unsigned quad_signs(quad a) { return quad_bits((quad_flags)a); }
INLINED quad quad_abs(quad a) { return (quad)((quad_flags)a & INT64_MAX); }

/// Negates `a` where `sign` is negative.
INLINED quad quad_flipped(quad a, quad sign) { return (quad)((quad_flags)a ^ ((quad_flags)sign & INT64_MIN)); }

typedef struct {
  quad x, y, z;
} quad3;

INLINED quad3 quad3_of(vec3 a) { return (quad3){quad_of(a.x), quad_of(a.y), quad_of(a.z)}; }
INLINED vec3 quad3_lane(const quad3 *a, int lane) { return (vec3){a->x[lane], a->y[lane], a->z[lane]}; }
INLINED quad3 quad3_add(quad3 a, quad3 b) { return (quad3){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINED quad3 quad3_sub(quad3 a, quad3 b) { return (quad3){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINED quad3 quad3_scale(quad3 a, quad by) { return (quad3){a.x * by, a.y * by, a.z * by}; }
INLINED quad3 quad3_divide(quad3 a, quad by) { return (quad3){a.x / by, a.y / by, a.z / by}; }
INLINED quad quad3_dot(quad3 a, quad3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

INLINED quad3 quad3_cross(quad3 a, quad3 b) {
  return (quad3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINED quad3 quad3_flipped(quad3 a, quad sign) {
  return (quad3){quad_flipped(a.x, sign), quad_flipped(a.y, sign), quad_flipped(a.z, sign)};
}

INLINED quad3 quad3_choose(quad_flags flags, quad3 a, quad3 b) {
  return (quad3){quad_choose(flags, a.x, b.x), quad_choose(flags, a.y, b.y), quad_choose(flags, a.z, b.z)};
}
