// Smooth-edged shapes and images, in pixels.
#pragma once

#include "app/draw/frame.h"

typedef struct {
  uint32_t color;
  uint32_t outline_color;
  float outline;  ///< Its width, inside the shape.
  float softness; ///< Blurs the edge over this many pixels.
} brush;

void shape_box(frame *picture, view_point middle, float width, float height, float radius, brush paint);

/// A line with round ends.
void shape_stroke(frame *picture, view_point from, view_point to, float width, brush paint);

void shape_disc(frame *picture, view_point middle, float radius, brush paint);

typedef struct {
  double top, bottom;
  uint32_t upper, lower;
} gradient;

/// Fills from the line between two points down to the gradient's bottom.
void shape_under(frame *picture, view_point left, view_point right, gradient fill);

typedef struct {
  texture *image;
  float left, top, right, bottom; ///< In texels. Nothing outside them is sampled, so tiles have no seams.
  uint32_t color, tint;
} image_part;

static inline image_part whole_image(texture *image, uint32_t color) {
  return (image_part){image, 0, 0, (float)image->width, (float)image->height, color, 0};
}

/// `corners` are where the part's lower left, lower right, upper right and upper left go.
void shape_image(frame *picture, const view_point corners[4], const image_part *part);

void shape_upright_image(frame *picture, view_point middle, float width, float height, const image_part *part);

static inline view_point pixel_at(double x, double y) { return (view_point){(float)x, (float)y, VIEW_FRONT, 1}; }
