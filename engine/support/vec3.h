// Vectors of doubles, for both 2D (z = 0) and 3D.
#pragma once

#include <math.h>

#include "pronk.h"

typedef pronk_vec3 vec3;

static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_scale(vec3 a, double by) { return (vec3){a.x * by, a.y * by, a.z * by}; }
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, double by) { return vec3_add(a, vec3_scale(b, by)); }
static inline double vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(vec3 a) { return sqrt(vec3_dot(a, a)); }
static inline bool vec3_is_zero(vec3 a) { return fabs(a.x) + fabs(a.y) + fabs(a.z) <= 0; }
static inline bool vec3_equal(vec3 a, vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline vec3 vec3_cross(vec3 a, vec3 b) {
  return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Zero stays zero.
static inline vec3 vec3_unit(vec3 a) {
  const double length = vec3_length(a);
  return length > 0 ? (vec3){a.x / length, a.y / length, a.z / length} : a;
}

// fmin and fmax are calls into the C library; these are one instruction.
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamped(double value, double low, double high) { return lesser(greater(value, low), high); }

static inline vec3 vec3_min(vec3 a, vec3 b) { return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)}; }
static inline vec3 vec3_max(vec3 a, vec3 b) { return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)}; }
