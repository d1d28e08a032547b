#include "physics/flat/tiles.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
  SOLID = 1 << PRONK_TILE_SOLID,
  ONE_WAY = 1 << PRONK_TILE_ONE_WAY,
  SLOPE_UP = 1 << PRONK_TILE_SLOPE_UP,
  SLOPES = SLOPE_UP | 1 << PRONK_TILE_SLOPE_DOWN,
};

enum { BAND_STEP = 8, STRIP_COLUMNS = 8 };

static void mark_bands(tile_grid *grid) {
  const size_t width = grid->width;
  grid->bands = g_new0(uint16_t, width *(grid->height / BAND_STEP + 1) + STRIP_COLUMNS);
  for (int y = 0; y < grid->height; y++) {
    const uint8_t *row = grid->cells + y * width;
    for (int band = MAX(y / BAND_STEP - 1, 0); band <= y / BAND_STEP; band++) {
      uint16_t *columns = grid->bands + band * width;
      const uint16_t bit = 1U << (y - band * BAND_STEP);
      for (size_t x = 0; x < width; x++) columns[x] |= row[x] & (SOLID | ONE_WAY | SLOPES) ? bit : 0;
    }
  }
}

void tiles_build(tile_grid *grid, const level_grid *source) {
  *grid = (tile_grid){.width = source->width + 2,
                      .height = source->height + 2,
                      .left = source->left - 1.0,
                      .bottom = source->bottom - 1.0,
                      .last_column = source->width + 1,
                      .last_row = source->height + 1,
                      .source = source};
  grid->cells = g_malloc0((size_t)grid->width * grid->height);
  unsigned kinds = 0;
  for (int y = 0; y < source->height; y++) {
    const uint8_t *tiles = source->tiles + (size_t)y * source->width;
    uint8_t *row = grid->cells + (size_t)(y + 1) * grid->width + 1;
    for (int x = 0; x < source->width; x++) kinds |= row[x] = (uint8_t)(1U << (tiles[x] & 7));
  }
  grid->has_slopes = kinds & SLOPES;
  grid->all_solid = !(kinds & (ONE_WAY | SLOPES));
  mark_bands(grid);
}

void tiles_free(tile_grid *grid) {
  g_free(grid->cells);
  g_free(grid->bands);
}

// The cell that holds a coordinate measured from the grid's corner, or the border on that side.
static inline int cell_of(double coordinate, int count) { return (int)clamped(coordinate, 0, count - 1); }

static inline unsigned cell_at(const tile_grid *grid, int x, int y) {
  return grid->cells[(ptrdiff_t)y * grid->width + x];
}

static uint16_t material_at(const tile_grid *grid, int x, int y) {
  const level_grid *source = grid->source;
  return source->materials ? source->materials[(size_t)(y - 1) * source->width + x - 1] : 0;
}

/// Columns and rows, the last ones included.
typedef struct {
  ptrdiff_t left, bottom, right, top;
} cell_block;

// The cells that an area covers, which is measured from the grid's corner.
static inline cell_block cells_in(const tile_grid *grid, rectangle area) {
#ifdef __SSE2__
  // The compiler would make two branches of each clamp.
  const __m128d zero = {0, 0}, last = {grid->last_column, grid->last_row};
  const __m128d low = _mm_min_pd(_mm_max_pd((__m128d){area.left, area.bottom}, zero), last);
  const __m128d high = _mm_min_pd(_mm_max_pd((__m128d){area.right, area.top}, zero), last);
  return (cell_block){(ptrdiff_t)low[0], (ptrdiff_t)low[1], (ptrdiff_t)high[0], (ptrdiff_t)high[1]};
#else
  return (cell_block){cell_of(area.left, grid->width), cell_of(area.bottom, grid->height),
                      cell_of(area.right, grid->width), cell_of(area.top, grid->height)};
#endif
}

static inline bool is_small(cell_block block) {
  return (size_t)(block.right - block.left) < STRIP_COLUMNS && (size_t)(block.top - block.bottom) <= BAND_STEP;
}

