#include "level/mapping.h"

#include <string.h>

#include "level/lua_table.h"
#include "level/sources.h"

enum { MOST_SUGGESTIONS = 256 };

typedef struct {
  meaning meant;
  const char *name;
  bool used;
} entry;

struct mapping {
  level_draft *draft;
  char *file;
  GBytes *source;
  json_t *table;
  double scale;
  GPtrArray *entries[MAPPED_KINDS];
  GHashTable *by_name[MAPPED_KINDS];
  GPtrArray *asked[MAPPED_KINDS]; // Names that the level has, for suggestions.
};

// The first are in the order of mapped_kind.
static const char *const KEYS[] = {"layers",  "values", "types", "materials", "glyphs",
                                   "objects", "scale",  "spawn", nullptr};
static const char *const NOUNS[] = {"layer", "value", "type", "material", "glyph"};
// In the order of meaning_role, from ROLE_SOLID.
static const char *const ROLES[] = {"solid", "one_way", "deadly", "ignored", "spawn", nullptr};
static const char *const PLACEMENT[] = {"x", "y", "z", "width", "height", "depth", nullptr};
static const meaning UNTOLD;

const char *role_name(meaning_role role) { return role == ROLE_ENTITY ? "an entity" : ROLES[role - ROLE_SOLID]; }

static const char *nearest(const char *word, const char *const *words, size_t count) {
  const char *best = nullptr;
  for (size_t i = 0; i < count; i++)
    if (!best || text_distance(word, words[i]) < text_distance(word, best)) best = words[i];
  return best;
}

static const char *nearest_listed(const char *word, const char *const *words) {
  return nearest(word, words, g_strv_length((char **)words));
}

static bool is_word_part(char c) { return g_ascii_isalnum(c) || c == '_'; }

// Tables keep no lines, so this is where the word is first written outside a comment; or 0.
static int line_of(const mapping *told, const char *word) {
  text_span rest = source_text(told->source), line;
  const size_t size = strlen(word);
  for (int number = 1; size && !told->draft->failed && text_next_line(&rest, &line); number++) {
    const char *comment = memmem(line.start, line.size, "--", 2), *end = comment ? comment : line.start + line.size;
    for (const char *at = line.start; (at = memmem(at, (size_t)(end - at), word, size)); at += size)
      if ((at == line.start || !is_word_part(at[-1])) && (at + size == end || !is_word_part(at[size]))) return number;
  }
  return 0;
}

#define MISTAKE(told, word, ...) draft_fail_in((told)->draft, (told)->file, line_of(told, word), __VA_ARGS__)

// ---- Meanings ----

// Any other word names an entity, unless it is a slip of one letter.
static void read_word(mapping *told, const char *word, meaning *meant) {
  g_autofree char *plain = g_strdelimit(g_ascii_strdown(word, -1), "- ", '_');
  const char *closest = nearest_listed(plain, ROLES);
  if (text_distance(plain, closest) == 1)
    MISTAKE(told, word, "'%s' is not a meaning; did you mean '%s'? For an entity, write { entity = \"%s\" }", word,
            closest, word);
  meant->role = ROLE_ENTITY;
  for (int i = 0; ROLES[i]; i++)
    if (strcmp(plain, ROLES[i]) == 0) meant->role = (meaning_role)(ROLE_SOLID + i);
  meant->type = meant->role == ROLE_ENTITY ? word : meant->role == ROLE_DEADLY ? LEVEL_HAZARD : nullptr;
}

static void read_details(mapping *told, const char *name, json_t *table, const char *const *reserved, meaning *meant) {
  static const char *const DETAILS[] = {"material", "entity", nullptr};
  const char *key;
  json_t *value;
  json_object_foreach(table, key, value) {
    const bool is_detail = strcmp(key, "1") == 0 || g_strv_contains(DETAILS, key);
    if (is_detail && !json_string_length(value)) MISTAKE(told, name, "a word in '%s' is not text in quotes", name);
    if (is_detail || (reserved && g_strv_contains(reserved, key))) continue;
    if (g_ascii_isdigit(*key))
      MISTAKE(told, name, "'%s' has a second meaning; name the rest, as in { \"solid\", material = \"ice\" }", name);
    else if (meant->role != ROLE_ENTITY)
      MISTAKE(told, key, "'%s' in '%s' is not known, as only an entity has properties; did you mean '%s'?", key, name,
              nearest_listed(key, DETAILS));
    if (!meant->properties) meant->properties = json_object();
    properties_set(meant->properties, key, value);
  }
}

// `reserved` lists keys that are not properties, or is NULL.
static meaning read_meaning(mapping *told, const char *name, json_t *value, const char *const *reserved) {
  meaning meant = {};
  const char *word = json_is_string(value) ? json_string_value(value) : field_text(value, "1");
  if (*word) read_word(told, word, &meant);
  if (*field_text(value, "entity")) meant = (meaning){.role = ROLE_ENTITY, .type = field_text(value, "entity")};
  meant.material = draft_named_material(told->draft, field_text(value, "material"));
  read_details(told, name, value, reserved, &meant);
  if (!meant.role && !*field_text(value, "material"))
    MISTAKE(told, name,
            "'%s' needs a meaning: \"solid\", \"one_way\", \"deadly\", \"ignored\", \"spawn\", an entity's "
            "name, or { material = \"name\" }",
            name);
  return meant;
}

