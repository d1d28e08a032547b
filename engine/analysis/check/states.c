#include "analysis/check/states.h"

#include "analysis/check/mentions.h"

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

static bool is_stock(member each) { return g_str_equal(text_in(each.owner, "mod"), STOCK_MOD); }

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
  if (flag_in(state.row, "initial") || findings_saw_step(self->found, self->name, name, nullptr)) return true;
  GHashTableIter mods;
  g_hash_table_iter_init(&mods, self->asked_for);
  for (void *mod; g_hash_table_iter_next(&mods, &mod, nullptr);)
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

static void find_islands(const machine *self) {
  for (guint i = 0; i < self->states->len; i++) {
    const member state = member_at(self->states, i);
    const char *name = text_in(state.row, "name");
    if (g_hash_table_contains(self->reached, name) || is_stock(state) || flag_in(state.owner, "replaced")) continue;
    findings_warn(self->found, text_in(state.row, "place"),
                  "the state \"%s\" cannot be reached: nothing that can happen leads to it", name);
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

/// Where a state leads.
typedef struct {
  GHashTable *states;
  const char *interruption; ///< A transition that was not counted, or NULL.
} exits;

static void add_transitions_out(const machine *self, member state, exits *ways) {
  const char *name = text_in(state.row, "name"), *mod = text_in(state.owner, "mod");
  for (guint i = 0; i < self->transitions->len; i++) {
    const member way = member_at(self->transitions, i);
    const char *to = text_in(way.row, "to");
    if (!*to || g_str_equal(to, name) || !lists(way.row, "from", name)) continue;
    if (!lists(way.row, "listed", "any") || g_str_equal(text_in(way.owner, "mod"), mod))
      names_add(ways->states, to);
    else
      ways->interruption = text_in(way.row, "name");
  }
}

static exits exits_of(const machine *self, member state) {
  const char *name = text_in(state.row, "name"), *mod = text_in(state.owner, "mod");
  exits ways = {.states = names_new()};
  if (*text_in(state.row, "next")) names_add(ways.states, text_in(state.row, "next"));
  add_transitions_out(self, state, &ways);
  for (guint i = 0; i < self->states->len; i++) {
    const char *other = text_in(member_at(self->states, i).row, "name");
    const bool is_asked_for =
        mod_asks_for(self, mod, COMPUTED_NAME) || (!is_stock(state) && mod_asks_for(self, mod, other));
    const bool was_seen = findings_saw_step(self->found, self->name, name, other) && !is_interruption(self, other);
    if (!g_str_equal(other, name) && (is_asked_for || was_seen)) names_add(ways.states, other);
  }
  return ways;
}

static gboolean is_among(void *name, void *, void *names) { return g_hash_table_contains(names, name); }

// The stock states, and those from which there is a way to one.
static GHashTable *list_free_states(const machine *self, const exits *ways) {
  GHashTable *free_states = names_new();
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (guint i = 0; i < self->states->len; i++) {
      const member state = member_at(self->states, i);
      if (is_stock(state) || g_hash_table_find(ways[i].states, is_among, free_states))
        has_grown |= names_add(free_states, text_in(state.row, "name"));
    }
  }
  return free_states;
}

static void warn_of_trap(const machine *self, member state, const exits *ways) {
  g_autofree char *exception =
      ways->interruption ? g_strdup_printf(", except by \"%s\"", ways->interruption) : g_strdup("");
  findings_warn(self->found, text_in(state.row, "place"),
                "the state \"%s\" %s%s; give it a transition, or a tag such as \"air\" or \"ground\"",
                text_in(state.row, "name"),
                g_hash_table_size(ways->states) ? "has no way back to the stock states" : "cannot be left", exception);
}

static void find_traps(const machine *self) {
  g_autofree exits *ways = g_new(exits, self->states->len);
  for (guint i = 0; i < self->states->len; i++) ways[i] = exits_of(self, member_at(self->states, i));
  g_autoptr(GHashTable) free_states = list_free_states(self, ways);
  for (guint i = 0; i < self->states->len; i++) {
    const char *name = text_in(member_at(self->states, i).row, "name");
    const bool is_free = g_hash_table_size(ways[i].states) && g_hash_table_contains(free_states, name);
    if (!is_free && g_hash_table_contains(self->reached, name))
      warn_of_trap(self, member_at(self->states, i), &ways[i]);
    g_hash_table_unref(ways[i].states);
  }
}

static void free_names(void *names) { g_hash_table_unref(names); }

void find_dead_ends(findings *found, const json_t *graph, const pronk_world *world) {
  g_autoptr(GHashTable) asked_for = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, free_names);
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
    find_islands(&self);
    // An entity may well stay in its last state for good, as an open door does.
    if (g_str_equal(name, "player")) find_traps(&self);
  }
}
