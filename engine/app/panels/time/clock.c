// Pausing, stepping, slowing and rewinding. Going back only seeks, so nothing is lost until the player plays on.
#include "app/panels/state.h"

static const double SPEEDS[] = {1, 0.5, 0.25, 0.1};

// A rewind starts at the speed of play, and doubles this often, in seconds, up to a limit.
static constexpr double REWIND_DOUBLING = 1.2;
static constexpr double FASTEST_REWIND = 32;

double clock_speed(const panels *self) { return SPEEDS[self->clock.slowness]; }
bool clock_is_stopped(const panels *self) { return self->clock.paused || self->clock.waiting || self->clock.rewinding; }
bool is_in_past(const panels *self) { return pronk_world_tick(self->world) < pronk_world_last_tick(self->world); }

void clock_go_to(panels *self, int64_t tick) {
  self->clock.goal = CLAMP(tick, pronk_world_first_tick(self->world), pronk_world_last_tick(self->world));
  self->clock.waiting = true;
}

// Seeks wait for this, so that a burst of mouse events costs one.
static void reach_goal(panels *self) {
  if (self->clock.goal >= 0) pronk_world_seek(self->world, self->clock.goal);
  self->clock.goal = -1;
}

void clock_toggle_pause(panels *self) {
  time_controls *clock = &self->clock;
  clock->paused = !clock->paused && !clock->waiting;
  clock->waiting = false;
  if (clock->paused) app_free_pointer(self->host);
  if (!clock->paused && clock->following && !is_in_past(self)) clock->goal = pronk_world_first_tick(self->world);
}

void clock_step_back(panels *self) {
  reach_goal(self);
  self->clock.paused = true;
  clock_go_to(self, pronk_world_tick(self->world) - 1);
}

void clock_step_forward(panels *self) {
  reach_goal(self);
  time_controls *clock = &self->clock;
  const bool was_following = clock->following;
  clock->paused = true;
  clock->following |= is_in_past(self);
  if (!is_ending(self)) app_tick(self->host);
  clock->following &= was_following;
}

void clock_cycle_speed(panels *self) { self->clock.slowness = (self->clock.slowness + 1) % (int)G_N_ELEMENTS(SPEEDS); }

void clock_toggle_following(panels *self) {
  time_controls *clock = &self->clock;
  reach_goal(self);
  if (!clock->following && !is_in_past(self)) return;
  clock->following = !clock->following;
  clock->paused = false;
  clock->waiting = !clock->following;
}

bool is_playing(const panels *self) {
  const controls *input = app_controls(self->host);
  devices held = input->state;
  const pronk_input now = bindings_read(input->table, &held);
  return now.move_x != 0 || now.move_y != 0 || memcmp(&now.held, &(pronk_actions){}, sizeof now.held) != 0;
}

void clock_hold_rewind(panels *self, bool held) {
  time_controls *clock = &self->clock;
  if (held == clock->rewinding) return;
  clock->rewinding = held;
  clock->rewound_for = 0;
  clock->rewind_owed = 1;
  if (!held) clock->waiting = !is_playing(self);
}

static void rewind_for(panels *self, double seconds) {
  time_controls *clock = &self->clock;
  clock->rewound_for += seconds;
  const double speed = clock_speed(self) * lesser(exp2(clock->rewound_for / REWIND_DOUBLING), FASTEST_REWIND);
  clock->rewind_owed += seconds * SECOND * speed;
  const int64_t ticks = (int64_t)clock->rewind_owed;
  clock->rewind_owed -= (double)ticks;
  if (ticks > 0) clock_go_to(self, pronk_world_tick(self->world) - ticks);
}

double clock_update(panels *self, double seconds) {
  time_controls *clock = &self->clock;
  if (clock->rewinding) rewind_for(self, seconds);
  reach_goal(self);
  if (clock->following && !is_in_past(self) && !clock_is_stopped(self)) clock->waiting = true;
  // A replay of one's own play is over at its end. A recording stays a recording, to be watched again.
  if (!is_in_past(self) && !self->def.watching) clock->following = false;
  return clock_is_stopped(self) || self->tuning.tried.key || self->timeline.scrubbing ? 0 : clock_speed(self);
}

static void follow_journal(panels *self) {
  const int64_t next = pronk_world_tick(self->world) + 1;
  const bool moved = self->def.watching ? session_seek_next(self->game) : pronk_world_seek(self->world, next);
  if (!moved) self->clock.waiting = true;
  const pronk_moment *played = past_at(&self->timeline.ticks, next);
  if (played) app_steer_camera(self->host, played->input.yaw, played->input.pitch);
}

bool clock_step(void *context) {
  panels *self = context;
  if (self->clock.following) {
    follow_journal(self);
    return true;
  }
  if (is_in_past(self)) past_forget_after(&self->timeline.ticks, pronk_world_tick(self->world));
  ghost_follow_tick(self);
  return false;
}
