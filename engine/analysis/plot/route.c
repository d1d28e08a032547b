#include "analysis/plot.h"
#include "analysis/plot/sheet.h"

enum { BORDER = 3, PICTURE_WIDTH = 1400, MOST_TRIANGLES = 60000, SHADES = 12, TALL = 2 };

#define SOLID_STYLE "fill=\"#5a6475\""
#define REACHED_STYLE "fill=\"#56b4e9\" fill-opacity=\"0.3\""
#define ZONE_STYLE "fill=\"none\" stroke=\"#a0527e\" stroke-opacity=\"0.45\" stroke-dasharray=\"3 3\""
#define ROUTE_STYLE "fill=\"none\" stroke=\"#d55e00\" stroke-width=\"2\""

static const struct {
  const char *style, *title;
} ROLES[SOLVE_ROLES] = {
    [SOLVE_GOAL] = {"fill=\"#009e73\"", "Goal"},
    [SOLVE_PRIZE] = {"fill=\"#e6b400\"", "Pick-up"},
    [SOLVE_HAZARD] = {"fill=\"#b0182c\"", "Deadly"},
    [SOLVE_OTHER] = {"fill=\"#cc79a7\" stroke=\"#a0527e\"", "Other entity"},
};

// From above, -z is up the page.
static level_point seen(const pronk_level *level, vec3 point) {
  return (level_point){point.x, level->dimensions == 2 ? point.y : -point.z};
}

static void draw_tile_run(sheet *picture, pronk_tile tile, level_point low, int length) {
  const level_point high = {low.x + length, low.y + 1};
  if (tile == PRONK_TILE_SOLID) sheet_box(picture, low, high);
  if (tile == PRONK_TILE_ONE_WAY) sheet_box(picture, (level_point){low.x, high.y - 0.25}, high);
  if (tile != PRONK_TILE_SLOPE_UP && tile != PRONK_TILE_SLOPE_DOWN) return;
  for (int i = 0; i < length; i++) {
    sheet_point(picture, (level_point){low.x + i, low.y}, true);
    sheet_point(picture, (level_point){low.x + i + 1, low.y}, false);
    sheet_point(picture, (level_point){low.x + i + (tile == PRONK_TILE_SLOPE_UP), high.y}, false);
  }
}

static void draw_flat(sheet *picture, const pronk_level *level) {
  const level_grid *grid = &level->grid;
  sheet_begin_path(picture, SOLID_STYLE);
  for (int row = 0; row < grid->height; row++) {
    const uint8_t *tiles = grid->tiles + (size_t)row * (size_t)grid->width;
    for (int first = 0, end = 0; first < grid->width; first = end) {
      while (end < grid->width && tiles[end] == tiles[first]) end++;
      draw_tile_run(picture, tiles[first], (level_point){grid->left + first, grid->bottom + row}, end - first);
    }
  }
  sheet_end_path(picture);
  for (size_t outline = 0; outline < level->outline_count; outline++) {
    const level_outline *shape = &level->outlines[outline];
    sheet_begin_path(picture, shape->closed ? SOLID_STYLE : "fill=\"none\" stroke=\"#5a6475\" stroke-width=\"2\"");
    for (uint32_t i = 0; i < shape->point_count; i++) sheet_point(picture, level->points[shape->first_point + i], !i);
    sheet_end_path(picture);
  }
}

typedef struct {
  vec3 corners[3];
  double area; ///< From above.
} facet;

static int largest_first(const void *a, const void *b) {
  const double first = ((const facet *)a)->area, second = ((const facet *)b)->area;
  return (first < second) - (first > second);
}

// All wind the same way, so that those in one path do not cut holes in each other.
static GArray *list_facets(const pronk_level *level) {
  GArray *facets = g_array_new(FALSE, FALSE, sizeof(facet));
  for (size_t i = 0; i < level->triangle_count; i++) {
    const uint32_t *corners = level->triangles[i].corners;
    const vec3 a = level->vertices[corners[0]], b = level->vertices[corners[1]], c = level->vertices[corners[2]];
    const double area = vec3_cross(vec3_sub(b, a), vec3_sub(c, a)).y / 2;
    const facet made = {{a, area > 0 ? b : c, area > 0 ? c : b}, fabs(area)};
    if (made.area > 1e-6) g_array_append_val(facets, made);
  }
  g_array_sort(facets, largest_first);
  g_array_set_size(facets, MIN(facets->len, MOST_TRIANGLES));
  return facets;
}

static void draw_solid(sheet *picture, const pronk_level *level) {
  g_autoptr(GArray) facets = list_facets(level);
  const double bottom = level->bounds.low.y, range = greater(level->bounds.high.y - bottom, 1);
  for (int shade = 0; shade < SHADES; shade++) {
    const int light = 232 - shade * 150 / SHADES;
    g_autofree char *style = g_strdup_printf("fill=\"rgb(%d,%d,%d)\"", light, light + 3, light + 12);
    sheet_begin_path(picture, style);
    for (guint i = 0; i < facets->len; i++) {
      const vec3 *corners = g_array_index(facets, facet, i).corners;
      const double height = (corners[0].y + corners[1].y + corners[2].y) / 3;
      if ((int)clamped((height - bottom) / range * SHADES, 0, SHADES - 1) != shade) continue;
      for (int corner = 0; corner < 3; corner++) sheet_point(picture, seen(level, corners[corner]), !corner);
    }
    sheet_end_path(picture);
  }
}

