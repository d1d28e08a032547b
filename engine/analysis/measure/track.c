#include "analysis/measure/track.h"

#include "analysis/stage.h"
#include "host/setup.h"

enum { FAR_END = 8000, BEHIND = 50, WIDTH = 200, THICKNESS = 50, ABYSS = 2000 };

const layout OPEN_GROUND = {FAR_END, INFINITY, 0};

// The first floor is thin, so that nothing clings to its end. The one far below keeps a long fall from killing.
static char *stage_of(layout shape, int dimensions) {
  stage ground = stage_begin(dimensions, WIDTH, (vec3){0, 0, 0});
  stage_block(&ground, -BEHIND, -1, shape.edge, 0);
  if (isfinite(shape.far))
    stage_block(&ground, shape.far, -THICKNESS, shape.far + ABYSS, shape.height);
  else if (shape.edge < FAR_END)
    stage_block(&ground, -BEHIND, -ABYSS - 1, FAR_END, -ABYSS);
  return stage_finish(&ground);
}

bool track_open(track *self, const pronk_world_def *def, int dimensions, pronk_error *error) {
  *self = (track){.dimensions = dimensions, .moves = moves_new(), .path = g_array_new(FALSE, FALSE, sizeof(vec3))};
  g_autofree char *text = stage_of(OPEN_GROUND, dimensions);
  g_autoptr(pronk_level) level = stage_read(text, dimensions, error);
  pronk_world_def own = *def;
  own.level = level;
  self->own = level ? pilot_create(&own, true, error) : nullptr;
  if (!self->own) return false;
  self->player = &self->own->player;
  self->has_left_out_mod = self->own->faults > 0;
  self->blank = pronk_world_snapshot(self->own->world);
  self->actions = pilot_list_actions(self->own);
  return true;
}

void track_close(track *self) {
  bookmark_clear(&self->start);
  demonstration_clear(&self->fault);
  pronk_snapshot_free(self->blank);
  pilot_destroy(self->own);
  g_clear_pointer(&self->moves, g_array_unref);
  g_clear_pointer(&self->path, g_array_unref);
  g_free(self->stage);
}

void track_build(track *self, layout shape) {
  g_free(self->stage);
  self->stage = stage_of(shape, self->dimensions);
  pilot_restore(self->own, self->blank);
  g_autoptr(pronk_level) level = stage_read(self->stage, self->dimensions, nullptr);
  if (level) pronk_world_set_level(self->own->world, level, nullptr);
  g_array_set_size(self->moves, 0);
  track_play(self, move_idle(SETTLING_TICKS));
  bookmark_clear(&self->start);
  self->start = track_mark(self);
  track_restart(self);
}

bookmark track_mark(track *self) {
  return (bookmark){pronk_world_snapshot(self->own->world), g_array_copy(self->moves)};
}

void track_return(track *self, const bookmark *mark) {
  pilot_restore(self->own, mark->world);
  g_array_set_size(self->moves, 0);
  g_array_append_vals(self->moves, mark->moves->data, mark->moves->len);
  g_array_set_size(self->path, 0);
  g_array_append_val(self->path, self->player->position);
}

void bookmark_clear(bookmark *mark) {
  g_clear_pointer(&mark->world, pronk_snapshot_free);
  g_clear_pointer(&mark->moves, g_array_unref);
}

static void demonstrate(const track *self, demonstration *shown) {
  const action_names actions = declared_actions(self->own->world);
  demonstration_clear(shown);
  *shown = (demonstration){moves_text(self->moves, &actions), g_strdup(self->stage)};
}

bool track_step(track *self, move step) {
  if (self->fault.input) return false;
  step.ticks = 1;
  const unsigned happened = pilot_play(self->own, step);
  moves_add(self->moves, step);
  g_array_append_val(self->path, self->player->position);
  if (happened & TICK_FAULT) demonstrate(self, &self->fault);
  return !(happened & (TICK_FAULT | TICK_DEATH));
}

bool track_play(track *self, move step) {
  for (int tick = 0; tick < step.ticks; tick++)
    if (!track_step(self, step)) return false;
  return true;
}

// In 3D the camera faces the way, for abilities that go where it looks.
move track_forward(const track *self, int ticks) {
  move step = move_idle(ticks);
  if (self->dimensions == 2)
    step.x = 1;
  else
    step.y = 1, step.yaw = -90;
  return step;
}

int track_run_up(track *self, double *top_speed) {
  enum { PATIENCE_TICKS = 3 * PRONK_TICKS_PER_SECOND }; // A sprint may set in after a while.
  int top_tick = 0;
  *top_speed = 0;
  for (int tick = 1; tick <= LONGEST_TICKS && tick <= top_tick + PATIENCE_TICKS; tick++) {
    const double before = self->player->position.x;
    if (!track_step(self, track_forward(self, 1)) || self->player->position.x > FAR_END / 2.0) break;
    // A mod may move the body itself. The velocity is free of rounding, so it is preferred where the two agree.
    const double seen = (self->player->position.x - before) * PRONK_TICKS_PER_SECOND;
    const double speed = fabs(seen - self->player->velocity.x) < 1e-6 ? self->player->velocity.x : seen;
    if (speed > *top_speed * 1.0005 + 1e-9) *top_speed = speed, top_tick = tick;
  }
  return top_tick > LONGEST_TICKS - PRONK_TICKS_PER_SECOND ? LONGEST_TICKS : top_tick;
}

void track_record(const track *self, figure *out, double value) {
  out->value = value;
  demonstrate(self, &out->shown);
}

guint track_take_off(const track *self) {
  guint take_off = 0;
  bool is_away = false;
  for (guint i = 0; i < self->path->len; i++) {
    const double y = g_array_index(self->path, vec3, i).y;
    is_away |= fabs(y) > LEVEL_TOLERANCE;
    if (!is_away) take_off = i;
  }
  return take_off;
}

void track_record_arc(const track *self, figure *out) {
  if (!out->arc) out->arc = g_array_new(FALSE, FALSE, sizeof(vec3));
  g_array_set_size(out->arc, 0);
  const guint first = track_take_off(self);
  const vec3 origin = {g_array_index(self->path, vec3, first).x, 0, 0};
  for (guint i = first; i < self->path->len; i++) {
    const vec3 feet = vec3_sub(g_array_index(self->path, vec3, i), origin);
    g_array_append_val(out->arc, feet);
  }
}

void demonstration_clear(demonstration *shown) {
  g_clear_pointer(&shown->input, g_free);
  g_clear_pointer(&shown->stage, g_free);
}
