// Looks at a glTF file's JSON before assimp does: to refuse by name what cannot be read, to bound the work that a small
// file can ask for, and for the nodes' own names and custom properties.
#include <string.h>

#include "level/mesh/import.h"
#include "level/mesh/mesh.h"

typedef struct {
  level_draft *draft;
  const json_t *root;
  bool *visited; // By node.
  double triangles, primitives;
} gltf_check;

static const json_t *item(const json_t *root, const char *list, const json_t *index) {
  const double number = json_is_number(index) ? json_number_value(index) : -1;
  return number >= 0 && number < 1e9 ? json_array_get(json_object_get(root, list), (size_t)number) : nullptr;
}

static const json_t *default_scene(const json_t *root) {
  const json_t *chosen = json_object_get(root, "scene");
  return chosen ? item(root, "scenes", chosen) : json_array_get(json_object_get(root, "scenes"), 0);
}

static void check_extensions(const gltf_check *check) {
  const json_t *extension;
  FOR_EACH_ELEMENT(extension, json_object_get(check->root, "extensionsRequired")) {
    const char *name = json_is_string(extension) ? json_string_value(extension) : "";
    if (strstr(name, "draco"))
      draft_fail(check->draft, 0, "Draco compression (%s) is not supported; export without it", name);
    else if (strstr(name, "meshopt") || strstr(name, "quantization") || strstr(name, "instancing"))
      draft_fail(check->draft, 0, "the extension %s is not supported; export without it", name);
  }
}

static double accessor_count(const gltf_check *check, const json_t *index) {
  return greater(field_number(item(check->root, "accessors", index), "count", 0), 0);
}

static double triangles_in(const gltf_check *check, const json_t *mesh) {
  enum { TRIANGLES = 4 };
  double count = 0;
  const json_t *primitive;
  FOR_EACH_ELEMENT(primitive, json_object_get(mesh, "primitives")) {
    const json_t *indices = json_object_get(primitive, "indices");
    const double vertices =
        accessor_count(check, json_object_get(json_object_get(primitive, "attributes"), "POSITION"));
    const double corners = indices ? accessor_count(check, indices) : vertices;
    count += 1 + greater(vertices / 3, field_int(primitive, "mode", TRIANGLES) == TRIANGLES ? corners / 3 : corners);
    if (json_object_get(json_object_get(primitive, "extensions"), "KHR_draco_mesh_compression"))
      draft_fail(check->draft, 0, "Draco compression (KHR_draco_mesh_compression) is not supported; export without it");
  }
  return count;
}

static void check_node(gltf_check *check, const json_t *index, int depth) {
  const json_t *node = item(check->root, "nodes", index), *child;
  if (check->draft->failed || !draft_allows(check->draft, depth, LEVEL_MAX_DEPTH, "nodes inside each other")) return;
  if (!node || check->visited[(size_t)json_number_value(index)]) {
    draft_fail(check->draft, 0, "node %.0f %s", json_number_value(index),
               node ? "is used twice, or is inside itself" : "is missing");
    return;
  }
  check->visited[(size_t)json_number_value(index)] = true;
  const json_t *mesh = item(check->root, "meshes", json_object_get(node, "mesh"));
  check->primitives += (double)json_array_size(json_object_get(mesh, "primitives"));
  check->triangles += triangles_in(check, mesh);
  draft_allows(check->draft, check->primitives, LEVEL_MAX_MESH_PARTS, "primitives");
  draft_allows(check->draft, check->triangles, LEVEL_MAX_TRIANGLES, "triangles");
  FOR_EACH_ELEMENT(child, json_object_get(node, "children")) check_node(check, child, depth + 1);
}

// assimp decodes every scene, though only one is played.
static void check_scenes(gltf_check *check) {
  const size_t node_count = json_array_size(json_object_get(check->root, "nodes"));
  if (!draft_allows(check->draft, (double)node_count, LEVEL_MAX_MESH_PARTS, "nodes")) return;
  const json_t *scene, *index;
  FOR_EACH_ELEMENT(scene, json_object_get(check->root, "scenes")) {
    bool *visited = g_new0(bool, node_count + 1);
    check->visited = visited;
    FOR_EACH_ELEMENT(index, json_object_get(scene, "nodes")) check_node(check, index, 1);
    g_free(visited);
  }
  if (check->triangles == 0 || !default_scene(check->root)) draft_fail(check->draft, 0, "its scene has no triangles");
}

