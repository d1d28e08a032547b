#include "analysis/check/states.h"

#include "analysis/check/mentions.h"

#define STOCK_MOD "base"

/// A state or a transition, with the ability or entity that defines it.
typedef struct {
  const json_t *row, *owner;
} member;

typedef struct {
  const char *name;
  findings *found;
  GArray *states, *transitions;
  GHashTable *asked_for; ///< For each mod, the set of states that it goes to outright.
  GHashTable *reached;
} machine;

bool lists(const json_t *row, const char *key, const char *name) {
  size_t i;
  json_t *item;
  json_array_foreach(json_object_get(row, key), i, item) if (g_str_equal(json_string_value(item), name)) return true;
  return false;
}

static member member_at(const GArray *members, guint index) { return g_array_index(members, member, index); }

static GArray *members_of(const json_t *graph, const char *machine_name, const char *key) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(member));
  size_t i, j;
  json_t *owner, *row;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    if (!g_str_equal(machine_of(owner), machine_name)) continue;
    json_array_foreach(json_object_get(owner, key), j, row) {
      if (!flag_in(row, "disabled")) g_array_append_vals(members, &(member){row, owner}, 1);
    }
  }
  return members;
}

static bool mod_asks_for(const machine *self, const char *mod, const char *state) {
  GHashTable *names = g_hash_table_lookup(self->asked_for, mod);
  return names && g_hash_table_contains(names, state);
}

// ---- Reaching ----

static bool is_entrance(const machine *self, member state) {
  const char *name = text_in(state.row, "name");
  if (flag_in(state.row, "initial") || findings_saw_step(self->found, self->name, name, NULL)) return true;
  GHashTableIter mods;
  g_hash_table_iter_init(&mods, self->asked_for);
  for (void *mod; g_hash_table_iter_next(&mods, &mod, NULL);)
    if (mod_asks_for(self, mod, name)) return true;
  return mod_asks_for(self, text_in(state.owner, "mod"), COMPUTED_NAME);
}

// One that leaves from no state at all leaves from a tag that actors are given, in whatever state.
static bool can_fire(const machine *self, const json_t *transition) {
  const json_t *sources = json_object_get(transition, "from");
  size_t i;
  json_t *from;
  json_array_foreach(sources, i, from) if (g_hash_table_contains(self->reached, json_string_value(from))) return true;
  return !json_array_size(sources) && !lists(transition, "listed", text_in(transition, "to"));
}

static void spread(machine *self) {
  for (guint i = 0; i < self->states->len; i++)
    if (is_entrance(self, member_at(self->states, i)))
      names_add(self->reached, text_in(member_at(self->states, i).row, "name"));
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (guint i = 0; i < self->transitions->len; i++) {
      const json_t *transition = member_at(self->transitions, i).row;
      if (can_fire(self, transition)) has_grown |= names_add(self->reached, text_in(transition, "to"));
    }
    for (guint i = 0; i < self->states->len; i++) {
      const json_t *state = member_at(self->states, i).row;
      if (g_hash_table_contains(self->reached, text_in(state, "name")))
        has_grown |= names_add(self->reached, text_in(state, "next"));
    }
  }
}

// ---- Leaving ----

// Dashing out of a state, being hurt in it or dying there is no way out that its author meant.
static bool is_interruption(const machine *self, const char *target) {
  for (guint i = 0; i < self->transitions->len; i++) {
    const json_t *transition = member_at(self->transitions, i).row;
    if (lists(transition, "listed", "any") && g_str_equal(text_in(transition, "to"), target)) return true;
  }
  return mod_asks_for(self, STOCK_MOD, target);
}

static bool has_transition_out(const machine *self, member state, const char **interruption) {
  const char *name = text_in(state.row, "name"), *mod = text_in(state.owner, "mod");
  for (guint i = 0; i < self->transitions->len; i++) {
    const member way = member_at(self->transitions, i);
    const char *to = text_in(way.row, "to");
    if (!*to || g_str_equal(to, name) || !lists(way.row, "from", name)) continue;
    if (!lists(way.row, "listed", "any") || g_str_equal(text_in(way.owner, "mod"), mod)) return true;
    *interruption = text_in(way.row, "name");
  }
  return false;
}

static bool goes_out(const machine *self, member state) {
  const char *name = text_in(state.row, "name"), *mod = text_in(state.owner, "mod");
  for (guint i = 0; i < self->states->len; i++) {
    const char *other = text_in(member_at(self->states, i).row, "name");
    if (g_str_equal(other, name)) continue;
    if (!g_str_equal(mod, STOCK_MOD) && mod_asks_for(self, mod, other)) return true;
    if (findings_saw_step(self->found, self->name, name, other) && !is_interruption(self, other)) return true;
  }
  return mod_asks_for(self, mod, COMPUTED_NAME);
}

// An entity may well stay in its last state for good, as an open door does.
static void judge(const machine *self, member state) {
  const char *name = text_in(state.row, "name"), *place = text_in(state.row, "place"), *interruption = NULL;
  if (!g_hash_table_contains(self->reached, name)) {
    if (!g_str_equal(text_in(state.owner, "mod"), STOCK_MOD) && !flag_in(state.owner, "replaced"))
      findings_warn(self->found, place, "the state \"%s\" cannot be reached: nothing that can happen leads to it",
                    name);
    return;
  }
  if (!g_str_equal(self->name, "player") || *text_in(state.row, "next") ||
      has_transition_out(self, state, &interruption) || goes_out(self, state))
    return;
  g_autofree char *exception = interruption ? g_strdup_printf(", except by \"%s\"", interruption) : g_strdup("");
  findings_warn(self->found, place,
                "the state \"%s\" cannot be left%s; give it a transition, or a tag such as \"air\" or \"ground\"", name,
                exception);
}

static void free_names(void *names) { g_hash_table_unref(names); }

void find_dead_ends(findings *found, const json_t *graph, const pronk_world *world) {
  g_autoptr(GHashTable) asked_for = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_names);
  size_t i;
  json_t *owner;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    const char *mod = text_in(owner, "mod");
    if (g_hash_table_contains(asked_for, mod)) continue;
    GHashTable *names = names_new();
    mentions_collect(pronk_world_mod(world, mod), "go", names);
    g_hash_table_insert(asked_for, (char *)mod, names);
  }
  g_autoptr(GHashTable) done = names_new();
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    const char *name = machine_of(owner);
    if (!names_add(done, name)) continue;
    g_autoptr(GArray) states = members_of(graph, name, "states");
    g_autoptr(GArray) transitions = members_of(graph, name, "transitions");
    g_autoptr(GHashTable) reached = names_new();
    machine self = {name, found, states, transitions, asked_for, reached};
    spread(&self);
    for (guint state = 0; state < states->len; state++) judge(&self, member_at(states, state));
  }
}
