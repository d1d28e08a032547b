// The 2D backend: square tiles first, then whatever is left as convex pieces.
#include "physics/flat/edges.h"

typedef struct {
  tile_grid tiles;
  edge_grid edges;
  rectangle bounds;
  bool has_pieces; ///< Slopes or outlines.
} flat_geometry;

static void *create(const pronk_level *level, const bool *claimed, pronk_error *) {
  flat_geometry *flat = g_new0(flat_geometry, 1);
  const tile_grid *tiles = &flat->tiles;
  tiles_build(&flat->tiles, &level->grid);
  edges_build(&flat->edges, level, claimed);
  const rectangle *lines = &flat->edges.bounds;
  flat->bounds = (rectangle){lesser(tiles->left, lines->left), lesser(tiles->bottom, lines->bottom),
                             greater(tiles->left + tiles->width, lines->right),
                             greater(tiles->bottom + tiles->height, lines->top)};
  flat->has_pieces = tiles->has_slopes || flat->edges.count > 0;
  return flat;
}

static void destroy(void *geometry) {
  flat_geometry *flat = geometry;
  tiles_free(&flat->tiles);
  edges_free(&flat->edges);
  g_free(flat);
}

/// One question to every piece in an area.
typedef struct {
  const probe *asker;
  const vec3 *at, *delta;
  space_hit *hit;
  bool found;
  touch_list *touches;
} inquiry;

static bool visit_pieces(const flat_geometry *flat, const rectangle *area, piece_visitor *visit, inquiry *question) {
  const bool squares = is_round(&question->asker->shape);
  if ((squares || flat->tiles.has_slopes) && tiles_visit(&flat->tiles, area, squares, visit, question)) return true;
  return edges_visit(&flat->edges, area, visit, question);
}

// ---- Casts ----

static bool cast_at_piece(void *context, const piece *part) {
  inquiry *question = context;
  if (part->one_way && question->asker->skips_one_way) return false;
  const double limit = question->found ? question->hit->fraction : INFINITY;
  question->found |= piece_cast(part, &question->asker->shape, question->at, question->delta, limit, question->hit);
  return false;
}

// Narrows `times` to when a coordinate is between `low` and `high`.
static void clip_times(double from, double delta, double low, double high, double times[2]) {
  if (delta == 0) return;
  const double one = (low - from) / delta, other = (high - from) / delta;
  times[0] = greater(times[0], lesser(one, other));
  times[1] = lesser(times[1], greater(one, other));
}

// Searches along the path a stretch at a time, so that a long diagonal cast reads a strip and not a whole rectangle.
static void cast_at_pieces(const flat_geometry *flat, inquiry *question) {
  const vec3 from = *question->at, delta = *question->delta;
  const level_point shape = flat_half(&question->asker->shape);
  const level_point half = {shape.x + TOUCH_REACH, shape.y + TOUCH_REACH};
  const double length = lesser(fabs(delta.x), fabs(delta.y)) + greater(fabs(delta.x), fabs(delta.y)) / 4;
  const double stretch = 2 + greater(half.x, half.y) + flat->edges.cell_size / 2;
  double times[2] = {0, question->found ? question->hit->fraction : 1};
  int stretches = 1;
  if (length > stretch) {
    clip_times(from.x, delta.x, flat->bounds.left - half.x, flat->bounds.right + half.x, times);
    clip_times(from.y, delta.y, flat->bounds.bottom - half.y, flat->bounds.top + half.y, times);
    if (times[0] > times[1]) return;
    stretches += (int)lesser(length * (times[1] - times[0]) / stretch, 1 << 16);
  }
  const double span = (times[1] - times[0]) / stretches;
  for (int i = 0; i < stretches; i++) {
    if (question->found && question->hit->fraction < times[0] + i * span) return;
    const vec3 middle = vec3_add_scaled(from, delta, times[0] + (i + 0.5) * span);
    const rectangle area =
        rectangle_around(&middle, half.x + fabs(delta.x) * span / 2, half.y + fabs(delta.y) * span / 2);
    visit_pieces(flat, &area, cast_at_piece, question);
  }
}

static bool cast_at_squares(const tile_grid *tiles, const probe *asker, const vec3 *from, const vec3 *delta,
                            space_hit *hit) {
  if (asker->shape.kind == PRONK_SHAPE_BOX) return tiles_cast_box(tiles, asker, from, delta, hit);
  return !is_round(&asker->shape) && tiles_cast_ray(tiles, asker->skips_one_way, from, delta, hit);
}

