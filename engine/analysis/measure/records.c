#include "analysis/measure/records.h"

#include "analysis/chance.h"
#include "analysis/measure/stunt.h"

enum {
  APPROACH_TICKS = 24, ///< At top speed before the edge, when presses may already come.
  START_SAMPLES = 10,  ///< Times at which a new press is tried.
  LONGEST_CHARGE_TICKS = 240,
  MOST_STEPS = 300000,
  GAMBLES_PER_ACTION = 90, ///< Random changes in a row that must fail before the search ends.
};

static constexpr double LEAST_GAIN = 1e-4;

typedef struct {
  track *on;
  layout shape;
  int run_up_ticks;
  bookmark approach;
  stunt plan;
  performance best;
  int64_t last_step;
  GArray *reach;
  chance dice;
} trainer;

void reach_raise(GArray *reach, guint column, double height) {
  if (column >= reach->len) g_array_set_size(reach, column + 1);
  double *highest = &g_array_index(reach, double, column);
  *highest = greater(*highest, height);
}

static void note_reach(trainer *self) {
  enum { MOST_COLUMNS = 1000 * REACH_COLUMNS_PER_UNIT };
  const GArray *path = self->on->path;
  const guint first = track_take_off(self->on);
  const double origin = g_array_index(path, vec3, first).x;
  for (guint i = first; i < path->len; i++) {
    const vec3 feet = g_array_index(path, vec3, i);
    if (i > first && fabs(feet.y) < LEVEL_TOLERANCE) return; // It has landed, and another hop is not in reach.
    if (feet.y > 0)
      reach_raise(self->reach, (guint)clamped((feet.x - origin) * REACH_COLUMNS_PER_UNIT, 0, MOST_COLUMNS), feet.y);
  }
}

// Once a stunt has run into the limits, there is nothing to improve on.
static bool is_over(const trainer *self) { return self->on->own->steps >= self->last_step || self->best.is_cut_short; }

static bool try_stunt(trainer *self, const stunt *plan, double least_gain) {
  if (is_over(self)) return false;
  track_return(self->on, &self->approach);
  const performance made = stunt_perform(self->on, plan, self->shape);
  if (made.score > 0) note_reach(self);
  if (made.score < self->best.score + least_gain) return false;
  self->plan = *plan;
  self->best = made;
  return true;
}

static double worth_a_press(const trainer *self) { return greater(0.02, self->best.score / 400); }

static bool try_adding(trainer *self, stunt plan, press added) {
  if (plan.count == MOST_PRESSES) return false;
  plan.presses[plan.count++] = added;
  return try_stunt(self, &plan, plan.count > self->plan.count ? worth_a_press(self) : LEAST_GAIN);
}

static stunt shifted(stunt plan, int index, int by, bool with_later) {
  const int from = plan.presses[index].start;
  for (int i = 0; i < plan.count; i++)
    if (i == index || (with_later && plan.presses[i].start > from))
      plan.presses[i].start = MAX(plan.presses[i].start + by, 0);
  return plan;
}

// A move that charges comes only when its button is let go.
static void try_charging(trainer *self, int action) {
  for (int hold = 15; hold <= LONGEST_CHARGE_TICKS; hold *= 2)
    for (int start = 0; start < APPROACH_TICKS; start += APPROACH_TICKS / 4)
      try_adding(self, (stunt){}, (press){start, hold, action, AIM_AHEAD});
}

// Tries the lively actions from `first_action` up to `end_action`.
static bool add_best_press(trainer *self, int first_action, int end_action) {
  const stunt base = self->plan;
  const int first = base.count ? base.presses[0].start + 1 : 0, span = MAX(self->best.ticks - first, START_SAMPLES);
  for (int i = first_action; i < end_action; i++)
    for (press_aim aim = AIM_AHEAD; aim <= AIM_UP; aim++)
      for (int sample = 0; sample < START_SAMPLES; sample++)
        try_adding(self, base,
                   (press){first + span * sample / START_SAMPLES, aim == AIM_UP ? 1 : HELD_THROUGHOUT,
                           self->on->actions.numbers[i], aim});
  for (int i = first_action; i < end_action && !base.count; i++) try_charging(self, self->on->actions.numbers[i]);
  return self->plan.count > base.count;
}

// Whether a press keeps the player up for good cannot be told from a list of presses, which has an end.
static void try_for_ever(trainer *self, int period) {
  if (period < 2 || is_over(self)) return;
  stunt plan = self->plan;
  plan.echo = period;
  track_return(self->on, &self->approach);
  if (stunt_perform(self->on, &plan, self->shape).is_cut_short) try_stunt(self, &plan, LEAST_GAIN);
}

// What can be done twice can often be done many times.
static void repeat_last_press(trainer *self) {
  while (self->plan.count >= 2) {
    press next = self->plan.presses[self->plan.count - 1];
    const int period = next.start - self->plan.presses[self->plan.count - 2].start;
    next.start += period;
    if (next.start < 0 || !try_adding(self, self->plan, next)) return;
    for (int part = 1; part <= 4; part *= 2) try_for_ever(self, period / part);
  }
}

static void refine_timing(trainer *self) {
  for (int by = 8; by > 0; by /= 2) {
    for (int index = 0; index < self->plan.count; index++) {
      for (int way = -1; way <= 1; way += 2) {
        stunt plan;
        do plan = shifted(self->plan, index, way * by, true);
        while (try_stunt(self, &plan, LEAST_GAIN));
      }
    }
  }
}

