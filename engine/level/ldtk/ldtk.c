#include "level/ldtk/ldtk.h"

#include <string.h>

#include "level/ldtk/reader.h"
#include "level/sources.h"

static const char *const BULK_KEYS[] = {"intGridCsv", "autoLayerTiles", "gridTiles", nullptr};

const json_t *ldtk_definition(const ldtk_reader *reader, ldtk_definition_kind kind, const json_t *owner,
                              const char *key) {
  return g_hash_table_lookup(reader->definitions[kind], GINT_TO_POINTER(field_int(owner, key, -1)));
}

static GHashTable *by_uid(const json_t *root, const char *list) {
  GHashTable *table = g_hash_table_new(nullptr, nullptr);
  json_t *definition;
  FOR_EACH_ELEMENT(definition, json_object_get(json_object_get(root, "defs"), list))
  g_hash_table_insert(table, GINT_TO_POINTER(field_int(definition, "uid", -2)), definition);
  return table;
}

// ---- Finding the levels ----

static void clear_level(void *item) {
  ldtk_level *level = item;
  json_decref(level->body);
  g_bytes_unref(level->own_file);
}

static void open_level(level_draft *draft, ldtk_level *level) {
  const char *reference = field_text(level->header, "externalRelPath");
  if (!*reference || json_is_array(json_object_get(level->header, "layerInstances"))) {
    level->body = json_incref((json_t *)level->header);
    return;
  }
  level->file = draft_keep(draft, source_path(draft->name, reference));
  level->own_file = source_read(draft, draft->name, level->file, "level");
  if (!level->own_file) return;
  level->text = source_text(level->own_file);
  level->body = document_parse(draft, level->file, level->text, BULK_KEYS);
}

// In a linear layout, the levels have no places of their own and simply follow each other.
static void list_world(level_draft *draft, const json_t *world, text_span text, GArray *levels) {
  const char *layout = field_text(world, "worldLayout");
  const bool is_row = strcmp(layout, "LinearHorizontal") == 0, is_column = strcmp(layout, "LinearVertical") == 0;
  level_point next = {};
  const json_t *header;
  FOR_EACH_ELEMENT(header, json_object_get(world, "levels")) {
    if (draft->failed) return;
    const level_point own = {field_int(header, "worldX", 0), field_int(header, "worldY", 0)};
    ldtk_level level = {.world = world,
                        .header = header,
                        .file = draft->name,
                        .text = text,
                        .origin = is_row || is_column ? next : own};
    if (is_row) next.x += field_int(header, "pxWid", 0);
    if (is_column) next.y += field_int(header, "pxHei", 0);
    open_level(draft, &level);
    g_array_append_val(levels, level);
  }
}

static const char *name_of(const json_t *level_or_world) { return field_text(level_or_world, "identifier"); }

static bool has_player(mapping *told, const ldtk_level *level) {
  const json_t *instance, *entity;
  FOR_EACH_ELEMENT(instance, json_object_get(level->body, "layerInstances")) {
    FOR_EACH_ELEMENT(entity, json_object_get(instance, "entityInstances")) {
      if (map_names_player(told, field_text(entity, "__identifier"))) return true;
    }
  }
  return false;
}

static bool is_named(const ldtk_level *level, const char *name) {
  g_autofree char *whole = g_strconcat(name_of(level->world), "/", name_of(level->header), nullptr);
  return g_ascii_strcasecmp(name, name_of(level->header)) == 0 || g_ascii_strcasecmp(name, whole) == 0 ||
         strcmp(name, field_text(level->header, "iid")) == 0;
}

// The level of that name; else the first with a player, or just the first, of the world of that name or of any.
static const ldtk_level *find_start(level_draft *draft, mapping *told, const GArray *levels) {
  const char *name = g_steal_pointer(&draft->start), *closest = nullptr;
  const ldtk_level *first = nullptr, *with_player = nullptr;
  FOR_EACH_IN(const ldtk_level, level, levels) {
    if (name && is_named(level, name)) return level;
    if (name && (!closest || text_distance(name, name_of(level->header)) < text_distance(name, closest)))
      closest = name_of(level->header);
    if (name && g_ascii_strcasecmp(name, name_of(level->world)) != 0) continue;
    if (!first) first = level;
    if (!with_player && has_player(told, level)) with_player = level;
  }
  if (levels->len == 0)
    draft_fail(draft, 0, "the project has no levels");
  else if (!first)
    draft_fail(draft, 0, "there is no level or world '%s'; did you mean '%s'?", name, closest);
  return with_player ? with_player : first;
}

// ---- Joining them ----

static bool is_joined(const ldtk_level *level, const ldtk_level *start) {
  return level->world == start->world &&
         field_int(level->header, "worldDepth", 0) == field_int(start->header, "worldDepth", 0);
}

