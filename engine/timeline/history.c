// Keyframes, and keeping them and the journal within `history_bytes`.
#include "timeline/state.h"

enum {
  TICKS_PER_EDIT = 120,   ///< What playing an edit again is taken to cost.
  DENSE_INTERVAL = 120,   ///< Between the keyframes of a small world.
  SPARSE_INTERVAL = 1200, ///< Of a large world, or one that only needs them to undo a fault.
  BYTES_PER_TICK = 16384, ///< In between, the copying that each tick pays for.
  RECENT_TICKS = 10 * 60 * PRONK_TICKS_PER_SECOND,
  JOURNAL_SHARE = 3, ///< The journal may take one part in this many of the history.
};

bool keeps_history(const pronk_world *world) { return world->history_bytes > 0 || world->recorder; }

int64_t replay_cost(journal_place place) { return place.tick + (int64_t)place.edits * TICKS_PER_EDIT; }

static moment *keyframe(const pronk_world *world, guint index) { return world->keyframes->pdata[index]; }

static guint keyframes_up_to(const pronk_world *world, journal_place place) {
  guint low = 0, high = world->keyframes->len;
  while (low < high) {
    const guint middle = (low + high) / 2;
    if (place_before(place, keyframe(world, middle)->place))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static void set_anchor(pronk_world *world, moment *anchor) {
  moment_release(world->anchor);
  world->anchor = anchor;
}

static void plan_keyframe(pronk_world *world) {
  const size_t used = arena_used(script_arena(world->simulation)), by_size = used / BYTES_PER_TICK;
  const size_t interval = world->history_bytes ? CLAMP(by_size, DENSE_INTERVAL, SPARSE_INTERVAL) : SPARSE_INTERVAL;
  const guint count = keyframes_up_to(world, world->at);
  world->keyframe_due = replay_cost(count ? keyframe(world, count - 1)->place : world->at) + (int64_t)interval;
}

moment *present(pronk_world *world) {
  const moment *anchor = world->anchor;
  if (!anchor || anchor->place.tick != world->at.tick || anchor->place.edits != world->at.edits)
    set_anchor(world, moment_take(world));
  return world->anchor;
}

void return_to(pronk_world *world, moment *then) {
  set_anchor(world, moment_retain(then));
  moment_restore(world, then);
  plan_keyframe(world);
}

moment *nearest_moment(const pronk_world *world, journal_place place) {
  moment *found = keyframe(world, MAX(keyframes_up_to(world, place), 1) - 1), *anchor = world->anchor;
  const bool anchor_is_nearer =
      anchor && !place_before(place, anchor->place) && !place_before(anchor->place, found->place);
  return anchor_is_nearer ? anchor : found;
}

// ---- Staying within the budget ----

// The keyframe whose loss leaves the smallest gap, where a gap far from the present counts for little.
static guint least_useful(const pronk_world *world) {
  guint worst = 1;
  double least = HUGE_VAL;
  for (guint i = 1; i + 1 < world->keyframes->len; i++) {
    const int64_t gap = replay_cost(keyframe(world, i + 1)->place) - replay_cost(keyframe(world, i - 1)->place);
    const double distance = fabs((double)(keyframe(world, i)->place.tick - world->at.tick)) / RECENT_TICKS;
    const double use = (double)gap / (distance <= 1.01 ? 1 : 16 * distance);
    if (use < least) {
      least = use;
      worst = i;
    }
  }
  return worst;
}

size_t pronk_world_history_bytes(const pronk_world *world) {
  size_t bytes = arena_snapshots_total(script_arena(world->simulation));
  bytes -= MIN(bytes, world->snapshots->bytes);
  for (guint i = 0; i < world->keyframes->len; i++) bytes += keyframe(world, i)->bytes;
  return bytes + journal_weight(&world->log);
}

void keep_keyframe(pronk_world *world) {
  moment *now = present(world);
  const guint count = keyframes_up_to(world, now->place);
  if (!count || place_before(keyframe(world, count - 1)->place, now->place))
    g_ptr_array_insert(world->keyframes, (int)count, moment_retain(now));
  // Room is left for the moments and the journal that may come before the next keyframe.
  const size_t spare = 2 * arena_used(script_arena(world->simulation)) + world->history_bytes / 64;
  const size_t budget = world->history_bytes - MIN(spare, world->history_bytes / 2);
  while (world->keyframes->len > 2 && pronk_world_history_bytes(world) > budget)
    g_ptr_array_remove_index(world->keyframes, least_useful(world));
  plan_keyframe(world);
}

void trim_journal(pronk_world *world) {
  // A restore could then ask the recording to go back further than the journal does.
  if (!world->history_bytes && world->recorder && world->snapshots->count) return;
  while (world->keyframes->len > 1 && journal_weight(&world->log) > world->history_bytes / JOURNAL_SHARE) {
    recorder_follow(world, true);
    g_ptr_array_remove_index(world->keyframes, 0);
    journal_forget_before(&world->log, keyframe(world, 0)->place);
    loadout_replace(&world->origin.loadout, nullptr);
  }
}

// ---- Cuts ----

void journal_changed_after(pronk_world *world, journal_place place) {
  g_ptr_array_set_size(world->keyframes, (int)keyframes_up_to(world, place));
  if (world->anchor && place_before(place, world->anchor->place)) set_anchor(world, nullptr);
  g_clear_pointer(&world->unsaved, moment_release);
  world->proven = place_earlier(world->proven, place);
  if (world->recorder) recorder_take_back(world->recorder, place);
}

void cut_here(pronk_world *world) {
  journal_forget_after(&world->log, world->at);
  journal_changed_after(world, world->at);
  loadout_replace(&world->today, loadout_retain(world->loadout));
  plan_keyframe(world);
}
