// Bodies as shapes that others meet.
#include "support/exact.h"
#include "world/state.h"

obstacle record_part(const record *it, uint32_t part) {
  const world_body *body = &it->body;
  obstacle result = {it->shape, body->position, it->cosine, it->sine, it->index, body->one_way};
  vec3 offset = {0, it->shape.half.y, 0};
  if (body->part_count > 0) {
    const pronk_bounds *box = &body->parts[part];
    result.shape.half = vec3_scale(vec3_sub(box->high, box->low), 0.5);
    offset = turned(vec3_add(box->low, result.shape.half), it->cosine, it->sine);
  }
  result.centre = vec3_add(result.centre, offset);
  return result;
}

pronk_bounds obstacle_bounds(const obstacle *part) {
  const double cosine = fabs(part->cosine), sine = fabs(part->sine);
  const vec3 own = part->shape.half;
  const vec3 half = {own.x * cosine + own.z * sine, own.y, own.z * cosine + own.x * sine};
  return (pronk_bounds){vec3_sub(part->centre, half), vec3_add(part->centre, half)};
}

void record_reshape(const world *bodies, record *it) {
  const world_body *body = &it->body;
  const vec3 half = vec3_scale(body->size, 0.5);
  if (bodies->dimensions == 3 && is_among(it, WALKING_KINDS)) {
    const double radius = lesser(half.x, half.y);
    it->shape = (pronk_shape){PRONK_SHAPE_CAPSULE, {radius, half.y, radius}};
  } else {
    it->shape = (pronk_shape){PRONK_SHAPE_BOX, {half.x, half.y, bodies->dimensions == 3 ? half.z : 0}};
  }
  it->slack = 0;
  it->cosine = body->yaw == 0 ? 1 : exact_cos_degrees(body->yaw);
  it->sine = body->yaw == 0 ? 0 : exact_sin_degrees(body->yaw);
  it->extent = (pronk_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (uint32_t i = 0; i < record_part_count(it); i++) {
    obstacle part = record_part(it, i);
    part.centre = vec3_sub(part.centre, body->position);
    const pronk_bounds bounds = obstacle_bounds(&part);
    it->extent = (pronk_bounds){vec3_min(it->extent.low, bounds.low), vec3_max(it->extent.high, bounds.high)};
  }
}

bool record_cast(const world *bodies, const record *it, const pronk_shape *shape, vec3 from, vec3 delta,
                 space_hit *hit) {
  bool found = false;
  for (uint32_t i = 0; i < record_part_count(it); i++) {
    const obstacle part = record_part(it, i);
    space_hit met;
    if (!bodies->geometry->backend->cast_obstacle(&part, shape, &from, &delta, &met)) continue;
    if (!found || met.fraction < hit->fraction) *hit = met;
    found = true;
  }
  return found;
}

double record_gap(const world *bodies, const record *it, const pronk_shape *shape, vec3 at, touch *nearest) {
  double least = INFINITY;
  for (uint32_t i = 0; i < record_part_count(it); i++) {
    const obstacle part = record_part(it, i);
    touch found;
    const double gap = bodies->geometry->backend->obstacle_gap(&part, shape, &at, &found);
    if (i > 0 && gap >= least) continue;
    least = gap;
    *nearest = found;
  }
  return least;
}

typedef struct {
  world *bodies;
  const record *mover;
  const pronk_bounds *reach;
  body_index ignored;
} gathering;

static bool gather_obstacles(void *context, body_index index) {
  const gathering *job = context;
  const record *mover = job->mover, *other = record_at(job->bodies, index);
  if (other == mover || index == job->ignored || index == mover->passing) return true;
  if (index == mover->carrier || other->carrier == mover->index) return true;
  // Its riders will follow it.
  if (other->body.stood && other->body.ground.other == mover->index && is_among(mover, BLOCKING_KINDS)) return true;
  for (uint32_t i = 0; i < record_part_count(other); i++) {
    const obstacle part = record_part(other, i);
    const pronk_bounds bounds = obstacle_bounds(&part);
    if (bounds_meet(&bounds, job->reach)) *list_push(job->bodies->memory, &job->bodies->obstacles) = part;
  }
  return true;
}

void add_obstacles(world *bodies, const record *it, const pronk_bounds *reach, body_index ignored, scene *around) {
  const unsigned kinds = kinds_in_way(bodies, it) & broadphase_company(&bodies->broad, it->index, reach);
  if (!kinds) return;
  bodies->obstacles.count = 0;
  broadphase_visit(&bodies->broad, kinds, reach, gather_obstacles, &(gathering){bodies, it, reach, ignored});
  around->obstacles = bodies->obstacles.items;
  around->obstacle_count = bodies->obstacles.count;
}

bool find_body_ahead(const scene *around, vec3 motion, scene_hit *hit) {
  const vec3 feet = around->body->position, centre = scene_centre(around, feet);
  if (!scene_cast_obstacles(around, &centre, &motion, false, hit)) return false;
  scene_hit first;
  return !scene_cast(around, feet, motion, &first) || first.surface.fraction >= hit->surface.fraction ||
         (motion.y == 0 && first.surface.normal.y * around->body->up >= WALL_COSINE);
}