static void draw_reached(sheet *picture, const pronk_level *level, const GArray *reached) {
  g_autoptr(GHashTable) drawn = g_hash_table_new(nullptr, nullptr);
  sheet_begin_path(picture, REACHED_STYLE);
  for (guint i = 0; i < reached->len; i++) {
    const level_point at = seen(level, g_array_index(reached, vec3, i)), cell = {floor(at.x), floor(at.y)};
    if (cell.x < picture->low.x || cell.y < picture->low.y || cell.x >= picture->high.x || cell.y >= picture->high.y)
      continue;
    const double number = (cell.y - picture->low.y) * (picture->high.x - picture->low.x) + cell.x - picture->low.x;
    if (g_hash_table_add(drawn, GSIZE_TO_POINTER((gsize)number)))
      sheet_box(picture, cell, (level_point){cell.x + 1, cell.y + 1});
  }
  sheet_end_path(picture);
  sheet_explain(picture, REACHED_STYLE, false, "Reached");
}

static void draw_boxes(sheet *picture, const pronk_level *level, const GArray *boxes, const char *style,
                       bool are_tall) {
  sheet_begin_path(picture, style);
  for (guint i = 0; i < boxes->len; i++) {
    const pronk_bounds box = g_array_index(boxes, pronk_bounds, i);
    if ((box.high.y - box.low.y > TALL) == are_tall) sheet_box(picture, seen(level, box.low), seen(level, box.high));
  }
  sheet_end_path(picture);
}

// What is tall is mostly a zone, such as where a sign can be read, and would hide the level if it were filled.
static void draw_things(sheet *picture, const pronk_level *level, const solve_result *result) {
  for (int role = SOLVE_ROLES - 1; role >= 0; role--) {
    const GArray *boxes = result->things[role];
    if (!boxes->len) continue;
    draw_boxes(picture, level, boxes, role == SOLVE_OTHER ? ZONE_STYLE : ROLES[role].style, true);
    draw_boxes(picture, level, boxes, ROLES[role].style, false);
    sheet_explain(picture, ROLES[role].style, false, ROLES[role].title);
  }
}

static void draw_path(sheet *picture, const pronk_level *level, const solve_result *result) {
  const GArray *path = result->path;
  if (!path->len) return;
  const bool is_route = result->outcome == SOLVE_FOUND, is_fault = result->outcome == SOLVE_FAULT;
  sheet_begin_path(picture, ROUTE_STYLE);
  for (guint i = 0; i < path->len; i++) sheet_point(picture, seen(level, g_array_index(path, vec3, i)), !i);
  sheet_end_path(picture);
  sheet_explain(picture, ROUTE_STYLE, true, is_route ? "Route" : is_fault ? "Way to the fault" : "Closest approach");
  const level_point start = seen(level, g_array_index(path, vec3, 0));
  const level_point end = seen(level, g_array_index(path, vec3, path->len - 1));
  sheet_dot(picture, start, "#0072b2");
  sheet_label(picture, start, "start");
  sheet_dot(picture, end, "#d55e00");
  sheet_label(picture, end, is_route ? "goal" : is_fault ? "fault" : "closest");
}

char *plot_route(const pronk_level *level, const solve_result *result) {
  pronk_bounds all = level->bounds;
  for (guint i = 0; i < result->path->len; i++) {
    const vec3 point = g_array_index(result->path, vec3, i);
    all = (pronk_bounds){vec3_min(all.low, point), vec3_max(all.high, point)};
  }
  const level_point one = seen(level, all.low), other = seen(level, all.high);
  const level_point low = {floor(one.x) - BORDER, floor(lesser(one.y, other.y)) - BORDER};
  const level_point high = {ceil(other.x) + BORDER, ceil(greater(one.y, other.y)) + 2 * BORDER};
  sheet picture = sheet_begin(low, high, clamped(PICTURE_WIDTH / greater(high.x - low.x, high.y - low.y), 8, 28));
  if (level->dimensions == 3) draw_solid(&picture, level);
  draw_reached(&picture, level, result->reached);
  if (level->dimensions == 2) draw_flat(&picture, level);
  sheet_grid(&picture, level->dimensions == 3);
  draw_things(&picture, level, result);
  draw_path(&picture, level, result);
  g_autofree char *name = g_path_get_basename(level->name);
  g_autofree char *title = g_strconcat(name, level->dimensions == 3 ? ", from above (darker is higher)" : "",
                                       result->outcome == SOLVE_FOUND ? "" : ": no route found", nullptr);
  return sheet_finish(&picture, title);
}
