// A crowd's tables do not fit in the cache, and waiting for them would take a third of the tick. So each loop over
// actors asks for the memory of those a little ahead. None of this changes any result.
#pragma once

#include "script/actors.h"

enum { CACHE_LINE = 64, SMALLEST_CROWD = 200 };

[[gnu::always_inline]] static inline void prefetch_bytes(const void *start, size_t size) {
#pragma GCC unroll 16
  for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)start + at);
  __builtin_prefetch((const char *)start + size - 1);
  __asm__ volatile(""); // Without a side effect, GCC drops every call of a function that only prefetches.
}

static inline void prefetch_vector(const slot *vector) { prefetch_bytes(vector, 4 * sizeof *vector); }

/// The actor so many places on, or NULL when there is none or no need.
static inline const actor *actor_ahead(const simulation_state *state, body_index index, uint32_t places) {
  if (state->actor_end < SMALLEST_CROWD || index + places >= state->actor_end) return nullptr;
  return state->actors[index + places].is_handed_out ? &state->actors[index + places] : nullptr;
}

static inline void prefetch_fields(const actor *later) {
  prefetch_bytes(later + 4, offsetof(actor, surfaces));
  prefetch_bytes(later->fields, MOST_FIELDS * sizeof(slot));
}

/// For a loop that compares tables with what was last seen in them.
static inline void prefetch_for_checking(const simulation_state *state, body_index index) {
  const actor *later = actor_ahead(state, index, 6);
  if (!later) return;
  prefetch_fields(later);
  prefetch_vector(later->facing);
  prefetch_vector(later->start);
}

/// For a loop that copies between tables and bodies.
static inline void prefetch_fields_and_body(const simulation_state *state, body_index index) {
  const actor *later = actor_ahead(state, index, 4);
  if (!later) return;
  prefetch_fields(later);
  prefetch_bytes(later[4].surfaces, 2 * sizeof(surface_view));
  prefetch_bytes(later->body, sizeof *later->body);
}

static inline void prefetch_table(const table_layout *table) { prefetch_bytes(table, sizeof *table); }

static inline void prefetch_slots(const table_layout *table, int most_bits) {
  prefetch_bytes(table->slots, sizeof(slot) << MIN(table->log_slot_count, most_bits));
}

static inline const table_layout *selves_of(const actor *later) {
  return later && later->gate.owner ? later->seen[FIELD_ABILITIES] : nullptr;
}

/// For a loop that runs callbacks. Each stage follows pointers in what the stage before it fetched.
static inline void prefetch_for_scripts(const simulation_state *state, body_index index) {
  const actor *far = actor_ahead(state, index, 4), *near = actor_ahead(state, index, 1);
  if (far) {
    prefetch_bytes(far + 2, offsetof(actor, seen_tags));
    __builtin_prefetch(&far[2].seen[FIELD_WISH]);
    __builtin_prefetch(&far[2].seen[FIELD_ABILITIES]);
    prefetch_table(far->table);
    prefetch_bytes(far->fields, MOST_FIELDS * sizeof(slot));
    prefetch_table(far->seen[FIELD_ABILITIES]);
    // A player goes where the stick says, and an entity mostly where it faces.
    prefetch_table(far->seen[far->is_player ? FIELD_WISH : FIELD_FACING]);
    prefetch_vector(far->is_player ? far->wish : far->facing);
  }
  const table_layout *list = selves_of(actor_ahead(state, index, 3));
  if (list) prefetch_slots(list, 4);
  list = selves_of(actor_ahead(state, index, 2));
  for (int i = 0; list && i < 1 << MIN(list->log_slot_count, 4); i++) prefetch_table(list->slots[i].object);
  list = near && !near->is_player ? selves_of(near) : nullptr;
  for (int i = 0; list && i < 1 << MIN(list->log_slot_count, 1); i++)
    if (list->slots[i].tag == SLOT_TABLE) prefetch_slots(list->slots[i].object, 2);
}
