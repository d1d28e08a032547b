// What a level may hold. docs/limits.md lists the same figures.
#pragma once

enum {
  LEVEL_MAX_FILE_BYTES = 256 << 20,  ///< The level and the files that it uses, apart from images.
  LEVEL_MAX_IMAGE_BYTES = 128 << 20, ///< All images together.
  LEVEL_MAX_DISTANCE = 10000000,     ///< From the origin along any axis, in units.
  LEVEL_MAX_CELLS = 1 << 26,         ///< Of all layers together.
  LEVEL_MAX_OBJECTS = 2000000,
  LEVEL_MAX_PROPERTIES = 4000000,
  LEVEL_MAX_POINTS = 16000000,
  LEVEL_MAX_TRIANGLES = 8000000,
  LEVEL_MAX_PICTURES = 1000000,
  LEVEL_MAX_LAYERS = 200000,
  LEVEL_MAX_VALUES = 4000000, ///< In a JSON or XML file, apart from its cells.
  LEVEL_MAX_FACE_CORNERS = 2000,
  LEVEL_MAX_DECALS = 2000000,
  LEVEL_MAX_MATERIALS = 65536,
  LEVEL_MAX_MESH_MATERIALS = 10000, ///< assimp spends 35 kB on each,
  LEVEL_MAX_MESH_PARTS = 200000,    ///< and 3 kB on each node, and on each run of faces of one material.
  LEVEL_MAX_FILES = 10000,
  LEVEL_MAX_DEPTH = 200, ///< Of groups, nodes and properties inside each other.
};
