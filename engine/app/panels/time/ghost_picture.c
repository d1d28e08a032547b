// The ghost trail as it is seen: a dotted line for what was played, and a glowing one for what would happen now.
#include "app/panels/state.h"

#define COLOR_TRAIL_START 0xFFB35CFFU
#define COLOR_TRAIL_END 0xFF3F9AFFU

enum { MOST_LABELS = 24 };

// A tick that moves further than this, in units, is a respawn or a teleport, and is not joined up.
static constexpr double LONGEST_STEP = 3;

typedef struct {
  ui *surface;
  canvas *on;
  vec3 middle;    ///< From the player's feet.
  double height;  ///< Of the player.
  double weight;  ///< Of a line, in points.
  double opacity; ///< Of everything.
} easel;

static vec3 point_of(const easel *at, const trail *path, size_t index) {
  return vec3_add(path->moments[index].position, at->middle);
}

static double step_length(const trail *path, size_t index) {
  return vec3_length(vec3_sub(path->moments[index].position, path->moments[index - 1].position));
}

static bool is_joined(const trail *path, size_t index) {
  const double length = step_length(path, index);
  return length > 0 && length <= LONGEST_STEP;
}

// By the distance gone, so that the whole range of colour is used however long the player stood still.
typedef struct {
  double gone, length;
} progress;

static progress measure(const trail *path) {
  progress whole = {0, 1e-9};
  for (size_t i = 1; i < path->count; i++) whole.length += is_joined(path, i) ? step_length(path, i) : 0;
  return whole;
}

static uint32_t advance(progress *along, const trail *path, size_t index) {
  if (index > 0 && is_joined(path, index)) along->gone += step_length(path, index);
  return color_mix(COLOR_TRAIL_START, COLOR_TRAIL_END, sqrt(lesser(along->gone / along->length, 1)));
}

// With a `color` of 0 it takes the trail's own.
static void stroke(const easel *at, const trail *path, double thickness, uint32_t color, double opacity) {
  progress along = measure(path);
  for (size_t i = 1; i < path->count; i++) {
    const uint32_t own = advance(&along, path, i);
    if (is_joined(path, i))
      canvas_world_line(at->on, point_of(at, path, i - 1), point_of(at, path, i), thickness,
                        color_fade(color ? color : own, opacity));
  }
}

static void draw_dots(const easel *at, const trail *path) {
  const double spacing = at->height * 0.3;
  double ahead = 0;
  for (size_t i = 1; i < path->count; i++) {
    if (!is_joined(path, i)) continue;
    const vec3 from = point_of(at, path, i - 1), step = vec3_sub(point_of(at, path, i), from);
    const double length = step_length(path, i);
    const int dots = (int)clamped(ceil((length - ahead) / spacing), 0, 32);
    for (int dot = 0; dot < dots; dot++)
      canvas_world_mark(at->on, vec3_add_scaled(from, step, (ahead + dot * spacing) / length), at->weight * 0.55,
                        color_fade(COLOR_WHITE, at->opacity));
    ahead = greater(ahead + dots * spacing - length, 0);
  }
}

// The player itself, again and again along the path, more solid toward its end.
static void draw_figures(const panels *self, const easel *at, const trail *path) {
  const bool flat = at->on->picture->view.dimensions == 2;
  const int64_t now = pronk_world_tick(self->world);
  progress along = measure(path);
  double next = 0;
  for (size_t i = 0; i < path->count; i++) {
    const pronk_moment *moment = &path->moments[i];
    const uint32_t color = advance(&along, path, i);
    const bool is_main = moment->tick == MIN(now, path->moments[path->count - 1].tick);
    if (!is_main && (!flat || along.gone < next)) continue;
    next = along.gone + 3 * at->height;
    const double solidity = is_main ? 0.95 : 0.5 + 0.35 * along.gone / along.length;
    app_draw_ghost(self->host, moment, along.gone, color_fade(color, flat ? 0.35 : 0.6), solidity * at->opacity);
  }
}

