#include "analysis/check/clashes.h"

#include <string.h>

#include "input/bindings.h"

// Other spellings of a key, and words that stand for two.
static const struct {
  const char *word, *keys[2];
} SPELLINGS[] = {
    {"key:shift", {"key:lshift", "key:rshift"}},
    {"key:ctrl", {"key:lctrl", "key:rctrl"}},
    {"key:alt", {"key:lalt", "key:ralt"}},
    {"key:leftshift", {"key:lshift"}},
    {"key:rightshift", {"key:rshift"}},
    {"key:leftctrl", {"key:lctrl"}},
    {"key:rightctrl", {"key:rctrl"}},
    {"key:leftalt", {"key:lalt"}},
    {"key:rightalt", {"key:ralt"}},
    {"key:return", {"key:enter"}},
    {"key:escape", {"key:esc"}},
};

// There is no window here to say which keys exist, so a source is just its name, as a quark.
static bool parse_source(const char *name, source_list *list) {
  g_autoptr(GString) word = g_string_ascii_down(g_string_new(name));
  g_string_replace(word, " ", "", 0);
  g_string_replace(word, "_", "", 0);
  for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
    if (strcmp(word->str, SPELLINGS[i].word) != 0) continue;
    for (size_t key = 0; key < G_N_ELEMENTS(SPELLINGS[i].keys) && SPELLINGS[i].keys[key]; key++)
      source_list_add(list, (int)g_quark_from_string(SPELLINGS[i].keys[key]));
    return true;
  }
  return source_list_add(list, (int)g_quark_from_string(word->str));
}

static char *format_source(int source) { return g_strdup(g_quark_to_string(source)); }

static void claim_keys(findings *found, GHashTable *owners, const json_t *action) {
  const char *name = text_in(action, "name"), *place = text_in(action, "place");
  g_autofree char *owner = g_strdup_printf("\"%s\" (%s)", name, place);
  size_t i;
  json_t *written;
  json_array_foreach(json_object_get(action, "bindings"), i, written) {
    source_list keys = {};
    parse_source(json_string_value(written), &keys);
    for (int key = 0; key < keys.count; key++) {
      const char *earlier = g_hash_table_lookup(owners, GINT_TO_POINTER(keys.items[key]));
      if (!earlier)
        g_hash_table_insert(owners, GINT_TO_POINTER(keys.items[key]), g_strdup(owner));
      else if (strcmp(earlier, owner) != 0)
        findings_warn(found, place, "the action \"%s\" shares \"%s\" with %s; one press does both", name,
                      json_string_value(written), earlier);
    }
  }
}

void find_shared_keys(findings *found, const json_t *actions) {
  g_autoptr(GHashTable) owners = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
  bindings *directions = bindings_create((source_words){parse_source, format_source});
  for (size_t row = 0; row < bindings_count(directions); row++) {
    const binding *direction = bindings_row(directions, row);
    for (int key = 0; key < direction->defaults.count; key++)
      g_hash_table_insert(owners, GINT_TO_POINTER(direction->defaults.items[key]),
                          g_strdup_printf("\"%s\" (built in)", direction->name));
  }
  bindings_destroy(directions);
  size_t i;
  json_t *action;
  json_array_foreach(actions, i, action) claim_keys(found, owners, action);
}

void find_shared_glyphs(findings *found, const json_t *graph) {
  g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
  size_t i;
  json_t *entity;
  json_array_foreach(json_object_get(graph, "owners"), i, entity) {
    const char *glyph = text_in(entity, "glyph");
    if (!*glyph || flag_in(entity, "replaced")) continue;
    const json_t *earlier = g_hash_table_lookup(owners, glyph);
    if (earlier)
      findings_warn(found, text_in(entity, "place"), "the entity \"%s\" takes the glyph \"%s\" from \"%s\" (%s)",
                    text_in(entity, "name"), glyph, text_in(earlier, "name"), text_in(earlier, "place"));
    g_hash_table_insert(owners, (char *)glyph, entity);
  }
}
