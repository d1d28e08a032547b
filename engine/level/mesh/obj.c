// assimp's OBJ importer gives no line for a mistake, joins objects of the same name, and drops those without faces.
// So it gets a tidied copy, in which each object is named by its number.
#include <string.h>

#include "level/mesh/import.h"
#include "level/mesh/mesh.h"
#include "level/words.h"

typedef struct {
  level_draft *draft;
  GString *tidy;
  GArray *labels;
  GHashTable *materials, *libraries; // The names seen.
  char *material;                    // The current one of those.
  int material_runs;
  const char *object_name; // From the last `o` line.
  int line;
  int64_t vertex_count, triangle_count;
  int64_t first_vertex; // Of the current object.
  bool has_faces;       // Likewise.
  int64_t last_used;    // The highest vertex number in a face, and its line. It may come before the vertex.
  int last_used_line;
  bool has_colors, has_late_colors; // assimp needs one for every vertex or for none.
} obj_scan;

static bool is_space(char c) { return c == ' ' || c == '\t'; }

static text_span next_field(text_span *rest) {
  const char *at = rest->start, *end = at + rest->size;
  while (at < end && is_space(*at)) at++;
  const char *start = at;
  while (at < end && !is_space(*at)) at++;
  *rest = (text_span){at, (size_t)(end - at)};
  return (text_span){start, start < end && *start == '#' ? 0 : (size_t)(at - start)};
}

static bool is(text_span field, const char *word) {
  return field.size == strlen(word) && !memcmp(field.start, word, field.size);
}
static int shown(text_span field) { return (int)MIN(field.size, 40); }

static void copy(obj_scan *scan, const char *start, const char *end) {
  g_string_append_c(g_string_append_len(scan->tidy, start, end - start), '\n');
}

static bool looks_like_number(text_span field) {
  bool has_digit = false;
  for (const char *at = field.start; at < field.start + field.size; at++) {
    if (*at >= '0' && *at <= '9')
      has_digit = true;
    else if (*at != '.' && *at != '-' && *at != '+' && *at != 'e' && *at != 'E')
      return false;
  }
  return has_digit;
}

// assimp skips a line in which a number starts with its decimal point, which would shift every later index.
static void copy_numbers(obj_scan *scan, const char *start, const char *end) {
  for (const char *dot = start; (dot = memchr(dot, '.', (size_t)(end - dot))); dot++) {
    if (!is_space(dot[-1])) continue;
    g_string_append_c(g_string_append_len(scan->tidy, start, dot - start), '0');
    start = dot;
  }
  copy(scan, start, end);
}

// Moves past the three numbers of a colour, if they come next.
static bool take_color(text_span *rest) {
  text_span after = *rest;
  for (int channel = 0; channel < 3; channel++)
    if (!looks_like_number(next_field(&after))) return false;
  *rest = after;
  return true;
}

// A weight after the three coordinates is dropped.
static void scan_vertex(obj_scan *scan, const char *start, text_span rest) {
  for (int axis = 0; axis < 3; axis++) {
    const text_span field = next_field(&rest);
    if (field.size == 0)
      draft_fail(scan->draft, scan->line, "a vertex needs three numbers, and has %d", axis);
    else if (!looks_like_number(field))
      draft_fail(scan->draft, scan->line, "the coordinate '%.*s' is not a finite number (NaN)", shown(field),
                 field.start);
  }
  const bool has_color = take_color(&rest);
  scan->has_late_colors |= has_color && !scan->has_colors && scan->vertex_count > 0;
  scan->has_colors |= has_color;
  scan->vertex_count++;
  copy_numbers(scan, start, rest.start);
  if (scan->has_colors && !has_color) g_string_insert(scan->tidy, (gssize)scan->tidy->len - 1, " 1 1 1");
}

static void scan_corner(obj_scan *scan, text_span field) {
  const char *end = field.start + field.size, *at = field.start + (*field.start == '-');
  int64_t number = 0;
  while (at < end && *at >= '0' && *at <= '9' && number < INT32_MAX) number = number * 10 + (*at++ - '0');
  if (*field.start == '-') number = number ? scan->vertex_count + 1 - number : 0;
  if (number < 1 || (at < end && *at != '/'))
    draft_fail(scan->draft, scan->line, "'%.*s' is not the number of a vertex", shown(field), field.start);
  if (number <= scan->last_used) return;
  scan->last_used = number;
  scan->last_used_line = scan->line;
}

static void scan_face(obj_scan *scan, const char *start, text_span rest) {
  int corners = 0;
  const char *end = rest.start;
  for (text_span field; (field = next_field(&rest)).size; corners++, end = rest.start) scan_corner(scan, field);
  if (corners > LEVEL_MAX_FACE_CORNERS)
    draft_fail(scan->draft, scan->line, "a face has more corners than the limit of %d", LEVEL_MAX_FACE_CORNERS);
  if (corners < 3) return;
  scan->triangle_count += corners - 2;
  scan->has_faces = true;
  copy(scan, start, end);
}