static bool overlaps(rect a, rect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Names hang under the feet, and under each other where they would meet; two deep at most.
static void draw_event_names(const easel *at, const trail *path) {
  const double gap = ui_gap(at->surface), height = canvas_line_height(at->on) + 2;
  rect taken[MOST_LABELS];
  size_t count = 0;
  for (size_t i = 0; i < path->count && count < MOST_LABELS; i++) {
    const char *events = path->moments[i].events;
    double x, y;
    if (!*events || !canvas_locate(at->on, path->moments[i].position, &x, &y)) continue;
    const double width = canvas_text_width(at->on, events) + 3 * gap;
    rect card = {x - width / 2, y + 2 * gap, width, height};
    for (size_t j = 0; j < count; j++)
      if (overlaps(card, taken[j])) card.y = taken[j].y + height + 2;
    if (card.y > y + 2 * gap + 2.5 * height) continue;
    taken[count++] = card;
    canvas_box(at->on, card, height, color_fade(COLOR_PANEL, 0.9 * at->opacity));
    cut_left(&card, 1.5 * gap);
    ui_text(at->surface, &card, events, color_fade(COLOR_TEXT, at->opacity));
  }
}

static void draw_event_marks(const easel *at, const trail *path, bool edited) {
  progress along = measure(path);
  for (size_t i = 0; i < path->count; i++) {
    const uint32_t color = advance(&along, path, i);
    if (!*path->moments[i].events) continue;
    const vec3 place = point_of(at, path, i);
    canvas_world_mark(at->on, place, at->weight * (edited ? 1.7 : 1.3), color_fade(COLOR_WHITE, at->opacity));
    canvas_world_mark(at->on, place, at->weight * (edited ? 0.8 : 0.2),
                      color_fade(edited ? color : COLOR_INK, at->opacity));
  }
}

void ghost_draw(panels *self) {
  const ghost_trail *ghost = &self->ghost;
  pronk_actor player;
  if (!(ghost->differs || (ghost->shown && self->tuning.tried.key)) ||
      !pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player))
    return;
  canvas *on = self->surface.on;
  const easel at = {
      &self->surface,      on, {0, player.size.y / 2, 0}, greater(player.size.y, 0.5), on->text_size * 0.27,
      ghost_opacity(ghost)};
  // Overlapping strokes add up, so what should be seen through is given much less than it ends up with.
  const double firm = at.opacity < 1 ? at.opacity * at.opacity : 1;
  stroke(&at, &ghost->edited, at.weight * 5, 0, 0.05 * at.opacity);
  draw_dots(&at, &ghost->played);
  draw_event_marks(&at, &ghost->played, false);
  stroke(&at, &ghost->edited, at.weight + 2.5, COLOR_INK, firm);
  stroke(&at, &ghost->edited, at.weight, 0, firm);
  draw_figures(self, &at, &ghost->edited);
  draw_event_marks(&at, &ghost->edited, true);
  const double usual_size = on->text_size;
  on->text_size = greater(usual_size - 3, 9);
  draw_event_names(&at, &ghost->edited);
  on->text_size = usual_size;
}

// ---- The legend ----

static const char *verdict(const ghost_trail *ghost) {
  if (ghost->played.count == 0) return "play a little to see its trail";
  if (ghost->edited.count < ghost->played.count) return "fails where it ends";
  return ghost->differs ? "" : "same path";
}

static void draw_sample(canvas *on, rect box, bool edited, double opacity) {
  const double y = box.y + box.height / 2, size = on->text_size * 0.27;
  for (int i = 0; i < 4; i++) {
    const double x = box.x + box.width * (0.1 + 0.18 * i);
    const uint32_t color = edited ? color_mix(COLOR_TRAIL_START, COLOR_TRAIL_END, i / 3.0) : COLOR_WHITE;
    canvas_line(on, x, y, x + (edited ? box.width * 0.14 : 0), y, size, color_fade(color, opacity));
  }
}

void ghost_draw_legend(panels *self, rect *spare) {
  const ghost_trail *ghost = &self->ghost;
  if (!ghost->placed || (ghost->played.count == 0 && !self->tuning.tried.key)) return;
  ui *surface = &self->surface;
  const double gap = ui_gap(surface), sample = ui_columns(surface, 4), opacity = ghost_opacity(ghost);
  const char *remark = verdict(ghost), *old = ghost->played.count && !*remark ? "as played  " : "";
  const double width = (*old ? 2 : 1) * sample + canvas_text_width(surface->on, old) + 4 * gap +
                       canvas_text_width(surface->on, ghost->cause) +
                       (*remark ? canvas_text_width(surface->on, remark) + ui_columns(surface, 2) : 0);
  rect row = cut_top(spare, surface->row_height + 3 * gap);
  cut_top(&row, 2 * gap);
  cut_left(&row, 2 * gap);
  row.width = lesser(width, row.width - 2 * gap);
  canvas_panel(surface->on, row, opacity);
  cut_left(&row, 2 * gap);
  cut_right(&row, 1.5 * gap);
  if (*old) draw_sample(surface->on, cut_left(&row, sample), false, opacity);
  ui_text(surface, &row, old, color_fade(COLOR_TEXT, opacity));
  draw_sample(surface->on, cut_left(&row, sample), true, opacity);
  ui_text(surface, &row, ghost->cause, color_fade(COLOR_CHANGED, opacity));
  cut_left(&row, ui_columns(surface, 2));
  ui_text(surface, &row, remark, color_fade(COLOR_DIM, opacity));
}