// The best single press may belong second, as a jetpack's does after a jump, so each action gets to go first.
static void build_greedily(trainer *self) {
  const int actions = self->on->actions.lively_count;
  const performance plain = self->best;
  trainer best = *self;
  for (int opener = 0; opener < actions && !is_over(self); opener++) {
    self->plan = (stunt){};
    self->best = plain;
    for (bool has_grown = add_best_press(self, opener, opener + 1); has_grown;
         has_grown = add_best_press(self, 0, actions)) {
      refine_timing(self);
      repeat_last_press(self);
    }
    if (self->best.score > best.best.score + worth_a_press(&best)) best = *self;
  }
  *self = best;
}

static press any_press(trainer *self) {
  const action_list *actions = &self->on->actions;
  const bool lively = actions->lively_count && chance_percent(&self->dice, 90);
  press made;
  made.start = chance_below(&self->dice, self->best.ticks + 1);
  made.hold = chance_percent(&self->dice, 50) ? HELD_THROUGHOUT : chance_between(&self->dice, 1, 30);
  made.action = actions->numbers[chance_below(&self->dice, lively ? actions->lively_count : actions->count)];
  made.aim = chance_below(&self->dice, AIMS);
  return made;
}

static stunt mutated(trainer *self, stunt plan) {
  const press other = any_press(self);
  const int kind = plan.count ? chance_below(&self->dice, 8) : 0;
  if (kind == 0) {
    if (plan.count < MOST_PRESSES) plan.presses[plan.count++] = other;
    return plan;
  }
  const int index = chance_below(&self->dice, plan.count);
  if (kind == 1) plan.presses[index].aim = other.aim;
  if (kind == 2) plan.presses[index].hold = other.hold;
  if (kind == 3) plan.presses[index].start = other.start;
  return kind <= 3 ? plan : shifted(plan, index, chance_between(&self->dice, -6, 6), kind % 2);
}

static void gamble(trainer *self) {
  const int patience = self->on->actions.count ? GAMBLES_PER_ACTION * MAX(self->on->actions.lively_count, 1) : 0;
  for (int misses = 0; misses < patience && !is_over(self); misses++) {
    stunt plan = mutated(self, self->plan);
    if (chance_percent(&self->dice, 50)) plan = mutated(self, plan);
    const double before = self->best.score;
    if (!try_stunt(self, &plan, plan.count > self->plan.count ? worth_a_press(self) : LEAST_GAIN)) continue;
    refine_timing(self);
    if (self->best.score > before + worth_a_press(self)) misses = 0;
  }
}

static void drop_idle_presses(trainer *self) {
  self->last_step = INT64_MAX;
  for (int index = self->plan.count - 1; index >= 0; index--) {
    stunt plan = self->plan;
    plan.presses[index] = plan.presses[--plan.count];
    if (try_stunt(self, &plan, -LEAST_GAIN)) continue;
    plan = self->plan;
    plan.presses[index].aim = AIM_AHEAD;
    try_stunt(self, &plan, -LEAST_GAIN);
  }
}

// ---- Building it ----

// Sizes are in hundredths, so that the figure is the very number in the stage.
static bool clears(trainer *self, int size, figure *out) {
  const double units = size / 100.0, edge = self->shape.edge;
  const layout shape =
      edge == OPEN_GROUND.edge ? (layout){self->best.wall, self->best.wall, units} : (layout){edge, edge + units, 0};
  track_build(self->on, shape);
  track_play(self->on, track_forward(self->on, self->run_up_ticks));
  if (!stunt_perform(self->on, &self->plan, shape).has_arrived) return false;
  track_record(self->on, out, units);
  track_record_arc(self->on, out);
  return true;
}

// Nudges and a round body make the real thing a little more or less than it seemed.
static void prove(trainer *self, figure *out) {
  enum { SLACK = 60, STRIDE = 16, NEAR_STRIDES = 8 };
  int size = (int)lesser(self->best.score * 100, 1e6) + SLACK, stride = STRIDE;
  for (int tries = 1; !clears(self, size, out); tries++) {
    if (size == 1) return;
    if (tries > NEAR_STRIDES) stride *= 2;
    size = MAX(size - stride, 1);
  }
  for (stride /= 2; stride > 0; stride /= 2)
    if (clears(self, size + stride, out)) size += stride;
  out->is_unbounded = self->best.is_cut_short;
}

void set_record(track *self, figure_id which, figure *out, GArray *reach) {
  trainer coach = {.on = self, .shape = OPEN_GROUND, .reach = reach, .dice = {which}};
  track_build(self, OPEN_GROUND);
  double speed;
  coach.run_up_ticks = track_run_up(self, &speed);
  track_restart(self);
  track_play(self, track_forward(self, coach.run_up_ticks + APPROACH_TICKS));
  const double brink = ceil(self->player->position.x);
  if (which == FIGURE_MAX_GAP) coach.shape.edge = brink;
  track_build(self, coach.shape);
  track_play(self, track_forward(self, coach.run_up_ticks));
  coach.approach = track_mark(self);
  coach.last_step = self->own->steps + MOST_STEPS;

  coach.best = stunt_perform(self, &coach.plan, coach.shape);
  coach.best.wall = brink + 1; // For a step that is simply walked up.
  build_greedily(&coach);
  gamble(&coach);
  drop_idle_presses(&coach);
  bookmark_clear(&coach.approach);
  prove(&coach, out);
}
