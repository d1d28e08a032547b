// Making, changing and removing bodies.
#include <string.h>

#include "world/state.h"

// A body that is made this near above the ground is put on it.
#define SETTLING_REACH 0.01

// Most bodies that overlap something are freed within this distance.
#define USUAL_FREEING_REACH 16.0

// Smaller boxes would slip between tiles.
#define SMALLEST_SIZE 0.01

// A drop starts this far below the platform, which then no longer bears the body.
#define DROP_DEPTH (4 * TOUCH_REACH)

// How long a dropping body ignores a one-way solid or slope, which may fall away faster than the body does at first.
enum { PASSING_TICKS = 60 };

#define SLACK_TICKS 6
#define MOST_SLACK 0.75

world *world_create(arena *memory, int dimensions) {
  world *bodies = arena_alloc(memory, sizeof *bodies);
  if (bodies) *bodies = (world){.memory = memory, .dimensions = dimensions, .tick = 1};
  return bodies;
}

void world_use_space(world *bodies, const space *geometry) { bodies->geometry = geometry; }
world_body *world_body_at(const world *bodies, body_index index) { return &record_at(bodies, index)->body; }
pronk_shape world_body_shape(const world *bodies, body_index index) { return record_at(bodies, index)->shape; }

// ---- Keeping track ----

void list_with_slack(world *bodies, record *it) {
  it->listed_at = it->body.position = within_world(it->body.position);
  it->slack = lesser(SLACK_TICKS * largest_axis(motion_this_tick(bodies, it)), MOST_SLACK);
  pronk_bounds bounds = bounds_grown(swept_bounds(bodies, it), it->slack);
  if (bodies->dimensions == 2) bounds.low.z = bounds.high.z = 0;
  broadphase_place(&bodies->broad, it->index, it->body.kind, &bounds);
}

void disturb(world *bodies, record *it) {
  it->resting = false;
  if (!it->disturbed) *list_push(bodies->memory, &bodies->disturbed) = it->index;
  it->disturbed = true;
}

body_index world_next_disturbed(world *bodies) {
  while (bodies->disturbed_given < bodies->disturbed.count) {
    record *it = record_at(bodies, bodies->disturbed.items[bodies->disturbed_given++]);
    if (!it->disturbed) continue;
    it->disturbed = false;
    return it->index;
  }
  return bodies->disturbed_given = bodies->disturbed.count = 0;
}

static bool add_neighbour(void *context, body_index index) {
  world *bodies = context;
  *list_push(bodies->memory, &bodies->neighbours) = index;
  return true;
}

uint32_t list_neighbours(world *bodies, unsigned kinds, pronk_bounds area) {
  const uint32_t first = bodies->neighbours.count;
  if (!kinds) return first;
  area = bounds_grown(area, 2 * TOUCH_REACH);
  broadphase_visit(&bodies->broad, kinds, &area, add_neighbour, bodies);
  if (bodies->neighbours.count > first) sort_keys(bodies->neighbours.items + first, bodies->neighbours.count - first);
  return first;
}

// ---- Finding a body's bearings ----

static void open_scene_around(world *bodies, record *it, double margin, scene *around) {
  const pronk_bounds reach = bounds_grown(record_bounds(it), margin + 2 * TOUCH_REACH);
  open_scene(bodies, it, &reach, 0, around);
}

// No way out is longer than the level and the bodies in the way are wide.
static double longest_way_out(const world *bodies, const record *it, const scene *around) {
  const pronk_bounds level = space_level(bodies->geometry)->bounds;
  double length = largest_axis(vec3_sub(level.high, level.low)) + largest_axis(it->body.size);
  for (size_t i = 0; i < around->obstacle_count; i++) length += 3 * largest_axis(around->obstacles[i].shape.half);
  return lesser(length, FARTHEST);
}

static bool free_within(world *bodies, record *it, double reach, scene *around) {
  open_scene_around(bodies, it, reach, around);
  return scene_free(around, reach);
}

void free_body(world *bodies, record *it) {
  it->unchecked = false;
  scene around;
  open_scene_around(bodies, it, 0, &around);
  if (!scene_overlaps(&around, it->body.position)) return;
  const vec3 from = it->body.position;
  if (!free_within(bodies, it, USUAL_FREEING_REACH, &around) &&
      !free_within(bodies, it, longest_way_out(bodies, it, &around), &around))
    return;
  // It has not travelled the way out, so it meets nothing there.
  it->start = vec3_add(it->start, vec3_sub(it->body.position, from));
  it->slack = 0;
  note_motion(bodies, it, it->body.position);
  carry_along(bodies, it, from);
}

// A new body stands on any ground that it has; an old one must land first.
void take_bearings(world *bodies, record *it) {
  if (!is_among(it, COLLIDING_KINDS)) return;
  scene around;
  open_scene_around(bodies, it, SETTLING_REACH, &around);
  const vec3 from = it->body.position;
  if (it->is_new) mover_settle(&around, SETTLING_REACH);
  mover_sense(&around, it->is_new || it->body.grounded, it->body.velocity);
  if (!vec3_equal(from, it->body.position)) note_motion(bodies, it, from);
  it->resting = false;
}

