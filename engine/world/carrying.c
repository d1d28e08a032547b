// What moving bodies do to others: solids carry, push and crush; crates carry; anything carries what is attached.
#include "support/exact.h"
#include "world/state.h"

// A body that a solid has caught by no more than this slips out and is not crushed.
#define CRUSH_NUDGE 0.2

// How many others one body clears from its way in one move.
enum { MAX_BLOCKERS = 4 };

/// A body's move, as those that it carries feel it.
typedef struct {
  record *carrier;
  vec3 from, motion;
  double degrees;
  int depth;
  bool yields; ///< Where a rider has no room, the move is taken back. Otherwise the rider is crushed.
} haul;

static bool carry(world *bodies, const haul *load);

static vec3 centre_of(const record *it) { return vec3_add(it->body.position, (vec3){0, it->shape.half.y, 0}); }

static vec3 carried_motion(const haul *load, const record *rider) {
  if (load->degrees == 0) return load->motion;
  const vec3 arm = vec3_sub(rider->body.position, load->from);
  const vec3 swung = turned(arm, exact_cos_degrees(load->degrees), exact_sin_degrees(load->degrees));
  return vec3_add(load->motion, vec3_sub(swung, arm));
}

static bool rides(const record *it, const record *carrier) {
  return !it->carrier && it->body.stood && it->body.ground.other == carrier->index;
}

// The part of `motion` that is left after a hit and leads into the surface.
static vec3 motion_into(vec3 motion, const space_hit *hit) {
  return vec3_scale(hit->normal, vec3_dot(motion, hit->normal) * (1 - hit->fraction));
}

// ---- Giving bodies the motion that they are owed ----

static void owe(const haul *load, record *it, vec3 motion) {
  it->owed = motion;
  it->owed_by = load->carrier->index;
}

// The body in the way of `motion` that must move first: one that is owed motion too or, for a push, any that can.
static record *find_blocker(const world *bodies, const haul *load, const scene *around, vec3 motion, bool pushes) {
  scene_hit hit;
  if (!find_body_ahead(around, motion, &hit)) return nullptr;
  record *blocker = record_at(bodies, hit.body);
  if (blocker->busy || !is_among(blocker, COLLIDING_KINDS)) return nullptr;
  if (pushes && vec3_is_zero(blocker->owed)) owe(load, blocker, motion_into(motion, &hit.surface));
  return vec3_is_zero(blocker->owed) ? nullptr : blocker;
}

// Returns false if a load that yields must be taken back.
static bool convey(world *bodies, record *it, const haul *load, bool pushes, int depth) {
  const vec3 motion = it->owed, from = it->body.position;
  it->owed = (vec3){0, 0, 0};
  if (vec3_is_zero(motion) || it->busy || depth > MAX_CARRY_DEPTH) return true;
  if (it->body.kind == PRONK_BODY_SOLID) {
    move_solid(bodies, it, motion, load->degrees, depth + 1);
    return true;
  }
  bool fits = true;
  if (it->body.kind == PRONK_BODY_TRIGGER) {
    it->body.position = vec3_add(from, motion);
  } else {
    const pronk_bounds reach = mover_reach(&it->body, it->shape.half, motion);
    scene around;
    open_scene(bodies, it, &reach, it->owed_by, &around);
    it->busy = true;
    for (int i = 0; i < MAX_BLOCKERS; i++) {
      record *blocker = find_blocker(bodies, load, &around, motion, pushes);
      if (!blocker) break;
      const vec3 before = blocker->body.position;
      fits &= convey(bodies, blocker, load, pushes, depth + 1);
      open_scene(bodies, it, &reach, it->owed_by, &around);
      if (vec3_equal(before, blocker->body.position)) break;
    }
    it->busy = false;
    mover_shove(&around, motion, nullptr);
  }
  note_motion(bodies, it, from);
  disturb(bodies, it);
  return carry(bodies, &(haul){it, from, vec3_sub(it->body.position, from), 0, depth + 1, load->yields}) && fits;
}

static void convey_attached(world *bodies, const haul *carried) {
  haul forced = *carried;
  forced.yields = false;
  const haul *load = &forced;
  for (body_index index = load->carrier->first_attached; index; index = record_at(bodies, index)->next_attached) {
    record *attached = record_at(bodies, index);
    owe(load, attached, carried_motion(load, attached));
  }
  for (body_index index = load->carrier->first_attached; index; index = record_at(bodies, index)->next_attached) {
    record *attached = record_at(bodies, index);
    const bool only_turns = attached->body.kind == PRONK_BODY_SOLID && vec3_is_zero(attached->owed);
    if (only_turns) move_solid(bodies, attached, attached->owed, load->degrees, load->depth + 1);
    // A body that still counted as walking would be snapped back to the ground.
    if (attached->body.stood && vec3_dot(attached->owed, attached->body.ground.normal) > SKIN)
      attached->body.grounded = attached->body.stood = attached->resting = false;
    convey(bodies, attached, load, false, load->depth);
  }
}

