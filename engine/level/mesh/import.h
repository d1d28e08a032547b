// From the bytes of a checked mesh file to triangles, objects and materials.
#pragma once

#include <assimp/scene.h>

#include "level/mapping.h"

/// What a format knows about one of assimp's nodes.
typedef struct {
  const char *name; ///< "" for a node that is only geometry.
  int line;
  const json_t *properties; ///< Values of any type by key, or NULL.
  const json_t *source;     ///< The format's own, to find the children by.
} node_label;

typedef struct mesh_file mesh_file;

struct mesh_file {
  level_draft *draft;
  mapping *told;
  text_span bytes;
  const char *extension; ///< Tells assimp which importer to use.
  bool is_gltf;
  /// Labels child `index` of the node that has `parent`; or the root, when that is NULL.
  node_label (*label)(const mesh_file *file, const struct aiNode *node, const node_label *parent, size_t index);
  const void *context;
};

void mesh_import(const mesh_file *file);

/// Adds a scene's nodes to the draft.
void mesh_add_nodes(const mesh_file *file, const struct aiScene *scene);

/// As 0xRRGGBBFF.
uint32_t mesh_color(const mesh_file *file, struct aiColor4D color);

/// The colour, texture and name of one of a scene's materials.
level_material mesh_material(const mesh_file *file, const struct aiScene *scene, unsigned index);

/// The path that a reference inside the file stands for. It is the caller's.
char *mesh_reference(const mesh_file *file, const char *reference);
