// Playing part of the past again on the side, for a trail or an explanation, and coming back as if nothing had
// happened. Once a trip has changed the simulation it takes no moment, since those are trusted to be the real past.
#include <inttypes.h>
#include <string.h>

#include "support/error.h"
#include "timeline/state.h"

typedef struct {
  moment *home;
  uint64_t revision;
} side_trip;

// Goes to the tick `from`, having made sure that everything up to `to` has run before.
static bool set_out(pronk_world *world, side_trip *trip, int64_t from, int64_t to) {
  *trip = (side_trip){moment_retain(present(world)), world->revision};
  return (to <= world->proven.tick || go_to(world, journal_after_tick(&world->log, to), false)) &&
         go_to(world, journal_after_tick(&world->log, from), false);
}

static void come_home(pronk_world *world, side_trip *trip) {
  if (place_before(world->log.end, trip->home->place))
    recover(world); // The past was lost on the way.
  else
    return_to(world, trip->home);
  if (world->loadout == trip->home->loadout) world->revision = trip->revision;
  moment_release(trip->home);
}

// ---- Trails ----

static pronk_moment describe_tick(const pronk_world *world) {
  pronk_moment seen = {.tick = world->at.tick, .input = world->inputs[0]};
  pronk_actor player;
  if (!pronk_world_actor(world, pronk_world_player(world, 0), &player)) return seen;
  seen.position = player.position;
  seen.facing = player.facing;
  seen.up = player.up;
  seen.grounded = player.grounded;
  g_strlcpy(seen.state, player.state, sizeof seen.state);
  size_t count, used = 0;
  const pronk_event *events = pronk_world_events(world, &count);
  for (size_t i = 0; i < count; i++) {
    if (events[i].actor.index != player.id.index || used + strlen(events[i].name) + 2 > sizeof seen.events) continue;
    if (used) seen.events[used++] = ' ';
    used += g_strlcpy(seen.events + used, events[i].name, sizeof seen.events - used);
  }
  return seen;
}

// For what may fail harmlessly, such as a console line that today's mods do not understand.
static void perform_if_possible(pronk_world *world, edit *change) {
  script_fault fault;
  g_autoptr(moment) before = moment_take(world);
  if (!perform(world, change, &fault)) moment_restore(world, before);
}

static bool bring_in_today(pronk_world *world) {
  g_autoptr(GPtrArray) edits = loadout_bridge(world->loadout, world->today);
  script_fault fault;
  for (guint i = 0; i < edits->len; i++) {
    edit *change = edits->pdata[i];
    if (change->kind == EDIT_TUNE)
      perform_if_possible(world, change);
    else if (!perform(world, change, &fault))
      return false;
  }
  return true;
}

// Today's loadout stays. A suspension still applies if the code that earned it, among `as_played`, is today's.
static void play_edit_under_today(pronk_world *world, edit *change, const mod_set **as_played) {
  if (change->mods) *as_played = change->mods;
  const bool still_due = edit_suspends(change->kind) &&
                         mod_set_find(*as_played, change->detail) == mod_set_find(world->today->mods, change->detail);
  if (still_due || change->kind == EDIT_CONSOLE) perform_if_possible(world, change);
  world->at.edits++;
}

static size_t follow_trail(pronk_world *world, int64_t to, bool edited, edit *extra, pronk_moment *trail) {
  g_autoptr(loadout) start = loadout_retain(world->loadout);
  const mod_set *as_played = start->mods;
  script_fault fault;
  if ((edited && !bring_in_today(world)) || (extra && !perform(world, extra, &fault))) return 0;
  size_t count = 0;
  atomic_store(&world->repeating, !edited);
  while (world->at.tick < to) {
    edit *change = journal_edit_at(&world->log, world->at);
    if (change && edited)
      play_edit_under_today(world, change, &as_played);
    else if (!repeat_entry(world, &fault))
      break;
    if (!change) trail[count++] = describe_tick(world);
  }
  atomic_store(&world->repeating, false);
  return count;
}

