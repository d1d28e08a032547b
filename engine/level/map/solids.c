// A layer's cells, as the level's grid where they line up with it, and as outlines and objects where they do not.
#include "level/cells.h"
#include "level/map/build.h"

// What one value of a cell makes in one layer.
typedef struct {
  meaning meant;
  pronk_tile whole; // What it is as a tile that fills the cell, or empty when it has another shape.
  map_box box;      // Where its picture lies, in pixels from the cell's top left.
} cell_plan;

typedef struct {
  map *sheet;
  const map_layer *layer;
  bool unshaped_is_scenery;
  GHashTable *plans; // By the cell's value.
  GArray *points;    // Scratch.
  int64_t span;      // Units along a cell's side when the layer lines up with the grid; or 0.
  int64_t left, top; // Then, the layer's origin in units.
} layer_build;

static const level_point SQUARE[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

static bool is_whole(double value) { return value == floor(value) && fabs(value) < LEVEL_MAX_DISTANCE; }

// Shapes are drawn by hand, and one that misses the cell's edge by under a pixel would make a bump.
static double snapped(double pixel, double cell_size) {
  const double edge = rint(pixel / cell_size) * cell_size;
  return fabs(pixel - edge) <= lesser(1.01, cell_size / 32) ? edge : pixel;
}

// From the tile's square to pixels from the cell's top left.
static level_point in_cell(const layer_build *build, const cell_plan *plan, uint32_t cell, level_point point) {
  const map_box box = plan->box;
  point = map_flipped(point, cell);
  return (level_point){snapped(box.low.x + point.x * (box.high.x - box.low.x), build->layer->cell_size.x),
                       snapped(box.low.y + point.y * (box.high.y - box.low.y), build->layer->cell_size.y)};
}

// A shape through three or four of the cell's corners may be one of the grid's own tiles.
static pronk_tile whole_tile(const layer_build *build, const cell_plan *plan, uint32_t cell, const level_point *points,
                             size_t count) {
  enum { TOP_LEFT = 1, TOP_RIGHT = 2, BOTTOM_LEFT = 4, BOTTOM_RIGHT = 8, BOTTOM = BOTTOM_LEFT | BOTTOM_RIGHT };
  const level_point size = build->layer->cell_size;
  unsigned corners = 0;
  for (size_t i = 0; i < count; i++) {
    const level_point at = in_cell(build, plan, cell, points[i]);
    if ((at.x != 0 && at.x != size.x) || (at.y != 0 && at.y != size.y)) return PRONK_TILE_EMPTY;
    corners |= 1U << ((at.x != 0) + 2 * (at.y != 0));
  }
  if (corners == (BOTTOM | TOP_LEFT | TOP_RIGHT))
    return plan->meant.role == ROLE_ONE_WAY ? PRONK_TILE_ONE_WAY : PRONK_TILE_SOLID;
  if (plan->meant.role != ROLE_SOLID || build->span != 1) return PRONK_TILE_EMPTY;
  return corners == (BOTTOM | TOP_RIGHT)  ? PRONK_TILE_SLOPE_UP
         : corners == (BOTTOM | TOP_LEFT) ? PRONK_TILE_SLOPE_DOWN
                                          : PRONK_TILE_EMPTY;
}

static void note_plan(const layer_build *build, const map_tile *tile, const meaning *meant) {
  level_draft *draft = build->sheet->draft;
  const char *layer = build->layer->label.name, *type = tile->label.type;
  const char *what = meant->role == ROLE_ENTITY ? meant->type : meant->role ? role_name(meant->role) : "not solid";
  const bool is_usual = build->layer->is_solid ? meant->role == ROLE_SOLID : !meant->role;
  if (is_usual || tile->told.role || (build->layer->told.role && meant->role == build->layer->told.role)) return;
  const level_note_kind kind = meant->role ? LEVEL_NOTE_GUESSED : LEVEL_NOTE_IGNORED;
  if (*type)
    draft_note(draft, kind, "'%s' in the layer '%s' is %s", type, layer, what);
  else
    draft_note(draft, kind, "the tile %u in the layer '%s' is %s", tile->number, layer, what);
}

static cell_plan make_plan(const layer_build *build, uint32_t cell) {
  const map *sheet = build->sheet;
  const map_tile *tile = map_tile_in(sheet, cell);
  const level_point grid = build->layer->cell_size;
  cell_plan plan = {.meant = map_cell_meaning(sheet, build->layer, tile, build->unshaped_is_scenery), .box.high = grid};
  note_plan(build, tile, &plan.meant);

  // A tile that only overhangs its cell a little, as grass does, is solid just in the cell.
  const level_point size = cell & LEVEL_SWAP_AXES ? (level_point){tile->size.y, tile->size.x} : tile->size;
  if (size.x > 0 && size.y > 0 && (tile->shapes.count || (is_whole(size.x / grid.x) && is_whole(size.y / grid.y))))
    plan.box = (map_box){{tile->offset.x, tile->offset.y + grid.y - size.y},
                         {tile->offset.x + size.x, tile->offset.y + grid.y}};

  const map_shape *shape = tile->shapes.count == 1 ? map_shape_in(sheet, tile->shapes, 0) : nullptr;
  if (shape && shape->one_way && plan.meant.role == ROLE_SOLID) plan.meant.role = ROLE_ONE_WAY;
  if (tile->shapes.count == 0)
    plan.whole = whole_tile(build, &plan, cell, SQUARE, 4);
  else if (shape && shape->closed)
    plan.whole = whole_tile(build, &plan, cell, map_points_of(sheet, shape), shape->point_count);
  return plan;
}

static const cell_plan *plan_for(layer_build *build, uint32_t cell) {
  cell_plan *plan = g_hash_table_lookup(build->plans, GUINT_TO_POINTER(cell));
  if (plan) return plan;
  plan = g_new(cell_plan, 1);
  *plan = make_plan(build, cell);
  g_hash_table_insert(build->plans, GUINT_TO_POINTER(cell), plan);
  return plan;
}

// Cells side by side that mean the same. Only whole tiles make runs of more than one.
typedef struct {
  int64_t x, y, length;
  uint32_t cell;
  const cell_plan *plan;
} cell_run;

// Adds a shape of the run's tile to the scratch points, in the world and stretched over the run.
static void place_points(layer_build *build, const cell_run *run, const level_point *points, size_t count) {
  const level_point size = build->layer->cell_size;
  for (size_t i = 0; i < count; i++) {
    const level_point at = in_cell(build, run->plan, run->cell, points[i]);
    const level_point pixel = {(double)run->x * size.x + at.x * (double)run->length, (double)run->y * size.y + at.y};
    const level_point placed = map_to_world(build->sheet, build->layer, pixel);
    g_array_append_val(build->points, placed);
  }
}

static map_box run_bounds(layer_build *build, const cell_run *run) {
  const map_shapes shapes = map_tile_in(build->sheet, run->cell)->shapes;
  g_array_set_size(build->points, 0);
  if (shapes.count == 0) place_points(build, run, SQUARE, 4);
  for (uint32_t i = 0; i < shapes.count; i++) {
    const map_shape *shape = map_shape_in(build->sheet, shapes, i);
    place_points(build, run, map_points_of(build->sheet, shape), shape->point_count);
  }
  return map_box_around((level_point *)(void *)build->points->data, build->points->len);
}

static void add_outline(layer_build *build, const cell_run *run, const level_point *points, map_shape shape) {
  g_array_set_size(build->points, 0);
  place_points(build, run, points, shape.point_count);
  const meaning *meant = &run->plan->meant;
  const level_outline kind = {.material = (uint16_t)meant->material,
                              .closed = shape.closed,
                              .one_way = shape.one_way || meant->role == ROLE_ONE_WAY};
  draft_outline(build->sheet->draft, (level_point *)(void *)build->points->data, shape.point_count, kind);
}

static void add_solid(layer_build *build, const cell_run *run) {
  level_draft *draft = build->sheet->draft;
  const cell_plan *plan = run->plan;
  const int64_t span = build->span;
  if (plan->whole && span) {
    const int64_t top = build->top - run->y * span, rows = plan->whole == PRONK_TILE_ONE_WAY ? 1 : span;
    for (int64_t y = top - rows; y < top; y++)
      for (int64_t x = run->x * span; x < (run->x + run->length) * span && !draft->failed; x++)
        cells_put(draft, build->left + x, y, plan->whole, plan->meant.material);
    return;
  }
  const map_shapes shapes = map_tile_in(build->sheet, run->cell)->shapes;
  if (shapes.count == 0) add_outline(build, run, SQUARE, (map_shape){.point_count = 4, .closed = true});
  for (uint32_t i = 0; i < shapes.count; i++) {
    const map_shape *shape = map_shape_in(build->sheet, shapes, i);
    add_outline(build, run, map_points_of(build->sheet, shape), *shape);
  }
}

static void add_object(layer_build *build, const cell_run *run, bool is_cell) {
  level_draft *draft = build->sheet->draft;
  const map_label *label = &map_tile_in(build->sheet, run->cell)->label;
  level_object object = map_begin_object(draft, run_bounds(build, run));
  if (run->plan->meant.role == ROLE_SPAWN) {
    if (build->layer->area == build->sheet->start_area) draft_spawn(draft, object.position);
    return;
  }
  object.is_cell = is_cell;
  if (is_cell) object.size = (vec3){};
  object.name = label->type;
  meaning_describe(draft, &run->plan->meant, label->properties, &object);
  draft_end_object(draft, object);
}

// On the grid each cell is an object, for entities to merge. Off it they cannot, so a zone's row is joined here.
static void add_objects(layer_build *build, const cell_run *run) {
  const bool is_cell = build->span == 1 && run->plan->whole;
  const bool is_zone = run->plan->meant.role == ROLE_DEADLY || !map_tile_in(build->sheet, run->cell)->told.role;
  if (!is_cell && is_zone) {
    add_object(build, run, false);
    return;
  }
  for (int64_t i = 0; i < run->length && !build->sheet->draft->failed; i++)
    add_object(build, &(cell_run){run->x + i, run->y, 1, run->cell, run->plan}, is_cell);
}

static void add_run(layer_build *build, const cell_run *run) {
  const meaning_role role = run->length ? run->plan->meant.role : ROLE_IGNORED;
  if (role == ROLE_SOLID || role == ROLE_ONE_WAY)
    add_solid(build, run);
  else if (role != ROLE_IGNORED && role != ROLE_UNTOLD)
    add_objects(build, run);
}

static bool continues(const cell_run *run, const cell_plan *next) {
  const cell_plan *plan = run->plan;
  if (!run->length || (plan->whole != PRONK_TILE_SOLID && plan->whole != PRONK_TILE_ONE_WAY)) return false;
  return plan == next || (plan->whole == next->whole && plan->meant.role == next->meant.role && !plan->meant.type &&
                          plan->meant.material == next->meant.material);
}

static void add_row(layer_build *build, const map_patch *patch, int32_t row) {
  const uint32_t *cells = patch->cells + (size_t)row * (size_t)patch->width;
  const cell_plan *plan = nullptr;
  cell_run run = {};
  for (int32_t column = 0; column < patch->width && !build->sheet->draft->failed; column++) {
    const uint32_t cell = cells[column];
    if (cell && (!plan || cell != cells[column - 1])) plan = plan_for(build, cell);
    if (cell && continues(&run, plan)) {
      run.length++;
      continue;
    }
    add_run(build, &run);
    run = (cell_run){patch->x + column, patch->y + row, cell != 0, cell, plan};
  }
  add_run(build, &run);
}

static bool most_have_shapes(const map *sheet, const map_layer *layer) {
  int64_t lead = 0;
  FOR_EACH_IN(map_patch, patch, layer->patches) {
    for (size_t i = 0; sheet->shapes->len && i < (size_t)patch->width * (size_t)patch->height; i++)
      if (patch->cells[i]) lead += map_tile_in(sheet, patch->cells[i])->shapes.count ? 1 : -1;
  }
  return lead > 0;
}

void map_build_cells(map *sheet, const map_layer *layer) {
  enum { WIDEST_SPAN = 8 }; // Past this, outlines cost less than the cells that they would fill.
  if (layer->patches->len == 0 || (layer->kind == LAYER_ART && !layer->told.role)) return;
  g_autoptr(GHashTable) plans = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(level_point));
  layer_build build = {sheet, layer, layer->is_solid && most_have_shapes(sheet, layer), plans, points, 0, 0, 0};
  const level_point origin = map_to_world(sheet, layer, (level_point){0, 0});
  const double span = layer->cell_size.x / sheet->unit;
  if (layer->cell_size.x == layer->cell_size.y && is_whole(span) && span <= WIDEST_SPAN && is_whole(origin.x) &&
      is_whole(origin.y)) {
    build.span = (int64_t)span;
    build.left = (int64_t)origin.x;
    build.top = (int64_t)origin.y;
  }
  FOR_EACH_IN(map_patch, patch, layer->patches) {
    for (int32_t row = 0; row < patch->height && !sheet->draft->failed; row++) add_row(&build, patch, row);
  }
}
