// Which ticks the ghost trail shows, and running them again as they were played and as they would go today.
#include "app/panels/state.h"

enum {
  USUAL_TICKS = 4 * SECOND,
  LONGEST_TICKS = 10 * SECOND,
  SETTLING_TICKS = 2 * SECOND, ///< After the last input, for the last jump to land, however it has changed.
  RUN_UP_TICKS = 3 * SECOND,   ///< How far back to look for the take-off of a jump that is under way.
};

static constexpr double LIFE_SECONDS = 5;
static constexpr double FADE_SECONDS = 1.5;

static void replace_trail(trail *old, pronk_moment *moments, size_t count) {
  pronk_free(old->moments);
  *old = (trail){moments, count};
}

void ghost_show(panels *self, const char *cause, bool again) {
  ghost_trail *ghost = &self->ghost;
  g_free(ghost->cause);
  ghost->cause = g_strdup(cause);
  ghost->placed &= again;
  ghost->shown = ghost->due = true;
  ghost->age = 0;
  ghost->faults = pronk_world_fault_count(self->world);
}

void ghost_hide(panels *self) {
  ghost_trail *ghost = &self->ghost;
  replace_trail(&ghost->played, nullptr, 0);
  replace_trail(&ghost->edited, nullptr, 0);
  g_clear_pointer(&ghost->cause, g_free);
  ghost->shown = ghost->due = ghost->placed = ghost->differs = false;
}

double ghost_opacity(const ghost_trail *ghost) { return clamped((LIFE_SECONDS - ghost->age) / FADE_SECONDS, 0, 1); }

// A jump's height is settled as it leaves the ground, so a trail that began in the air would not show a change to it.
static int64_t before_take_off(pronk_world *world, int64_t tick) {
  size_t count;
  pronk_moment *run_up = pronk_world_trail(world, tick - RUN_UP_TICKS, tick, false, &count);
  while (count > 0 && !run_up[count - 1].grounded) count--;
  const int64_t found = count > 0 ? run_up[count - 1].tick : tick;
  pronk_free(run_up);
  return found;
}

// From the tick on show if that is well in the past. Otherwise the last seconds of input, which may be long ago, since
// the game goes on while its player is in the editor.
static void place(panels *self) {
  ghost_trail *ghost = &self->ghost;
  const int64_t tick = pronk_world_tick(self->world), last = pronk_world_last_tick(self->world);
  const int64_t last_input = pronk_world_last_input(self->world, MIN(tick + LONGEST_TICKS, last));
  const int64_t first = pronk_world_first_tick(self->world);
  const int64_t start = tick < last_input - SECOND ? tick : MAX(last_input - USUAL_TICKS, first);
  ghost->from = before_take_off(self->world, start);
  ghost->to = last_input > ghost->from ? MIN(MIN(last_input, start + USUAL_TICKS) + SETTLING_TICKS, last) : ghost->from;
  size_t count;
  pronk_moment *moments = pronk_world_trail(self->world, ghost->from, ghost->to, false, &count);
  replace_trail(&ghost->played, moments, count);
  ghost->placed = true;
}

static void include(pronk_bounds *bounds, const trail *path) {
  for (size_t i = 0; i < path->count; i++) {
    bounds->low = vec3_min(bounds->low, path->moments[i].position);
    bounds->high = vec3_max(bounds->high, path->moments[i].position);
  }
}

static void compare(ghost_trail *ghost) {
  const trail *played = &ghost->played, *edited = &ghost->edited;
  ghost->differs = played->count != edited->count;
  for (size_t i = 0; i < played->count && !ghost->differs; i++)
    ghost->differs = !vec3_equal(played->moments[i].position, edited->moments[i].position) ||
                     strcmp(played->moments[i].events, edited->moments[i].events) != 0;
  if (played->count == 0) return;
  ghost->bounds = (pronk_bounds){played->moments[0].position, played->moments[0].position};
  include(&ghost->bounds, played);
  include(&ghost->bounds, edited);
}

static void run_again(panels *self) {
  ghost_trail *ghost = &self->ghost;
  const trial *tried = &self->tuning.tried;
  if (!ghost->placed) place(self);
  size_t count;
  pronk_moment *moments =
      tried->key ? pronk_world_preview(self->world, ghost->from, ghost->to, tried->key, tried->value, &count)
                 : pronk_world_trail(self->world, ghost->from, ghost->to, true, &count);
  replace_trail(&ghost->edited, moments, count);
  compare(ghost);
  ghost->due = false;
}

void ghost_update(panels *self, double seconds) {
  ghost_trail *ghost = &self->ghost;
  // A fault takes back or suspends the code that the trail is about.
  if (ghost->shown && pronk_world_fault_count(self->world) > ghost->faults) ghost_hide(self);
  if (ghost->due && pace_begin(self, &ghost->running)) {
    run_again(self);
    pace_end(&ghost->running, 0);
  }
  if (!ghost->shown || ghost->due || self->tuning.tried.key) return;
  if (!ghost->differs) ghost->age += seconds;
  if (ghost->age >= LIFE_SECONDS) ghost_hide(self);
}

// It waits for a modder who is still looking at it, and fades once they play on.
void ghost_follow_tick(panels *self) {
  ghost_trail *ghost = &self->ghost;
  if (ghost->differs && (ghost->age > 0 || self->game->input || is_playing(self))) ghost->age += 1.0 / SECOND;
}