// Whether there is surely no tile, which one read tells of a small block.
static inline bool is_clear(const tile_grid *grid, cell_block block) {
  if (!is_small(block)) return false;
  // Four columns to a word.
  static const int16_t COLUMNS[2 * STRIP_COLUMNS] = {-1, -1, -1, -1, -1, -1, -1, -1};
  const uint64_t each_column = 0x0001000100010001U;
  const size_t bottom = block.bottom;
  uint64_t tiles[2], columns[2];
  memcpy(tiles, grid->bands + bottom / BAND_STEP * grid->width + block.left, sizeof tiles);
  memcpy(columns, COLUMNS + STRIP_COLUMNS - 1 - (block.right - block.left), sizeof columns);
  const uint64_t rows = ((2 * each_column << (block.top - block.bottom)) - each_column) << bottom % BAND_STEP;
  return !(((tiles[0] & columns[0]) | (tiles[1] & columns[1])) & rows);
}

// The bands are more likely to be in the cache than the cells.
static inline bool is_solid(const tile_grid *grid, unsigned x, unsigned y) {
  if (!grid->all_solid) return cell_at(grid, (int)x, (int)y) == SOLID;
  return grid->bands[(size_t)(y / BAND_STEP) * grid->width + x] >> y % BAND_STEP & 1;
}

// ---- One side of a box against a run of cells ----

/// Cells `first` to `last` of one row, or of one column.
typedef struct {
  bool is_row;
  int line, first, last;
} cell_run;

static inline unsigned run_cell(const tile_grid *grid, cell_run run, int place) {
  return run.is_row ? cell_at(grid, place, run.line) : cell_at(grid, run.line, place);
}

static inline unsigned run_kinds(const tile_grid *grid, cell_run run) {
  unsigned kinds = run_cell(grid, run, run.first) | run_cell(grid, run, run.last);
  for (int place = run.first + 1; place < run.last; place++) kinds |= run_cell(grid, run, place);
  return kinds;
}

// Describes the face, toward `sign`, of the cell of this kind that is nearest to `at`.
static inline void describe_face(const tile_grid *grid, cell_run run, unsigned kind, int sign, vec3 at, touch *face) {
  const double origin = run.is_row ? grid->left : grid->bottom;
  const double middle = run.is_row ? at.x : at.y;
  double least = INFINITY, along = middle;
  int nearest = run.first;
  for (int place = run.first; place <= run.last; place++) {
    const double point = clamped(middle, origin + place, origin + place + 1);
    if (!(run_cell(grid, run, place) & kind) || fabs(point - middle) >= least) continue;
    least = fabs(point - middle);
    along = point;
    nearest = place;
  }
  const double across = (run.is_row ? grid->bottom : grid->left) + run.line + (sign > 0);
  face->point = run.is_row ? (vec3){along, across, 0} : (vec3){across, along, 0};
  face->normal = face->face_normal = run.is_row ? (vec3){0, sign, 0} : (vec3){sign, 0, 0};
  face->material = run.is_row ? material_at(grid, nearest, run.line) : material_at(grid, run.line, nearest);
  face->one_way = kind == ONE_WAY;
  face->body = 0;
}

static inline bool report_hit(const tile_grid *grid, cell_run run, unsigned kinds, int sign, double time,
                              const vec3 *from, const vec3 *delta, space_hit *hit) {
  const double fraction = clamped(time, 0, 1);
  touch face;
  describe_face(grid, run, kinds & SOLID ? SOLID : ONE_WAY, sign, vec3_add_scaled(*from, *delta, fraction), &face);
  *hit = (space_hit){fraction, face.point, face.normal, face.normal, face.material, face.one_way};
  return true;
}

// ---- Casts ----

/// The progress of a box's leading side through the columns, or the rows.
typedef struct {
  int cell, last, step;
  double lead; ///< Where the side starts.
} front;

static inline front start_front(double centre, double half, double delta, int count) {
  const double sign = copysign(1, delta);
  const double lead = centre + sign * half;
  const int cell = cell_of(lead - sign * HAIR, count);
  const int step = (int)sign, entered = (cell_of(lead + delta - sign * GRAZE, count) - cell) * step;
  return (front){cell, fabs(delta) < GRAZE / 8 ? cell : cell + MAX(entered, 0) * step, step, lead};
}

static inline bool has_cells_left(const front *side) { return side->cell != side->last; }

static inline double distance_to_next(const front *side) {
  return (side->cell + (side->step > 0) - side->lead) * side->step;
}

