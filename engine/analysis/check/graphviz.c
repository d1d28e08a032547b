// A transition is drawn from what it lists, so a tag is one node and not an arrow from each of its states.
#include "analysis/check/states.h"

typedef struct {
  GString *text;
  const char *machine;
  GHashTable *numbers; ///< Of this machine's nodes, by name. No name is ever used as an identifier.
  guint count;
  GHashTable *asked_for;
} drawing;

// Graphviz reads backslash escapes and HTML entities even inside quotes.
static void add_escaped(GString *text, const char *words) {
  for (const char *at = words; *at; at++) {
    if (*at == '"' || *at == '\\') g_string_append_c(text, '\\');
    g_string_append_c(text, g_ascii_iscntrl(*at) ? ' ' : *at);
    if (*at == '&') g_string_append(text, "amp;");
  }
}

static void add_names(GString *text, const char *before, const json_t *names) {
  size_t i;
  json_t *name;
  json_array_foreach(names, i, name) {
    g_string_append(text, i ? ", " : before);
    add_escaped(text, json_string_value(name));
  }
}

static guint begin_node(drawing *self, const char *name) {
  g_hash_table_insert(self->numbers, (char *)name, GUINT_TO_POINTER(++self->count));
  g_string_append_printf(self->text, "    n%u [label=\"", self->count);
  add_escaped(self->text, name);
  return self->count;
}

static guint node_for(drawing *self, const char *name) {
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, name));
  if (number) return number;
  number = begin_node(self, name);
  g_string_append(self->text, "\", shape=ellipse, style=dashed];\n");
  return number;
}

static void add_states(drawing *self, const json_t *owner) {
  const bool is_stock = g_str_equal(text_in(owner, "mod"), STOCK_MOD);
  size_t i;
  json_t *state;
  json_array_foreach(json_object_get(owner, "states"), i, state) {
    begin_node(self, text_in(state, "name"));
    add_names(self->text, "\\ntags: ", json_object_get(state, "tags"));
    g_string_append_printf(self->text, "\", fillcolor=\"%s\"%s];\n", is_stock ? "#dfe9f5" : "#ffe3b3",
                           flag_in(state, "initial") ? ", peripheries=2" : "");
  }
}

static void begin_edge(drawing *self, const char *from, const char *to) {
  const guint tail = node_for(self, from), head = node_for(self, to);
  g_string_append_printf(self->text, "    n%u -> n%u [label=\"", tail, head);
}

static void add_transition(drawing *self, const json_t *transition, const char *from) {
  static const char *const keys[] = {"press", "held", "release"};
  begin_edge(self, from, *text_in(transition, "to") ? text_in(transition, "to") : from);
  add_escaped(self->text, text_in(transition, "name"));
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    if (*text_in(transition, keys[i])) g_string_append_printf(self->text, "\\n%s ", keys[i]);
    add_escaped(self->text, text_in(transition, keys[i]));
  }
  add_names(self->text, "\\non ", json_object_get(transition, "on"));
  add_names(self->text, "\\nneeds ", json_object_get(transition, "needs"));
  add_names(self->text, "\\nexcept ", json_object_get(transition, "except"));
  g_string_append(self->text, flag_in(transition, "disabled") ? "\", color=gray, fontcolor=gray];\n" : "\"];\n");
}

static void add_edges(drawing *self, const json_t *owner) {
  size_t i, j;
  json_t *row, *from;
  json_array_foreach(json_object_get(owner, "transitions"), i, row) {
    json_array_foreach(json_object_get(row, "listed"), j, from) add_transition(self, row, json_string_value(from));
  }
  json_array_foreach(json_object_get(owner, "states"), i, row) {
    if (g_hash_table_contains(self->asked_for, text_in(row, "name"))) {
      begin_edge(self, "actor:go()", text_in(row, "name"));
      g_string_append(self->text, "\", style=dotted];\n");
    }
    if (!*text_in(row, "next")) continue;
    begin_edge(self, text_in(row, "name"), text_in(row, "next"));
    g_string_append(self->text, "task ends\", style=dashed];\n");
  }
}

static void for_owners(drawing *self, const json_t *graph, void (*add)(drawing *, const json_t *)) {
  size_t i;
  json_t *owner;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    if (g_str_equal(machine_of(owner), self->machine)) add(self, owner);
  }
}

char *draw_graph(const json_t *graph, GHashTable *asked_for) {
  drawing self = {.text = g_string_new("digraph states {\n"
                                       "  graph [rankdir=LR, fontname=sans, color=gray];\n"
                                       "  node [shape=box, style=\"rounded,filled\", fontname=sans];\n"
                                       "  edge [fontname=sans, fontsize=10];\n"),
                  .asked_for = asked_for};
  g_autoptr(GHashTable) done = names_new();
  size_t i;
  json_t *owner;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    self.machine = machine_of(owner);
    if (!json_array_size(json_object_get(owner, "states")) || !names_add(done, self.machine)) continue;
    self.numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_string_append_printf(self.text, "  subgraph cluster%zu {\n    label=\"", i);
    add_escaped(self.text, self.machine);
    g_string_append(self.text, "\";\n");
    for_owners(&self, graph, add_states);
    for_owners(&self, graph, add_edges);
    g_string_append(self.text, "  }\n");
    g_hash_table_unref(self.numbers);
  }
  g_string_append(self.text, "}\n");
  return g_string_free(self.text, FALSE);
}
