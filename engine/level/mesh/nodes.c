// Walks a scene's nodes, placing their triangles in the world and making an object of each that has a name.
#include <float.h>
#include <string.h>

#include "level/mesh/import.h"
#include "level/words.h"

typedef struct {
  vec3 x, y, z, origin; // Where the axes and the origin go.
} placement;

typedef struct {
  const mesh_file *file;
  level_draft *draft;
  const struct aiScene *scene;
  level_material *materials; // One for each of the scene's, with no name until it is first used.
  double scale;              // The file's units in one of the world's.
  size_t triangle_count;     // Of the file, solid or not.
  pronk_bounds file_bounds;
  GArray *likely_spawns; // Empties named as games name their starts.
  const char *owner;     // The name of the node under way.
} scene_walk;

// What a node hands down to its children.
typedef struct {
  placement place;
  meaning surface; // Solid, one-way or ignored, and a material.
  int depth;
} inheritance;

static const pronk_bounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static pronk_bounds with_point(pronk_bounds bounds, vec3 point) {
  return (pronk_bounds){vec3_min(bounds.low, point), vec3_max(bounds.high, point)};
}

static pronk_bounds with_bounds(pronk_bounds a, pronk_bounds b) {
  return (pronk_bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

// assimp gives floats, so a step typed as 0.35 arrives as 0.3499999940. This gives back the seven digits that were
// meant, when they are no further from the float than its own rounding.
static double as_typed(float value) {
  const double size = fabs((double)value);
  if (!(size >= 1e-4 && size < 1e7)) return value;
  double shift = 1;
  while (size * shift < 1e6) shift *= 10;
  const double rounded = rint(value * shift) / shift;
  return fabs(rounded - value) <= size * FLT_EPSILON ? rounded : value;
}

static vec3 typed_vector(float x, float y, float z) { return (vec3){as_typed(x), as_typed(y), as_typed(z)}; }

static vec3 turned(const placement *place, vec3 vector) {
  return vec3_add_scaled(vec3_add_scaled(vec3_scale(place->x, vector.x), place->y, vector.y), place->z, vector.z);
}

static vec3 placed(const placement *place, vec3 point) { return vec3_add(turned(place, point), place->origin); }

static placement inside(const placement *parent, const struct aiMatrix4x4 *m) {
  return (placement){
      turned(parent, typed_vector(m->a1, m->b1, m->c1)), turned(parent, typed_vector(m->a2, m->b2, m->c2)),
      turned(parent, typed_vector(m->a3, m->b3, m->c3)), placed(parent, typed_vector(m->a4, m->b4, m->c4))};
}

static vec3 in_world(const scene_walk *walk, vec3 point) {
  return (vec3){point.x / walk->scale, point.y / walk->scale, point.z / walk->scale};
}

// ---- Triangles ----

static level_material material_of(scene_walk *walk, const struct aiMesh *mesh, meaning *surface) {
  if (mesh->mMaterialIndex >= walk->scene->mNumMaterials) return (level_material){.name = "default", .image = -1};
  level_material *known = &walk->materials[mesh->mMaterialIndex];
  if (!known->name) *known = mesh_material(walk->file, walk->scene, mesh->mMaterialIndex);
  const meaning *told = mapping_find(walk->file->told, MAPPED_MATERIALS, known->name);
  if (told->role == ROLE_SPAWN || told->type)
    draft_fail(walk->draft, 0, "the material '%s' cannot be %s; say that of an object, under 'types'", known->name,
               role_name(told->role));
  if (known->one_way && !told->role)
    draft_note(walk->draft, LEVEL_NOTE_GUESSED, "the material '%s' is one_way", known->name);
  *surface = meaning_over(surface, told);

  level_material material = *known;
  if (surface->role) material.one_way = surface->role == ROLE_ONE_WAY;
  if (surface->material) material.name = g_array_index(walk->draft->materials, level_material, surface->material).name;
  return material;
}

static void add_texture_point(level_draft *draft, const struct aiVector3D *point) {
  const bool is_finite = isfinite(point->x) && isfinite(point->y);
  const float from_top_left[2] = {is_finite ? point->x : 0, is_finite ? 1 - point->y : 0};
  g_array_append_vals(g_array_set_size(draft->texture_points, draft->vertices->len - 1), from_top_left, 1);
}

// Exporters give white to a mesh that was never painted.
static const struct aiColor4D *painted_colors(const struct aiMesh *mesh) {
  const struct aiColor4D *colors = mesh->mColors[0];
  for (unsigned i = 0; colors && i < mesh->mNumVertices; i++)
    if (colors[i].r < 1 || colors[i].g < 1 || colors[i].b < 1) return colors;
  return nullptr;
}

static bool same_color(const struct aiColor4D *a, const struct aiColor4D *b) {
  return a->r == b->r && a->g == b->g && a->b == b->b;
}

static bool same_vector(const struct aiVector3D *a, const struct aiVector3D *b) {
  return a->x == b->x && a->y == b->y && a->z == b->z;
}

static size_t hash_vector(const struct aiVector3D *vector) {
  uint32_t bits[3];
  memcpy(bits, vector, sizeof bits);
  return (size_t)((bits[0] * 0x9E3779B97F4A7C15U + bits[1] * 0xC2B2AE3D27D4EB4FU + bits[2] * 0x165667B19E3779F9U) >>
                  32);
}

// Gives the draft's index for each of the mesh's vertices. assimp repeats a vertex for each face of an OBJ file, and
// remembering only the recent ones joins nearly all of those again.
static uint32_t *add_vertices(scene_walk *walk, const struct aiMesh *mesh, const placement *place, bool is_textured) {
  level_draft *draft = walk->draft;
  if (!draft_allows(draft, (double)draft->vertices->len + mesh->mNumVertices, 3 * LEVEL_MAX_TRIANGLES, "vertices"))
    return nullptr;
  const struct aiVector3D *from = mesh->mVertices, *texture = is_textured ? mesh->mTextureCoords[0] : nullptr;
  const struct aiColor4D *colors = painted_colors(mesh);
  const size_t slots = (size_t)1 << MIN(g_bit_storage(mesh->mNumVertices) + 1, 16);
  uint32_t *recent = g_new0(uint32_t, slots);
  uint32_t *indices = g_new(uint32_t, mesh->mNumVertices);
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    uint32_t *seen = &recent[hash_vector(&from[i]) & (slots - 1)];
    if (*seen < i && same_vector(&from[*seen], &from[i]) && (!texture || same_vector(&texture[*seen], &texture[i])) &&
        (!colors || same_color(&colors[*seen], &colors[i]))) {
      indices[i] = indices[*seen];
      continue;
    }
    *seen = i;
    indices[i] = draft->vertices->len;
    const vec3 vertex = placed(place, typed_vector(from[i].x, from[i].y, from[i].z));
    if (!isfinite(vertex.x + vertex.y + vertex.z))
      draft_fail(draft, 0, "a vertex of '%s' is not a finite number (NaN or infinity)", walk->owner);
    g_array_append_val(draft->vertices, vertex);
    if (texture) add_texture_point(draft, &texture[i]);
    if (!colors) continue;
    const uint32_t color = mesh_color(walk->file, colors[i]);
    g_array_append_val(g_array_set_size(draft->vertex_colors, indices[i]), color);
  }
  g_free(recent);
  return indices;
}

// Gives the mesh's bounds in the file's units, its points and lines included.
static pronk_bounds add_mesh(scene_walk *walk, const struct aiMesh *mesh, const inheritance *from) {
  level_draft *draft = walk->draft;
  meaning surface = from->surface;
  level_material material = material_of(walk, mesh, &surface);
  if (!mesh->mTextureCoords[0]) material.image = -1;
  const guint first = draft->vertices->len, first_triangle = draft->triangles->len;
  g_autofree uint32_t *indices =
      mesh->mVertices && mesh->mNumVertices ? add_vertices(walk, mesh, &from->place, material.image >= 0) : nullptr;
  if (!indices) return NO_BOUNDS;
  vec3 *vertices = (vec3 *)(void *)draft->vertices->data;

  const bool is_solid = surface.role != ROLE_IGNORED;
  const uint32_t material_index = is_solid ? draft_material(draft, material) : 0;
  const bool mirrors = vec3_dot(vec3_cross(from->place.x, from->place.y), from->place.z) < 0;
  pronk_bounds bounds = NO_BOUNDS;
  for (const struct aiFace *face = mesh->mFaces; face && face < mesh->mFaces + mesh->mNumFaces; face++) {
    const unsigned *corners = face->mIndices;
    pronk_bounds box = NO_BOUNDS;
    for (unsigned i = 0; i < face->mNumIndices; i++) {
      if (corners[i] < mesh->mNumVertices)
        box = with_point(box, vertices[indices[corners[i]]]);
      else
        draft_fail(draft, 0, "a face of '%s' uses vertex %u of %u", mesh->mName.data, corners[i], mesh->mNumVertices);
    }
    bounds = with_bounds(bounds, box);
    if (face->mNumIndices != 3 || draft->failed) continue;
    walk->triangle_count++;
    walk->file_bounds = with_bounds(walk->file_bounds, box);
    const level_triangle triangle = {
        {indices[corners[0]], indices[corners[1 + mirrors]], indices[corners[2 - mirrors]]}, material_index};
    if (is_solid) g_array_append_val(draft->triangles, triangle);
  }
  draft_allows(draft, (double)walk->triangle_count, LEVEL_MAX_TRIANGLES, "triangles");

  for (guint i = first; walk->scale != 1 && i < draft->vertices->len; i++) vertices[i] = in_world(walk, vertices[i]);
  if (draft->triangles->len == first_triangle) g_array_set_size(draft->vertices, first);
  g_array_set_size(draft->texture_points, MIN(draft->texture_points->len, draft->vertices->len));
  g_array_set_size(draft->vertex_colors, MIN(draft->vertex_colors->len, draft->vertices->len));
  return bounds;
}

// ---- Nodes ----

static meaning meaning_of(scene_walk *walk, const char *name) {
  meaning meant = *mapping_find(walk->file->told, MAPPED_TYPES, name);
  if (meant.role) return meant;
  if (name_has_stem(name, "spawn")) {
    meant.role = ROLE_SPAWN;
  } else if (words_say_one_way(name)) {
    meant.role = ROLE_ONE_WAY;
    draft_note(walk->draft, LEVEL_NOTE_GUESSED, "'%s' is one_way", name);
  }
  return meant;
}

// `crate` over `crate.001` and `crate.002` is a folder of crates, and not a third one.
static bool is_folder(const scene_walk *walk, const struct aiNode *node, const node_label *label) {
  size_t letters = 0;
  while (g_ascii_isalpha(label->name[letters])) letters++;
  g_autofree char *stem = g_strndup(label->name, letters);
  for (unsigned i = 0; letters && node->mNumMeshes == 0 && i < node->mNumChildren; i++)
    if (name_has_stem(walk->file->label(walk->file, node->mChildren[i], label, i).name, stem)) return true;
  return false;
}

static void add_object(scene_walk *walk, const node_label *label, const meaning *meant, level_object object) {
  json_t *own = json_object();
  const char *key;
  json_t *value;
  json_object_foreach((json_t *)label->properties, key, value) { properties_set(own, key, value); }
  object.name = label->name;
  object.line = label->line;
  object.first_property = walk->draft->properties->len; // Those of its children came first.
  meaning_describe(walk->draft, meant, own, &object);
  draft_end_object(walk->draft, object);
  json_decref(own);
}

// Gives the bounds of the node's meshes and of all below it.
static pronk_bounds add_node(scene_walk *walk, const struct aiNode *node, const node_label *label, inheritance from) {
  level_draft *draft = walk->draft;
  if (draft->failed || !draft_allows(draft, from.depth++, LEVEL_MAX_DEPTH, "nodes inside each other")) return NO_BOUNDS;
  const bool is_object = *label->name && !is_folder(walk, node, label);
  const meaning meant = meaning_of(walk, label->name);
  meaning surface = {.role = meant.type ? ROLE_UNTOLD : meant.role, .material = meant.material};
  if (meant.role == ROLE_SPAWN) surface.role = is_object ? ROLE_IGNORED : ROLE_UNTOLD;
  from.surface = meaning_over(&surface, &from.surface);
  from.place = inside(&from.place, &node->mTransformation);

  walk->owner = *label->name ? label->name : "the mesh";
  level_object object = draft_begin_object(draft);
  pronk_bounds bounds = NO_BOUNDS;
  for (unsigned i = 0; i < node->mNumMeshes && !draft->failed; i++)
    if (node->mMeshes[i] < walk->scene->mNumMeshes)
      bounds = with_bounds(bounds, add_mesh(walk, walk->scene->mMeshes[node->mMeshes[i]], &from));
  for (unsigned i = 0; i < node->mNumChildren; i++) {
    const node_label child = walk->file->label(walk->file, node->mChildren[i], label, i);
    bounds = with_bounds(bounds, add_node(walk, node->mChildren[i], &child, from));
  }
  if (!is_object || meant.role == ROLE_IGNORED) return bounds;

  const pronk_bounds box = bounds.low.x <= bounds.high.x ? bounds : with_point(NO_BOUNDS, from.place.origin);
  object.position = in_world(walk, (vec3){(box.low.x + box.high.x) / 2, box.low.y, (box.low.z + box.high.z) / 2});
  object.size = in_world(walk, vec3_sub(box.high, box.low));
  if (meant.role == ROLE_SPAWN)
    draft_spawn(draft, object.position);
  else
    add_object(walk, label, &meant, object);
  if (!meant.role && vec3_is_zero(object.size) && words_have(label->name, "player hero start$ spawn"))
    g_array_append_val(walk->likely_spawns, object.position);
  return bounds;
}

static void add_facts(const scene_walk *walk) {
  const vec3 low = walk->file_bounds.low, high = walk->file_bounds.high;
  draft_fact(walk->draft, "format", "\"%s\"", walk->file->is_gltf ? "gltf" : "obj");
  draft_fact(walk->draft, "triangles", "%zu", walk->triangle_count);
  draft_json_fact(walk->draft, "bounds", json_pack("[[fff][fff]]", low.x, low.y, low.z, high.x, high.y, high.z));
}

void mesh_add_nodes(const mesh_file *file, const struct aiScene *scene) {
  level_draft *draft = file->draft;
  level_material *materials = g_new0(level_material, scene->mNumMaterials + 1);
  g_autoptr(GArray) likely_spawns = g_array_new(FALSE, FALSE, sizeof(vec3));
  const double scale = mapping_scale(file->told) ? mapping_scale(file->told) : 1;
  scene_walk walk = {file, draft, scene, materials, scale, 0, NO_BOUNDS, likely_spawns, ""};
  if (scene->mRootNode) {
    const node_label root = file->label(file, scene->mRootNode, nullptr, 0);
    add_node(&walk, scene->mRootNode, &root, (inheritance){.place = {.x.x = 1, .y.y = 1, .z.z = 1}});
  }
  if (draft->triangles->len == 0) draft_fail(draft, 0, "the mesh has no triangles to stand on");
  if (draft->spawns->len == 0 && likely_spawns->len > 0) {
    draft_spawn(draft, g_array_index(likely_spawns, vec3, 0));
    draft_note(draft, LEVEL_NOTE_GUESSED, "the player starts at the first empty named like a start");
  }
  add_facts(&walk);
  g_free(materials);
}