static inline double next_time(const front *side, double delta) {
  return has_cells_left(side) ? distance_to_next(side) / fabs(delta) : INFINITY;
}

// The cells that the box covers along one axis: from its trailing side to the last one that its leading side entered.
static inline cell_run covered(bool is_row, int line, const front *side, double size, double moved, int count) {
  const int trailing = cell_of(side->lead + moved - side->step * (size - HAIR), count);
  return (cell_run){is_row, line, MIN(trailing, side->cell), MAX(trailing, side->cell)};
}

// Kept out of line, so that the many casts that are clear do not pay for its set-up.
[[gnu::noinline]] static bool sweep_box(const tile_grid *grid, const probe *asker, const vec3 *from, const vec3 *delta,
                                        space_hit *hit) {
  const vec3 half = asker->shape.half;
  front x = start_front(from->x - grid->left, half.x, delta->x, grid->width);
  front y = start_front(from->y - grid->bottom, half.y, delta->y, grid->height);
  if (!has_cells_left(&x) && !has_cells_left(&y)) return false;

  const unsigned floors = y.step < 0 && !asker->skips_one_way ? SOLID | ONE_WAY : SOLID;
  double x_time = next_time(&x, delta->x), y_time = next_time(&y, delta->y);
  do {
    // In a tie the column comes first, so that a lone corner is met by the row, as a floor.
    if (x_time <= y_time) {
      x.cell += x.step;
      const cell_run run = covered(false, x.cell, &y, 2 * half.y, delta->y * greater(x_time, 0), grid->height);
      if (run_kinds(grid, run) & SOLID) return report_hit(grid, run, SOLID, -x.step, x_time, from, delta, hit);
      x_time = next_time(&x, delta->x);
    } else {
      y.cell += y.step;
      const cell_run run = covered(true, y.cell, &x, 2 * half.x, delta->x * greater(y_time, 0), grid->width);
      const unsigned kinds = run_kinds(grid, run) & floors;
      if (kinds) return report_hit(grid, run, kinds, -y.step, y_time, from, delta, hit);
      y_time = next_time(&y, delta->y);
    }
  } while (has_cells_left(&x) || has_cells_left(&y));
  return false;
}

bool tiles_cast_box(const tile_grid *grid, const probe *asker, const vec3 *from, const vec3 *delta, space_hit *hit) {
  const vec3 middle = {from->x - grid->left + delta->x / 2, from->y - grid->bottom + delta->y / 2, 0};
  const rectangle swept = rectangle_around(&middle, asker->shape.half.x + fabs(delta->x) / 2 - GRAZE / 2,
                                           asker->shape.half.y + fabs(delta->y) / 2 - GRAZE / 2);
  return !is_clear(grid, cells_in(grid, swept)) && sweep_box(grid, asker, from, delta, hit);
}

bool tiles_are_open(const tile_grid *grid, vec3 half, const vec3 *feet, const vec3 *delta, const body_surface *floor) {
  const vec3 start = {feet->x - grid->left, feet->y - grid->bottom, 0};
  cell_block block = cells_in(grid, rectangle_passed(half, &start, delta));
  if (floor) {
    const int row = (int)block.bottom++, column = cell_of(start.x + delta->x, grid->width);
    const bool is_plain = floor->normal.y == 1 && !floor->one_way && feet->y == grid->bottom + row + 1;
    if (!is_plain || !is_solid(grid, column, row) || material_at(grid, column, row) != floor->material) return false;
  }
  return is_clear(grid, block);
}

// A ray that runs along the line between two rows or columns is stopped only where both are solid.
[[gnu::noinline]] static bool cast_along_seam(const tile_grid *grid, bool skips_one_way, const vec3 *from,
                                              const vec3 *delta, space_hit *hit) {
  const bool level = delta->y == 0;
  const double start = level ? from->x - grid->left : from->y - grid->bottom, length = level ? delta->x : delta->y;
  const double seam = level ? from->y - grid->bottom : from->x - grid->left;
  const int breadth = level ? grid->height : grid->width;
  const unsigned blocking = !level && length < 0 && !skips_one_way ? SOLID | ONE_WAY : SOLID;
  for (front side = start_front(start, 0, length, level ? grid->width : grid->height); has_cells_left(&side);) {
    const double time = next_time(&side, length);
    side.cell += side.step;
    const cell_run run = {!level, side.cell, cell_of(seam - 0.5, breadth), cell_of(seam + 0.5, breadth)};
    const unsigned one = run_cell(grid, run, run.first), other = run_cell(grid, run, run.last);
    if ((one & (blocking | SLOPES)) && (other & (blocking | SLOPES)) && ((one | other) & blocking)) {
      return report_hit(grid, run, one | other, -side.step, time, from, delta, hit);
    }
  }
  return false;
}

