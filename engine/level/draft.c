#include "level/draft.h"

#include <string.h>

#include "level/cells.h"
#include "level/check.h"
#include "support/error.h"

enum { MOST_WARNINGS = 100, MOST_NOTES = 1000 };

typedef struct {
  pronk_level level;
  gatomicrefcount shares;
  GStringChunk *strings;
  GPtrArray *blocks;
} shared_level;

#define ARRAY_OF(type) g_array_new(FALSE, TRUE, sizeof(type))

static GHashTable *string_table() { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr); }

level_draft *draft_create(const char *name, int dimensions, pronk_error *error) {
  level_draft *draft = g_new(level_draft, 1);
  *draft = (level_draft){
      .dimensions = dimensions,
      .error = error,
      .cells = cells_create(),
      .materials = ARRAY_OF(level_material),
      .points = ARRAY_OF(level_point),
      .outlines = ARRAY_OF(level_outline),
      .vertices = ARRAY_OF(vec3),
      .texture_points = ARRAY_OF(float[2]),
      .vertex_colors = ARRAY_OF(uint32_t),
      .triangles = ARRAY_OF(level_triangle),
      .spawns = ARRAY_OF(vec3),
      .objects = ARRAY_OF(level_object),
      .properties = ARRAY_OF(level_property),
      .images = ARRAY_OF(level_image),
      .pictures = ARRAY_OF(level_picture),
      .frames = ARRAY_OF(level_frame),
      .art = ARRAY_OF(level_art_layer),
      .warnings = ARRAY_OF(const char *),
      .files = ARRAY_OF(const char *),
      .facts = ARRAY_OF(level_property),
      .notes = ARRAY_OF(level_note),
      .strings = g_string_chunk_new(4096),
      .blocks = g_ptr_array_new_with_free_func(g_free),
      .said = string_table(),
      .material_index = string_table(),
      .image_index = string_table(),
      .watched = string_table(),
  };
  draft->name = g_string_chunk_insert(draft->strings, name);
  draft_named_material(draft, "default");
  return draft;
}

// ---- Messages ----

[[gnu::format(printf, 3, 0)]] static char *placed(const char *file, int line, const char *format, va_list values) {
  g_autofree char *cause = g_strdup_vprintf(format, values);
  return line > 0 ? g_strdup_printf("%s:%d: %s", file, line, cause) : g_strdup_printf("%s: %s", file, cause);
}

static bool fail_with(level_draft *draft, char *message) {
  if (!draft->failed) error_set(draft->error, "%s", message);
  draft->failed = true;
  g_free(message);
  return false;
}

bool draft_fail(level_draft *draft, int line, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *message = placed(draft->name, line, format, values);
  va_end(values);
  return fail_with(draft, message);
}

bool draft_fail_in(level_draft *draft, const char *file, int line, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *message = placed(file, line, format, values);
  va_end(values);
  return fail_with(draft, message);
}

bool draft_adopt(level_draft *draft, const pronk_error *cause) { return fail_with(draft, g_strdup(cause->message)); }

bool draft_allows(level_draft *draft, double count, int limit, const char *what) {
  return count <= limit || draft_fail(draft, 0, "the level has more %s than the limit of %d", what, limit);
}

bool draft_has_warned_enough(const level_draft *draft) { return draft->warnings->len >= MOST_WARNINGS; }

void draft_warn(level_draft *draft, const char *file, int line, const char *format, ...) {
  if (draft_has_warned_enough(draft)) return;
  va_list values;
  va_start(values, format);
  char *message = placed(file, line, format, values);
  va_end(values);
  const char *kept = draft_string(draft, message);
  if (g_hash_table_add(draft->said, message)) g_array_append_val(draft->warnings, kept);
}

void draft_note(level_draft *draft, level_note_kind kind, const char *format, ...) {
  if (draft->notes->len >= MOST_NOTES) return;
  va_list values;
  va_start(values, format);
  char *text = g_strdup_vprintf(format, values);
  va_end(values);
  const level_note note = {kind, draft_string(draft, text)};
  if (g_hash_table_add(draft->said, text)) g_array_append_val(draft->notes, note);
}

void draft_fact(level_draft *draft, const char *key, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *json = g_strdup_vprintf(format, values);
  va_end(values);
  const level_property fact = {key, draft_string(draft, json)};
  g_array_append_val(draft->facts, fact);
}

void draft_json_fact(level_draft *draft, const char *key, json_t *value) {
  char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
  if (text) draft_fact(draft, key, "%s", text);
  free(text);
  json_decref(value);
}

// ---- Parts ----

const char *draft_string(level_draft *draft, const char *text) {
  if (!text || !*text) return "";
  g_autofree char *mended = g_utf8_validate(text, -1, nullptr) ? nullptr : g_utf8_make_valid(text, -1);
  return g_string_chunk_insert_const(draft->strings, mended ? mended : text);
}

void *draft_keep(level_draft *draft, void *block) {
  if (block) g_ptr_array_add(draft->blocks, block);
  return block;
}

uint32_t draft_material(level_draft *draft, level_material material) {
  g_autofree char *key =
      g_strdup_printf("%x %d %d %s", material.color, material.image, material.one_way, material.name);
  const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(draft->material_index, key));
  if (known) return known - 1;
  if (!draft_allows(draft, draft->materials->len + 1, LEVEL_MAX_MATERIALS, "materials")) return 0;
  material.name = draft_string(draft, material.name);
  g_array_append_val(draft->materials, material);
  g_hash_table_insert(draft->material_index, g_steal_pointer(&key), GUINT_TO_POINTER(draft->materials->len));
  return draft->materials->len - 1;
}

