// One body among the level and the other bodies in its way. Places here are those of its feet, as in `position`.
#pragma once

#include "physics/backend.h"
#include "physics/body.h"

typedef struct {
  moving_body *body;
  const backend *backend;
  const void *geometry;
  probe asker;
  const obstacle *obstacles;
  size_t obstacle_count;
  known_region *known; ///< The body's own, or NULL if the backend does not gather.
  nearby near;
} scene;

typedef struct {
  space_hit surface;
  body_index body; ///< 0 for the level.
} scene_hit;

/// Starts with no obstacles, and with nothing gathered.
static inline void scene_open(scene *around, const space *geometry, moving_body *body, const pronk_shape *shape,
                              known_region *known) {
  around->known = known;
  around->body = body;
  around->backend = geometry->backend;
  around->geometry = geometry->geometry;
  around->asker = (probe){*shape, false};
  around->obstacle_count = 0;
  around->near.complete = false;
}

static inline vec3 scene_centre(const scene *around, vec3 feet) {
  return (vec3){feet.x, feet.y + around->asker.shape.half.y, feet.z};
}

/// Whether another body has come closer than rounding explains. Stepping out of it unswept could lead into the level.
static inline bool is_pressed(body_index other, double gap) { return other && gap < -1e-8; }

/// Replaces `hit`, if there is one yet, with an earlier hit on an obstacle. Returns whether there is one now.
bool scene_cast_obstacles(const scene *around, const vec3 *centre, const vec3 *delta, bool found, scene_hit *hit);

static inline bool scene_cast(const scene *around, vec3 feet, vec3 delta, scene_hit *hit) {
  const vec3 centre = scene_centre(around, feet);
  hit->body = 0;
  const bool found =
      around->backend->cast(around->geometry, &around->near, &around->asker, &centre, &delta, &hit->surface);
  return around->obstacle_count > 0 ? scene_cast_obstacles(around, &centre, &delta, found, hit) : found;
}

/// Moves `feet` by `delta`, or as far as the first hit and then returns true.
bool scene_advance(const scene *around, vec3 *feet, vec3 delta, scene_hit *hit);

void scene_touches(const scene *around, vec3 feet, touch_list *list);
bool scene_overlaps(const scene *around, vec3 feet);

/// Moves a body that overlaps something to the nearest free place within `reach`, but never through the level unless
/// it starts in it. Returns false, with the body where it was, if there is none.
bool scene_free(const scene *around, double reach);