static record *neighbour(const world *bodies, uint32_t place) {
  return record_at(bodies, (body_index)bodies->neighbours.items[place]);
}

static void crush(world *bodies, record *it) {
  if (!it->body.crushed) *list_push(bodies->memory, &bodies->crushed) = it->index;
  it->body.crushed = true;
  disturb(bodies, it);
}

// Gets a body out of a carrier that has caught it by a little. Returns false if a load that yields must be taken back.
static bool slip_or_crush(world *bodies, const haul *load, record *other) {
  const vec3 from = other->body.position;
  const pronk_bounds reach = bounds_grown(record_bounds(other), CRUSH_NUDGE + TOUCH_REACH);
  scene around;
  open_scene(bodies, other, &reach, 0, &around);
  if (!scene_free(&around, CRUSH_NUDGE)) {
    if (!load->yields) crush(bodies, other);
    return !load->yields;
  }
  note_motion(bodies, other, from);
  disturb(bodies, other);
  return carry(bodies, &(haul){other, from, vec3_sub(other->body.position, from), 0, load->depth + 1, load->yields});
}

// ---- Crates ----

// The crate has moved as if its riders were not there, and something may hold them back.
static bool carry_riders(world *bodies, const haul *load) {
  const record *crate = load->carrier;
  const pronk_bounds swept = bounds_swept(record_bounds(crate), vec3_scale(load->motion, -1));
  const uint32_t first = list_neighbours(bodies, COLLIDING_KINDS, swept), end = bodies->neighbours.count;
  for (uint32_t i = first; i < end; i++) {
    record *other = neighbour(bodies, i);
    other->resting = false;
    if (!rides(other, crate) || other->busy) continue;
    owe(load, other, load->motion);
    if (load->yields) *list_push(bodies->memory, &bodies->carried) = (placement){other->index, other->body.position};
  }
  bool fits = true;
  for (uint32_t i = first; i < end; i++) {
    if (rides(neighbour(bodies, i), crate)) fits &= convey(bodies, neighbour(bodies, i), load, false, load->depth);
  }
  for (uint32_t i = first; i < end && fits; i++) {
    record *other = neighbour(bodies, i);
    touch nearest;
    if (!rides(other, crate) || record_gap(bodies, crate, &other->shape, centre_of(other), &nearest) >= -SKIN) continue;
    other->unchecked |= other->busy;
    fits = other->busy ? !load->yields : slip_or_crush(bodies, load, other);
  }
  bodies->neighbours.count = first;
  return fits;
}

// For a carrier that is not a solid, and has already moved.
static bool carry(world *bodies, const haul *load) {
  record *it = load->carrier;
  if (vec3_is_zero(load->motion) || load->depth > MAX_CARRY_DEPTH) return true;
  it->busy = true;
  const bool fits = it->body.kind != PRONK_BODY_PUSHABLE || carry_riders(bodies, load);
  convey_attached(bodies, load);
  it->busy = false;
  return fits;
}

static void put_back(world *bodies, record *it, vec3 position) {
  const vec3 from = it->body.position;
  it->body.position = position;
  note_motion(bodies, it, from);
  disturb(bodies, it);
  it->busy = true;
  convey_attached(bodies, &(haul){.carrier = it, .from = from, .motion = vec3_sub(position, from)});
  it->busy = false;
}

void carry_along(world *bodies, record *it, vec3 from) {
  carry(bodies, &(haul){.carrier = it, .from = from, .motion = vec3_sub(it->body.position, from)});
}

bool carry_or_go_back(world *bodies, record *it, vec3 from) {
  const uint32_t first = bodies->carried.count;
  *list_push(bodies->memory, &bodies->carried) = (placement){it->index, from};
  const bool fits = carry(bodies, &(haul){it, from, vec3_sub(it->body.position, from), .yields = true});
  while (bodies->carried.count > first) {
    const placement was = bodies->carried.items[--bodies->carried.count];
    if (!fits) put_back(bodies, record_at(bodies, was.index), was.position);
  }
  return fits;
}

// ---- Solids ----

// Before the solid moves: works out what it will do to a body. Returns true if it will push it.
static bool plan_for(const world *bodies, const haul *load, record *other) {
  const record *solid = load->carrier;
  if (other->busy || other->carrier == solid->index || other->passing == solid->index) return false;
  if (rides(other, solid)) {
    owe(load, other, carried_motion(load, other));
    return load->motion.y * other->body.up > 0;
  }
  space_hit hit;
  if (!record_cast(bodies, solid, &other->shape, centre_of(other), vec3_scale(load->motion, -1), &hit)) return false;
  // A round body on its edge is lifted straight up; along the normal it would be rolled off.
  if (solid->body.one_way) hit.normal = (vec3){0, 1, 0};
  owe(load, other, motion_into(load->motion, &hit));
  return true;
}

