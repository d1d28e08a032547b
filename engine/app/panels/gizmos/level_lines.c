#include "app/panels/gizmos/level_lines.h"

#include "level/level.h"

#define COLOR_SOLID_EDGE 0xFFFFFFFFU
#define COLOR_ONE_WAY_EDGE COLOR_WARNING

enum { MOST_EDGES = 6000 };

// In units: how far lines reach in 3D, and how far the centre moves before they are gathered again.
static constexpr double SOLID_REACH = 12;
static constexpr double SLACK = 4;

typedef struct {
  vec3 from, to;
  double distance;
  bool one_way;
} edge;

void level_lines_clear(level_lines *self) { g_clear_pointer(&self->edges, g_array_unref); }

// How far along a line its nearest point to `place` is, from 0 to 1.
static double nearest_along(vec3 from, vec3 step, vec3 place) {
  return clamped(vec3_dot(vec3_sub(place, from), step) / greater(vec3_dot(step, step), 1e-12), 0, 1);
}

static void add_edge(level_lines *self, vec3 from, vec3 to, bool one_way) {
  const vec3 step = vec3_sub(to, from);
  const double distance =
      vec3_length(vec3_sub(vec3_add_scaled(from, step, nearest_along(from, step, self->centre)), self->centre));
  if (distance <= self->reach + SLACK) g_array_append_vals(self->edges, &(edge){from, to, distance, one_way}, 1);
}

static pronk_tile tile_at(const level_grid *grid, int64_t column, int64_t row) {
  const bool inside = column >= 0 && row >= 0 && column < grid->width && row < grid->height;
  return inside ? grid->tiles[row * grid->width + column] : PRONK_TILE_EMPTY;
}

// Sides are numbered anticlockwise from the bottom.
static bool fills_side(pronk_tile tile, int side) {
  return tile == PRONK_TILE_SOLID || (tile == PRONK_TILE_SLOPE_UP && side <= 1) ||
         (tile == PRONK_TILE_SLOPE_DOWN && (side == 0 || side == 3));
}

static void add_cell(level_lines *self, const level_grid *grid, int64_t column, int64_t row) {
  static const int ACROSS[] = {0, 1, 0, -1}, UP[] = {-1, 0, 1, 0};
  const pronk_tile tile = tile_at(grid, column, row);
  const double x = (double)(grid->left + column), y = (double)(grid->bottom + row);
  const vec3 corners[] = {{x, y, 0}, {x + 1, y, 0}, {x + 1, y + 1, 0}, {x, y + 1, 0}};
  for (int side = 0; side < 4; side++)
    if (fills_side(tile, side) && !fills_side(tile_at(grid, column + ACROSS[side], row + UP[side]), (side + 2) % 4))
      add_edge(self, corners[side], corners[(side + 1) % 4], false);
  if (tile == PRONK_TILE_ONE_WAY) add_edge(self, corners[2], corners[3], true);
  if (tile == PRONK_TILE_SLOPE_UP) add_edge(self, corners[0], corners[2], false);
  if (tile == PRONK_TILE_SLOPE_DOWN) add_edge(self, corners[1], corners[3], false);
}

static void add_cells(level_lines *self, const level_grid *grid) {
  const double reach = self->reach + SLACK, x = self->centre.x - grid->left, y = self->centre.y - grid->bottom;
  const int64_t left = (int64_t)clamped(x - reach, 0, grid->width), right = (int64_t)clamped(x + reach, 0, grid->width);
  const int64_t top = (int64_t)clamped(y + reach, 0, grid->height);
  for (int64_t row = (int64_t)clamped(y - reach, 0, grid->height); row < top; row++)
    for (int64_t column = left; column < right; column++) add_cell(self, grid, column, row);
}

static void add_outline(level_lines *self, const pronk_level *level, const level_outline *outline) {
  const level_point *points = level->points + outline->first_point;
  for (uint32_t i = outline->closed ? 0 : 1; i < outline->point_count; i++) {
    const level_point from = points[i ? i - 1 : outline->point_count - 1];
    add_edge(self, (vec3){from.x, from.y, 0}, (vec3){points[i].x, points[i].y, 0}, outline->one_way);
  }
}

