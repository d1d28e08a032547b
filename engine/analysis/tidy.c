#include "analysis/tidy.h"

#include "analysis/chance.h"

enum {
  STRAY_DISTANCE = 4, ///< An edit is given up once it leaves the player this far from where a later move used to end.
  GRACE_MOVES = 2,
  SPARE_TICKS = 30, ///< The last move may go on this much longer.
  LONGEST_SPAN = 16,
};

/// A move, and where it left the player.
typedef struct {
  move step;
  vec3 end;
  uint64_t world; ///< A hash of it, the tick included.
} leg;

typedef struct {
  pilot *own;
  unsigned ending;
  int64_t last_step;
  GArray *legs, *trial;
  guint at;              ///< The legs before this are settled for this pass.
  pronk_snapshot *there; ///< The world after them.
  bool is_hasty;         ///< Only edits that soon make no difference are kept, so none is played to the end.
} editor;

static leg *leg_at(const GArray *legs, guint index) { return &g_array_index(legs, leg, index); }
static bool has_time(const editor *self) { return self->own->steps < self->last_step; }

static unsigned play_leg(editor *self, move step) {
  const int64_t before = self->own->steps;
  const unsigned ending = pilot_play(self->own, step) & TICK_FINAL;
  step.ticks = (int32_t)(self->own->steps - before);
  leg *last = self->trial->len ? leg_at(self->trial, self->trial->len - 1) : nullptr;
  pronk_world *world = self->own->world;
  const leg played = {step, self->own->player.position, mix(pronk_world_digest(world), pronk_world_situation(world))};
  if (last && move_continues(last->step, step))
    last->step.ticks += step.ticks, last->end = played.end, last->world = played.world;
  else if (step.ticks)
    g_array_append_val(self->trial, played);
  return ending;
}

// Puts the trial in place of the legs from `at` up to `end`.
static bool keep_trial(editor *self, guint end) {
  g_array_remove_range(self->legs, self->at, end - self->at);
  g_array_insert_vals(self->legs, self->at, self->trial->data, self->trial->len);
  return true;
}

// Plays `replacement` in place of `count` legs, and the rest without the action `dropped`. Keeps that if it works.
static bool try_edit(editor *self, guint count, move replacement, int dropped) {
  if (!has_time(self)) return false;
  pilot_restore(self->own, self->there);
  g_array_set_size(self->trial, 0);
  unsigned ending = play_leg(self, replacement);
  for (guint i = self->at + count; i < self->legs->len && !ending; i++) {
    const leg *old = leg_at(self->legs, i);
    ending = play_leg(self, move_without(old->step, dropped));
    if (self->is_hasty && !ending && i >= self->at + count + GRACE_MOVES)
      return leg_at(self->trial, self->trial->len - 1)->world == old->world && keep_trial(self, i + 1);
    const bool has_strayed = vec3_length(vec3_sub(self->own->player.position, old->end)) > STRAY_DISTANCE;
    if (!ending && has_strayed && i >= self->at + count + GRACE_MOVES && i + 1 < self->legs->len) return false;
  }
  if (!ending && self->trial->len) {
    move longer = leg_at(self->trial, self->trial->len - 1)->step;
    longer.ticks = SPARE_TICKS;
    ending = play_leg(self, longer);
  }
  return ending == self->ending && keep_trial(self, self->legs->len);
}

// Tries to make one line, or none, out of several.
static bool try_joining(editor *self, guint count) {
  if (self->at + count > self->legs->len) return false;
  move first = leg_at(self->legs, self->at)->step, last = leg_at(self->legs, self->at + count - 1)->step;
  const vec3 here = self->at ? leg_at(self->legs, self->at - 1)->end : leg_at(self->legs, 0)->end;
  const double gain = vec3_length(vec3_sub(leg_at(self->legs, self->at + count - 1)->end, here));
  if (!self->is_hasty && gain < STRAY_DISTANCE && try_edit(self, count, move_idle(0), NO_ACTION)) return true;
  if (count == 1) return false;
  for (guint i = 1; i < count; i++) first.ticks += leg_at(self->legs, self->at + i)->step.ticks;
  last.ticks = first.ticks;
  return try_edit(self, count, first, NO_ACTION) || (count == 2 && try_edit(self, count, last, NO_ACTION));
}

