// Casts and overlaps against the level and the bodies together.
#include "world/state.h"

// A long cast looks for bodies a stretch at a time, so that a diagonal does not search the whole box around it.
#define STRETCH 8.0
enum { MAX_STRETCHES = 64 };

typedef struct {
  const world *bodies;
  const pronk_shape *shape;
  const world_filter *filter;
  vec3 from, delta;
  world_hit *hit;
  bool found;
  bool (*visit)(void *context, body_index index);
  void *context;
} query;

static unsigned kinds_to_search(const world *bodies, const world_filter *filter) {
  return (filter->layer_count > 0 ? ALL_KINDS : filter->kinds) & bodies->broad.kinds;
}

static bool passes(const world_filter *filter, const record *it) {
  if (it->index == filter->ignored) return false;
  for (size_t i = 0; i < filter->layer_count; i++) {
    if (filter->layers[i] == it->body.layer) return true;
  }
  return is_among(it, filter->kinds);
}

static pronk_bounds shape_bounds(const world *bodies, const pronk_shape *shape, vec3 at) {
  vec3 half = shape->half;
  if (shape->kind == PRONK_SHAPE_POINT) half = (vec3){0, 0, 0};
  if (shape->kind == PRONK_SHAPE_SPHERE) half = (vec3){half.x, half.x, half.x};
  if (shape->kind == PRONK_SHAPE_CAPSULE) half = (vec3){half.x, greater(half.x, half.y), half.x};
  if (bodies->dimensions == 2) at.z = half.z = 0;
  return (pronk_bounds){vec3_sub(at, half), vec3_add(at, half)};
}

static bool cast_at_body(void *context, body_index index) {
  query *asked = context;
  const record *it = record_at(asked->bodies, index);
  space_hit hit;
  if (!passes(asked->filter, it) || !record_cast(asked->bodies, it, asked->shape, asked->from, asked->delta, &hit)) {
    return true;
  }
  const world_hit *best = asked->hit;
  if (!asked->found || hit.fraction < best->surface.fraction ||
      (hit.fraction == best->surface.fraction && index < best->body)) {
    *asked->hit = (world_hit){hit, index};
    asked->found = true;
  }
  return true;
}

[[gnu::noinline]] static bool cast_at_bodies(query *asked, unsigned kinds) {
  const double end = asked->found ? asked->hit->surface.fraction : 1;
  const int stretches = 1 + (int)lesser(vec3_length(asked->delta) * end / STRETCH, MAX_STRETCHES - 1);
  const double span = end / stretches;
  for (int i = 0; i < stretches && !(asked->found && asked->hit->surface.fraction < i * span); i++) {
    const vec3 start = vec3_add_scaled(asked->from, asked->delta, i * span);
    const pronk_bounds swept =
        bounds_swept(shape_bounds(asked->bodies, asked->shape, start), vec3_scale(asked->delta, span));
    const pronk_bounds area = bounds_grown(swept, SKIN);
    broadphase_visit(&asked->bodies->broad, kinds, &area, cast_at_body, asked);
  }
  return asked->found;
}

bool world_cast(const world *bodies, const pronk_shape *shape, vec3 from, vec3 delta, const world_filter *filter,
                world_hit *hit) {
  const bool found =
      (filter->kinds & PRONK_LAYER_LEVEL) && space_cast(bodies->geometry, shape, from, delta, &hit->surface);
  hit->body = 0;
  const unsigned kinds = kinds_to_search(bodies, filter);
  if (!kinds) return found;
  query asked = {bodies, shape, filter, from, delta, .hit = hit, .found = found};
  return cast_at_bodies(&asked, kinds);
}

static bool overlap_body(void *context, body_index index) {
  const query *asked = context;
  const record *it = record_at(asked->bodies, index);
  touch nearest;
  if (!passes(asked->filter, it) || record_gap(asked->bodies, it, asked->shape, asked->from, &nearest) >= -SKIN) {
    return true;
  }
  return asked->visit(asked->context, index);
}

void world_overlap(const world *bodies, const pronk_shape *shape, vec3 at, const world_filter *filter,
                   bool (*visit)(void *context, body_index index), void *context) {
  if ((filter->kinds & PRONK_LAYER_LEVEL) && space_overlaps(bodies->geometry, shape, at) && !visit(context, 0)) return;
  const unsigned kinds = kinds_to_search(bodies, filter);
  if (!kinds) return;
  const pronk_bounds area = shape_bounds(bodies, shape, at);
  query asked = {bodies, shape, filter, at, .visit = visit, .context = context};
  broadphase_visit(&bodies->broad, kinds, &area, overlap_body, &asked);
}

static bool end_search(void *context, body_index) {
  *(bool *)context = true;
  return false;
}

bool world_overlaps(const world *bodies, const pronk_shape *shape, vec3 at, const world_filter *filter) {
  // No branch here depends on the answer, which could not be predicted.
  if (!kinds_to_search(bodies, filter))
    return (filter->kinds & PRONK_LAYER_LEVEL) && space_overlaps(bodies->geometry, shape, at);
  bool found = false;
  world_overlap(bodies, shape, at, filter, end_search, &found);
  return found;
}
