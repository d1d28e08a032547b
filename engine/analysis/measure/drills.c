#include "analysis/measure/drills.h"

#include "analysis/chance.h"

enum {
  WIND_UP_TICKS = 30, ///< How long a jump may take to leave the ground.
  LONGEST_WINDOW = 2 * PRONK_TICKS_PER_SECOND,
  MOST_AIR_PRESSES = 12,
  AIR_PRESS_SPACING = 6,
};

static constexpr double LEAST_RISE = 0.01;

typedef struct {
  double height, distance;
  int air_ticks;
  bool has_landed;
} hop;

/// How the tick of a jump from the ground looks, to tell it from other things that the same button does.
typedef struct {
  int action;
  uint64_t events; ///< 0 for none.
  double speed;
} take_off;

static double seconds(int ticks) { return (double)ticks / PRONK_TICKS_PER_SECOND; }

// Holds `action` for `held` ticks over `base`, and goes on until the landing.
static hop leap(track *self, move base, int action, int held) {
  const vec3 start = self->player->position;
  hop made = {};
  for (int tick = 0; tick < LONGEST_TICKS && !made.has_landed && (made.air_ticks || tick < WIND_UP_TICKS); tick++) {
    if (!track_step(self, tick < held ? move_with(base, action) : base)) break;
    if (!self->player->grounded || made.air_ticks) made.air_ticks++;
    made.has_landed = made.air_ticks && self->player->grounded;
    made.height = greater(made.height, self->player->position.y - start.y);
    made.distance = self->player->position.x - start.x;
  }
  return made;
}

// Mods are in order, so the stock jump is found before a jetpack. What never comes down is no jump.
static int find_jump_action(track *self) {
  int fallback = NO_ACTION;
  for (int action = 0; action < PRONK_MAX_ACTIONS; action++) {
    if (!pronk_world_action_name(self->own->world, action)) continue;
    track_restart(self);
    const hop made = leap(self, move_idle(0), action, LONGEST_TICKS);
    if (made.height < LEAST_RISE) continue;
    track_restart(self);
    if (made.has_landed || leap(self, move_idle(0), action, WIND_UP_TICKS).has_landed) return action;
    if (fallback == NO_ACTION && self->player->up > 0) fallback = action;
  }
  return fallback;
}

static void measure_running(track *self, figure *figures) {
  track_restart(self);
  double speed;
  const int ticks = track_run_up(self, &speed);
  track_restart(self);
  track_play(self, track_forward(self, ticks));
  track_record(self, &figures[FIGURE_RUN_SPEED], speed);
  track_record(self, &figures[FIGURE_TIME_TO_TOP_SPEED], seconds(ticks));
  figures[FIGURE_RUN_SPEED].is_unbounded = figures[FIGURE_TIME_TO_TOP_SPEED].is_unbounded = ticks == LONGEST_TICKS;

  const double start = self->player->position.x;
  move rest = track_forward(self, 1);
  rest.x = rest.y = 0;
  int tick = 0;
  while (tick < LONGEST_TICKS && self->player->velocity.x > 1e-3 && track_step(self, rest)) tick++;
  track_record(self, &figures[FIGURE_STOPPING_DISTANCE], self->player->position.x - start);
  figures[FIGURE_STOPPING_DISTANCE].is_unbounded = tick == LONGEST_TICKS;
}

static int run_up_ticks(const figure *figures) {
  return (int)lround(figures[FIGURE_TIME_TO_TOP_SPEED].value * PRONK_TICKS_PER_SECOND);
}

static void measure_jumps(track *self, int action, figure *figures) {
  for (int is_tap = 0; is_tap < 2; is_tap++) {
    const int held = is_tap ? 1 : LONGEST_TICKS;
    figure *height = &figures[is_tap ? FIGURE_TAP_HEIGHT : FIGURE_JUMP_HEIGHT];
    track_restart(self);
    const hop standing = leap(self, move_idle(0), action, held);
    track_record(self, height, standing.height);
    height->is_unbounded = !standing.has_landed && self->player->velocity.y > 0;
    if (!is_tap) {
      track_record(self, &figures[FIGURE_AIR_TIME], seconds(standing.air_ticks));
      figures[FIGURE_AIR_TIME].is_unbounded = !standing.has_landed;
    }
    track_restart(self);
    track_play(self, track_forward(self, run_up_ticks(figures)));
    const hop running = leap(self, track_forward(self, 0), action, held);
    track_record_arc(self, height);
    if (is_tap) continue;
    track_record(self, &figures[FIGURE_JUMP_DISTANCE], running.distance);
    figures[FIGURE_JUMP_DISTANCE].is_unbounded = !running.has_landed;
  }
}

// ---- The two windows ----

static uint64_t events_now(const track *self) {
  size_t count;
  const pronk_event *events = pronk_world_events(self->own->world, &count);
  uint64_t hash = 0;
  for (size_t i = 0; i < count; i++) hash += mix(0, g_str_hash(events[i].name));
  return hash;
}

static take_off watch_take_off(track *self, move base, int action) {
  track_step(self, move_with(base, action));
  return (take_off){action, events_now(self), self->player->velocity.y};
}

static bool is_taking_off(const track *self, const take_off *usual) {
  const double speed = self->player->velocity.y;
  if (usual->events) return events_now(self) == usual->events && speed > 0;
  return speed > 0 && (fabs(speed - usual->speed) < 0.01 || self->player->position.y > 0);
}

