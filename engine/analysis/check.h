// Looks for mistakes in mods that are loaded together, by reading what they declare and by playing them at random.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef struct {
  pronk_message message; ///< A fault or a warning.
  /// For what came up in play, how to make it happen again. Otherwise `input` is NULL.
  const char *input;
  const char *level; ///< The text of a stage.
  int dimensions;
  pronk_vec3 spawn;
  bool with_locked; ///< The result's `locked` abilities were granted.
} check_finding;

typedef struct {
  GArray *findings;   ///< Of `check_finding`, each once.
  GPtrArray *locked;  ///< Of `char *`: abilities that players do not start with.
  GPtrArray *missing; ///< Of `char *`: events that the mods name and that never came.
  int64_t ticks;
  size_t event_count; ///< Different ones that came.
  GStringChunk *text;
} check_result;

/// `def` needs no level, and hears no messages. Fails only if no world can be made, as with a wrong setting.
/// Call check_result_clear() afterwards, whatever the result.
bool check(const pronk_world_def *def, check_result *result, pronk_error *error);
void check_result_clear(check_result *result);

/// The states and transitions in Graphviz's language, or NULL. Free it with g_free(). `def` needs no level.
char *check_graph(const pronk_world_def *def, int *fault_count, pronk_error *error);
