// The level and mods that the options name, read once, and a definition from which to make any number of worlds.
#pragma once

#include "host/options.h"
#include "input/input_file.h"

typedef struct {
  /// Watched, with messages on standard error, and no history or cues. Change what you need in a copy. It borrows
  /// from the setup and from the options.
  pronk_world_def def;
  char *level_path;     ///< NULL until a level is read.
  GPtrArray *mod_paths; ///< Of `char *`: where each mod was read, a checkout's `scripts/base` included.
  GPtrArray *mods;      ///< Of `pronk_mod *`, in the same order.
} world_setup;

typedef enum {
  SETUP_WITH_LEVEL,    ///< Everything.
  SETUP_WITHOUT_LEVEL, ///< The caller supplies `def.level`.
  SETUP_OVERRIDES,     ///< Only the mods that the options name, to put over a recording's.
} setup_scope;

/// Call setup_clear() afterwards, whatever the result.
bool setup_read(world_setup *setup, const host_options *options, setup_scope scope, pronk_error *error);
void setup_clear(world_setup *setup);

/// Refuses an output path that names a file being read. Either may be NULL.
bool output_spares(const char *output, const char *input, pronk_error *error);

/// Refuses an output path that names any file of the level or of a mod.
bool setup_spares(const world_setup *setup, const char *output, pronk_error *error);

/// The names are borrowed from the world, and last as long as it does.
action_names declared_actions(const pronk_world *world);
