// The 3D backend. Queries go to the version that was chosen for this processor when the mesh was made.
#include "physics/mesh/mesh.h"
#include "physics/mesh/obstacles.h"

static void *create(const pronk_level *level, const bool *claimed, pronk_error *error) {
  return mesh_create(level, claimed, error);
}

static void destroy(void *geometry) { mesh_destroy(geometry); }

static const mesh_queries *queries_of(const void *geometry) { return ((const mesh *)geometry)->queries; }

static void gather(const void *geometry, const pronk_bounds *bounds, const vec3 *motion, known_region *known,
                   nearby *near) {
  queries_of(geometry)->gather(geometry, bounds, motion, known, near);
}

static bool cast(const void *geometry, const nearby *near, const probe *asker, const vec3 *from, const vec3 *delta,
                 space_hit *hit) {
  return queries_of(geometry)->cast(geometry, near, asker, from, delta, hit);
}

static bool is_open(const void *, const nearby *near, const pronk_shape *, const vec3 *, const vec3 *,
                    const body_surface *floor) {
  return !floor && near->complete && near->count == 0;
}

static void touches(const void *geometry, const nearby *near, const probe *asker, const vec3 *at, touch_list *list) {
  queries_of(geometry)->touches(geometry, near, asker, at, list);
}

static bool overlaps(const void *geometry, const nearby *near, const pronk_shape *shape, const vec3 *at) {
  return queries_of(geometry)->overlaps(geometry, near, shape, at);
}

const backend mesh_backend = {
    .dimensions = 3,
    .create = create,
    .destroy = destroy,
    .gather = gather,
    .cast = cast,
    .is_open = is_open,
    .touches = touches,
    .overlaps = overlaps,
    .cast_obstacle = mesh_cast_obstacle,
    .obstacle_gap = mesh_obstacle_gap,
};