// Picks by index, for the same reason as the loop below.
static inline void report_ray(const tile_grid *grid, front x, front y, int is_row, const vec3 *from, const vec3 *delta,
                              space_hit *hit) {
  const double faces[2] = {grid->left + x.cell + (x.step < 0), grid->bottom + y.cell + (y.step < 0)};
  const double starts[2] = {from->x, from->y}, lengths[2] = {delta->x, delta->y};
  const double fraction = clamped((faces[is_row] - starts[is_row]) / lengths[is_row], 0, 1);
  const double xs[2] = {faces[0], from->x + delta->x * fraction}, ys[2] = {from->y + delta->y * fraction, faces[1]};
  const vec3 normal = {(is_row - 1) * x.step, -is_row * y.step, 0};
  *hit = (space_hit){fraction, {xs[is_row], ys[is_row], 0},       normal,
                     normal,   material_at(grid, x.cell, y.cell), cell_at(grid, x.cell, y.cell) == ONE_WAY};
}

bool tiles_cast_ray(const tile_grid *grid, bool skips_one_way, const vec3 *from, const vec3 *delta, space_hit *hit) {
  if ((delta->x == 0 && from->x == floor(from->x)) || (delta->y == 0 && from->y == floor(from->y))) {
    return cast_along_seam(grid, skips_one_way, from, delta, hit);
  }
  front x = start_front(from->x - grid->left, 0, delta->x, grid->width);
  front y = start_front(from->y - grid->bottom, 0, delta->y, grid->height);
  int columns = (x.last - x.cell) * x.step, rows = (y.last - y.cell) * y.step;
  // `lag` is how much later the next column comes than the next row, in fixed point: whole numbers let the loop choose
  // between them by arithmetic, where a branch could not be predicted.
  const double scale = 0x1p40 / (fabs(delta->x) + fabs(delta->y) + GRAZE), far = 0x1p61;
  const double x_pace = fabs(delta->y) * scale, y_pace = fabs(delta->x) * scale;
  const double first_lag = distance_to_next(&x) * x_pace - distance_to_next(&y) * y_pace;
  int64_t lag = (int64_t)clamped(first_lag, -far, far) + ((columns == 0) - (rows == 0)) * (3 * (int64_t)far / 2);
  const int64_t column_lag = (int64_t)x_pace, either_lag = column_lag + (int64_t)y_pace;
  const unsigned one_way = y.step < 0 && !skips_one_way ? ONE_WAY : 0;
  const ptrdiff_t turn = (ptrdiff_t)y.step * grid->width - x.step;
  const uint8_t *cell = grid->cells + (ptrdiff_t)y.cell * grid->width + x.cell;
  int is_row = 0;
  do {
    is_row = lag > 0;
    const int64_t mask = -(int64_t)is_row;
    lag += column_lag - (either_lag & mask);
    rows -= is_row;
    columns += is_row - 1;
    if ((columns | rows) < 0) return false;
    cell += x.step + (turn & mask);
  } while (!(*cell & (SOLID | (one_way & -(unsigned)is_row))));
  x.cell = x.last - columns * x.step;
  y.cell = y.last - rows * y.step;
  report_ray(grid, x, y, is_row, from, delta, hit);
  return true;
}

// ---- Standing still ----

static inline void touch_run(const tile_grid *grid, cell_run run, unsigned blocking, int sign, double gap,
                             const vec3 *at, touch_list *list) {
  const unsigned kinds = run_kinds(grid, run) & blocking;
  if (!kinds || list->count == MAX_TOUCHES) return;
  touch *face = &list->items[list->count++];
  describe_face(grid, run, kinds & SOLID ? SOLID : ONE_WAY, sign, *at, face);
  face->gap = gap;
}

