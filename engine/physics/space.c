#include "physics/backend.h"

space *space_create(const pronk_level *level, const bool *claimed, pronk_error *error) {
  const backend *chosen = level->dimensions == 2 ? &flat_backend : &mesh_backend;
  void *prepared = chosen->create(level, claimed, error);
  if (!prepared) return nullptr;
  space *geometry = g_new(space, 1);
  *geometry = (space){chosen, prepared, level_retain(level)};
  return geometry;
}

void space_destroy(space *geometry) {
  if (!geometry) return;
  geometry->backend->destroy(geometry->geometry);
  pronk_level_release(geometry->level);
  g_free(geometry);
}

const pronk_level *space_level(const space *geometry) { return geometry->level; }

bool space_cast(const space *geometry, const pronk_shape *shape, vec3 from, vec3 delta, space_hit *hit) {
  const probe asker = {.shape = *shape};
  return geometry->backend->cast(geometry->geometry, nullptr, &asker, &from, &delta, hit);
}

bool space_overlaps(const space *geometry, const pronk_shape *shape, vec3 at) {
  return geometry->backend->overlaps(geometry->geometry, nullptr, shape, &at);
}
