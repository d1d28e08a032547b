#include "app/scene/scenery.h"

#include "app/draw/palette.h"
#include "app/draw/shapes.h"

// A layer whose cells are so small that more are in view is drawn in part.
enum { MOST_CELLS = 512 };

static const level_picture *picture_of(const pronk_level *level, uint32_t reference) {
  const uint32_t number = reference & LEVEL_PICTURE_MASK;
  return number > 0 && number <= level->picture_count ? &level->pictures[number - 1] : nullptr;
}

static texture *image_of(const scenery *self, const level_picture *tile) {
  return tile->image >= 0 ? self->images[tile->image] : nullptr;
}

// The reference to what an animated picture shows now, with its flips.
static uint32_t animated(const scenery *self, uint32_t reference, double time) {
  const animation run = self->animations[(reference & LEVEL_PICTURE_MASK) - 1];
  if (run.count == 0) return reference;
  const level_frame *low = &self->level->frames[run.first], *high = low + run.count - 1;
  const double now = fmod(1000 * time, high->until);
  while (low < high) {
    const level_frame *middle = low + (high - low) / 2;
    if (middle->until <= now)
      low = middle + 1;
    else
      high = middle;
  }
  return (reference & ~LEVEL_PICTURE_MASK) | (low->shown + 1);
}

static void find_animations(scenery *self) {
  self->animations = g_new0(animation, self->level->picture_count);
  for (uint32_t i = 0; i < self->level->frame_count; i++) {
    animation *run = &self->animations[self->level->frames[i].picture];
    if (run->first + run->count != i) *run = (animation){i, 0};
    run->count++;
  }
}

static void reach_to(scenery *self, const level_art_layer *layer, double x, double y) {
  const vec3 at = {x, y, 0};
  if (layer->parallax.x == 1 && layer->parallax.y == 1)
    self->extent = (pronk_bounds){vec3_min(self->extent.low, at), vec3_max(self->extent.high, at)};
}

static void measure_rows(scenery *self, const level_art_layer *layer) {
  const level_point origin = layer->origin, cell = layer->cell_size;
  for (int row = 0; row < layer->height; row++) {
    const uint32_t *pictures = &layer->pictures[(size_t)row * (size_t)layer->width];
    int first = 0, end = layer->width;
    while (first < end && !pictures[first]) first++;
    while (first < end && !pictures[end - 1]) end--;
    if (first == end) continue;
    reach_to(self, layer, origin.x + first * cell.x, origin.y + row * cell.y);
    reach_to(self, layer, origin.x + end * cell.x, origin.y + (row + 1) * cell.y);
  }
}

static art_extent measure_layer(scenery *self, const level_art_layer *layer) {
  art_extent extent = {g_array_new(FALSE, FALSE, sizeof(pronk_bounds)), 0};
  for (size_t i = 0; i < layer->decal_count; i++)
    for (int corner = 0; corner < 4; corner++) cull_runs_add(extent.decal_runs, i, layer->decals[i].corners[corner]);
  for (guint i = 0; i < extent.decal_runs->len; i++) {
    const pronk_bounds run = g_array_index(extent.decal_runs, pronk_bounds, i);
    reach_to(self, layer, run.low.x, run.low.y);
    reach_to(self, layer, run.high.x, run.high.y);
  }
  if (layer->pictures) measure_rows(self, layer);
  uint32_t last = 0;
  for (size_t i = 0; layer->pictures && i < (size_t)layer->width * (size_t)layer->height; i++) {
    const level_picture *tile = layer->pictures[i] != last ? picture_of(self->level, layer->pictures[i]) : nullptr;
    if (!tile) continue;
    last = layer->pictures[i];
    const double beyond =
        greater(tile->world_width, tile->world_height) - lesser(layer->cell_size.x, layer->cell_size.y);
    extent.overhang = greater(extent.overhang, greater(beyond, 0) + fabsf(tile->offset_x) + fabsf(tile->offset_y));
    self->plain |= !image_of(self, tile);
  }
  return extent;
}

void level_art_prepare(scenery *self) {
  const pronk_level *level = self->level;
  self->extent = level->bounds;
  self->plain = true;
  for (size_t i = 0; i < level->image_count && level->art_count; i++) self->plain &= !self->images[i];
  self->plain |= level->shows_geometry;
  find_animations(self);
  self->art = g_new(art_extent, level->art_count);
  for (size_t i = 0; i < level->art_count; i++) self->art[i] = measure_layer(self, &level->art[i]);
}

// A flip is the same picture with its corners in another order. They go anticlockwise from the lower left.
static void draw_picture(const scenery *self, frame *picture, uint32_t reference, const view_point places[4],
                         uint32_t color, double time) {
  const level_picture *tile = picture_of(self->level, animated(self, reference, time));
  if (!image_of(self, tile)) return;
  view_point corners[4];
  for (int corner = 0; corner < 4; corner++) {
    int moved = corner;
    if (reference & LEVEL_SWAP_AXES && moved % 2 == 0) moved = 2 - moved;
    if (reference & LEVEL_FLIP_X) moved ^= 1;
    if (reference & LEVEL_FLIP_Y) moved = 3 - moved;
    corners[corner] = places[moved];
  }
  shape_image(picture, corners,
              &(image_part){image_of(self, tile), (float)tile->x, (float)tile->y, (float)tile->x + (float)tile->width,
                            (float)tile->y + (float)tile->height, color, 0});
}

