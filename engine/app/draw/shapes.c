#include "app/draw/shapes.h"

#include <math.h>

#include "app/draw/palette.h"

static const float CORNER_X[4] = {-1, 1, 1, -1}, CORNER_Y[4] = {1, 1, -1, -1};

typedef struct {
  view_point from, to; ///< The middle is between them; each end takes its depth from one.
  float along_x, along_y, half_length, half_width, radius;
} turned_box;

static void add_box(frame *picture, const turned_box *box, brush paint) {
  const float margin = 1 + paint.softness / 2, x = (box->from.x + box->to.x) / 2, y = (box->from.y + box->to.y) / 2;
  quad_vertex *corners = frame_add_quad(picture, PAINT_PLAIN, nullptr);
  for (int i = 0; i < 4; i++) {
    const float u = CORNER_X[i] * (box->half_length + margin), v = CORNER_Y[i] * (box->half_width + margin);
    corners[i] = (quad_vertex){.x = x + u * box->along_x - v * box->along_y,
                               .y = y + u * box->along_y + v * box->along_x,
                               .depth = u < 0 ? box->from.depth : box->to.depth,
                               .softness = paint.softness,
                               .u = u,
                               .v = v,
                               .box = {box->half_length, box->half_width, box->radius, paint.outline},
                               .color = paint.color,
                               .tint = paint.outline > 0 ? paint.outline_color : paint.color};
  }
}

void shape_box(frame *picture, view_point middle, float width, float height, float radius, brush paint) {
  if (!(width > 0 && height > 0)) return;
  add_box(picture, &(turned_box){middle, middle, 1, 0, width / 2, height / 2, MIN(radius, MIN(width, height) / 2)},
          paint);
}

void shape_stroke(frame *picture, view_point from, view_point to, float width, brush paint) {
  const float dx = to.x - from.x, dy = to.y - from.y, length = sqrtf(dx * dx + dy * dy);
  const bool point = !(length > 0);
  add_box(picture,
          &(turned_box){from, to, point ? 1 : dx / length, point ? 0 : dy / length, (length + width) / 2, width / 2,
                        width / 2},
          paint);
}

void shape_disc(frame *picture, view_point middle, float radius, brush paint) {
  shape_box(picture, middle, 2 * radius, 2 * radius, radius, paint);
}

void shape_under(frame *picture, view_point left, view_point right, gradient fill) {
  // It is a piece of a box so large that only its top edge shows, and that edge is smoothed like any other.
  const float half = 16384;
  quad_vertex *corners = frame_add_quad(picture, PAINT_PLAIN, nullptr);
  for (int i = 0; i < 4; i++) {
    const view_point top = CORNER_X[i] < 0 ? left : right;
    const float y = CORNER_Y[i] > 0 ? MAX((float)fill.bottom, top.y) : top.y - 1;
    const uint32_t color = color_mix(fill.upper, fill.lower, CLAMP((y - fill.top) / (fill.bottom - fill.top), 0, 1));
    corners[i] = (quad_vertex){top.x, y, VIEW_FRONT, 0, 0, y - top.y - half, {half, half, 0, 0}, color, color};
  }
}

void shape_image(frame *picture, const view_point corners[4], const image_part *part) {
  quad_vertex *vertices = frame_add_quad(picture, PAINT_PLAIN, part->image);
  for (int i = 0; i < 4; i++)
    vertices[i] = (quad_vertex){.x = corners[i].x,
                                .y = corners[i].y,
                                .depth = corners[i].depth,
                                .softness = QUAD_IMAGE,
                                .u = CORNER_X[i] < 0 ? part->left : part->right,
                                .v = CORNER_Y[i] < 0 ? part->top : part->bottom,
                                .box = {part->left, part->top, part->right, part->bottom},
                                .color = part->color,
                                .tint = part->tint};
}

void shape_upright_image(frame *picture, view_point middle, float width, float height, const image_part *part) {
  view_point corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = (view_point){middle.x + CORNER_X[i] * width / 2, middle.y + CORNER_Y[i] * height / 2, middle.depth, 1};
  shape_image(picture, corners, part);
}