meaning meaning_over(const meaning *first, const meaning *second) {
  meaning both = first->role ? *first : *second;
  both.material = first->material ? first->material : second->material;
  return both;
}

void meaning_describe(level_draft *draft, const meaning *meant, const json_t *own, level_object *object) {
  if (meant->type) object->type = meant->type;
  const char *key;
  json_t *value;
  json_object_foreach(meant->properties, key, value) {
    if (!json_object_get(own, key)) draft_property(draft, key, json_string_value(value));
  }
  json_object_foreach((json_t *)own, key, value) { draft_property(draft, key, json_string_value(value)); }
}

// ---- Names ----

static guint hash_any_case(gconstpointer text) {
  guint hash = 0;
  for (const char *at = text; *at; at++) hash = hash * 33 + (guchar)g_ascii_tolower(*at);
  return hash;
}

static gboolean same_in_any_case(gconstpointer a, gconstpointer b) { return g_ascii_strcasecmp(a, b) == 0; }

static void free_entry(void *item) {
  json_decref(((entry *)item)->meant.properties);
  g_free(item);
}

static void read_names(mapping *told, mapped_kind kind) {
  told->entries[kind] = g_ptr_array_new_with_free_func(free_entry);
  told->asked[kind] = g_ptr_array_new_with_free_func(g_free);
  told->by_name[kind] = kind == MAPPED_GLYPHS ? g_hash_table_new(g_str_hash, g_str_equal)
                                              : g_hash_table_new(hash_any_case, same_in_any_case);
  const char *name;
  json_t *value;
  json_object_foreach(json_object_get(told->table, KEYS[kind]), name, value) {
    if (told->draft->failed) return;
    if (kind == MAPPED_GLYPHS && (g_utf8_strlen(name, -1) != 1 || strchr(". ", *name)))
      MISTAKE(told, name, "the glyph '%s' must be one character, other than a space or a dot", name);
    entry *added = g_new(entry, 1);
    *added = (entry){read_meaning(told, name, value, nullptr), name, false};
    g_ptr_array_add(told->entries[kind], added);
    g_hash_table_insert(told->by_name[kind], (char *)name, added);
  }
}

// The longest stem wins, so `door_red` can differ from `door`.
static entry *find_stem(GHashTable *by_name, const char *name) {
  char stem[128];
  entry *found = nullptr;
  for (size_t size = MIN(g_strlcpy(stem, name, sizeof stem), sizeof stem - 1); size > 0 && !found; size--) {
    stem[size] = '\0';
    if (!g_ascii_isalpha(name[size])) found = g_hash_table_lookup(by_name, stem);
  }
  return found;
}

const meaning *mapping_find(mapping *told, mapped_kind kind, const char *name) {
  if (!told || told->entries[kind]->len == 0 || !*name) return &UNTOLD;
  entry *found = g_hash_table_lookup(told->by_name[kind], name);
  if (!found && kind == MAPPED_TYPES) found = find_stem(told->by_name[kind], name);
  if (found) {
    found->used = true;
    return &found->meant;
  }
  GPtrArray *asked = told->asked[kind];
  if (kind != MAPPED_GLYPHS && asked->len < MOST_SUGGESTIONS &&
      !g_ptr_array_find_with_equal_func(asked, name, g_str_equal, nullptr))
    g_ptr_array_add(asked, g_strdup(name));
  return &UNTOLD;
}

static void report_entry(const mapping *told, mapped_kind kind, const entry *each) {
  level_draft *draft = told->draft;
  const meaning *meant = &each->meant;
  if (each->used && meant->role)
    draft_note(draft, LEVEL_NOTE_TOLD, "the %s '%s' is %s", NOUNS[kind], each->name,
               meant->role == ROLE_ENTITY ? meant->type : role_name(meant->role));
  if (each->used && meant->material)
    draft_note(draft, LEVEL_NOTE_TOLD, "the %s '%s' is made of %s", NOUNS[kind], each->name,
               g_array_index(draft->materials, level_material, meant->material).name);
  if (each->used || draft_has_warned_enough(draft)) return;

  const char *closest = nearest(each->name, (const char *const *)told->asked[kind]->pdata, told->asked[kind]->len);
  g_autofree char *hint = closest ? g_strdup_printf("; did you mean '%s'?", closest) : g_strdup("");
  draft_warn(draft, told->file, line_of(told, each->name), "the level has no %s '%s'%s", NOUNS[kind], each->name, hint);
}

// ---- Places ----