// A level that is not played still counts among the facts. Gives the number of its entities.
static size_t count_level(ldtk_reader *reader, const ldtk_level *level, bool is_played) {
  size_t entities = 0;
  const json_t *instance;
  FOR_EACH_ELEMENT(instance, json_object_get(level->body, "layerInstances")) {
    entities += json_array_size(json_object_get(instance, "entityInstances"));
    if (!is_played && !reader->draft->failed && strcmp(field_text(instance, "__type"), "IntGrid") == 0)
      reader->value_count += ldtk_read_values(reader->draft, level, instance, nullptr);
  }
  return entities;
}

// That of the IntGrid layers; the project's default when they differ and one has it.
static double tile_size_of(const json_t *root, const ldtk_level *start) {
  int size = 0;
  const json_t *instance;
  FOR_EACH_ELEMENT(instance, json_object_get(start->body, "layerInstances")) {
    const int grid = field_int(instance, "__gridSize", 0);
    if (strcmp(field_text(instance, "__type"), "IntGrid") != 0 || grid < 1) continue;
    if (size == 0 || grid == field_int(root, "defaultGridSize", 0)) size = grid;
  }
  return size ? size : MAX(field_int(root, "defaultGridSize", 16), 1);
}

// The origin is the bottom left of the world's first level, wherever the player starts.
static void frame_world(map *sheet, const GArray *levels, const ldtk_level *start) {
  const ldtk_level *first = &g_array_index(levels, ldtk_level, 0);
  while (first->world != start->world) first++;
  const double rows = ceil(field_int(first->header, "pxHei", 0) / sheet->tile_size);
  sheet->origin = (level_point){first->origin.x, first->origin.y + rows * sheet->tile_size};
  sheet->start_area = (int)(start - &g_array_index(levels, ldtk_level, 0));
  sheet->start_box = (map_box){
      start->origin,
      {start->origin.x + field_int(start->header, "pxWid", 0), start->origin.y + field_int(start->header, "pxHei", 0)}};
}

static void add_facts(const ldtk_reader *reader, const GArray *levels, const ldtk_level *start, size_t entities) {
  level_draft *draft = reader->draft;
  draft_fact(draft, "format", "\"ldtk\"");
  draft_fact(draft, "levels", "%u", levels->len);
  draft_fact(draft, "objects", "%zu", entities);
  draft_fact(draft, "int_cells", "%lld", (long long)reader->value_count);
  json_t *names = json_array();
  FOR_EACH_IN(const ldtk_level, level, levels) json_array_append_new(names, json_string(name_of(level->header)));
  draft_json_fact(draft, "level_names", names);
  draft_json_fact(draft, "start", json_string(name_of(start->header)));
}

static void read_world(ldtk_reader *reader, const json_t *root, const GArray *levels, const ldtk_level *start) {
  level_draft *draft = reader->draft;
  reader->sheet->tile_size = tile_size_of(root, start);
  frame_world(reader->sheet, levels, start);
  draft->background = field_color(start->header, "__bgColor", 0);
  size_t entities = 0;
  FOR_EACH_IN(const ldtk_level, level, levels) {
    entities += count_level(reader, level, is_joined(level, start));
    if (is_joined(level, start))
      ldtk_add_level(reader, level);
    else if (level->world != start->world)
      draft_note(draft, LEVEL_NOTE_IGNORED, "the world '%s': only the one that the player starts in is played",
                 name_of(level->world));
    else
      draft_note(draft, LEVEL_NOTE_IGNORED, "the level '%s': it is at another depth", name_of(level->header));
    reader->area++;
  }
  add_facts(reader, levels, start, entities);
}

void ldtk_read(level_draft *draft, mapping *told, text_span file) {
  json_t *root = document_parse(draft, draft->name, file, BULK_KEYS);
  if (!root) return;
  if (!json_object_get(root, "levels") && !json_object_get(root, "worlds"))
    draft_fail(draft, 0, "this is not an LDtk project: it has no 'levels'");
  g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(ldtk_level));
  g_array_set_clear_func(levels, clear_level);
  list_world(draft, root, file, levels);
  const json_t *world;
  FOR_EACH_ELEMENT(world, json_object_get(root, "worlds")) list_world(draft, world, file, levels);

  const ldtk_level *start = find_start(draft, told, levels);
  ldtk_reader reader = {.draft = draft,
                        .sheet = map_create(draft, told),
                        .definitions = {by_uid(root, "layers"), by_uid(root, "tilesets"), by_uid(root, "entities")},
                        .tiles = ldtk_tile_table()};
  if (start && !draft->failed) read_world(&reader, root, levels, start);
  map_finish(reader.sheet);
  for (int kind = 0; kind < LDTK_DEFINITION_KINDS; kind++) g_hash_table_unref(reader.definitions[kind]);
  g_hash_table_unref(reader.tiles);
  json_decref(root);
}
