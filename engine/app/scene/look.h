// Draws one actor or sprite, as a picture or as solids.
#pragma once

#include "app/scene/assets.h"
#include "app/scene/figures.h"

typedef struct {
  const sprite_asset *sprite; ///< NULL for a plain shape.
  pose pose;
  pronk_vec3 size; ///< Of the body.
  pronk_body_kind body;
  bool grounded;
  uint32_t tint;
  double faded; ///< From 0 to 1 for unseen. Only what is flat can fade.
  double time;  ///< In seconds.
} look;

/// Legs go through one cycle in this much `stride`.
#define STRIDE_LENGTH 2.0

/// An image that faces the camera, or a plain rounded box.
void look_draw_flat(frame *picture, const look *how);

void look_draw_solid(frame *picture, const look *how);

/// Chooses between the two.
void look_draw(frame *picture, const look *how);

/// The colour to use when there is no image.
uint32_t look_color(const look *how);

/// The sprite's own size where it has one, and otherwise the body's.
pronk_vec3 look_size(const look *how);

/// How much taller it is than at rest.
double look_stretch(const look *how);

/// The bottom of its middle, with any bobbing.
pronk_vec3 look_base(const look *how);

bool look_has_eyes(const look *how);
