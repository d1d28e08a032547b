#include "physics/flat/edges.h"

#define SMALLEST_CELL 2.0

// A one-way outline keeps the lines whose normals point up by at least this much; the rest are its walls.
#define ONE_WAY_UPWARDNESS 0.17

// ---- From outlines to lines ----

static double twice_area(const level_point *points, uint32_t count) {
  double sum = 0;
  for (uint32_t i = 1; i + 1 < count; i++) {
    sum += (points[i].x - points[0].x) * (points[i + 1].y - points[0].y) -
           (points[i + 1].x - points[0].x) * (points[i].y - points[0].y);
  }
  return sum;
}

static void add_outline(GArray *lines, const level_outline *outline, const level_point *points) {
  const uint32_t count = outline->point_count;
  const double area = outline->closed ? twice_area(points, count) : 0;
  for (uint32_t i = outline->closed ? 0 : 1; i < count; i++) {
    const level_point start = points[(i + count - 1) % count], end = points[i];
    const vec3 right = vec3_unit((vec3){end.y - start.y, start.x - end.x, 0});
    if (vec3_is_zero(right)) continue;
    const double sign = (area != 0 ? area : right.y) < 0 ? -1 : 1;
    const piece line = {
        .bounds = {lesser(start.x, end.x), lesser(start.y, end.y), greater(start.x, end.x), greater(start.y, end.y)},
        .normal = {sign * right.x + 0.0, sign * right.y + 0.0}, // Adding zero drops the sign of a zero.
        .material = outline->material,
        .form = PIECE_LINE,
        .one_way = outline->one_way,
        .encloses = outline->closed && !outline->one_way && area != 0};
    if (!line.one_way || line.normal.y >= ONE_WAY_UPWARDNESS) g_array_append_val(lines, line);
  }
}

static void collect_lines(edge_grid *grid, const pronk_level *level, const bool *claimed) {
  bool *left_out = g_new0(bool, level->outline_count);
  for (size_t i = 0; claimed && i < level->object_count; i++) {
    const level_object *object = &level->objects[i];
    for (uint32_t shape = 0; claimed[i] && shape < object->shape_count; shape++) {
      left_out[object->first_shape + shape] = true;
    }
  }
  GArray *lines = g_array_new(false, false, sizeof(piece));
  for (size_t i = 0; i < level->outline_count; i++) {
    if (!left_out[i]) add_outline(lines, &level->outlines[i], level->points + level->outlines[i].first_point);
  }
  g_free(left_out);
  grid->count = lines->len;
  grid->lines = (piece *)g_array_free(lines, false);
}

static gpointer end_key(const piece *line, bool upper) {
  level_point ends[2];
  piece_ends(line, ends);
  const level_point end = ends[(ends[1].y > ends[0].y) == upper];
  return GSIZE_TO_POINTER((uint64_t)llround(end.x / SKIN) * 0x9E3779B97F4A7C15U + (uint64_t)llround(end.y / SKIN));
}

// A box below a one-way slope must not come to rest on a joint in it, even one between two tiles' outlines.
static void mark_joints(edge_grid *grid) {
  g_autoptr(GHashTable) lower_ends = g_hash_table_new(nullptr, nullptr);
  for (int pass = 0; pass < 2; pass++) {
    for (size_t i = 0; i < grid->count; i++) {
      piece *line = &grid->lines[i];
      if (!line->one_way || line->bounds.top - line->bounds.bottom < TOUCH_REACH) continue;
      if (pass == 0) g_hash_table_add(lower_ends, end_key(line, false));
      if (pass == 1) line->leads_up = g_hash_table_contains(lower_ends, end_key(line, true));
    }
  }
}

// ---- The grid ----

static int column_of(const edge_grid *grid, double x) {
  return (int)clamped((x - grid->bounds.left) / grid->cell_size, 0, grid->width - 1);
}

static int row_of(const edge_grid *grid, double y) {
  return (int)clamped((y - grid->bounds.bottom) / grid->cell_size, 0, grid->height - 1);
}

// Cells grow until their number, and the number of entries, are in proportion to the number of lines.
static void choose_cells(edge_grid *grid) {
  rectangle all = grid->lines[0].bounds;
  double length = 0;
  for (size_t i = 0; i < grid->count; i++) {
    const rectangle *one = &grid->lines[i].bounds;
    all = (rectangle){lesser(all.left, one->left), lesser(all.bottom, one->bottom), greater(all.right, one->right),
                      greater(all.top, one->top)};
    length += one->right - one->left + one->top - one->bottom;
  }
  const double budget = 65536 + 8.0 * (double)grid->count;
  const double width = all.right - all.left, height = all.top - all.bottom;
  double size = SMALLEST_CELL;
  while ((width / size + 1) * (height / size + 1) > budget || length / size > budget) size *= 2;
  grid->bounds = all;
  grid->cell_size = size;
  grid->width = (int)(width / size) + 1;
  grid->height = (int)(height / size) + 1;
}