// After the solid has moved: a body that is still in it is pushed out, or slips out, or is crushed.
static void make_room(world *bodies, const haul *load, record *other) {
  const record *solid = load->carrier;
  if (other->busy || other->carrier == solid->index) return;
  touch nearest;
  const double gap = record_gap(bodies, solid, &other->shape, centre_of(other), &nearest);
  if (gap >= -SKIN) return;
  if (load->degrees != 0) {
    owe(load, other, vec3_scale(nearest.normal, -gap));
    convey(bodies, other, load, true, load->depth);
  }
  slip_or_crush(bodies, load, other);
}

static void push_or_carry(world *bodies, const haul *load, record *other, bool pushes) {
  const vec3 owed = other->owed, from = other->body.position;
  convey(bodies, other, load, pushes, load->depth);
  if (!pushes || load->carrier->body.one_way || vec3_is_zero(owed)) return;
  // A fast, thin solid can pass right through a body that it has no room to push.
  const vec3 way = vec3_unit(owed), size = other->body.size;
  const double shortfall = vec3_length(owed) - vec3_dot(vec3_sub(other->body.position, from), way);
  if (shortfall > fabs(way.x * size.x) + fabs(way.y * size.y) + fabs(way.z * size.z)) crush(bodies, other);
}

void move_solid(world *bodies, record *it, vec3 motion, double degrees, int depth) {
  if (it->busy || depth > MAX_CARRY_DEPTH || (vec3_is_zero(motion) && degrees == 0)) return;
  const uint64_t pushed = 1ULL << 32;
  const haul load = {it, it->body.position, motion, degrees, depth, false};
  pronk_bounds swept = bounds_swept(record_bounds(it), motion);
  if (degrees != 0) {
    const vec3 corner = vec3_max(vec3_scale(it->extent.low, -1), it->extent.high);
    const double radius = sqrt(corner.x * corner.x + corner.z * corner.z);
    swept = bounds_grown(swept, radius * lesser(1, fabs(degrees) * (M_PI / 180)));
  }
  it->busy = true;
  const unsigned kinds = COLLIDING_KINDS & broadphase_company(&bodies->broad, it->index, &swept);
  const uint32_t first = list_neighbours(bodies, kinds, swept), end = bodies->neighbours.count;
  for (uint32_t i = first; i < end; i++) {
    // A body that was put inside the solid, as by a respawn, has not been crushed by it.
    if (!neighbour(bodies, i)->unchecked || neighbour(bodies, i)->busy) continue;
    free_body(bodies, neighbour(bodies, i));
    disturb(bodies, neighbour(bodies, i));
  }
  for (uint32_t i = first; i < end; i++) {
    neighbour(bodies, i)->resting = false;
    if (plan_for(bodies, &load, neighbour(bodies, i))) bodies->neighbours.items[i] |= pushed;
  }

  it->body.position = vec3_add(it->body.position, motion);
  if (degrees != 0) {
    it->body.yaw = fmod(it->body.yaw + degrees, 360);
    record_reshape(bodies, it);
  }
  note_motion(bodies, it, load.from);
  disturb(bodies, it);

  for (uint32_t i = first; i < end; i++) {
    push_or_carry(bodies, &load, neighbour(bodies, i), bodies->neighbours.items[i] & pushed);
  }
  for (uint32_t i = first; i < end && !it->body.one_way; i++) make_room(bodies, &load, neighbour(bodies, i));
  bodies->neighbours.count = first;
  convey_attached(bodies, &load);
  it->busy = false;
}

void world_move_solids(world *bodies) {
  for (uint32_t i = 0; i < bodies->crushed.count; i++) {
    record *it = record_at(bodies, bodies->crushed.items[i]);
    if (it->body.crushed) disturb(bodies, it);
    it->body.crushed = false;
  }
  bodies->crushed.count = 0;
  for (uint32_t i = 0; i < bodies->solids.count; i++) {
    record *it = record_at(bodies, bodies->solids.items[i]);
    world_body *body = &it->body;
    if (!it->alive || (vec3_is_zero(body->velocity) && body->spin == 0)) continue;
    if (bodies->dimensions == 2) body->velocity.z = body->spin = 0;
    move_solid(bodies, it, mover_integrate(body, false), body->spin * TICK_SECONDS, 0);
  }
}

vec3 world_velocity_at(const world *bodies, body_index index, vec3 point) {
  vec3 sum = {0, 0, 0};
  for (int depth = 0; index && depth < MAX_CARRY_DEPTH; depth++) {
    const record *it = record_at(bodies, index);
    const world_body *body = &it->body;
    sum = vec3_add(sum, vec3_add(body->velocity, body->drift));
    if (body->kind == PRONK_BODY_SOLID && bodies->dimensions == 3) {
      const vec3 arm = vec3_sub(point, body->position);
      sum = vec3_add_scaled(sum, (vec3){arm.z, 0, -arm.x}, body->spin * (M_PI / 180));
    }
    const bool is_borne =
        body->stood && body->ground.other && is_among(record_at(bodies, body->ground.other), BLOCKING_KINDS);
    index = it->carrier || !is_borne ? it->carrier : body->ground.other;
  }
  return sum;
}
