// How the world maps to the pixels of the window, which count from its top left.
#pragma once

#include "pronk.h"

typedef struct {
  int dimensions;
  double width, height;          ///< In pixels.
  pronk_vec3 eye;                ///< In 2D, the point in the middle of the window.
  double scale;                  ///< Pixels in a unit; in 3D, one unit from the eye.
  pronk_vec3 right, up, forward; ///< 3D only.
  double shift_x, shift_y;       ///< 3D only: from the middle of the window to the pixel straight ahead.
  double far;                    ///< 3D only: where fog hides everything.
} view;

#define VIEW_NEAR 0.08

/// The depth of what nothing can hide.
#define VIEW_FRONT (-1.0F)

typedef struct {
  float x, y, depth;
  float scale; ///< Pixels in a unit there.
} view_point;

/// Returns false for a point behind the eye or beyond the fog.
bool view_project(const view *from, pronk_vec3 point, view_point *out);

/// Shortens a line to its part in front of the eye. Returns false if there is none.
bool view_project_line(const view *from, pronk_vec3 a, pronk_vec3 b, view_point out[2]);

/// Whether any of a box may be in the window.
bool view_sees(const view *from, pronk_bounds box);

/// 2D only.
pronk_bounds view_bounds(const view *from);

static inline float view_x(const view *from, double x) {
  return (float)(from->width / 2 + (x - from->eye.x) * from->scale);
}

static inline float view_y(const view *from, double y) {
  return (float)(from->height / 2 - (y - from->eye.y) * from->scale);
}
