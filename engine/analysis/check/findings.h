// What one look at the mods, in 2D or in 3D, has turned up.
#pragma once

#include "analysis/check.h"
#include "analysis/pilot.h"

#define STOCK_MOD "base"

typedef struct {
  GArray *list; ///< Of `check_finding`.
  GStringChunk *text;
  GHashTable *said;
  GHashTable *events; ///< The names of those that came.
  GHashTable *steps;  ///< "kind\nstate" for each state that was seen, and "kind\nstate\nnext" for each change.
} findings;

findings findings_new();
void findings_clear(findings *self);

/// Copies a finding. Gives false, and does nothing, when there is one with the same text.
bool findings_add(findings *self, check_finding finding);
[[gnu::format(printf, 3, 4)]] void findings_warn(findings *self, const char *place, const char *format, ...);

/// Fits `pronk_world_def.on_message`, with the findings as context.
void findings_hear(void *context, const pronk_message *message);

/// With `next` NULL, these are about the state alone.
void findings_note_step(findings *self, const char *kind, const char *state, const char *next);
bool findings_saw_step(const findings *self, const char *kind, const char *state, const char *next);

void findings_merge(findings *self, const findings *other);

/// A set of strings, which owns them.
static inline GHashTable *names_new() { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr); }

static inline bool names_add(GHashTable *names, const char *name) {
  return !g_hash_table_contains(names, name) && g_hash_table_add(names, g_strdup(name));
}
