// Playing the journal again: seeking, rewinding, and the first run through a recording.
#include "timeline/state.h"

enum { KEYFRAMED_APPROACH = 600 }; ///< A long seek leaves keyframes in its last ticks, where scrubbing will go on.

// Says what a recorded edit said, or with NULL a tick, once it has been played.
static void narrate(const pronk_world *world, const edit *change) {
  if (change && change->kind == EDIT_FAULT)
    say(world, PRONK_MESSAGE_FAULT, change->subject, change->detail);
  else if (!change || change->kind != EDIT_NOTHING)
    say_notes(world);
}

// ---- What has run before ----

bool repeat_entry(pronk_world *world, script_fault *fault) {
  edit *change = journal_edit_at(&world->log, world->at);
  if (change) {
    world->at.edits++;
    return perform(world, change, fault);
  }
  journal_read_tick(&world->log, &world->at, world->inputs, world->origin.players);
  world->output_is_live = true;
  return script_tick(world->simulation, world->inputs, fault);
}

// Only running out of memory, or a fault in the engine, can make the past go differently.
static void lose_the_rest(pronk_world *world, const script_fault *fault) {
  return_to(world, nearest_moment(world, (journal_place){.tick = world->at.tick - 1}));
  cut_here(world);
  say_fault(world, fault, world->loadout->mods, "The past did not play again as it had, and was lost from here on.");
}

static bool repeat_until(pronk_world *world, journal_place target, bool aloud) {
  script_fault fault;
  bool sound = true;
  atomic_store(&world->repeating, true);
  while (sound && place_before(world->at, target)) {
    const edit *change = aloud ? journal_edit_at(&world->log, world->at) : nullptr;
    sound = repeat_entry(world, &fault);
    if (sound && aloud) narrate(world, change);
    const bool is_near = target.tick - world->at.tick < KEYFRAMED_APPROACH;
    if (sound && is_near && world->history_bytes && replay_cost(world->at) >= world->keyframe_due) keep_keyframe(world);
  }
  atomic_store(&world->repeating, false);
  if (!sound) lose_the_rest(world, &fault);
  return sound;
}

bool recover(pronk_world *world) {
  const journal_place target = world->at;
  return_to(world, nearest_moment(world, target));
  return repeat_until(world, target, false);
}

// ---- What a recording says happened ----

static void prove_edit(pronk_world *world, edit *change, bool aloud) {
  g_autoptr(moment) before = moment_retain(present(world));
  script_fault fault;
  if (!perform(world, change, &fault)) {
    return_to(world, before);
    say_fault(world, &fault, change->mods ? change->mods : world->loadout->mods, "This recorded edit was skipped.");
    g_autoptr(edit) nothing = edit_of_text(EDIT_NOTHING, nullptr, nullptr);
    journal_insert(&world->log, world->at, nothing, true);
    journal_changed_after(world, world->at);
  } else if (aloud) {
    narrate(world, change);
  }
  world->at.edits++;
}

static bool prove_tick(pronk_world *world, bool aloud) {
  journal_place ahead = world->at;
  for (int i = 0; i < world->origin.players; i++) world->next_inputs[i] = world->inputs[i];
  journal_read_tick(&world->log, &ahead, world->next_inputs, world->origin.players);
  if (!run_contained(world)) return false;
  const frame_digest recorded = journal_read_tick(&world->log, &world->at, world->inputs, world->origin.players);
  if (!world->replay.first_difference && (script_digest(world->simulation) & recorded.mask) != recorded.bits)
    world->replay.first_difference = world->at.tick;
  if (aloud) say_notes(world);
  return true;
}

static bool prove_until(pronk_world *world, int64_t tick, bool aloud) {
  while (world->at.tick < tick) {
    edit *change = journal_edit_at(&world->log, world->at);
    if (change)
      prove_edit(world, change, aloud);
    else if (!prove_tick(world, aloud))
      return false;
    world->proven = world->at;
    if (replay_cost(world->at) >= world->keyframe_due) keep_keyframe(world);
  }
  return true;
}

bool go_to(pronk_world *world, journal_place target, bool aloud) {
  const journal_place known = place_earlier(target, world->proven);
  const bool is_watched = aloud && world->is_replay && target.tick == world->at.tick + 1;
  moment *nearest = nearest_moment(world, known);
  if (!is_watched && (place_before(known, world->at) || place_before(world->at, nearest->place)))
    return_to(world, nearest);
  return repeat_until(world, known, is_watched) && prove_until(world, target.tick, aloud);
}

// ---- Seeking and rewinding ----

int64_t pronk_world_first_tick(const pronk_world *world) { return world->log.start.tick; }

int64_t pronk_world_last_tick(const pronk_world *world) { return world->log.end.tick; }

static bool seek(pronk_world *world, int64_t tick, bool aloud) {
  if (tick < world->log.start.tick || tick > world->log.end.tick) return false;
  // The last tick of a game in progress is its present, which has the edits made since.
  const bool is_present = tick == world->log.end.tick && !world->is_replay;
  const uint64_t revision = world->revision;
  const bool arrived = go_to(world, is_present ? world->log.end : journal_after_tick(&world->log, tick), aloud);
  if (world->revision != revision) level_shelf_pack(&world->levels, world->loadout->level, world->today->level);
  return arrived;
}

bool pronk_world_seek(pronk_world *world, int64_t tick) { return seek(world, tick, true); }

void resume(pronk_world *world) {
  world->is_replay = false;
  if (!place_before(world->at, world->log.end)) return;
  g_autoptr(loadout) today = loadout_retain(world->today);
  g_autoptr(GPtrArray) edits = loadout_bridge(world->loadout, today);
  cut_here(world);
  for (guint i = 0; i < edits->len; i++) {
    edit *change = edits->pdata[i];
    script_fault fault;
    // A setting may have outlived its key.
    if (!commit(world, change, &fault) && change->kind != EDIT_TUNE)
      say_fault(world, &fault, today->mods, "The rewind kept the mods or the level as they were at that time.");
  }
}

bool pronk_world_rewind(pronk_world *world, int64_t tick) {
  if (!seek(world, tick, false)) return false;
  resume(world);
  return true;
}