static void add_triangle(level_lines *self, const pronk_level *level, const level_triangle *triangle) {
  for (int i = 0; i < 3; i++)
    add_edge(self, level->vertices[triangle->corners[i]], level->vertices[triangle->corners[(i + 1) % 3]],
             level->materials[triangle->material].one_way);
}

// What became an entity has a body of its own instead.
static void add_shapes(level_lines *self, const pronk_world *world, const pronk_level *level) {
  const size_t count = level->dimensions == 2 ? level->outline_count : level->triangle_count;
  bool *claimed = g_new0(bool, count + 1);
  for (size_t i = 0; i < level->object_count; i++)
    if (level->objects[i].shape_count && pronk_world_claims_object(world, i))
      memset(claimed + level->objects[i].first_shape, true, level->objects[i].shape_count);
  for (size_t i = 0; i < count; i++) {
    if (claimed[i]) continue;
    if (level->dimensions == 2)
      add_outline(self, level, &level->outlines[i]);
    else
      add_triangle(self, level, &level->triangles[i]);
  }
  g_free(claimed);
}

static int nearer_first(const void *first, const void *second) {
  const double a = ((const edge *)first)->distance, b = ((const edge *)second)->distance;
  return (a > b) - (a < b);
}

static void gather(level_lines *self, const pronk_world *world, vec3 centre, double reach) {
  level_lines_clear(self);
  *self = (level_lines){g_array_new(FALSE, FALSE, sizeof(edge)), centre, reach, pronk_world_revision(world)};
  const pronk_level *level = pronk_world_level(world);
  if (level->dimensions == 2) add_cells(self, &level->grid);
  add_shapes(self, world, level);
  if (self->edges->len <= MOST_EDGES) return;
  g_array_sort(self->edges, nearer_first);
  g_array_set_size(self->edges, MOST_EDGES);
}

// Only the part within reach, fading toward the rim.
static void draw_near(canvas *on, const edge *line, vec3 centre, uint32_t color) {
  const vec3 step = vec3_sub(line->to, line->from);
  const double length = greater(vec3_length(step), 1e-9), nearest = nearest_along(line->from, step, centre);
  const double start = greater(nearest - SOLID_REACH / length, 0), end = lesser(nearest + SOLID_REACH / length, 1);
  const int pieces = (int)ceil((end - start) * length / 2);
  for (int i = 0; i < pieces; i++) {
    const vec3 from = vec3_add_scaled(line->from, step, start + (end - start) * i / pieces);
    const vec3 to = vec3_add_scaled(from, step, (end - start) / pieces);
    const double opacity = 1 - vec3_length(vec3_sub(vec3_scale(vec3_add(from, to), 0.5), centre)) / SOLID_REACH;
    if (opacity > 0) canvas_world_line(on, from, to, 1.2, color_fade(color, opacity));
  }
}

void level_lines_draw(level_lines *self, const pronk_world *world, canvas *on, vec3 player) {
  const view *from = &on->picture->view;
  const bool flat = from->dimensions == 2;
  const vec3 centre = flat ? from->eye : player;
  const double reach = flat ? hypot(from->width, from->height) / 2 / from->scale : SOLID_REACH;
  if (!self->edges || self->revision != pronk_world_revision(world) ||
      vec3_length(vec3_sub(centre, self->centre)) + reach - self->reach > SLACK)
    gather(self, world, centre, reach);
  for (guint i = 0; i < self->edges->len; i++) {
    const edge *line = &g_array_index(self->edges, edge, i);
    const uint32_t color = line->one_way ? COLOR_ONE_WAY_EDGE : COLOR_SOLID_EDGE;
    if (flat)
      canvas_world_line(on, line->from, line->to, 2, color);
    else
      draw_near(on, line, centre, color);
  }
}
