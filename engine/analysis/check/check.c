#include "analysis/check.h"

#include <string.h>

#include "analysis/check/clashes.h"
#include "analysis/check/events.h"
#include "analysis/check/mentions.h"
#include "analysis/check/rehearsal.h"
#include "analysis/check/states.h"
#include "analysis/crew.h"

// A world in which to ask what the mods declare.
static pilot *load_mods(pronk_world_def def, pronk_error *error) {
  static const char floor_only[] = "@\n#\n";
  g_autoptr(pronk_level) level = pronk_level_from_text("(built-in level)", floor_only, strlen(floor_only), error);
  def.level = level;
  return level ? pilot_create(&def, true, error) : nullptr;
}

char *check_graph(const pronk_world_def *def, int *fault_count, pronk_error *error) {
  g_autoptr(pilot) own = load_mods(*def, error);
  if (!own) return nullptr;
  *fault_count = own->faults;
  json_auto_t *graph = pilot_report(own, "graph");
  g_autoptr(GHashTable) asked_for = names_new();
  mentions_collect_all(own, "go", asked_for);
  return draw_graph(graph, asked_for);
}

static void list_locked(const json_t *graph, GPtrArray *locked) {
  size_t i;
  json_t *owner;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    if (flag_in(owner, "locked")) g_ptr_array_add(locked, g_strdup(text_in(owner, "name")));
  }
}

// Those that the mods' sources emit by name.
static GHashTable *list_events(pilot *own) {
  GHashTable *events = names_new();
  mentions_collect_all(own, "emit", events);
  g_hash_table_remove(events, COMPUTED_NAME);
  return events;
}

static int by_name(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static void list_missing(GHashTable *expected, GHashTable *seen, GPtrArray *missing) {
  GHashTableIter events;
  g_hash_table_iter_init(&events, expected);
  for (void *name; g_hash_table_iter_next(&events, &name, nullptr);)
    if (!g_hash_table_contains(seen, name)) g_ptr_array_add(missing, g_strdup(name));
  g_ptr_array_sort(missing, by_name);
}

static void run_rehearsal(void *rehearsals, int, int job) { rehearse((rehearsal *)rehearsals + job); }

static bool play(const rehearsal *plan, findings *found, int64_t *ticks, pronk_error *error) {
  rehearsal rehearsals[] = {*plan, *plan};
  const int count = G_N_ELEMENTS(rehearsals);
  for (int i = 0; i < count; i++) rehearsals[i].dimensions = 2 + i, rehearsals[i].found = findings_new();
  crew *team = crew_create(count);
  crew_run(team, count, run_rehearsal, rehearsals);
  crew_destroy(team);
  bool played = true;
  for (int i = 0; i < count; i++) {
    if (rehearsals[i].failed) *error = rehearsals[i].error, played = false;
    findings_merge(found, &rehearsals[i].found);
    findings_clear(&rehearsals[i].found);
    *ticks += rehearsals[i].ticks;
  }
  return played;
}

static bool examine(pilot *own, findings *found, check_result *result, pronk_error *error) {
  json_auto_t *graph = pilot_report(own, "graph"), *actions = pilot_report(own, "actions");
  find_shared_keys(found, actions);
  find_shared_glyphs(found, graph);
  list_locked(graph, result->locked);
  g_autoptr(GHashTable) expected = list_events(own);
  g_autoptr(GHashTable) spawned = names_new();
  mentions_collect_all(own, "spawn", spawned);
  const rehearsal plan = {
      .spawned = spawned, .def = own->def, .graph = graph, .locked = result->locked, .expected = expected};
  if (!play(&plan, found, &result->ticks, error)) return false;
  find_dead_ends(found, graph, own->world);
  find_unsent_events(found, graph, own);
  list_missing(expected, found->events, result->missing);
  result->event_count = g_hash_table_size(found->events);
  return true;
}

bool check(const pronk_world_def *def, check_result *result, pronk_error *error) {
  *result = (check_result){.locked = g_ptr_array_new_with_free_func(g_free),
                           .missing = g_ptr_array_new_with_free_func(g_free)};
  findings found = findings_new();
  pronk_world_def listening = *def;
  listening.on_message = findings_hear;
  listening.context = &found;
  g_autoptr(pilot) own = load_mods(listening, error);
  const bool checked = own && examine(own, &found, result, error);
  result->findings = g_steal_pointer(&found.list);
  result->text = g_steal_pointer(&found.text);
  findings_clear(&found);
  return checked;
}

void check_result_clear(check_result *result) {
  g_clear_pointer(&result->findings, g_array_unref);
  g_clear_pointer(&result->locked, g_ptr_array_unref);
  g_clear_pointer(&result->missing, g_ptr_array_unref);
  g_clear_pointer(&result->text, g_string_chunk_free);
}
