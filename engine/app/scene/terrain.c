// A 2D level's own geometry: soil that darkens with depth, and the edges around it.
#include "app/scene/scenery.h"

#include "app/draw/palette.h"
#include "app/draw/shapes.h"
#include "app/scene/edges.h"

enum { DEEPEST = 3, PATTERN_REPEAT = 64, MOST_CELLS = 512 };

static constexpr uint32_t DEEP_SOIL = 0x4A2545FFU;

// Corners are numbered anticlockwise from the lower left, and side n runs from corner n to the next.
static const int CORNER_X[4] = {0, 1, 1, 0}, CORNER_Y[4] = {0, 0, 1, 1};
static const int BEYOND_X[4] = {0, 1, 0, -1}, BEYOND_Y[4] = {-1, 0, 1, 0};

// The corner that each kind of tile lacks.
static int missing_corner(uint8_t tile) {
  return tile == PRONK_TILE_SLOPE_UP ? 3 : tile == PRONK_TILE_SLOPE_DOWN ? 2 : -1;
}

static bool is_ground(uint8_t tile) { return tile != PRONK_TILE_EMPTY && tile != PRONK_TILE_ONE_WAY; }

static bool has_side(uint8_t tile, int side) {
  return is_ground(tile) && missing_corner(tile) != side && missing_corner(tile) != (side + 1) % 4;
}

static uint8_t tile_at(const level_grid *grid, int x, int y) {
  return x >= 0 && y >= 0 && x < grid->width && y < grid->height
             ? grid->tiles[(size_t)y * (size_t)grid->width + (size_t)x]
             : PRONK_TILE_EMPTY;
}

static uint32_t color_at(const pronk_level *level, int x, int y) {
  const level_grid *grid = &level->grid;
  return level->materials[grid->materials ? grid->materials[(size_t)y * (size_t)grid->width + (size_t)x] : 0].color;
}

// The cells in view and a border around them, with how many cells from the open air each one's lower left corner is.
typedef struct {
  int left, bottom, width, height;
  uint8_t *depths;
} patch;

// The ground is shaded as if it went on beyond the map's sides and bottom.
static bool touches_air(const level_grid *grid, int x, int y) {
  for (int corner = 0; corner < 4; corner++) {
    const uint8_t tile = tile_at(grid, CLAMP(x - CORNER_X[corner], 0, grid->width - 1), MAX(y - CORNER_Y[corner], 0));
    if (tile != PRONK_TILE_SOLID) return true;
  }
  return false;
}

static patch find_patch(const level_grid *grid, pronk_bounds seen) {
  const int left = (int)clamped(floor(seen.low.x) - grid->left - 1, 0, grid->width) - DEEPEST;
  const int bottom = (int)clamped(floor(seen.low.y) - grid->bottom - 1, 0, grid->height) - DEEPEST;
  const int right = (int)clamped(ceil(seen.high.x) - grid->left + 1, 0, grid->width) + DEEPEST;
  const int top = (int)clamped(ceil(seen.high.y) - grid->bottom + 1, 0, grid->height) + DEEPEST;
  patch near = {left, bottom, MIN(right - left, MOST_CELLS), MIN(top - bottom, MOST_CELLS), nullptr};
  const int count = near.width * near.height;
  uint8_t *depths = near.depths = g_malloc0((size_t)count);
  for (int i = 0; i < count; i++)
    depths[i] = touches_air(grid, left + i % near.width, bottom + i / near.width) ? 0 : DEEPEST;
  // Two sweeps give the distance. What wraps around a row's end stays within the border.
  for (int i = near.width; i < count; i++)
    depths[i] = (uint8_t)MIN(depths[i], MIN(depths[i - 1], depths[i - near.width]) + 1);
  for (int i = count - near.width - 1; i >= 0; i--)
    depths[i] = (uint8_t)MIN(depths[i], MIN(depths[i + 1], depths[i + near.width]) + 1);
  return near;
}