static pronk_moment *make_trail(pronk_world *world, int64_t from, int64_t to, bool edited, edit *extra, size_t *count) {
  from = MAX(from, world->log.start.tick);
  to = MIN(to, world->log.end.tick);
  *count = 0;
  if (from >= to) return nullptr;
  pronk_moment *trail = g_try_new(pronk_moment, (size_t)(to - from));
  if (!trail) return nullptr;
  side_trip trip;
  if (set_out(world, &trip, from, to)) {
    if (edited && world->history_bytes) keep_keyframe(world); // A slider asks for the same stretch on every frame.
    *count = follow_trail(world, to, edited, extra, trail);
  }
  come_home(world, &trip);
  return trail;
}

pronk_moment *pronk_world_trail(pronk_world *world, int64_t from, int64_t to, bool edited, size_t *count) {
  return make_trail(world, from, to, edited, nullptr, count);
}

pronk_moment *pronk_world_preview(pronk_world *world, int64_t from, int64_t to, const char *key, const char *value,
                                  size_t *count) {
  g_autoptr(edit) setting = edit_of_text(EDIT_TUNE, key, value);
  return make_trail(world, from, to, true, setting, count);
}

// ---- Searching the first player's input ----

typedef bool input_test(const pronk_input *before, const pronk_input *now);

static bool has_press(const pronk_input *before, const pronk_input *now) {
  for (size_t i = 0; i < G_N_ELEMENTS(now->held.bits); i++)
    if (now->tapped.bits[i] || (now->held.bits[i] & ~before->held.bits[i])) return true;
  return false;
}

static bool has_hands_on(const pronk_input *, const pronk_input *now) {
  return now->move_x != 0 || now->move_y != 0 || has_press(&(pronk_input){}, now);
}

// Frames read only forward, so this goes back one keyframe at a time. Gives 0 when no tick passes.
static int64_t last_tick_that(const pronk_world *world, input_test *passes, int64_t tick) {
  const size_t bytes = (size_t)world->origin.players * sizeof(pronk_input);
  pronk_input *inputs = g_malloc(bytes);
  int64_t found = 0;
  for (tick = MIN(tick, world->log.end.tick); !found && tick > world->log.start.tick;) {
    const moment *from = nearest_moment(world, (journal_place){.tick = tick - 1, .edits = SIZE_MAX});
    memcpy(inputs, from->inputs, bytes);
    for (journal_place at = from->place; at.tick < tick;) {
      const pronk_input before = inputs[0];
      journal_read_tick(&world->log, &at, inputs, world->origin.players);
      if (passes(&before, &inputs[0])) found = at.tick;
    }
    tick = from->place.tick;
  }
  g_free(inputs);
  return found;
}

int64_t pronk_world_last_input(const pronk_world *world, int64_t tick) {
  return last_tick_that(world, has_hands_on, tick);
}

// ---- Explanations ----

static char *probe_until(pronk_world *world, int64_t tick, pronk_error *error) {
  script_fault fault;
  bool sound = script_start_probes(world->simulation, &fault);
  atomic_store(&world->repeating, true);
  while (sound && world->at.tick < tick) sound = repeat_entry(world, &fault);
  atomic_store(&world->repeating, false);
  if (sound) return spoiling_report(world, "explain", pronk_world_player(world, 0), error);
  error_set(error, "%s", fault.message);
  return nullptr;
}

char *pronk_world_explain(pronk_world *world, int64_t tick, pronk_error *error) {
  const int64_t first = world->log.start.tick, last = world->log.end.tick;
  if (tick <= first || tick > last) {
    error_set(error, "tick %" PRId64 " cannot be explained; those after %" PRId64 " and up to %" PRId64 " can", tick,
              first, last);
    return nullptr;
  }
  const int64_t press = last_tick_that(world, has_press, tick), from = (press ? press : tick) - PRONK_TICKS_PER_SECOND;
  side_trip trip;
  char *report = nullptr;
  if (set_out(world, &trip, MAX(from, first), tick))
    report = probe_until(world, tick, error);
  else
    error_set(error, "tick %" PRId64 " could not be reached", tick);
  come_home(world, &trip);
  return report;
}