static bool touches_body(const world_body *body, body_index other) {
  return body->ground.other == other || body->wall.other == other || body->ceiling.other == other;
}

// Tells the bodies around `area` that `it` has come, gone or changed there.
static void alert_neighbours(world *bodies, const record *it, pronk_bounds area) {
  if (it->body.kind == PRONK_BODY_TRIGGER) return;
  const unsigned kinds = is_among(it, BLOCKING_KINDS) ? COLLIDING_KINDS : PRONK_LAYER_PUSHABLE;
  const uint32_t first = list_neighbours(bodies, kinds, bounds_grown(area, SETTLING_REACH));
  for (uint32_t i = first; i < bodies->neighbours.count; i++) {
    record *other = record_at(bodies, bodies->neighbours.items[i]);
    if (other == it) continue;
    other->resting = false;
    other->unchecked |= is_among(it, BLOCKING_KINDS);
    if (!other->is_new && !touches_body(&other->body, it->index)) continue;
    take_bearings(bodies, other);
    disturb(bodies, other);
  }
  bodies->neighbours.count = first;
}

void world_level_changed(world *bodies) {
  for (body_index index = 1; index <= bodies->last_index; index++) {
    record *it = record_at(bodies, index);
    if (!it->alive || !is_among(it, COLLIDING_KINDS)) continue;
    free_body(bodies, it);
    take_bearings(bodies, it);
    disturb(bodies, it);
  }
}

// ---- Adding and removing ----

static body_index take_index(world *bodies) {
  if (bodies->vacant.count > 0) return bodies->vacant.items[--bodies->vacant.count];
  const body_index index = bodies->last_index + 1;
  if (index / CHUNK_RECORDS == bodies->chunks.count) {
    record *chunk = arena_alloc(bodies->memory, CHUNK_RECORDS * sizeof(record));
    *list_push(bodies->memory, &bodies->chunks) = memset(chunk, 0, CHUNK_RECORDS * sizeof(record));
  }
  broadphase_reserve(&bodies->broad, bodies->memory, index);
  while (bodies->dimensions == 3 && bodies->known.count <= index)
    *list_push(bodies->memory, &bodies->known) = (known_region){};
  return bodies->last_index = index;
}

static vec3 usable_place(const world *bodies, vec3 position) {
  return within_world((vec3){position.x, position.y, bodies->dimensions == 3 ? position.z : 0});
}

static vec3 usable_size(const world *bodies, vec3 size) {
  return (vec3){clamped(size.x, SMALLEST_SIZE, FARTHEST), clamped(size.y, SMALLEST_SIZE, FARTHEST),
                bodies->dimensions == 3 ? clamped(size.z, SMALLEST_SIZE, FARTHEST) : size.z};
}

static void copy_parts(world *bodies, record *it, const body_def *def) {
  if (def->part_count == 0 || is_among(it, COLLIDING_KINDS)) return;
  const size_t bytes = def->part_count * sizeof *def->parts;
  it->body.parts = memcpy(arena_alloc(bodies->memory, bytes), def->parts, bytes);
  it->body.part_count = def->part_count;
}

body_index world_add_body(world *bodies, const body_def *def) {
  const body_index index = take_index(bodies);
  record *it = record_at(bodies, index);
  *it = (record){.index = index, .alive = true, .is_new = true};
  it->body = (world_body){.up = 1,
                          .max_fall = INFINITY,
                          .one_way = def->one_way && def->kind == PRONK_BODY_SOLID,
                          .kind = def->kind,
                          .layer = def->layer,
                          .position = usable_place(bodies, def->position),
                          .size = usable_size(bodies, def->size),
                          .limits = def->limits};
  copy_parts(bodies, it, def);
  record_reshape(bodies, it);
  note_motion(bodies, it, it->body.position);
  if (def->kind == PRONK_BODY_SOLID) *list_push(bodies->memory, &bodies->solids) = index;
  if (is_among(it, COLLIDING_KINDS)) free_body(bodies, it);
  take_bearings(bodies, it);
  it->has_moved = false;
  alert_neighbours(bodies, it, record_bounds(it));
  return index;
}

void world_remove_body(world *bodies, body_index index) {
  record *it = record_at(bodies, index);
  world_attach_body(bodies, index, 0);
  while (it->first_attached) world_attach_body(bodies, it->first_attached, 0);
  const pronk_bounds swept = bodies->broad.proxies.items[index].bounds;
  broadphase_remove(&bodies->broad, index);
  alert_neighbours(bodies, it, swept);
  if (it->body.parts) arena_free(bodies->memory, (void *)it->body.parts);
  *it = (record){.index = index, .body = {.kind = it->body.kind, .up = 1}};
  *list_push(bodies->memory, &bodies->retired) = index;
}

// ---- Changing ----

