#include "app/scene/edges.h"

#include "app/draw/palette.h"
#include "app/draw/shapes.h"
#include "app/scene/chance.h"

// In units.
static constexpr double INK = 0.045;
static constexpr double TURF = 0.24;
static constexpr double OVERHANG = 0.05;
static constexpr double FRINGE = 0.125;
static constexpr double FRINGE_SPACING = 0.25;
static constexpr double PLANK = 0.3;

// Each layer is drawn for all edges before the next, so that where edges meet they merge with no line between.
typedef enum { LAYER_SHADE, LAYER_RIM, LAYER_TURF_INK, LAYER_FRINGE, LAYER_TURF, LAYER_SHINE, LAYER_COUNT } layer;

typedef struct {
  frame *picture;
  level_point from, along; ///< `along` is of unit length.
  double length;
} rail;

// `along` from the edge's start, and `inward` into the ground.
static view_point beside(const rail *on, double along, double inward) {
  return pixel_at(view_x(&on->picture->view, on->from.x + on->along.x * along - on->along.y * inward),
                  view_y(&on->picture->view, on->from.y + on->along.y * along + on->along.x * inward));
}

static float pixels(const rail *on, double units) { return (float)(units * on->picture->view.scale); }

static void band(const rail *on, double trim, double inward, double width, brush paint) {
  trim = lesser(trim, on->length / 2);
  shape_stroke(on->picture, beside(on, trim, inward), beside(on, on->length - trim, inward), pixels(on, width), paint);
}

static bool has_turf(const rail *on) { return on->along.x < -0.6; }

// Calls for a piece of decoration at even steps of the world's x, as far as the edge is in the window.
static void scatter(const rail *on, double spacing, double trim, uint32_t color,
                    void (*draw)(const rail *, double along, int64_t step, uint32_t color)) {
  const pronk_bounds seen = view_bounds(&on->picture->view);
  const double low = greater(on->from.x + on->along.x * (on->length - trim), seen.low.x - 1);
  const double high = lesser(on->from.x + on->along.x * trim, seen.high.x + 1);
  if (pixels(on, spacing) < 3) return;
  for (int64_t step = (int64_t)ceil(low / spacing - 0.5); ((double)step + 0.5) * spacing <= high; step++)
    draw(on, (((double)step + 0.5) * spacing - on->from.x) / on->along.x, step, color);
}

static void draw_fringe(const rail *on, double along, int64_t step, uint32_t color) {
  const double drop = 0.05 * chance(step, 40);
  const bool shadow = (color & 0xFF) < 0xFF;
  shape_disc(on->picture, beside(on, along, TURF - 0.03 + drop + (shadow ? 0.07 : 0)),
             pixels(on, FRINGE + (shadow ? 0 : 0.015)), (brush){.color = color});
}

static void draw_plant(const rail *on, double along, int64_t step, uint32_t color) {
  static const uint32_t PETALS[] = {COLOR_TEXT, COLOR_WARNING, COLOR_BAD};
  const int64_t row = (int64_t)floor(on->from.y + on->along.y * along + 0.01);
  const double luck = chance(step, row), size = 0.7 + 0.6 * chance(step, row + 50);
  const view_point root = beside(on, along, 0.03);
  for (int blade = -1; blade <= 1 && luck < 0.3; blade++)
    shape_stroke(on->picture, pixel_at(root.x + pixels(on, 0.04 * blade), root.y),
                 pixel_at(root.x + pixels(on, 0.11 * blade * size), root.y - pixels(on, (blade ? 0.17 : 0.26) * size)),
                 pixels(on, 0.06), (brush){.color = color});
  if (luck >= 0.08) return;
  const view_point head = pixel_at(root.x, root.y - pixels(on, 0.3 * size));
  shape_disc(on->picture, head, pixels(on, 0.085),
             (brush){COLOR_SOIL, PETALS[(int)(luck * 1000) % G_N_ELEMENTS(PETALS)], pixels(on, 0.055), 0});
}

static void draw_ground_edge(const rail *on, uint32_t material, layer which) {
  const uint32_t top = material ? color_mix(material | 0xFF, COLOR_WHITE, 0.4) : COLOR_GRASS;
  const uint32_t deep = color_mix(top, 0x1E6B5AFFU, 0.42);
  const bool turf = has_turf(on), grows = turf && !material;
  const double trim = TURF / 2 - OVERHANG, middle = TURF / 2 - 0.02;
  if (which == LAYER_SHADE && grows) {
    scatter(on, 0.5, 0.2, deep, draw_plant);
    scatter(on, FRINGE_SPACING, 0.1, color_fade(COLOR_INK, 0.22), draw_fringe);
  }
  if (which == LAYER_RIM) band(on, 0, 0, 1.6 * INK, (brush){.color = COLOR_INK});
  if (which == LAYER_TURF_INK && turf) band(on, trim, middle, TURF + 2 * INK, (brush){.color = COLOR_INK});
  if (which == LAYER_FRINGE && grows) scatter(on, FRINGE_SPACING, 0.1, deep, draw_fringe);
  if (which == LAYER_TURF && turf) band(on, trim, middle, TURF, (brush){.color = top});
  if (which == LAYER_SHINE && turf) band(on, trim, 0.04, 0.06, (brush){.color = color_mix(top, COLOR_SUN, 0.5)});
}

static void draw_plank(const rail *on, uint32_t material) {
  const uint32_t color = material ? material | 0xFF : COLOR_WOOD;
  const brush wood = {color, COLOR_INK, pixels(on, INK), 0};
  const brush peg = {color_mix(color, COLOR_INK, 0.35), COLOR_INK, pixels(on, INK), 0};
  shape_stroke(on->picture, beside(on, on->length / 2, PLANK / 2), beside(on, on->length / 2, PLANK + 0.04),
               pixels(on, 0.22), peg);
  if (on->along.y == 0)
    shape_box(on->picture, beside(on, on->length / 2, PLANK / 2 - 0.02), pixels(on, on->length + INK),
              pixels(on, PLANK), pixels(on, 0.09), wood);
  else
    band(on, PLANK / 3, PLANK / 2 - 0.02, PLANK, wood);
  band(on, 0.14, 0.07, 0.045, (brush){.color = color_mix(color, COLOR_SUN, 0.6)});
}

void edges_draw(frame *picture, const GArray *edges) {
  for (layer which = 0; which < LAYER_COUNT; which++) {
    for (guint i = 0; i < edges->len; i++) {
      const ground_edge *edge = &g_array_index(edges, ground_edge, i);
      const double dx = edge->to.x - edge->from.x, dy = edge->to.y - edge->from.y, length = sqrt(dx * dx + dy * dy);
      if (!(length > 0)) continue;
      const rail on = {picture, edge->from, {dx / length, dy / length}, length};
      if (edge->kind == EDGE_OF_GROUND)
        draw_ground_edge(&on, edge->color, which);
      else if (edge->kind == EDGE_PLANK && which == LAYER_SHADE)
        draw_plank(&on, edge->color);
      else if (edge->kind == EDGE_LINE && which == LAYER_RIM)
        band(&on, 0, 0, 0.1 + 2 * INK, (brush){.color = COLOR_INK});
      else if (edge->kind == EDGE_LINE && which == LAYER_TURF)
        band(&on, 0, 0, 0.1, (brush){.color = edge->color ? edge->color | 0xFF : COLOR_SOIL});
    }
  }
}