// The run is on the last tick that is still on the floor.
static void measure_coyote(track *self, const bookmark *brink, int action, figure *out) {
  const move forward = track_forward(self, 1);
  const take_off usual = watch_take_off(self, forward, action);
  for (int late = 1; late <= LONGEST_WINDOW; late++) {
    track_return(self, brink);
    if (!track_play(self, track_forward(self, late)) || !track_step(self, move_with(forward, action)) ||
        !is_taking_off(self, &usual))
      return;
    track_record(self, out, late);
  }
  out->is_unbounded = true;
}

static void measure_cliff(track *self, int action, figure *figures) {
  track_restart(self);
  track_play(self, track_forward(self, run_up_ticks(figures)));
  track_build(self, (layout){ceil(self->player->position.x) + 1, INFINITY, 0});
  int ticks = 0;
  while (ticks < 2 * LONGEST_TICKS && track_step(self, track_forward(self, 1)) && self->player->grounded) ticks++;
  // A player who cannot walk starts over the drop instead.
  if (self->player->grounded) track_build(self, (layout){-2, INFINITY, 0}), action = NO_ACTION;

  double fastest = 0;
  int fastest_tick = 0;
  for (int tick = 1; tick <= LONGEST_TICKS && tick <= fastest_tick + PRONK_TICKS_PER_SECOND; tick++) {
    if (!track_step(self, move_idle(1))) break;
    if (-self->player->velocity.y > fastest + 1e-4) fastest = -self->player->velocity.y, fastest_tick = tick;
  }
  track_record(self, &figures[FIGURE_FALL_SPEED], fastest);
  figures[FIGURE_FALL_SPEED].is_unbounded = fastest_tick == LONGEST_TICKS;
  if (action == NO_ACTION) return;

  track_restart(self);
  track_play(self, track_forward(self, ticks));
  bookmark brink = track_mark(self);
  measure_coyote(self, &brink, action, &figures[FIGURE_COYOTE_TICKS]);
  bookmark_clear(&brink);
}

// Jumps, and uses up whatever else the button lifts the player with, so that a further press has to wait.
static void jump_and_tire(track *self, int action) {
  track_restart(self);
  for (int tick = 0; tick < LONGEST_TICKS && (self->player->velocity.y > 0 || tick < 2); tick++)
    track_step(self, move_with(move_idle(1), action));
  for (int presses = 0; presses < MOST_AIR_PRESSES; presses++) {
    track_step(self, move_idle(1));
    const double before = self->player->velocity.y;
    bookmark untried = track_mark(self);
    track_step(self, move_with(move_idle(1), action));
    const bool lifts = self->player->velocity.y > greater(before, 0);
    if (!lifts) track_return(self, &untried);
    bookmark_clear(&untried);
    if (!lifts) return;
    for (int tick = 0; tick < WIND_UP_TICKS && (self->player->velocity.y > 0 || tick < AIR_PRESS_SPACING); tick++)
      track_step(self, move_idle(1));
  }
}

// Presses after `wait` ticks and holds for `held`. Gives how many ticks before the first on the ground that was, if a
// jump follows on that tick, and otherwise 0.
static int try_early_press(track *self, const take_off *usual, int wait, int held) {
  const move rest = move_idle(1), press = move_with(rest, usual->action);
  if (!track_play(self, move_idle(wait))) return 0;
  for (int early = 1; early <= LONGEST_WINDOW && track_step(self, early <= held ? press : rest); early++)
    if (self->player->grounded)
      return track_step(self, early < held ? press : rest) && is_taking_off(self, usual) ? early : 0;
  return 0;
}

// The button may also slow the fall, so each moment is tried with several lengths of press. Gives false if the fall
// was too short to tell.
static bool probe_buffer(track *self, const take_off *usual, figure *out) {
  static const int holds[] = {1, LONGEST_WINDOW + 1, 2, 3, 4, 6};
  jump_and_tire(self, usual->action);
  bookmark aloft = track_mark(self);
  int fall_ticks = 0;
  while (fall_ticks < LONGEST_TICKS && !self->player->grounded && track_step(self, move_idle(1))) fall_ticks++;
  bool works = true;
  for (int wait = fall_ticks - 1; wait >= 0 && works; wait--) {
    works = false;
    for (size_t i = 0; i < G_N_ELEMENTS(holds); i++) {
      track_return(self, &aloft);
      const int early = try_early_press(self, usual, wait, holds[i]);
      if (early > out->value) track_record(self, out, early);
      works |= early > 0;
      if (early == fall_ticks - wait) break;
    }
  }
  bookmark_clear(&aloft);
  return !works && out->value < LONGEST_WINDOW;
}

static void measure_buffer(track *self, int action, figure *out) {
  enum { DROP = 45 };
  track_restart(self);
  const take_off usual = watch_take_off(self, move_idle(1), action);
  if (probe_buffer(self, &usual, out)) return;
  track_build(self, (layout){-2, -2, -DROP});
  out->is_unbounded = !probe_buffer(self, &usual, out) && out->value > 0;
  track_build(self, OPEN_GROUND);
}

void run_drills(track *self, measurements *result) {
  track_build(self, OPEN_GROUND);
  measure_running(self, result->figures);
  const int action = find_jump_action(self);
  if (action != NO_ACTION) {
    result->jump_action = g_strdup(pronk_world_action_name(self->own->world, action));
    measure_jumps(self, action, result->figures);
    measure_buffer(self, action, &result->figures[FIGURE_BUFFER_TICKS]);
  }
  measure_cliff(self, action, result->figures);
}