// An object of loose vertices is an empty: as points, they give it a place.
static void end_object(obj_scan *scan) {
  enum { MOST_POINTS = 64 };
  if (scan->has_faces || scan->labels->len == 1 || scan->vertex_count - scan->first_vertex > MOST_POINTS) return;
  for (int64_t vertex = scan->first_vertex; vertex < scan->vertex_count; vertex++)
    g_string_append_printf(scan->tidy, "p %lld\n", (long long)vertex + 1);
}

static void begin_object(obj_scan *scan, const char *name) {
  end_object(scan);
  if (!draft_allows(scan->draft, scan->labels->len, LEVEL_MAX_MESH_PARTS, "objects")) return;
  g_string_append_printf(scan->tidy, "g %u\n", scan->labels->len);
  const node_label label = {.name = name, .line = scan->line};
  g_array_append_val(scan->labels, label);
  scan->first_vertex = scan->vertex_count;
  scan->has_faces = false;
}

static char *name_in(text_span rest) { return g_strstrip(g_strndup(rest.start, rest.size)); }

static void scan_name(obj_scan *scan, bool is_group, text_span rest) {
  g_autofree char *copied = name_in(rest);
  const char *name = draft_string(scan->draft, copied);
  const bool is_unnamed =
      !*name || strcmp(name, "default") == 0 || strcmp(name, "(null)") == 0 || strcmp(name, "off") == 0;
  // Blender writes a group for each material of an object, named after both.
  if (is_group && *scan->object_name && (is_unnamed || name_has_stem(name, scan->object_name))) return;
  if (!is_group) scan->object_name = name;
  begin_object(scan, is_unnamed ? "" : name);
}

static void scan_material(obj_scan *scan, const char *start, text_span rest) {
  char *name = name_in(rest);
  scan->material_runs += g_strcmp0(name, scan->material) != 0;
  g_hash_table_add(scan->materials, scan->material = name);
  draft_allows(scan->draft, g_hash_table_size(scan->materials), LEVEL_MAX_MESH_MATERIALS, "materials");
  draft_allows(scan->draft, scan->material_runs, LEVEL_MAX_MESH_PARTS, "changes of material");
  copy(scan, start, rest.start + rest.size);
}

static void scan_line(obj_scan *scan, text_span line) {
  const char *end = line.start + line.size;
  const text_span word = next_field(&line);
  if (is(word, "v"))
    scan_vertex(scan, word.start, line);
  else if (is(word, "f"))
    scan_face(scan, word.start, line);
  else if (is(word, "o") || is(word, "g"))
    scan_name(scan, is(word, "g"), line);
  else if (is(word, "vt") || is(word, "vn"))
    copy_numbers(scan, word.start, end);
  else if (is(word, "usemtl"))
    scan_material(scan, word.start, line);
  else if (is(word, "mtllib") && g_hash_table_add(scan->libraries, name_in(line)))
    copy(scan, word.start, end);
}

static void scan_text(obj_scan *scan, text_span text) {
  g_autoptr(GString) joined = g_string_new(nullptr); // Of lines that end with a backslash.
  for (text_span line; !scan->draft->failed && text_next_line(&text, &line);) {
    scan->line++;
    const bool continues = line.size && line.start[line.size - 1] == '\\' && line.start[0] != '#';
    if (continues || joined->len)
      g_string_append_c(g_string_append_len(joined, line.start, (gssize)line.size - continues), ' ');
    if (continues) continue;
    scan_line(scan, joined->len ? (text_span){joined->str, joined->len} : line);
    g_string_truncate(joined, 0);
    draft_allows(scan->draft, (double)scan->triangle_count, LEVEL_MAX_TRIANGLES, "triangles");
  }
  end_object(scan);
  if (scan->last_used > scan->vertex_count)
    draft_fail(scan->draft, scan->last_used_line, "a face uses vertex %lld, but there are only %lld",
               (long long)scan->last_used, (long long)scan->vertex_count);
  if (scan->triangle_count == 0) draft_fail(scan->draft, 0, "the mesh has no triangles: there is no 'f' line");
}

static node_label label_node(const mesh_file *file, const struct aiNode *node, const node_label *parent, size_t) {
  const GArray *labels = file->context;
  guint64 number;
  if (parent && node->mNumMeshes &&
      g_ascii_string_to_unsigned(node->mName.data, 10, 0, labels->len - 1, &number, nullptr))
    return g_array_index(labels, node_label, number);
  return (node_label){.name = ""};
}

void obj_read(level_draft *draft, mapping *told, text_span file) {
  pronk_error cause;
  if (!text_open(draft->name, &file, &cause)) {
    draft_adopt(draft, &cause);
    return;
  }
  g_autoptr(GString) tidy = g_string_sized_new(file.size);
  g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(node_label));
  obj_scan scan = {};
  do {
    g_autoptr(GHashTable) materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    scan = (obj_scan){.draft = draft,
                      .materials = materials,
                      .libraries = libraries,
                      .tidy = g_string_truncate(tidy, 0),
                      .labels = g_array_set_size(labels, 0),
                      .object_name = "",
                      .has_faces = true,
                      .has_colors = scan.has_colors};
    begin_object(&scan, "");
    scan_text(&scan, file);
  } while (scan.has_late_colors);
  mesh_import(&(mesh_file){draft, told, {tidy->str, tidy->len}, ".obj", false, label_node, labels});
}