static void teleport(world *bodies, record *it, vec3 position, int depth) {
  const pronk_bounds before = record_bounds(it);
  const vec3 jump = vec3_sub(position, it->body.position);
  it->body.position = it->start = position;
  it->body.drift = (vec3){0, 0, 0};
  it->body.crushed = false;
  it->unchecked = true;
  it->passing = it->passing_ticks = 0;
  note_motion(bodies, it, position);
  take_bearings(bodies, it);
  alert_neighbours(bodies, it, before);
  alert_neighbours(bodies, it, record_bounds(it));
  for (body_index index = it->first_attached; index && depth < MAX_CARRY_DEPTH;) {
    record *attached = record_at(bodies, index);
    teleport(bodies, attached, within_world(vec3_add(attached->body.position, jump)), depth + 1);
    disturb(bodies, attached);
    index = attached->next_attached;
  }
}

void world_teleport_body(world *bodies, body_index index, vec3 position) {
  teleport(bodies, record_at(bodies, index), usable_place(bodies, position), 0);
}

bool world_shift_body(world *bodies, body_index index, vec3 delta, world_hit *hit) {
  record *it = record_at(bodies, index);
  if (it->unchecked && is_among(it, COLLIDING_KINDS)) free_body(bodies, it);
  delta = usable_place(bodies, delta);
  const pronk_bounds reach = bounds_grown(bounds_swept(record_bounds(it), delta), 2 * TOUCH_REACH);
  scene around;
  open_scene(bodies, it, &reach, 0, &around);
  const vec3 from = it->body.position;
  vec3 to = from;
  scene_hit met;
  const bool blocked = scene_advance(&around, &to, delta, &met);
  if (blocked && hit) *hit = (world_hit){met.surface, met.body};
  if (it->body.kind == PRONK_BODY_SOLID) {
    move_solid(bodies, it, vec3_sub(to, from), 0, 0);
    return blocked;
  }
  it->body.position = to;
  note_motion(bodies, it, from);
  carry_along(bodies, it, from);
  take_bearings(bodies, it);
  return blocked;
}

bool world_resize_body(world *bodies, body_index index, vec3 size) {
  record *it = record_at(bodies, index);
  const record before = *it;
  it->body.size = usable_size(bodies, size);
  if (it->body.up < 0) it->body.position.y += before.body.size.y - it->body.size.y;
  it->body.part_count = 0;
  record_reshape(bodies, it);
  const bool grows = it->shape.half.x > before.shape.half.x || it->shape.half.y > before.shape.half.y ||
                     it->shape.half.z > before.shape.half.z;
  if (grows && is_among(it, COLLIDING_KINDS)) {
    scene around;
    open_scene_around(bodies, it, 0, &around);
    if (scene_overlaps(&around, it->body.position)) {
      *it = before;
      return false;
    }
  }
  if (it->body.parts) arena_free(bodies->memory, (void *)it->body.parts);
  it->body.parts = nullptr;
  note_motion(bodies, it, it->body.position);
  take_bearings(bodies, it);
  alert_neighbours(bodies, it, record_bounds(&before));
  alert_neighbours(bodies, it, record_bounds(it));
  return true;
}

bool world_attach_body(world *bodies, body_index index, body_index carrier) {
  for (body_index above = carrier; above; above = record_at(bodies, above)->carrier) {
    if (above == index) return false;
  }
  record *it = record_at(bodies, index);
  if (it->carrier) {
    record *old = record_at(bodies, it->carrier);
    body_index *link = &old->first_attached;
    while (*link != index) link = &record_at(bodies, *link)->next_attached;
    *link = it->next_attached;
    // The two have not been in each other's way, so they may overlap.
    it->unchecked = true;
    old->resting = false;
  }
  it->carrier = carrier;
  it->resting = false;
  if (carrier) {
    it->next_attached = record_at(bodies, carrier)->first_attached;
    record_at(bodies, carrier)->first_attached = index;
    it->body.drift = (vec3){0, 0, 0};
  }
  return true;
}

bool world_drop_through(world *bodies, body_index index) {
  record *it = record_at(bodies, index);
  world_body *body = &it->body;
  if (!body->stood || !body->ground.one_way) return false;
  scene around;
  open_scene_around(bodies, it, DROP_DEPTH, &around);
  around.asker.skips_one_way = true;
  const vec3 from = body->position;
  vec3 to = from;
  scene_hit hit;
  if (scene_advance(&around, &to, (vec3){0, -DROP_DEPTH, 0}, &hit)) return false;
  const vec3 ground_velocity = world_velocity_at(bodies, body->ground.other, from);
  body->drift = (vec3){ground_velocity.x, 0, ground_velocity.z};
  body->position = to;
  body->grounded = false;
  it->passing = body->ground.other;
  it->passing_ticks = PASSING_TICKS;
  it->slope_normal = body->ground.normal.y < 1 ? body->ground.normal : (vec3){0, 0, 0};
  it->slope_offset = vec3_dot(it->slope_normal, from);
  note_motion(bodies, it, from);
  take_bearings(bodies, it);
  return true;
}