static bool cast(const void *geometry, const nearby *, const probe *asker, const vec3 *from, const vec3 *delta,
                 space_hit *hit) {
  const flat_geometry *flat = geometry;
  const bool found = cast_at_squares(&flat->tiles, asker, from, delta, hit);
  if (!flat->has_pieces && !is_round(&asker->shape)) return found;
  inquiry question = {.asker = asker, .at = from, .delta = delta, .hit = hit, .found = found};
  cast_at_pieces(flat, &question);
  return question.found;
}

static bool is_any_piece(void *, const piece *) { return true; }

[[gnu::noinline]] static bool has_edges_near(const edge_grid *edges, const pronk_shape *shape, const vec3 *feet,
                                             const vec3 *delta) {
  const rectangle area = rectangle_passed(shape->half, feet, delta);
  return edges_visit(edges, &area, is_any_piece, nullptr);
}

static bool is_open(const void *geometry, const nearby *, const pronk_shape *shape, const vec3 *feet, const vec3 *delta,
                    const body_surface *floor) {
  const flat_geometry *flat = geometry;
  return tiles_are_open(&flat->tiles, shape->half, feet, delta, floor) &&
         (flat->edges.count == 0 || !has_edges_near(&flat->edges, shape, feet, delta));
}

// ---- Touches and overlaps ----

static bool ask_around(const flat_geometry *flat, piece_visitor *visit, inquiry *question) {
  const level_point half = flat_half(&question->asker->shape);
  const rectangle area = rectangle_around(question->at, half.x + TOUCH_REACH, half.y + TOUCH_REACH);
  return visit_pieces(flat, &area, visit, question);
}

static bool touch_piece(void *context, const piece *part) {
  const inquiry *question = context;
  touch found;
  piece_gap(part, &question->asker->shape, question->at, &found);
  if (touch_counts(&found, question->asker)) touch_list_add(question->touches, &found, *question->at);
  return false;
}

static void touches(const void *geometry, const nearby *, const probe *asker, const vec3 *at, touch_list *list) {
  const flat_geometry *flat = geometry;
  if (!is_round(&asker->shape)) tiles_touch_box(&flat->tiles, asker, at, list);
  if (!flat->has_pieces && !is_round(&asker->shape)) return;
  ask_around(flat, touch_piece, &(inquiry){.asker = asker, .at = at, .touches = list});
}

static bool overlap_piece(void *context, const piece *part) {
  const inquiry *question = context;
  touch found;
  return !part->one_way && piece_gap(part, &question->asker->shape, question->at, &found) < -HAIR;
}

static bool overlaps(const void *geometry, const nearby *, const pronk_shape *shape, const vec3 *at) {
  const flat_geometry *flat = geometry;
  if (!is_round(shape)) {
    const bool inside = tiles_overlap_box(&flat->tiles, flat_half(shape), at);
    if (!flat->has_pieces || inside) return inside;
  }
  const probe asker = {*shape, true};
  return ask_around(flat, overlap_piece, &(inquiry){.asker = &asker, .at = at}) || edges_enclose(&flat->edges, at);
}

// ---- Other bodies ----

static piece obstacle_piece(const obstacle *other) {
  return (piece){.bounds = rectangle_around(&other->centre, other->shape.half.x, other->shape.half.y),
                 .form = PIECE_BOX,
                 .one_way = other->one_way};
}

static bool cast_obstacle(const obstacle *other, const pronk_shape *shape, const vec3 *from, const vec3 *delta,
                          space_hit *hit) {
  const piece part = obstacle_piece(other);
  return piece_cast(&part, shape, from, delta, INFINITY, hit);
}

static double obstacle_gap(const obstacle *other, const pronk_shape *shape, const vec3 *at, touch *nearest) {
  const piece part = obstacle_piece(other);
  return piece_gap(&part, shape, at, nearest);
}

const backend flat_backend = {.dimensions = 2,
                              .create = create,
                              .destroy = destroy,
                              .cast = cast,
                              .is_open = is_open,
                              .touches = touches,
                              .overlaps = overlaps,
                              .cast_obstacle = cast_obstacle,
                              .obstacle_gap = obstacle_gap};
