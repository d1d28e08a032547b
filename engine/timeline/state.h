// A world is a simulation, the journal that led to it, and some keyframes from which to play that journal again.
// Undoing, seeking, trails and explanations are all one thing: restore a keyframe and play on to a place.
#pragma once

#include <stdatomic.h>

#include "timeline/journal.h"
#include "timeline/moment.h"

enum { MAX_ACTION_BYTES = 63, SMALLEST_ARENA = 4 << 20 };

/// Numbers are for life, so that input in the journal keeps its meaning across saves and rewinds.
typedef struct {
  char names[PRONK_MAX_ACTIONS][MAX_ACTION_BYTES + 1];
  int count;
} action_table;

/// What a world was made from, which with the journal is all of a recording.
typedef struct {
  uint64_t seed;
  size_t arena_bytes;
  int players, bots;
  bool has_spawn;
  pronk_vec3 spawn;
  GPtrArray *granted, *withheld; ///< Of `char *`.
  loadout *loadout;              ///< NULL once the start of the journal is forgotten.
} world_origin;

/// What has been asked for, which a broken file keeps from being what is in force. Each set is shared and unchanging.
typedef struct {
  mod_set *latest; ///< Every mod as it was last given, in order.
  mod_set *wanted; ///< The same, less the saves that were rolled back and the mods that are off.
  mod_set *switched_off;
  mod_set *before_save; ///< What was in force before the newest save, until that is rolled back; or NULL.
} mod_wishes;

typedef struct recorder recorder;

/// Shared with snapshots, which may outlive the world.
typedef struct {
  size_t count, bytes;
} snapshot_tally;

struct pronk_world {
  script *simulation;
  world_origin origin;
  int dimensions;
  action_table actions;
  level_shelf levels;

  journal log;
  journal_place at;     ///< Where the simulation is. Before the journal's end only after a seek.
  journal_place proven; ///< This world has run the journal up to here. Beyond is the unseen part of a recording.
  pronk_input *inputs, *next_inputs; ///< For each player: of the tick at `at`, and of the one being tried.
  loadout *loadout, *today;          ///< At `at`, and at the journal's end.
  tick_output *output;               ///< The last tick's, unless `output_is_live`. NULL is nothing.
  bool output_is_live;               ///< The simulation still has it.

  size_t history_bytes;
  GPtrArray *keyframes; ///< Of moments in order, from the journal's start.
  moment *anchor;       ///< The moment last taken or restored, if it is on this line.
  moment *unsaved;      ///< Just before the newest save, until a tick has passed.
  int64_t keyframe_due; ///< As a replay_cost().
  snapshot_tally *snapshots;

  mod_wishes wishes;
  GHashTable *complaints; ///< Messages already shown about files that still do not load.
  int fault_count;
  uint64_t revision;
  uint64_t stuck_at;     ///< A hash of where a step last gave up, or 0.
  atomic_bool repeating; ///< What is running has finished before, so it cannot be a hang.

  recorder *recorder;
  bool recording_failed;
  bool is_replay; ///< Opened from a recording, and not played on from since.
  pronk_replay_status replay;

  bool cues;
  void (*on_message)(void *context, const pronk_message *message);
  void (*on_destroy)(void *context, pronk_world *world);
  void *context;
};

// ---- create.c ----

/// A world with nothing in it yet: fill in its origin and then start it.
pronk_world *world_allocate(const pronk_world_def *def);

/// Splits `KEY=VALUE` settings into a list of edits.
GPtrArray *parse_settings(const pronk_world_def *def, pronk_error *error);

#define FARTHEST_SPAWN 1e9

static inline bool spawn_is_sound(pronk_vec3 spawn) { return vec3_length(spawn) <= FARTHEST_SPAWN; }

// ---- start.c ----

/// Loads the origin's loadout, which is left with only what did load.
bool world_start(pronk_world *world, const pronk_world_def *def, pronk_error *error);

// ---- messages.c ----

void say(const pronk_world *world, pronk_message_kind kind, const char *text, const char *outcome);

/// Passes on the prints and warnings of the tick or edit that has just succeeded.
void say_notes(const pronk_world *world);
void say_level_warnings(const pronk_world *world, const pronk_level *level);

/// Shows a fault with its line from `sources`, and counts it.
void say_fault(pronk_world *world, const script_fault *fault, const mod_set *sources, const char *outcome);

// ---- history.c ----

/// Whether the past can be asked for, and not only what containing a fault needs.
bool keeps_history(const pronk_world *world);

/// The present as a moment, borrowed until the next one is taken or restored.
moment *present(pronk_world *world);

/// Restores a moment on this line and makes it the anchor.
void return_to(pronk_world *world, moment *then);

/// The last known moment that is not after `place`, or else the first.
moment *nearest_moment(const pronk_world *world, journal_place place);

/// In ticks, as a measure of how long the journal takes to play up to a place.
int64_t replay_cost(journal_place place);

/// Adds the present to the keyframes, and thins them to fit.
void keep_keyframe(pronk_world *world);

/// Forgets the oldest part of the journal if it has outgrown its share.
void trim_journal(pronk_world *world);

/// Drops whatever depended on the journal beyond this place.
void journal_changed_after(pronk_world *world, journal_place place);

/// Forgets everything after the present.
void cut_here(pronk_world *world);

// ---- edits.c ----

/// Makes an edit at the present place without journaling it. If it fails, the simulation must be restored.
bool perform(pronk_world *world, edit *change, script_fault *fault);

/// Makes an edit and journals it, or does neither.
bool commit(pronk_world *world, edit *change, script_fault *fault);

// ---- step.c ----

/// Runs the tick after the present on `next_inputs`, containing faults. The caller journals it and moves `at`.
bool run_contained(pronk_world *world);

// ---- playback.c ----

/// Brings the simulation to a place. With `aloud`, a recording speaks where it is unseen or goes on by one tick.
bool go_to(pronk_world *world, journal_place target, bool aloud);

/// Plays one tick or edit that has run before.
bool repeat_entry(pronk_world *world, script_fault *fault);

/// After a fault has spoilt the simulation, brings it back to `at`.
bool recover(pronk_world *world);

/// After a seek, makes the past the present: call before anything is added to the journal.
void resume(pronk_world *world);

// ---- saves.c ----

mod_wishes wishes_share(const mod_wishes *wishes);
void wishes_clear(mod_wishes *wishes);

/// Puts back the mods from before the newest save.
bool roll_back_save(pronk_world *world);

/// After a rollback from `saved`, loads again what was saved along with the mod that was to blame.
void restore_innocent_saves(pronk_world *world, const mod_set *saved, const char *culprit);

// ---- reading.c ----

/// A report as text. The simulation must be restored afterwards.
char *spoiling_report(pronk_world *world, const char *topic, pronk_actor_id actor, pronk_error *error);

// ---- recorder.c ----

/// Writes out what the journal has gained, if a recording is following it and a second has passed, or if `now`.
void recorder_follow(pronk_world *world, bool now);
void recorder_take_back(recorder *file, journal_place place);
