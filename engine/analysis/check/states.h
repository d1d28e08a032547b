// The state graph, from the "graph" report: what is wrong with it, and a picture of it.
#pragma once

#include "analysis/check/findings.h"

/// Warns of states that cannot be reached or left. Scripts can also `go` to a state, so it weighs what their sources
/// say and what `found` saw in play.
void find_dead_ends(findings *found, const json_t *graph, const pronk_world *world);

/// Text for Graphviz. `asked_for` is the set of states that scripts `go` to. Free it with g_free().
char *draw_graph(const json_t *graph, GHashTable *asked_for);

/// Whose state machine an owner is part of: the player's, or an entity's own.
static inline const char *machine_of(const json_t *owner) {
  return g_str_equal(text_in(owner, "kind"), "entity") ? text_in(owner, "name") : "player";
}

/// Whether a list of names in a report has this one.
bool lists(const json_t *row, const char *key, const char *name);
