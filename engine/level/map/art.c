// A map's visible layers as the level's art.
#include <stdlib.h>
#include <string.h>

#include "level/map/build.h"

enum {
  SMALL_GRID = 1 << 14, // Cells that an art layer may have however empty it is.
  EMPTINESS = 4,        // A larger one may be this many times the area of its patches.
  REPEAT_MARGIN = 100,  // Units past the map that a repeating image still covers.
  MOST_REPEATS = 512,   // Along one axis.
};

typedef struct {
  map *sheet;
  uint32_t *pictures; // For each tile, 1 + the index of its picture, or 0 when it has no image.
  bool lacks_images;
  level_art_layer style; // Of the layer under way.
  size_t drawn;          // Pictures placed so far.
} art_build;

static void add_pictures(art_build *build) {
  const map *sheet = build->sheet;
  GArray *pictures = sheet->draft->pictures;
  for (guint i = 0; i < sheet->tiles->len; i++) {
    const map_tile *tile = &g_array_index(sheet->tiles, map_tile, i);
    if (tile->picture.image < 0) continue;
    const level_picture picture = {tile->picture.image,
                                   tile->picture.x,
                                   tile->picture.y,
                                   tile->picture.width,
                                   tile->picture.height,
                                   (float)(tile->offset.x / sheet->unit),
                                   (float)(-tile->offset.y / sheet->unit),
                                   (float)(tile->size.x / sheet->unit),
                                   (float)(tile->size.y / sheet->unit)};
    g_array_append_val(pictures, picture);
    build->pictures[i] = pictures->len;
  }
}

static void add_frames(const art_build *build) {
  const GArray *tiles = build->sheet->tiles;
  for (guint i = 0; i < tiles->len; i++) {
    const map_tile *tile = &g_array_index(tiles, map_tile, i);
    uint32_t until = 0;
    for (guint step = 1; build->pictures[i] && step <= tile->frame_count; step++) {
      if (!build->pictures[i + step] || !g_uint_checked_add(&until, until, tile[step].milliseconds)) break;
      const level_frame added = {build->pictures[i] - 1, build->pictures[i + step] - 1, until};
      if (until) g_array_append_val(build->sheet->draft->frames, added);
    }
  }
}

static uint32_t picture_of(art_build *build, uint32_t cell) {
  if (!cell) return 0;
  const uint32_t picture = build->pictures[(cell & LEVEL_PICTURE_MASK) - 1];
  build->drawn += picture != 0;
  build->lacks_images |= picture == 0;
  return picture ? picture | (cell & ~LEVEL_PICTURE_MASK) : 0;
}

static void add_art(art_build *build, level_art_layer art) {
  level_draft *draft = build->sheet->draft;
  draft_keep(draft, art.pictures);
  draft_keep(draft, art.decals);
  if (draft_allows(draft, draft->art->len + 1, LEVEL_MAX_LAYERS, "layers")) g_array_append_val(draft->art, art);
}

static level_art_layer grid_art(const art_build *build, const map_layer *layer, level_point bottom_left,
                                level_point cell_size, level_point cells) {
  level_art_layer art = build->style;
  art.origin = map_to_world(build->sheet, layer, bottom_left);
  art.cell_size = (level_point){cell_size.x / build->sheet->unit, cell_size.y / build->sheet->unit};
  art.width = (int32_t)cells.x;
  art.height = (int32_t)cells.y;
  art.pictures = g_new0(uint32_t, (size_t)art.width *(size_t)art.height);
  return art;
}

static void add_grid(art_build *build, const map_layer *layer, const map_patch *patches, size_t count, map_box box) {
  const level_point size = layer->cell_size, cells = {box.high.x - box.low.x, box.high.y - box.low.y};
  const level_art_layer art =
      grid_art(build, layer, (level_point){box.low.x * size.x, box.high.y * size.y}, size, cells);
  const size_t drawn_before = build->drawn;
  for (const map_patch *patch = patches; patch < patches + count; patch++) {
    for (int32_t row = 0; row < patch->height; row++) {
      const uint32_t *from = patch->cells + (size_t)row * (size_t)patch->width;
      uint32_t *into =
          art.pictures + (size_t)(box.high.y - 1 - patch->y - row) * (size_t)art.width + (size_t)(patch->x - box.low.x);
      for (int32_t column = 0; column < patch->width; column++) into[column] = picture_of(build, from[column]);
    }
  }
  if (build->drawn > drawn_before)
    add_art(build, art);
  else
    g_free(art.pictures);
}

