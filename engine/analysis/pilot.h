// A world that a search plays: it keeps quiet, and tells in a few bits what each tick did to the first player.
#pragma once

#include <jansson.h>

#include "analysis/moves.h"
#include "support/vec3.h"

/// The only two events that searches know.
#define GOAL_EVENT "goal"
#define DEATH_EVENT "die"

enum {
  TICK_GOAL = 1 << 0,
  TICK_DEATH = 1 << 1, ///< The player died, or is gone.
  TICK_FAULT = 1 << 2,
  TICK_EVENT = 1 << 3, ///< The player had an event of any name.
  TICK_FINAL = TICK_GOAL | TICK_DEATH | TICK_FAULT,
};

typedef struct {
  pronk_world *world;
  pronk_actor player; ///< As of the last step or restore.
  int64_t steps;      ///< All that were ever played.
  bool aloud;         ///< Pass faults and warnings on to the definition's `on_message`. Prints never are.
  int faults;
  pronk_world_def def;
} pilot;

/// With `aloud`, what loading the mods has to say is passed on. The pilot starts quiet either way.
pilot *pilot_create(const pronk_world_def *def, bool aloud, pronk_error *error);
void pilot_destroy(pilot *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pilot, pilot_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pronk_snapshot, pronk_snapshot_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pronk_level, pronk_level_release)

/// Both give TICK_ bits. The second stops after a tick with any of TICK_FINAL.
unsigned pilot_step(pilot *self, const pronk_input *input);
unsigned pilot_play(pilot *self, move step);

/// Plays the text of an input file aloud, as `pronk run` would, up to a tick with any bit of `stop_at`, and gives
/// those. Adds the player's centre on each tick to `path`, unless that is NULL.
unsigned pilot_replay(pilot *self, const char *text, unsigned stop_at, GArray *path);

void pilot_restore(pilot *self, const pronk_snapshot *snapshot);

/// Runs a line in the console.
void pilot_run_line(pilot *self, const char *line);

/// Puts the player's feet, and the place to respawn, somewhere else.
void pilot_teleport(pilot *self, vec3 feet);

/// A report of docs/reports.md about the first player, or NULL.
json_t *pilot_report(pilot *self, const char *topic);

/// A field of a report as text; "" when it is absent.
static inline const char *text_in(const json_t *row, const char *key) {
  const char *text = json_string_value(json_object_get(row, key));
  return text ? text : "";
}

static inline bool flag_in(const json_t *row, const char *key) { return json_is_true(json_object_get(row, key)); }

static inline vec3 actor_centre(const pronk_actor *actor) {
  return vec3_add(actor->position, (vec3){0, actor->size.y / 2, 0});
}

/// The declared actions.
typedef struct {
  int count;
  int lively_count; ///< So many come first because they are known to do something. The rest may, somewhere.
  int16_t numbers[PRONK_MAX_ACTIONS];
} action_list;

/// Counts the one at `index` as lively.
void action_list_enliven(action_list *list, int index);

/// Tries each action from the present moment, to which the world then returns.
action_list pilot_list_actions(pilot *self);