static double read_number(mapping *told, const char *owner, const json_t *table, const char *key, bool is_needed) {
  const json_t *value = json_object_get(table, key);
  if (!json_is_number(value) && (value || is_needed)) MISTAKE(told, owner, "'%s' needs a number for '%s'", owner, key);
  return json_number_value(value);
}

static vec3 read_position(mapping *told, const char *owner, const json_t *table) {
  const bool is_list = json_is_number(json_object_get(table, "1"));
  const double x = read_number(told, owner, table, is_list ? "1" : "x", true);
  const double y = read_number(told, owner, table, is_list ? "2" : "y", true);
  const double z = read_number(told, owner, table, is_list ? "3" : "z", false);
  return (vec3){x, y, told->draft->dimensions == 3 ? z : 0};
}

static void add_object(mapping *told, json_t *table) {
  level_draft *draft = told->draft;
  const char *name = *field_text(table, "1") ? field_text(table, "1") : "objects";
  const meaning meant = read_meaning(told, name, table, PLACEMENT);
  level_object object = draft_begin_object(draft);
  object.position = read_position(told, name, table);
  object.size.x = read_number(told, name, table, "width", false);
  object.size.y = read_number(told, name, table, "height", false);
  if (draft->dimensions == 3)
    object.size.z = json_object_get(table, "depth") ? read_number(told, name, table, "depth", true) : object.size.x;
  meaning_describe(draft, &meant, nullptr, &object);
  if (meant.role == ROLE_SPAWN)
    draft_spawn(draft, object.position);
  else if (meant.type)
    draft_end_object(draft, object);
  else
    MISTAKE(told, name, "each of 'objects' starts with an entity's name, \"deadly\" or \"spawn\"");
  json_decref(meant.properties);
}

static void add_objects(mapping *told) {
  const json_t *objects = json_object_get(told->table, "objects");
  for (size_t number = 1; number <= json_object_size(objects) && !told->draft->failed; number++) {
    g_autofree char *key = g_strdup_printf("%zu", number);
    json_t *table = json_object_get(objects, key);
    if (json_is_object(table))
      add_object(told, table);
    else
      MISTAKE(told, "objects", "'objects' must be a list of tables, as in { { \"crate\", x = 1, y = 2 } }");
  }
}

// ---- The file ----

static void check_keys(mapping *told) {
  const char *key;
  json_t *value;
  json_object_foreach(told->table, key, value) {
    if (told->draft->failed) return;
    if (!g_strv_contains(KEYS, key))
      MISTAKE(told, key, "'%s' is not known; did you mean '%s'?", key, nearest_listed(key, KEYS));
    else if (strcmp(key, "scale") != 0 && !json_is_object(value))
      MISTAKE(told, key, "'%s' must be a table", key);
    else if (strcmp(key, "scale") == 0 && !(json_number_value(value) >= 1e-6 && json_number_value(value) <= 1e6))
      MISTAKE(told, key, "'scale' must be a number above 0: how many pixels, or units of a mesh, make one unit");
  }
}

static char *path_beside(const char *level) {
  const char *dot = strrchr(level, '.');
  return g_strdup_printf("%.*s.level.lua", (int)(dot ? (size_t)(dot - level) : strlen(level)), level);
}

mapping *mapping_read(level_draft *draft, bool use_spawn) {
  g_autofree char *file = path_beside(draft->name);
  pronk_error cause;
  g_autoptr(GBytes) source = source_try(draft, file, &cause);
  if (!source && g_file_test(file, G_FILE_TEST_EXISTS)) draft_adopt(draft, &cause);
  json_t *table = source ? lua_table_run(draft, file, source_text(source)) : nullptr;
  if (!table) return nullptr;

  mapping *told = g_new(mapping, 1);
  *told = (mapping){.draft = draft, .file = g_steal_pointer(&file), .source = g_steal_pointer(&source), .table = table};
  check_keys(told);
  told->scale = json_number_value(json_object_get(table, "scale"));
  for (mapped_kind kind = 0; kind < MAPPED_KINDS; kind++) read_names(told, kind);
  const json_t *spawn = json_object_get(table, "spawn");
  if (spawn && use_spawn) {
    draft_spawn(draft, read_position(told, "spawn", spawn));
    draft_note(draft, LEVEL_NOTE_TOLD, "where the player starts");
  }
  return told;
}

double mapping_scale(const mapping *told) { return told ? told->scale : 0; }

void mapping_finish(mapping *told) {
  if (!told) return;
  add_objects(told);
  for (mapped_kind kind = 0; kind < MAPPED_KINDS; kind++) {
    for (guint i = 0; i < told->entries[kind]->len && !told->draft->failed; i++)
      report_entry(told, kind, told->entries[kind]->pdata[i]);
    g_hash_table_unref(told->by_name[kind]);
    g_ptr_array_unref(told->entries[kind]);
    g_ptr_array_unref(told->asked[kind]);
  }
  json_decref(told->table);
  g_bytes_unref(told->source);
  g_free(told->file);
  g_free(told);
}
