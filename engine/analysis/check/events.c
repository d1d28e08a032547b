#include "analysis/check/events.h"

#include <string.h>

#include "analysis/check/mentions.h"
#include "support/text.h"

enum { NEAR_MISS = 2 };

static const char *const ENGINE_EVENTS[] = {"spawn", "tick", "land", "crush", "fall_out", "touch", "touching", "leave"};

typedef struct {
  findings *found;
  GHashTable *sent;
  bool is_open; ///< A mod works an event's name out as it runs, so only a near miss is suspect.
} census;

static const char *nearest_to(GHashTable *names, const char *word) {
  const char *nearest = nullptr;
  int least = NEAR_MISS;
  GHashTableIter each;
  g_hash_table_iter_init(&each, names);
  for (void *name; g_hash_table_iter_next(&each, &name, nullptr);) {
    const int distance = text_distance(word, name);
    if (distance < least || (distance == least && (!nearest || strcmp(name, nearest) < 0)))
      least = distance, nearest = name;
  }
  return nearest;
}

static void judge_rows(const census *self, const json_t *rows) {
  size_t i, j;
  json_t *row, *event;
  json_array_foreach(rows, i, row) {
    json_array_foreach(json_object_get(row, "on"), j, event) {
      const char *name = json_string_value(event), *place = text_in(row, "place");
      if (g_hash_table_contains(self->sent, name) || g_hash_table_contains(self->found->events, name)) continue;
      const char *nearest = nearest_to(self->sent, name);
      if (nearest)
        findings_warn(self->found, place, "nothing emits the event \"%s\"; did you mean \"%s\"?", name, nearest);
      else if (!self->is_open)
        findings_warn(self->found, place, "nothing emits the event \"%s\"", name);
    }
  }
}

void find_unsent_events(findings *found, const json_t *graph, pilot *own) {
  g_autoptr(GHashTable) sent = names_new();
  mentions_collect_all(own, "emit", sent);
  const census self = {found, sent, g_hash_table_contains(sent, COMPUTED_NAME)};
  mentions_collect_all(own, "timer", sent);
  g_hash_table_remove(sent, COMPUTED_NAME);
  for (size_t i = 0; i < G_N_ELEMENTS(ENGINE_EVENTS); i++) names_add(sent, ENGINE_EVENTS[i]);
  size_t i;
  json_t *owner;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    if (flag_in(owner, "replaced") || g_str_equal(text_in(owner, "mod"), STOCK_MOD)) continue;
    judge_rows(&self, json_object_get(owner, "handlers"));
    judge_rows(&self, json_object_get(owner, "transitions"));
  }
}
