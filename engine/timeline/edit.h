// What is done to a world between two ticks, and the loadout that edits add up to.
#pragma once

#include "script/script.h"
#include "timeline/level_version.h"
#include "timeline/mod_set.h"

/// These numbers are in recordings.
typedef enum {
  EDIT_MODS,    ///< `mods` are the loaded mods now.
  EDIT_LEVEL,   ///< `level` is the level now.
  EDIT_TUNE,    ///< The tuning key `subject` is set to `detail`, or set no more.
  EDIT_CONSOLE, ///< The line `subject` is run.
  EDIT_SUSPEND, ///< The owner `subject`, of the mod `detail`, is turned off.
  EDIT_FAULT,   ///< Changes nothing: the message `subject` was shown, with the outcome `detail`.
  EDIT_NOTHING,
  EDIT_EVICT, ///< A suspension that also frees what the owner's file holds.
  EDIT_KINDS,
} edit_kind;

/// Shared, and unchanging once it is in a journal.
typedef struct {
  edit_kind kind;
  int64_t tick; ///< It comes after this tick.
  mod_set *mods;
  level_version *level;
  char *subject, *detail;
  size_t weight; ///< Roughly the memory that is freed by forgetting it and what it replaced.
} edit;

static inline bool edit_suspends(edit_kind kind) { return kind == EDIT_SUSPEND || kind == EDIT_EVICT; }

/// These copy or share their arguments.
edit *edit_of_mods(mod_set *mods);
edit *edit_of_level(level_version *level);
edit *edit_of_text(edit_kind kind, const char *subject, const char *detail);
edit *edit_retain(edit *change);
void edit_release(edit *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(edit, edit_release)

/// Makes the edit in the simulation, which must be restored if it fails.
bool edit_perform(const edit *change, script *simulation, script_fault *fault);

/// The mods, level and settings in force. Shared and unchanging.
typedef struct {
  mod_set *mods;
  level_version *level;
  GPtrArray *settings; ///< Of the EDIT_TUNE that last set each key.
} loadout;

loadout *loadout_new(mod_set *mods, level_version *level);
loadout *loadout_after(const loadout *before, edit *change);
loadout *loadout_retain(loadout *kit);
void loadout_release(loadout *kit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(loadout, loadout_release)

/// Takes over the caller's share of `kit`, and releases what was in `slot`.
void loadout_replace(loadout **slot, loadout *kit);

/// The value set for a key, or NULL.
const char *loadout_setting(const loadout *kit, const char *key);

/// The edits that turn one loadout into the other.
GPtrArray *loadout_bridge(const loadout *from, const loadout *to);

/// An array that holds a share of each edit in it.
GPtrArray *edit_list_new();