// Where a line that is not level crosses a height, or its end nearest to that.
static double x_at_height(const piece *line, double y) {
  level_point ends[2];
  piece_ends(line, ends);
  return ends[0].x + (ends[1].x - ends[0].x) * clamped((y - ends[0].y) / (ends[1].y - ends[0].y), 0, 1);
}

// Counts the line in each cell that it crosses or, once the counts have become the ends of lists, enters it there.
static void enter_line(edge_grid *grid, uint32_t index) {
  const piece *line = &grid->lines[index];
  const bool level = line->bounds.top == line->bounds.bottom;
  for (int y = row_of(grid, line->bounds.bottom); y <= row_of(grid, line->bounds.top); y++) {
    const double bottom = grid->bounds.bottom + y * grid->cell_size;
    const double one = level ? line->bounds.left : x_at_height(line, bottom - SKIN);
    const double other = level ? line->bounds.right : x_at_height(line, bottom + grid->cell_size + SKIN);
    const int last = column_of(grid, greater(one, other) + SKIN);
    for (int x = column_of(grid, lesser(one, other) - SKIN); x <= last; x++) {
      uint32_t *start = &grid->starts[(size_t)y * grid->width + x];
      if (grid->entries) {
        grid->entries[--*start] = index;
      } else {
        ++*start;
      }
    }
  }
}

void edges_build(edge_grid *grid, const pronk_level *level, const bool *claimed) {
  *grid = (edge_grid){};
  collect_lines(grid, level, claimed);
  if (grid->count == 0) return;
  mark_joints(grid);
  choose_cells(grid);
  const size_t cells = (size_t)grid->width * grid->height;
  grid->starts = g_new0(uint32_t, cells + 1);
  for (uint32_t i = 0; i < grid->count; i++) enter_line(grid, i);
  for (size_t i = 1; i <= cells; i++) grid->starts[i] += grid->starts[i - 1];
  grid->entries = g_new(uint32_t, grid->starts[cells]);
  for (uint32_t i = 0; i < grid->count; i++) enter_line(grid, i);
}

void edges_free(edge_grid *grid) {
  g_free(grid->lines);
  g_free(grid->starts);
  g_free(grid->entries);
}

// ---- Searches ----

static bool rectangles_meet(const rectangle *a, const rectangle *b) {
  return a->left <= b->right && b->left <= a->right && a->bottom <= b->top && b->bottom <= a->top;
}

bool edges_visit(const edge_grid *grid, const rectangle *area, piece_visitor *visit, void *context) {
  if (grid->count == 0 || !rectangles_meet(area, &grid->bounds)) return false;
  const int first = column_of(grid, area->left), last = column_of(grid, area->right), top = row_of(grid, area->top);
  for (int y = row_of(grid, area->bottom); y <= top; y++) {
    const uint32_t *row = grid->starts + (size_t)y * grid->width;
    for (uint32_t entry = row[first]; entry < row[last + 1]; entry++) {
      const piece *line = &grid->lines[grid->entries[entry]];
      if (rectangles_meet(area, &line->bounds) && visit(context, line)) return true;
    }
  }
  return false;
}

// Going right from a point inside, a ray leaves outlines more often than it enters them.
bool edges_enclose(const edge_grid *grid, const vec3 *point) {
  const rectangle spot = rectangle_around(point, 0, 0);
  if (grid->count == 0 || !rectangles_meet(&spot, &grid->bounds)) return false;
  const uint32_t *row = grid->starts + (size_t)row_of(grid, point->y) * grid->width;
  const double y = point->y + HAIR; // A point on a floor is not in it.
  int exits = 0;
  for (int x = column_of(grid, point->x); x < grid->width; x++) {
    for (uint32_t entry = row[x]; entry < row[x + 1]; entry++) {
      const piece *line = &grid->lines[grid->entries[entry]];
      if (!line->encloses || y < line->bounds.bottom || y >= line->bounds.top) continue;
      const double crossing = x_at_height(line, y);
      if (crossing > point->x && column_of(grid, crossing) == x) exits += line->normal.x > 0 ? 1 : -1;
    }
  }
  return exits != 0;
}