static void add_soil(frame *picture, paint_kind kind, const level_point corners[4], const float depths[4],
                     uint32_t color) {
  const view *from = &picture->view;
  const double near_x = PATTERN_REPEAT * round(from->eye.x / PATTERN_REPEAT),
               near_y = PATTERN_REPEAT * round(from->eye.y / PATTERN_REPEAT);
  // The pattern's corners are drawn in a little, so that a pixel right on an edge is not taken for the next cell's.
  const level_point middle = {(corners[0].x + corners[1].x + corners[3].x) / 3,
                              (corners[0].y + corners[1].y + corners[3].y) / 3};
  const double shrink = kind == PAINT_SOIL ? 0.004 : 0;
  quad_vertex *vertices = frame_add_quad(picture, kind, nullptr);
  for (int i = 0; i < 4; i++)
    vertices[i] = (quad_vertex){.x = view_x(from, corners[i].x),
                                .y = view_y(from, corners[i].y),
                                .depth = VIEW_FRONT,
                                .u = (float)(corners[i].x + (middle.x - corners[i].x) * shrink - near_x),
                                .v = (float)(corners[i].y + (middle.y - corners[i].y) * shrink - near_y),
                                .box = {depths[0], depths[1], depths[2], depths[3]},
                                .color = color ? color | 0xFF : COLOR_SOIL,
                                .tint = DEEP_SOIL};
}

static bool is_exposed(const level_grid *grid, int x, int y, int side) {
  return has_side(tile_at(grid, x, y), side) &&
         !has_side(tile_at(grid, x + BEYOND_X[side], y + BEYOND_Y[side]), (side + 2) % 4);
}

static bool goes_on(const pronk_level *level, const patch *near, int x, int y, int side, uint32_t color) {
  return x >= near->left + DEEPEST && x < near->left + near->width - DEEPEST && y >= near->bottom + DEEPEST &&
         y < near->bottom + near->height - DEEPEST && is_exposed(&level->grid, x, y, side) &&
         color_at(level, x, y) == color;
}

// A straight run of exposed sides is one edge, added by its first cell.
static void add_side(const pronk_level *level, const patch *near, int x, int y, int side, GArray *edges) {
  const int dx = BEYOND_X[(side + 1) % 4], dy = BEYOND_Y[(side + 1) % 4];
  const uint32_t color = color_at(level, x, y);
  if (!is_exposed(&level->grid, x, y, side) || goes_on(level, near, x - dx, y - dy, side, color)) return;
  int length = 1;
  while (goes_on(level, near, x + length * dx, y + length * dy, side, color)) length++;
  const level_point from = {(double)level->grid.left + x + CORNER_X[side],
                            (double)level->grid.bottom + y + CORNER_Y[side]};
  g_array_append_vals(edges, &(ground_edge){from, {from.x + length * dx, from.y + length * dy}, color, EDGE_OF_GROUND},
                      1);
}

static void add_cell(const pronk_level *level, frame *picture, const patch *near, int x, int y, GArray *edges) {
  const level_grid *grid = &level->grid;
  const uint8_t tile = tile_at(grid, x, y);
  if (tile == PRONK_TILE_EMPTY) return;
  const uint32_t color = color_at(level, x, y);
  level_point corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = (level_point){(double)grid->left + x + CORNER_X[i], (double)grid->bottom + y + CORNER_Y[i]};
  if (tile == PRONK_TILE_ONE_WAY) {
    g_array_append_vals(edges, &(ground_edge){corners[2], corners[3], color, EDGE_PLANK}, 1);
    return;
  }
  for (int side = 0; side < 4; side++) add_side(level, near, x, y, side, edges);
  const int missing = missing_corner(tile);
  if (missing >= 0) {
    g_array_append_vals(edges, &(ground_edge){corners[missing - 1], corners[(missing + 1) % 4], color, EDGE_OF_GROUND},
                        1);
    corners[missing] = corners[missing - 1];
  }
  const uint8_t *lower = &near->depths[(y - near->bottom) * near->width + x - near->left], *upper = lower + near->width;
  add_soil(picture, PAINT_SOIL, corners, (float[]){lower[0], lower[1], upper[0], upper[1]}, color);
}

static void add_cells(const pronk_level *level, frame *picture, GArray *edges) {
  if (level->grid.width <= 0 || level->grid.height <= 0) return;
  const patch near = find_patch(&level->grid, view_bounds(&picture->view));
  for (int y = near.bottom + DEEPEST; y < near.bottom + near.height - DEEPEST; y++)
    for (int x = near.left + DEEPEST; x < near.left + near.width - DEEPEST; x++)
      add_cell(level, picture, &near, x, y, edges);
  g_free(near.depths);
}

