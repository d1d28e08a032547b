// The simulation: an arena, the bodies and the Lua state inside it, and the calls that change them.
//
// It has no past and recovers from nothing. A call that returns false has filled `fault` and left the arena in any
// state: the caller must script_restore() before any other call, except script_destroy().
#pragma once

#include <jansson.h>

#include "arena/arena.h"
#include "level/level.h"
#include "script/mod.h"

typedef struct script script;

typedef enum { FAULT_ERROR, FAULT_HANG, FAULT_MEMORY, FAULT_BAD_VALUE } script_fault_kind;

typedef struct {
  script_fault_kind kind; ///< A bad value, such as a NaN, is found late: see script_locate().
  int owner;              ///< For script_describe_owner(); 0 when no mod is to blame.
  int mod;                ///< From script_load(): which of its `mods` is to blame, or -1.
  uint32_t actor;         ///< For a bad value, whose it is.
  char message[1024];     ///< `file:line: what is wrong`, where the file is a mod_file's label.
  char traceback[2048];
} script_fault;

typedef struct {
  int dimensions;
  uint64_t seed;
  size_t arena_bytes;
  /// The level of a version given to script_set_level(), borrowed for the call. Never called while Lua runs.
  const pronk_level *(*level_at)(void *host, uint32_t version);
  /// The lasting number of an action's name, or -1 when there is no room. Called while Lua runs: it must not allocate.
  int (*action_number)(void *host, const char *name);
  void *host;
} script_def;

/// Starts the Lua side of the API, with no mods, level or players. Then set the level, load, and add players.
script *script_create(const script_def *def, pronk_error *error);
void script_destroy(script *simulation);

/// For arena_take_snapshot().
arena *script_arena(const script *simulation);
void script_restore(script *simulation, const arena_snapshot *snapshot);

// ---- Edits ----

/// Makes these the loaded mods, `base` included. Only files that changed, and those that require them, run again.
bool script_load(script *simulation, pronk_mod *const *mods, size_t count, script_fault *fault);

/// Entities are placed once there are players, so a level may be set before the mods that claim its objects.
bool script_set_level(script *simulation, uint32_t version, script_fault *fault);

/// Call once. `spawn` is the first player's, or NULL.
bool script_add_players(script *simulation, int players, int bots, const pronk_vec3 *spawn, script_fault *fault);

/// `value` is text, or NULL to take the setting back. An unknown key or a value of the wrong type is a fault.
bool script_tune(script *simulation, const char *key, const char *value, script_fault *fault);

/// Players start with the ability, or never have it. Call before adding them.
bool script_allow(script *simulation, const char *ability, bool granted, script_fault *fault);
bool script_console(script *simulation, const char *line, script_fault *fault);

typedef struct {
  char name[256];  ///< The same in every process, for the journal and for messages.
  char mod[256];   ///< The name of its pronk_mod.
  bool just_saved; ///< The last script_load() ran its code again or changed its tuning.
} script_owner;

/// Call after restoring the tick before the fault.
bool script_describe_owner(script *simulation, int owner, script_owner *out, script_fault *fault);

/// Turns off an owner, by its name, until its file next runs. An unknown name does nothing. After a memory
/// overrun pass `leaks`, which also starts the file's locals anew, since they may be what holds the memory.
bool script_suspend(script *simulation, const char *owner, bool leaks, script_fault *fault);

// ---- The tick ----

/// Takes one input for each player that is not a bot.
bool script_tick(script *simulation, const pronk_input *inputs, script_fault *fault);

/// After a fault in a tick whose kind is not a hang or an overrun: restore the tick before and call this with the same
/// inputs. It runs the tick watching every line, and if it finds where an actor was spoilt, rewrites `fault` with that
/// line and its owner. Restore again afterwards.
void script_locate(script *simulation, const pronk_input *inputs, script_fault *fault);

/// From now on ticks gather what the "explain" report tells. Restoring an earlier snapshot ends it.
bool script_start_probes(script *simulation, script_fault *fault);

// ---- Output. Each edit or tick starts it anew; reports and restores leave it alone ----

typedef struct {
  pronk_message_kind kind;
  const char *text;
} script_note;

typedef struct {
  const pronk_event *events;
  const pronk_cue *cues;
  const script_note *notes; ///< Prints and warnings, and from script_load() the files that ran.
  size_t event_count, cue_count, note_count;
} script_output;

script_output script_last_output(const script *simulation);
void script_keep_cues(script *simulation, bool cues, bool queries);

// ---- Reading. These run no Lua ----

/// At most; the places of removed actors count until they are used again.
size_t script_actor_count(const script *simulation);

int64_t script_tick_count(const script *simulation);
bool script_declares_action(const script *simulation, int action);
bool script_claims_object(const script *simulation, size_t object);

/// Of all actors, the tick and the random generator.
uint64_t script_digest(const script *simulation);
pronk_actor_id script_player(const script *simulation, int number);
bool script_actor(const script *simulation, pronk_actor_id id, pronk_actor *out);
bool script_next_actor(const script *simulation, pronk_actor *out);
bool script_cast(const script *simulation, const pronk_shape *shape, vec3 from, vec3 delta, unsigned layers,
                 pronk_hit *hit);
bool script_overlaps(const script *simulation, const pronk_shape *shape, vec3 at, unsigned layers);

/// Changes nothing that a script can see, so it needs no snapshot. Gives 0 if it could not be worked out.
uint64_t script_situation(script *simulation);

/// Runs Lua, so take a snapshot first and restore it afterwards. Returns NULL on a fault.
json_t *script_report(script *simulation, const char *topic, pronk_actor_id id, script_fault *fault);

// ---- As pronk_world_poll(), pronk_world_interrupt() and pronk_world_abandon() ----

uint64_t script_poll(script *simulation);
void script_interrupt(script *simulation, uint64_t run);
void script_abandon(script *simulation, uint64_t run);