uint32_t draft_named_material(level_draft *draft, const char *name) {
  return name && *name ? draft_material(draft, (level_material){.name = name, .image = -1}) : 0;
}

void draft_outline(level_draft *draft, const level_point *points, size_t count, level_outline kind) {
  if (count < 2 || !draft_allows(draft, (double)(draft->points->len + count), LEVEL_MAX_POINTS, "corners")) return;
  kind.first_point = draft->points->len;
  kind.point_count = (uint32_t)count;
  kind.closed = kind.closed && count > 2;
  g_array_append_vals(draft->points, points, (guint)count);
  g_array_append_val(draft->outlines, kind);
}

void draft_spawn(level_draft *draft, vec3 feet) {
  if (draft_allows(draft, draft->spawns->len + 1, LEVEL_MAX_OBJECTS, "spawns")) g_array_append_val(draft->spawns, feet);
}

void draft_property(level_draft *draft, const char *key, const char *value) {
  if (!draft_allows(draft, draft->properties->len + 1, LEVEL_MAX_PROPERTIES, "properties")) return;
  const level_property property = {draft_string(draft, key), draft_string(draft, value)};
  g_array_append_val(draft->properties, property);
}

uint32_t draft_shape_count(const level_draft *draft) {
  return draft->dimensions == 2 ? draft->outlines->len : draft->triangles->len;
}

level_object draft_begin_object(const level_draft *draft) {
  return (level_object){.first_property = draft->properties->len, .first_shape = draft_shape_count(draft)};
}

int32_t draft_end_object(level_draft *draft, level_object object) {
  if (!draft_allows(draft, draft->objects->len + 1, LEVEL_MAX_OBJECTS, "objects")) return -1;
  object.property_count = draft->properties->len - object.first_property;
  object.shape_count = draft_shape_count(draft) - object.first_shape;
  if (object.glyph) object.glyph = draft_string(draft, object.glyph);
  object.type = draft_string(draft, object.type);
  object.name = draft_string(draft, object.name);
  g_array_append_val(draft->objects, object);
  return (int32_t)draft->objects->len - 1;
}

// ---- The finished level ----

static void *take(level_draft *draft, GArray *array, size_t *count) {
  *count = array->len;
  void *items = draft_keep(draft, g_array_free(array, FALSE));
  return *count ? items : nullptr;
}

static pronk_level take_parts(level_draft *draft) {
  pronk_level level = {.name = draft->name,
                       .dimensions = draft->dimensions,
                       .grid = draft->grid,
                       .background = draft->background,
                       .start_area = draft->start_area,
                       .shows_geometry = draft->shows_geometry};
  if (draft->texture_points->len) g_array_set_size(draft->texture_points, draft->vertices->len);
  if (draft->vertex_colors->len) g_array_set_size(draft->vertex_colors, draft->vertices->len);
  level.materials = take(draft, draft->materials, &level.material_count);
  level.points = take(draft, draft->points, &level.point_count);
  level.outlines = take(draft, draft->outlines, &level.outline_count);
  level.texture_points = take(draft, draft->texture_points, &level.vertex_count);
  level.vertex_colors = take(draft, draft->vertex_colors, &level.vertex_count);
  level.vertices = take(draft, draft->vertices, &level.vertex_count);
  level.triangles = take(draft, draft->triangles, &level.triangle_count);
  level.spawns = take(draft, draft->spawns, &level.spawn_count);
  level.objects = take(draft, draft->objects, &level.object_count);
  level.properties = take(draft, draft->properties, &level.property_count);
  level.images = take(draft, draft->images, &level.image_count);
  level.pictures = take(draft, draft->pictures, &level.picture_count);
  level.frames = take(draft, draft->frames, &level.frame_count);
  level.art = take(draft, draft->art, &level.art_count);
  level.warnings = take(draft, draft->warnings, &level.warning_count);
  level.files = take(draft, draft->files, &level.file_count);
  level.facts = take(draft, draft->facts, &level.fact_count);
  level.notes = take(draft, draft->notes, &level.note_count);
  return level;
}

pronk_level *draft_finish(level_draft *draft) {
  if (!draft->failed) cells_settle(draft);
  shared_level *shared = g_new(shared_level, 1);
  *shared = (shared_level){.level = take_parts(draft), .strings = draft->strings, .blocks = draft->blocks};
  g_atomic_ref_count_init(&shared->shares);
  const bool sound = !draft->failed && level_check(&shared->level, draft->error);

  cells_destroy(draft->cells);
  g_hash_table_unref(draft->said);
  g_hash_table_unref(draft->material_index);
  g_hash_table_unref(draft->image_index);
  g_hash_table_unref(draft->watched);
  g_free(draft);
  if (!sound) {
    pronk_level_release(&shared->level);
    return nullptr;
  }
  shared->level.bounds = level_measure(&shared->level);
  return &shared->level;
}

pronk_level *level_retain(const pronk_level *level) {
  shared_level *shared = (shared_level *)level;
  g_atomic_ref_count_inc(&shared->shares);
  return &shared->level;
}

void pronk_level_release(pronk_level *level) {
  shared_level *shared = (shared_level *)level;
  if (!shared || !g_atomic_ref_count_dec(&shared->shares)) return;
  g_string_chunk_free(shared->strings);
  g_ptr_array_unref(shared->blocks);
  g_free(shared);
}