// Paints soil wherever the mask has been marked, and clears it.
static void fill_mask(frame *picture, uint32_t color) {
  const pronk_bounds seen = view_bounds(&picture->view);
  const level_point corners[4] = {
      {seen.low.x, seen.low.y}, {seen.high.x, seen.low.y}, {seen.high.x, seen.high.y}, {seen.low.x, seen.high.y}};
  add_soil(picture, PAINT_MASKED_SOIL, corners, (float[4]){}, color);
}

static bool edge_is_seen(const view *from, level_point a, level_point b) {
  return view_sees(from, (pronk_bounds){{lesser(a.x, b.x) - 1, lesser(a.y, b.y) - 1, 0},
                                        {greater(a.x, b.x) + 1, greater(a.y, b.y) + 1, 0}});
}

static bool is_clockwise(const level_point *points, uint32_t count) {
  double area = 0;
  for (uint32_t i = 1; i + 1 < count; i++)
    area += (points[i].x - points[0].x) * (points[i + 1].y - points[0].y) -
            (points[i + 1].x - points[0].x) * (points[i].y - points[0].y);
  return area < 0;
}

// Marks the inside of a solid one in the mask.
static void add_outline(const pronk_level *level, frame *picture, const level_outline *outline, GArray *edges) {
  const level_point *points = &level->points[outline->first_point];
  const uint32_t count = outline->point_count, color = level->materials[outline->material].color;
  const bool clockwise = outline->closed && is_clockwise(points, count);
  for (uint32_t i = 0; i + !outline->closed < count; i++) {
    const level_point a = points[i], b = points[(i + 1) % count];
    const bool reversed = outline->closed ? clockwise : b.x > a.x;
    const ground_edge edge = {reversed ? b : a, reversed ? a : b, color,
                              outline->one_way  ? EDGE_PLANK
                              : outline->closed ? EDGE_OF_GROUND
                                                : EDGE_LINE};
    if (edge.kind == EDGE_OF_GROUND)
      add_soil(picture, PAINT_MASK, (level_point[]){points[0], edge.from, edge.to, edge.to}, (float[4]){}, 0);
    if (edge_is_seen(&picture->view, a, b) && (!outline->one_way || edge.to.x < edge.from.x))
      g_array_append_val(edges, edge);
  }
}

static void add_outlines(const scenery *self, frame *picture, GArray *edges) {
  const pronk_level *level = self->level;
  const level_material *marked = nullptr;
  for (size_t run = 0; run < self->outline_runs->len; run++) {
    if (!view_sees(&picture->view, g_array_index(self->outline_runs, pronk_bounds, run))) continue;
    for (size_t i = run * CULL_RUN; i < MIN((run + 1) * CULL_RUN, level->outline_count); i++) {
      if (self->hidden[i]) continue;
      const level_material *material = &level->materials[level->outlines[i].material];
      if (marked && marked->color != material->color) fill_mask(picture, marked->color);
      marked = material;
      add_outline(level, picture, &level->outlines[i], edges);
    }
  }
  if (marked) fill_mask(picture, marked->color);
}

static void draw_hazards(const scenery *self, frame *picture) {
  const view *from = &picture->view;
  const brush paint = {color_fade(COLOR_BAD, 0.6), color_mix(COLOR_BAD, COLOR_INK, 0.5), (float)(0.05 * from->scale),
                       0};
  for (size_t run = 0; run < self->hazard_runs->len; run++) {
    if (!view_sees(from, g_array_index(self->hazard_runs, pronk_bounds, run))) continue;
    for (size_t i = run * CULL_RUN; i < MIN((run + 1) * CULL_RUN, self->hazards->len); i++) {
      const pronk_bounds box = g_array_index(self->hazards, pronk_bounds, i);
      const vec3 middle = vec3_scale(vec3_add(box.low, box.high), 0.5),
                 size = vec3_scale(vec3_sub(box.high, box.low), from->scale);
      shape_box(picture, pixel_at(view_x(from, middle.x), view_y(from, middle.y)), (float)size.x, (float)size.y,
                2 * paint.outline, paint);
    }
  }
}

void terrain_draw(const scenery *self, frame *picture) {
  g_autoptr(GArray) edges = g_array_sized_new(FALSE, FALSE, sizeof(ground_edge), 512);
  draw_hazards(self, picture);
  add_cells(self->level, picture, edges);
  add_outlines(self, picture, edges);
  edges_draw(picture, edges);
  frame_end_batch(picture);
}
