// The tick, and what happens when a script faults in it.
#include "timeline/state.h"

enum { MOST_TRIES = 8, MOST_ACTORS_OF_SMALL_WORLD = 512 };

typedef struct {
  script_fault fault;
  mod_set *sources; ///< The code that faulted, which a rollback replaces.
  char *outcome;
  char *rolled_back; ///< The name of the mod whose save was, if that is known.
} incident;

static bool suspend(pronk_world *world, const script_owner *owner, script_fault_kind cause) {
  script_fault fault;
  g_autoptr(edit) suspension = edit_of_text(cause == FAULT_MEMORY ? EDIT_EVICT : EDIT_SUSPEND, owner->name, owner->mod);
  return commit(world, suspension, &fault);
}

// With the tick undone, finds who is to blame and puts that code out of action. Gives what was done, or NULL.
static char *contain(pronk_world *world, incident *event) {
  script_fault *fault = &event->fault;
  moment *before = present(world);
  if (fault->kind == FAULT_ERROR || fault->kind == FAULT_BAD_VALUE) {
    script_locate(world->simulation, world->next_inputs, fault);
    return_to(world, before);
  }
  script_owner owner;
  script_fault unknown;
  const bool blamed = fault->owner && script_describe_owner(world->simulation, fault->owner, &owner, &unknown);
  return_to(world, before);
  if ((!blamed || owner.just_saved) && roll_back_save(world)) {
    if (blamed) event->rolled_back = g_strdup(owner.mod);
    return g_strdup("The save was rolled back, and the code from before it plays on.");
  }
  if (blamed && suspend(world, &owner, fault->kind))
    return g_strdup_printf("\"%s\" is suspended until its next save.", owner.name);
  return nullptr;
}

static void give_up(pronk_world *world, moment *start, incident *incidents, int count) {
  if (start && !world->is_replay) {
    return_to(world, start);
    cut_here(world);
  }
  // Trying again with nothing changed finds the same faults, which have been shown.
  const uint64_t situation = script_digest(world->simulation) ^ (uintptr_t)world->loadout;
  if (world->stuck_at == situation) return;
  world->stuck_at = situation;
  for (int i = 0; i < count; i++)
    say_fault(world, &incidents[i].fault, incidents[i].sources,
              i + 1 < count ? ""
                            : "The tick fails however it is tried, so the game cannot go on until this is mended.");
}

// For those who watch the recording.
static void note_in_journal(pronk_world *world, const incident *event) {
  script_fault never;
  g_autoptr(edit) note = edit_of_text(EDIT_FAULT, event->fault.message, event->outcome);
  commit(world, note, &never);
}

static bool retry(pronk_world *world, const script_fault *first) {
  incident incidents[MOST_TRIES];
  g_autoptr(moment) start = nullptr;
  script_fault fault = *first;
  int count = 0;
  bool passed = false;
  while (!passed && count < MOST_TRIES && recover(world)) {
    if (!start) start = moment_retain(present(world));
    incident *event = &incidents[count++];
    *event = (incident){fault, g_ptr_array_ref(world->loadout->mods), nullptr, nullptr};
    event->outcome = contain(world, event);
    if (!event->outcome) break;
    // An exact rollback goes back past the start, and there is no undoing that.
    if (place_before(world->at, start->place)) g_clear_pointer(&start, moment_release);
    note_in_journal(world, event);
    if (event->rolled_back) restore_innocent_saves(world, event->sources, event->rolled_back);
    if (!start) start = moment_retain(present(world));
    passed = count < MOST_TRIES && script_tick(world->simulation, world->next_inputs, &fault);
  }
  if (!passed) give_up(world, start, incidents, count);
  for (int i = 0; i < count; i++) {
    if (passed) say_fault(world, &incidents[i].fault, incidents[i].sources, incidents[i].outcome);
    g_ptr_array_unref(incidents[i].sources);
    g_free(incidents[i].outcome);
    g_free(incidents[i].rolled_back);
  }
  return passed;
}

bool run_contained(pronk_world *world) {
  script_fault fault;
  if (!script_tick(world->simulation, world->next_inputs, &fault) && !retry(world, &fault)) return false;
  world->output_is_live = true;
  return true;
}

// In case the play so far is saved. A large world pays for one each tick only while it is being recorded.
static bool wants_digest(const pronk_world *world) {
  if (world->recorder) return true;
  const bool is_small = script_actor_count(world->simulation) <= MOST_ACTORS_OF_SMALL_WORLD;
  return world->history_bytes && (is_small || (world->at.tick + 1) % PRONK_TICKS_PER_SECOND == 0);
}

bool pronk_world_step(pronk_world *world, const pronk_input *inputs) {
  resume(world);
  const int players = world->origin.players;
  for (int i = 0; i < players; i++)
    world->next_inputs[i] = inputs ? input_tidied(inputs[i], world->dimensions) : (pronk_input){};
  if (!run_contained(world)) return false;

  const uint64_t digest = wants_digest(world) ? script_digest(world->simulation) : 0;
  journal_add_tick(&world->log, world->inputs, world->next_inputs, players, digest);
  world->at = world->proven = world->log.end;
  g_clear_pointer(&world->unsaved, moment_release);
  say_notes(world);
  if (world->recorder) recorder_follow(world, false);
  if (replay_cost(world->at) >= world->keyframe_due) keep_keyframe(world);
  trim_journal(world);
  return true;
}