// In cells. One that is within rounding of a whole number is that number, so that neighbours share their edge exactly.
static double cells_across(double size, double cell) {
  const double cells = size / cell;
  return fabs(cells - round(cells)) < 1e-4 ? round(cells) : cells;
}

static void draw_cell(const scenery *self, frame *picture, const view *from, const level_art_layer *layer, int column,
                      int row, double time) {
  const uint32_t reference = layer->pictures[(size_t)row * (size_t)layer->width + (size_t)column];
  const level_picture *tile = picture_of(self->level, reference);
  if (!tile) return;
  const bool swapped = reference & LEVEL_SWAP_AXES;
  const level_point cell = layer->cell_size,
                    origin = {layer->origin.x + tile->offset_x, layer->origin.y + tile->offset_y};
  const double wide = cells_across(swapped ? tile->world_height : tile->world_width, cell.x);
  const double tall = cells_across(swapped ? tile->world_width : tile->world_height, cell.y);
  const float left = view_x(from, origin.x + column * cell.x),
              right = view_x(from, origin.x + (column + wide) * cell.x);
  const float bottom = view_y(from, origin.y + row * cell.y), top = view_y(from, origin.y + (row + tall) * cell.y);
  if (image_of(self, tile))
    draw_picture(
        self, picture, reference,
        (view_point[]){pixel_at(left, bottom), pixel_at(right, bottom), pixel_at(right, top), pixel_at(left, top)},
        layer->tint, time);
  else
    shape_box(picture, pixel_at((left + right) / 2, (top + bottom) / 2), 0.94F * (right - left), 0.94F * (bottom - top),
              0.12F * (right - left), (brush){.color = color_fade(COLOR_PLAIN, layer->in_front ? 0.15 : 0.3)});
}

static void visible_cells(double low, double high, double cell, int count, int range[2]) {
  range[0] = (int)clamped(floor(low / cell), 0, count);
  range[1] = (int)clamped(ceil(high / cell), 0, MIN(count, range[0] + MOST_CELLS));
}

static void draw_grid(const scenery *self, frame *picture, const view *from, const level_art_layer *layer,
                      double overhang, double time) {
  const pronk_bounds seen = view_bounds(from);
  int columns[2], rows[2];
  visible_cells(seen.low.x - overhang - layer->origin.x, seen.high.x + overhang - layer->origin.x, layer->cell_size.x,
                layer->width, columns);
  visible_cells(seen.low.y - overhang - layer->origin.y, seen.high.y + overhang - layer->origin.y, layer->cell_size.y,
                layer->height, rows);
  // From the top down, as editors do, so that tall pictures cover those behind them.
  for (int row = rows[1] - 1; row >= rows[0]; row--)
    for (int column = columns[0]; column < columns[1]; column++)
      draw_cell(self, picture, from, layer, column, row, time);
}

static void draw_decal(const scenery *self, frame *picture, const view *from, const level_decal *decal, uint32_t tint,
                       double time) {
  const level_picture *tile = picture_of(self->level, decal->picture);
  if (!tile || !image_of(self, tile) || (decal->object >= 0 && self->claimed[decal->object])) return;
  pronk_bounds bounds = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
  view_point places[4];
  for (int i = 0; i < 4; i++) {
    const vec3 corner = {decal->corners[i].x, decal->corners[i].y, 0};
    bounds = (pronk_bounds){vec3_min(bounds.low, corner), vec3_max(bounds.high, corner)};
    view_project(from, corner, &places[i]);
  }
  if (view_sees(from, bounds))
    draw_picture(self, picture, decal->picture, places, color_fade(tint, decal->opacity), time);
}

void level_art_draw(const scenery *self, frame *picture, size_t layer, double time) {
  const level_art_layer *art = &self->level->art[layer];
  view from = picture->view;
  from.eye.x = art->parallax_origin.x + (from.eye.x - art->parallax_origin.x) * art->parallax.x;
  from.eye.y = art->parallax_origin.y + (from.eye.y - art->parallax_origin.y) * art->parallax.y;
  if (art->pictures) draw_grid(self, picture, &from, art, self->art[layer].overhang, time);

  const GArray *runs = self->art[layer].decal_runs;
  for (size_t run = 0; run < runs->len; run++) {
    if (!view_sees(&from, g_array_index(runs, pronk_bounds, run))) continue;
    for (size_t i = run * CULL_RUN; i < MIN((run + 1) * CULL_RUN, art->decal_count); i++)
      draw_decal(self, picture, &from, &art->decals[i], art->tint, time);
  }
}