static int by_place(const void *one, const void *other, void *is_wide) {
  const map_patch *a = one, *b = other;
  return *(bool *)is_wide ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

// Patches that lie far apart go into separate grids, so that the space between them costs nothing.
static void add_patches(art_build *build, const map_layer *layer, map_patch *patches, size_t count) {
  map_box box = {{patches->x, patches->y}, {patches->x, patches->y}};
  double area = 0;
  for (const map_patch *patch = patches; patch < patches + count; patch++) {
    const level_point corners[] = {
        box.low, box.high, {patch->x, patch->y}, {patch->x + patch->width, patch->y + patch->height}};
    box = map_box_around(corners, G_N_ELEMENTS(corners));
    area += (double)patch->width * patch->height;
  }
  const double width = box.high.x - box.low.x, height = box.high.y - box.low.y;
  if (width * height <= greater(lesser(EMPTINESS * area, LEVEL_MAX_CELLS), lesser(SMALL_GRID, 16 * area))) {
    add_grid(build, layer, patches, count, box);
    return;
  }
  bool is_wide = width > height;
  g_qsort_with_data(patches, (gint)count, sizeof *patches, by_place, &is_wide);
  add_patches(build, layer, patches, count / 2);
  if (!build->sheet->draft->failed) add_patches(build, layer, patches + count / 2, count - count / 2);
}

static void add_decal(art_build *build, const map_layer *layer, GArray *decals, const map_stamp *stamp,
                      int32_t object) {
  level_decal decal = {
      .picture = picture_of(build, stamp->tile), .opacity = (float)clamped(stamp->opacity, 0, 1), .object = object};
  for (int corner = 0; corner < 4; corner++)
    decal.corners[corner] = map_to_world(build->sheet, layer, stamp->corners[corner]);
  if (decal.picture) g_array_append_val(decals, decal);
}

static gint by_depth(gconstpointer one, gconstpointer other) {
  const map_object *a = one, *b = other;
  return (a->depth > b->depth) - (a->depth < b->depth);
}

static void add_decals(art_build *build, const map_layer *layer) {
  GArray *decals = g_array_new(FALSE, FALSE, sizeof(level_decal));
  FOR_EACH_IN(map_stamp, stamp, layer->stamps) add_decal(build, layer, decals, stamp, -1);
  g_array_sort(layer->objects, by_depth);
  FOR_EACH_IN(map_object, object, layer->objects) {
    if (object->meant.role != ROLE_SPAWN) add_decal(build, layer, decals, &object->stamp, object->made);
  }
  level_art_layer art = build->style;
  art.decal_count = decals->len;
  art.decals = (level_decal *)(void *)g_array_free(decals, art.decal_count == 0);
  if (art.decal_count) add_art(build, art);
}

// How many copies come before and after an image that spans `low` to `high`, so that they cover `from` to `to`.
static void count_repeats(double low, double high, double from, double to, double *before, double *after) {
  *before = clamped(ceil((low - from) / (high - low)), 0, MOST_REPEATS);
  *after = clamped(ceil((to - high) / (high - low)), 0, MOST_REPEATS);
}

static void add_repeated(art_build *build, const map_layer *layer, map_box reach) {
  map *sheet = build->sheet;
  const map_stamp *stamp = &g_array_index(layer->stamps, map_stamp, 0);
  const map_box box = map_box_around(stamp->corners, 4);
  const level_point size = {box.high.x - box.low.x, box.high.y - box.low.y};
  level_point before = {}, after = {};
  if (layer->repeats_x)
    count_repeats(box.low.x, box.high.x, reach.low.x - layer->origin.x, reach.high.x - layer->origin.x, &before.x,
                  &after.x);
  if (layer->repeats_y)
    count_repeats(box.low.y, box.high.y, reach.low.y - layer->origin.y, reach.high.y - layer->origin.y, &before.y,
                  &after.y);
  const level_point cells = {before.x + 1 + after.x, before.y + 1 + after.y};
  sheet->cell_count += cells.x * cells.y;
  if (!draft_allows(sheet->draft, sheet->cell_count, LEVEL_MAX_CELLS, "cells")) return;
  const level_point bottom_left = {box.low.x - before.x * size.x, box.high.y + after.y * size.y};
  const level_art_layer art = grid_art(build, layer, bottom_left, size, cells);
  for (int32_t i = 0; i < art.width * art.height; i++) art.pictures[i] = picture_of(build, stamp->tile);
  add_art(build, art);
}

// The pixels that a camera may come to see.
static map_box reach_of(const map *sheet) {
  level_point corners[4] = {sheet->origin, sheet->origin};
  map_box box = map_box_around(corners, 2);
  for (guint i = 0; i < sheet->layers->len; i++) {
    const map_layer *layer = sheet->layers->pdata[i];
    const level_point size = layer->cell_size;
    FOR_EACH_IN(map_patch, patch, layer->patches) {
      box = map_box_around((level_point[]){box.low,
                                           box.high,
                                           {patch->x * size.x, patch->y * size.y},
                                           {(patch->x + patch->width) * size.x, (patch->y + patch->height) * size.y}},
                           4);
    }
    FOR_EACH_IN(map_object, object, layer->objects) {
      box = map_box_around((level_point[]){box.low, box.high, object->box.low, object->box.high}, 4);
    }
  }
  const double margin = REPEAT_MARGIN * sheet->unit;
  return (map_box){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static void add_layer(art_build *build, const map_layer *layer, map_box reach) {
  build->style.parallax = layer->parallax;
  build->style.parallax_origin = map_to_world(build->sheet, &(map_layer){}, layer->parallax_origin);
  build->style.tint = layer->tint;
  if (layer->patches->len) add_patches(build, layer, (map_patch *)(void *)layer->patches->data, layer->patches->len);
  if ((layer->repeats_x || layer->repeats_y) && layer->stamps->len)
    add_repeated(build, layer, reach);
  else
    add_decals(build, layer);
}

static bool has_solid_pictures(const map_layer *layer) {
  FOR_EACH_IN(map_object, object, layer->objects) {
    if (object->stamp.tile && (object->meant.role == ROLE_SOLID || object->meant.role == ROLE_ONE_WAY)) return true;
  }
  return false;
}

static bool has_picture_at(const map_layer *layer, level_point pixel) {
  if (layer->kind != LAYER_ART || !layer->visible || layer->patches->len == 0) return false;
  const map_patch *patch = &g_array_index(layer->patches, map_patch, 0);
  const double x = (pixel.x - layer->origin.x) / layer->cell_size.x,
               y = (pixel.y - layer->origin.y) / layer->cell_size.y;
  return x >= 0 && y >= 0 && x < patch->width && y < patch->height &&
         patch->cells[(size_t)y * (size_t)patch->width + (size_t)x];
}

// Values have no pictures of their own, and may or may not be painted over in another layer. A sample tells which.
static bool is_mostly_bare(const map *sheet, guint index) {
  enum { SAMPLES = 64, NEIGHBOURS = 64 };
  const map_layer *layer = sheet->layers->pdata[index];
  const map_patch *patch = &g_array_index(layer->patches, map_patch, 0);
  const size_t width = (size_t)patch->width, count = width * (size_t)patch->height;
  const guint first = MAX(index, NEIGHBOURS) - NEIGHBOURS, end = MIN(index + NEIGHBOURS, sheet->layers->len);
  int lead = 0;
  for (size_t at = 0; at < count; at += patch->cells[at] ? count / SAMPLES + 1 : 1) {
    if (!patch->cells[at]) continue;
    const size_t row = at / width;
    const level_point centre = {layer->origin.x + ((double)(at % width) + 0.5) * layer->cell_size.x,
                                layer->origin.y + ((double)row + 0.5) * layer->cell_size.y};
    bool is_painted = false;
    for (guint i = first; i < end && !is_painted; i++) is_painted = has_picture_at(sheet->layers->pdata[i], centre);
    lead += is_painted ? -1 : 1;
  }
  return lead > 0;
}

void map_build_art(map *sheet) {
  uint32_t *pictures = g_new0(uint32_t, sheet->tiles->len + 1);
  art_build build = {.sheet = sheet, .pictures = pictures};
  add_pictures(&build);
  add_frames(&build);
  const map_box reach = reach_of(sheet);
  bool shows_ground = false, has_ground = false; // In the area under way.
  for (guint i = 0; i < sheet->layers->len && !sheet->draft->failed; i++) {
    const map_layer *layer = sheet->layers->pdata[i],
                    *next = i + 1 < sheet->layers->len ? sheet->layers->pdata[i + 1] : nullptr;
    const size_t drawn_before = build.drawn;
    build.style.in_front =
        !layer->is_solid && (build.style.in_front || (layer->kind != LAYER_GROUP && layer->label.hints & HINT_FRONT));
    if (layer->visible && layer->kind != LAYER_VALUES) add_layer(&build, layer, reach);
    shows_ground |= build.drawn > drawn_before && (layer->patches->len || has_solid_pictures(layer));
    has_ground |= layer->is_solid || layer->kind == LAYER_OBJECTS;
    if (layer->kind == LAYER_VALUES && layer->is_solid && layer->patches->len)
      sheet->draft->shows_geometry |= is_mostly_bare(sheet, i);
    if (next && next->area == layer->area) continue;
    sheet->draft->shows_geometry |= has_ground && !shows_ground;
    shows_ground = has_ground = build.style.in_front = false;
  }
  sheet->draft->shows_geometry |= build.lacks_images;
  g_free(pictures);
}