// assimp follows both views of a sparse accessor without looking whether they are there.
static void check_sparse(const gltf_check *check, const json_t *sparse, size_t accessor) {
  const json_t *indices = json_object_get(json_object_get(sparse, "indices"), "bufferView");
  const json_t *values = json_object_get(json_object_get(sparse, "values"), "bufferView");
  if (sparse && (!item(check->root, "bufferViews", indices) || !item(check->root, "bufferViews", values)))
    draft_fail(check->draft, 0, "the sparse accessor %zu lacks its indices or its values", accessor);
}

static void check_document(gltf_check *check) {
  const char *version = field_text(json_object_get(check->root, "asset"), "version");
  if (*version != '2') draft_fail(check->draft, 0, "the glTF version is '%s', and only 2.0 is read", version);
  check_extensions(check);
  const size_t material_count = json_array_size(json_object_get(check->root, "materials"));
  draft_allows(check->draft, (double)material_count, LEVEL_MAX_MESH_MATERIALS, "materials");
  const json_t *accessor;
  FOR_EACH_ELEMENT(accessor, json_object_get(check->root, "accessors")) {
    check_sparse(check, json_object_get(accessor, "sparse"), accessor_index);
    if (field_number(accessor, "count", 0) > 3.0 * LEVEL_MAX_TRIANGLES)
      draft_allows(check->draft, INFINITY, LEVEL_MAX_TRIANGLES, "triangles");
  }
  check_scenes(check);
}

static uint32_t word_at(text_span file, size_t offset) {
  uint32_t word;
  memcpy(&word, file.start + offset, sizeof word);
  return GUINT32_FROM_LE(word);
}

// A GLB file is a header of three words, then chunks that each start with their size and kind. JSON comes first.
static text_span json_chunk(level_draft *draft, text_span file) {
  enum { SIZE_AT = 8, JSON_SIZE_AT = 12, JSON_AT = 20 };
  if (file.size < JSON_AT || word_at(file, SIZE_AT) > file.size || word_at(file, JSON_SIZE_AT) > file.size - JSON_AT) {
    draft_fail(draft, 0, "the file is cut short, at %zu bytes", file.size);
    return (text_span){"", 0};
  }
  text_span json = {file.start + JSON_AT, word_at(file, JSON_SIZE_AT)};
  while (json.size && json.start[json.size - 1] == '\0') json.size--;
  return json;
}

// assimp keeps the order of children, and adds a root of its own unless the scene has exactly one.
static node_label label_node(const mesh_file *file, const struct aiNode *, const node_label *parent, size_t index) {
  const json_t *root = file->context, *scene = default_scene(root), *tops = json_object_get(scene, "nodes");
  if (!parent && json_array_size(tops) != 1) return (node_label){.name = "", .source = scene};
  const json_t *siblings = !parent || parent->source == scene ? tops : json_object_get(parent->source, "children");
  const json_t *source = item(root, "nodes", json_array_get(siblings, index));
  const char *name = field_text(source, "name");
  if (!*name) name = field_text(item(root, "meshes", json_object_get(source, "mesh")), "name");
  return (node_label){.name = name, .properties = json_object_get(source, "extras"), .source = source};
}

void gltf_read(level_draft *draft, mapping *told, text_span file) {
  const bool is_binary = file.size >= 4 && memcmp(file.start, "glTF", 4) == 0;
  json_t *root = document_parse(draft, draft->name, is_binary ? json_chunk(draft, file) : file, nullptr);
  if (!root) return;
  if (!is_binary) text_open(draft->name, &file, nullptr);
  check_document(&(gltf_check){.draft = draft, .root = root});
  mesh_import(&(mesh_file){draft, told, file, is_binary ? ".glb" : ".gltf", true, label_node, root});
  json_decref(root);
}