void tiles_touch_box(const tile_grid *grid, const probe *asker, const vec3 *at, touch_list *list) {
  const vec3 centre = {at->x - grid->left, at->y - grid->bottom, 0};
  const rectangle box = rectangle_around(&centre, asker->shape.half.x, asker->shape.half.y);
  const int width = grid->width, height = grid->height;
  const int left = cell_of(box.left - TOUCH_REACH, width), right = cell_of(box.right + TOUCH_REACH, width);
  const int below = cell_of(box.bottom - TOUCH_REACH, height), above = cell_of(box.top + TOUCH_REACH, height);
  const double left_gap = box.left - (left + 1), right_gap = right - box.right;
  const double below_gap = box.bottom - (below + 1), above_gap = above - box.top;

  if (greater(below_gap, above_gap) > -SKIN) {
    const int first = cell_of(box.left + HAIR, width), last = cell_of(box.right - HAIR, width);
    const unsigned floors = asker->skips_one_way ? SOLID : SOLID | ONE_WAY;
    if (below_gap > -SKIN) touch_run(grid, (cell_run){true, below, first, last}, floors, 1, below_gap, at, list);
    if (above_gap > -SKIN) touch_run(grid, (cell_run){true, above, first, last}, SOLID, -1, above_gap, at, list);
  }
  if (greater(left_gap, right_gap) > -SKIN) {
    const double inset = lesser(WALL_OVERLAP, asker->shape.half.y);
    const int first = cell_of(box.bottom + inset, height), last = cell_of(box.top - inset, height);
    if (left_gap > -SKIN) touch_run(grid, (cell_run){false, left, first, last}, SOLID, 1, left_gap, at, list);
    if (right_gap > -SKIN) touch_run(grid, (cell_run){false, right, first, last}, SOLID, -1, right_gap, at, list);
  }
}

bool tiles_overlap_box(const tile_grid *grid, level_point half, const vec3 *at) {
  const vec3 centre = {at->x - grid->left, at->y - grid->bottom, 0};
  const cell_block block = cells_in(grid, rectangle_around(&centre, half.x - HAIR, half.y - HAIR));
  const int first = (int)block.left, last = (int)block.right, bottom = (int)block.bottom, top = (int)block.top;
  if (first > last || bottom > top) {
    // A point on a seam is inside only if every cell that meets there is solid.
    return cell_at(grid, first, bottom) & cell_at(grid, last, bottom) & cell_at(grid, first, top) &
           cell_at(grid, last, top) & SOLID;
  }
  if (grid->all_solid && is_small(block)) return !is_clear(grid, block);
  for (int y = bottom; y <= top; y++) {
    if (run_kinds(grid, (cell_run){true, y, first, last}) & SOLID) return true;
  }
  return false;
}

// ---- As pieces ----

static piece tile_piece(const tile_grid *grid, int x, int y) {
  const unsigned kind = cell_at(grid, x, y);
  const double left = grid->left + x, bottom = grid->bottom + y;
  piece part = {.bounds = {left, bottom, left + 1, bottom + 1}, .material = material_at(grid, x, y)};
  if (kind & SLOPES) {
    part.form = PIECE_WEDGE;
    part.normal = (level_point){kind == SLOPE_UP ? -M_SQRT1_2 : M_SQRT1_2, M_SQRT1_2};
  } else if (kind == ONE_WAY) {
    part.form = PIECE_LINE;
    part.normal = (level_point){0, 1};
    part.bounds.bottom = part.bounds.top;
    part.one_way = true;
  }
  return part;
}

bool tiles_visit(const tile_grid *grid, const rectangle *area, bool squares, piece_visitor *visit, void *context) {
  const unsigned wanted = squares ? SOLID | ONE_WAY | SLOPES : SLOPES;
  const int first = cell_of(area->left - grid->left, grid->width);
  const int last = cell_of(area->right - grid->left, grid->width);
  const int top = cell_of(area->top - grid->bottom, grid->height);
  for (int y = cell_of(area->bottom - grid->bottom, grid->height); y <= top; y++) {
    for (int x = first; x <= last; x++) {
      if (!(cell_at(grid, x, y) & wanted)) continue;
      const piece part = tile_piece(grid, x, y);
      if (visit(context, &part)) return true;
    }
  }
  return false;
}
