// The sky and hills behind a 2D level. Lengths here are in heights of the window, with y down from its top.
#include "app/scene/scenery.h"

#include "app/draw/palette.h"
#include "app/draw/shapes.h"
#include "app/scene/chance.h"

static constexpr double COLUMN = 1.0 / 96;

typedef struct {
  double parallax;
  double base, rise; ///< The lowest that its ridge goes, and how far above that it reaches.
  double features;   ///< Humps in one unit.
  bool flat_topped;
  double tree; ///< The height of its trees, or 0.
  uint32_t color;
} hill_range;

static const hill_range RANGES[] = {
    {0.05, 0.66, 0.2, 2.3, true, 0, COLOR_FAR_HILLS},
    {0.13, 0.75, 0.15, 1.7, false, 0.055, COLOR_MIDDLE_HILLS},
    {0.28, 0.86, 0.15, 1.2, false, 0.13, COLOR_NEAR_HILLS},
};

// One layer's place in the window.
typedef struct {
  frame *picture;
  double unit, left, width, sunk;
} sheet;

static sheet sheet_at(frame *picture, double parallax, double horizon) {
  const view *from = &picture->view;
  // It ignores zoom, as far things do, and sinks ever more slowly as the camera climbs.
  const double climbed = from->eye.y - horizon - 7;
  return (sheet){picture, from->height, from->eye.x * parallax / 16, from->width / from->height,
                 parallax * 1.5 * tanh(climbed / 32)};
}

static view_point on_sheet(const sheet *on, double x, double y) {
  return pixel_at((x - on->left) * on->unit, (y + on->sunk) * on->unit);
}

static void stroke(const sheet *on, double x1, double y1, double x2, double y2, double width, uint32_t color) {
  shape_stroke(on->picture, on_sheet(on, x1, y1), on_sheet(on, x2, y2), (float)(width * on->unit),
               (brush){.color = color});
}

static double ease(double t) { return t * t * (3 - 2 * t); }

static double noise(double x, int64_t seed) {
  const double whole = floor(x), a = chance((int64_t)whole, seed), b = chance((int64_t)whole + 1, seed);
  return a + (b - a) * ease(x - whole);
}

static double ridge(const hill_range *range, double x) {
  const int64_t seed = range - RANGES;
  double height = noise(x * range->features, seed);
  if (range->flat_topped)
    height = 0.55 * ease(clamped((height - 0.45) * 5, 0, 1)) + 0.3 * ease(clamped(height * 1.8, 0, 1));
  return range->base -
         range->rise * (height + (range->flat_topped ? 0.05 : 0.16) * noise(x * range->features * 3.1, seed + 9));
}

// An acacia: a forked trunk under a flat crown.
static void draw_tree(const sheet *on, double x, double y, double size, double lean, uint32_t color) {
  const double fork_x = x + 0.1 * lean * size, fork_y = y - 0.38 * size, top = y - 0.8 * size,
               middle = x + 0.2 * lean * size;
  stroke(on, x, y + 0.1 * size, fork_x, fork_y, 0.085 * size, color);
  for (int branch = -1; branch <= 1; branch++)
    stroke(on, fork_x, fork_y, middle + 0.36 * branch * size, top, 0.05 * size, color);
  stroke(on, middle - 0.6 * size, top, middle + 0.6 * size, top, 0.17 * size, color);
  stroke(on, middle - 0.36 * size, top - 0.1 * size, middle + 0.28 * size, top - 0.1 * size, 0.2 * size, color);
}

static void draw_range(frame *picture, const hill_range *range, double horizon) {
  const sheet on = sheet_at(picture, range->parallax, horizon);
  const double spacing = 3.2 * range->tree;
  if (range->tree > 0)
    for (int64_t slot = (int64_t)floor(on.left / spacing) - 1; (double)(slot - 1) * spacing < on.left + on.width;
         slot++) {
      const double x = ((double)slot + 0.7 * chance(slot, 20)) * spacing;
      if (chance(slot, 21) < 0.55)
        draw_tree(&on, x, ridge(range, x) - 0.002, range->tree * (0.65 + 0.5 * chance(slot, 22)),
                  2 * chance(slot, 23) - 1, range->color);
    }

  // Each range reaches down only as far as the next is sure to cover, and pales into mist on the way.
  const hill_range *next = range + 1 < RANGES + G_N_ELEMENTS(RANGES) ? range + 1 : nullptr;
  const double bottom = next ? next->base + sheet_at(picture, next->parallax, horizon).sunk + 0.01 : 1;
  const double top = lesser(range->base - range->rise + on.sunk, bottom - 0.01);
  const gradient fill = {top * on.unit, bottom * on.unit, range->color,
                         color_mix(range->color, COLOR_HORIZON, next ? 0.45 : 0.2)};
  int64_t column = (int64_t)floor(on.left / COLUMN);
  view_point from = on_sheet(&on, (double)column * COLUMN, ridge(range, (double)column * COLUMN));
  while (from.x < picture->view.width) {
    const double x = (double)++column * COLUMN;
    const view_point to = on_sheet(&on, x, ridge(range, x));
    shape_under(picture, from, to, fill);
    from = to;
  }
}

static void draw_clouds(frame *picture, double horizon, double time) {
  const double spacing = 0.42;
  sheet on = sheet_at(picture, 0.03, horizon);
  on.left += time * 0.004;
  for (int64_t slot = (int64_t)floor(on.left / spacing) - 1; (double)(slot - 1) * spacing < on.left + on.width;
       slot++) {
    const double x = ((double)slot + 0.6 * chance(slot, 30)) * spacing, height = chance(slot, 31),
                 y = 0.1 + 0.3 * height;
    const double size = 0.04 - 0.018 * height, length = size * (2 + 2.5 * chance(slot, 32));
    const uint32_t color = color_mix(color_mix(COLOR_SKY, COLOR_WHITE, 0.3), COLOR_SUN, 0.15 + 0.4 * height);
    stroke(&on, x - length / 2, y, x + length / 2, y, size, color);
    for (int puff = -1; puff <= 1; puff++) {
      const double radius = size * (puff ? 0.7 + 0.2 * chance(slot, puff) : 1.1);
      shape_disc(picture, on_sheet(&on, x + puff * length / 3.2, y + size / 2 - radius), (float)(radius * on.unit),
                 (brush){.color = color});
    }
  }
}

void backdrop_draw(frame *picture, double horizon, double time) {
  const double width = picture->view.width, height = picture->view.height;
  shape_under(picture, pixel_at(0, 0), pixel_at(width, 0), (gradient){0, 0.38 * height + 1, COLOR_ZENITH, COLOR_SKY});
  shape_under(picture, pixel_at(0, 0.38 * height), pixel_at(width, 0.38 * height),
              (gradient){0.38 * height, 0.68 * height, COLOR_SKY, COLOR_HORIZON});
  const view_point sun = pixel_at(0.74 * width, 0.4 * height);
  shape_disc(picture, sun, (float)(0.15 * height),
             (brush){.color = color_fade(COLOR_SUN, 0.55), .softness = (float)(0.22 * height)});
  shape_disc(picture, sun, (float)(0.07 * height), (brush){.color = COLOR_SUN});
  draw_clouds(picture, horizon, time);
  for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++) draw_range(picture, &RANGES[i], horizon);
  frame_end_batch(picture);
}