// Tries to take one word off a line.
static bool try_plainer(editor *self) {
  const move step = leg_at(self->legs, self->at)->step;
  move plainer[] = {move_without(step, step.buttons[0]), move_without(step, step.buttons[1]), step, step};
  plainer[2].pitch = 0;
  if (step.x || pronk_world_dimensions(self->own->world) == 2) plainer[3].y = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(plainer); i++)
    if (!move_continues(step, plainer[i]) && try_edit(self, 1, plainer[i], NO_ACTION)) return true;
  return false;
}

static void try_without_each_action(editor *self) {
  pronk_actions tried = {};
  for (guint i = 0; i < self->legs->len; i++) {
    const move step = leg_at(self->legs, i)->step;
    for (int button = 0; button < MOVE_BUTTONS; button++) {
      const int action = step.buttons[button];
      if (action == NO_ACTION || pronk_actions_has(&tried, action)) continue;
      pronk_actions_add(&tried, action);
      try_edit(self, 0, move_idle(0), action);
    }
  }
}

static void settle_leg(editor *self) {
  pilot_restore(self->own, self->there);
  pilot_play(self->own, leg_at(self->legs, self->at++)->step);
  pronk_snapshot_free(self->there);
  self->there = pronk_world_snapshot(self->own->world);
}

static bool try_anything(editor *self, guint longest_span) {
  if (try_plainer(self)) return true;
  for (guint count = longest_span; count > 0; count -= count > 4 ? count / 4 : 1)
    if (try_joining(self, count)) return true;
  return false;
}

// Gives whether the moves end as they should.
static bool take_moves(editor *self, const pronk_snapshot *start, const GArray *moves) {
  pilot_restore(self->own, start);
  g_array_set_size(self->trial, 0);
  unsigned ending = 0;
  for (guint i = 0; i < moves->len && !ending; i++) ending = play_leg(self, *moves_at(moves, i));
  self->at = 0;
  return keep_trial(self, self->legs->len) && ending == self->ending;
}

static void give_moves(const editor *self, GArray *moves) {
  g_array_set_size(moves, 0);
  for (guint i = 0; i < self->legs->len; i++) moves_add(moves, leg_at(self->legs, i)->step);
}

static bool make_pass(editor *self, const pronk_snapshot *start, guint longest_span) {
  bool has_changed = false;
  pilot_restore(self->own, start);
  self->at = 0;
  self->there = pronk_world_snapshot(self->own->world);
  if (!self->is_hasty) try_without_each_action(self);
  while (self->at < self->legs->len && has_time(self)) {
    if (try_anything(self, longest_span))
      has_changed = true;
    else
      settle_leg(self);
  }
  pronk_snapshot_free(self->there);
  return has_changed;
}

void tidy_moves(pilot *self, GArray *moves, unsigned ending, int64_t steps) {
  g_autoptr(pronk_snapshot) start = pronk_world_snapshot(self->world);
  g_autoptr(GArray) legs = g_array_new(FALSE, FALSE, sizeof(leg));
  g_autoptr(GArray) trial = g_array_new(FALSE, FALSE, sizeof(leg));
  g_autoptr(GArray) hasty = moves_new();
  editor edit = {.own = self, .ending = ending, .last_step = self->steps + steps, .legs = legs, .trial = trial};
  take_moves(&edit, start, moves);

  // The hash does not cover all that a mod remembers, so what haste has kept is played through once.
  edit.is_hasty = true;
  make_pass(&edit, start, 2);
  edit.is_hasty = false;
  give_moves(&edit, hasty);
  if (!take_moves(&edit, start, hasty)) take_moves(&edit, start, moves);

  while (has_time(&edit) && make_pass(&edit, start, LONGEST_SPAN)) {
  }
  give_moves(&edit, moves);
}
