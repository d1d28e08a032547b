// A body's own move, and the crates that it pushes on the way.
#include "world/state.h"

enum {
  MAX_PUSHED = 8,       ///< Crates side by side that one body pushes at once.
  MAX_PUSH_ROW = 8,     ///< Crates one behind another.
  SMALLEST_CROWD = 100, ///< Fewer bodies stay in the cache.
};

// A dip that is shallower than this is no hole.
#define HOLE_DEPTH 0.05

// ---- Pushing ----

typedef struct {
  record *crate;
  vec3 way;
  double distance;
} push;

/// The speed that a pusher may keep toward what it pushed.
typedef struct {
  vec3 way;
  double speed;
} pace;

static int find_pushes(const world *bodies, const scene *around, vec3 motion, push pushes[MAX_PUSHED]) {
  const vec3 centre = scene_centre(around, around->body->position);
  scene_hit first;
  if (!find_body_ahead(around, motion, &first)) return 0;
  const double limit = first.surface.fraction + TOUCH_REACH / vec3_length(motion);
  int count = 0;
  for (size_t i = 0; i < around->obstacle_count && count < MAX_PUSHED; i++) {
    record *crate = record_at(bodies, around->obstacles[i].body);
    space_hit hit;
    if (crate->body.kind != PRONK_BODY_PUSHABLE || crate->busy) continue;
    if (!around->backend->cast_obstacle(&around->obstacles[i], &around->asker.shape, &centre, &motion, &hit)) continue;
    if (hit.fraction > limit || fabs(hit.normal.y) >= WALL_COSINE) continue;
    const vec3 way = vec3_unit((vec3){0 - hit.normal.x, 0, 0 - hit.normal.z});
    pushes[count++] = (push){crate, way, vec3_dot(motion, way) * (1 - hit.fraction)};
  }
  return count;
}

static bool stands_on_any(const record *crate, const push *pushes, int count) {
  for (int i = 0; i < count; i++) {
    if (crate->body.stood && crate->body.ground.other == pushes[i].crate->index) return true;
  }
  return false;
}

// A crate fits a hole of its own width at one place only, which a push would skip. This stops it there: a thin blade
// under the crate's middle, if it is in a hole, finds the hole's far side.
static vec3 stop_over_hole(const scene *around, vec3 motion) {
  const moving_body *crate = around->body;
  const vec3 half = around->asker.shape.half, down = {0, -HOLE_DEPTH * crate->up, 0};
  const vec3 way =
      fabs(motion.x) >= fabs(motion.z) ? (vec3){copysign(1, motion.x), 0, 0} : (vec3){0, 0, copysign(1, motion.z)};
  const double distance = vec3_dot(motion, way), ahead = fabs(vec3_dot(half, way)) - HOLE_DEPTH;
  if (ahead <= 0 || distance <= 0) return motion;
  scene blade = *around;
  *(way.x != 0 ? &blade.asker.shape.half.x : &blade.asker.shape.half.z) = HOLE_DEPTH;
  const vec3 lowered = vec3_add(crate->position, down);
  scene_hit hit;
  if (scene_cast(&blade, crate->position, down, &hit)) return motion;
  if (!scene_cast(&blade, lowered, vec3_scale(way, ahead + distance), &hit)) return motion;
  const vec3 shortened = vec3_scale(motion, (hit.surface.fraction * (ahead + distance) - ahead) / distance);
  const bool fits =
      vec3_dot(shortened, way) > -SKIN && !scene_cast(around, vec3_add(crate->position, shortened), down, &hit);
  return fits ? shortened : motion;
}

// Pushes the crates that level `motion` runs into, by no more than `speed`. If there were any, it opens the scene anew.
static pace push_crates(world *bodies, record *pusher, scene *around, vec3 motion, double speed, int depth) {
  pace kept = {{0, 0, 0}, speed};
  push pushes[MAX_PUSHED];
  const bool may_push = around->obstacle_count > 0 && depth < MAX_PUSH_ROW && !vec3_is_zero(motion);
  const int count = may_push ? find_pushes(bodies, around, motion, pushes) : 0;
  if (count == 0) return kept;
  pusher->busy = true;
  for (const push *each = pushes; each < pushes + count; each++) {
    record *crate = each->crate;
    if (stands_on_any(crate, pushes, count)) continue;
    const double distance = lesser(each->distance, speed * TICK_SECONDS);
    const vec3 wanted = vec3_scale(each->way, distance), from = crate->body.position;
    const pronk_bounds reach = mover_reach(&crate->body, crate->shape.half, wanted);
    open_scene(bodies, crate, &reach, 0, around);
    push_crates(bodies, crate, around, wanted, speed, depth + 1);
    mover_displace(around, stop_over_hole(around, wanted));
    if (!vec3_equal(from, crate->body.position)) {
      note_motion(bodies, crate, from);
      disturb(bodies, crate);
      carry_or_go_back(bodies, crate, from);
    }
    const double moved = vec3_dot(vec3_sub(crate->body.position, from), each->way);
    kept.way = each->way;
    if (moved < distance - SKIN * TICK_SECONDS) kept.speed = 0;
  }
  pusher->busy = false;
  const pronk_bounds reach = mover_reach(&pusher->body, pusher->shape.half, motion);
  open_scene(bodies, pusher, &reach, 0, around);
  return kept;
}

// The crate stopped the pusher as a wall does. Starting from nothing on every tick would make it stutter.
static void keep_pace(world_body *body, pace kept, vec3 wanted) {
  const double missing = lesser(vec3_dot(wanted, kept.way), kept.speed) - vec3_dot(body->velocity, kept.way);
  if (missing <= 0) return;
  body->velocity = vec3_add_scaled(body->velocity, kept.way, missing);
  body->wall.impact = greater(0, body->wall.impact - missing);
}

// ---- Resting ----

static bool stays_at_rest(const record *it) {
  const world_body *body = &it->body;
  return it->resting && vec3_is_zero(body->velocity) && body->grounded == body->stood &&
         (body->stood ? body->gravity >= 0 : body->gravity == 0) && body->up == it->rested_up &&
         body->limits.ground_cosine == it->rested_cosine;
}

// Players and characters tell no one when they move, so a crate that touches one must keep looking.
static bool touches_walker(const world *bodies, const world_body *body) {
  const body_index others[] = {body->ground.other, body->wall.other, body->ceiling.other};
  for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
    if (others[i] && is_among(record_at(bodies, others[i]), WALKING_KINDS)) return true;
  }
  return false;
}

static void begin_rest(const world *bodies, record *it) {
  const world_body *body = &it->body;
  it->resting = !body->landed && it->passing_ticks == 0 && vec3_is_zero(body->drift) && !touches_walker(bodies, body);
  it->rested_up = (int8_t)body->up;
  it->rested_cosine = body->limits.ground_cosine;
}

// ---- Moves ----

static bool has_dropped_through(const world *bodies, const record *it) {
  const world_body *body = &it->body;
  if (body->stood) return true;
  if (!it->passing)
    return vec3_dot(it->slope_normal, body->position) - it->slope_offset <= -it->slope_normal.y * body->size.y / 4;
  const record *platform = record_at(bodies, it->passing);
  return !platform->alive || body->position.y + body->size.y < record_bounds(platform).high.y;
}

// Kept out of line, so that a world with nothing in the way does not pay for its set-up.
[[gnu::noinline]] static void move_among_bodies(world *bodies, record *it, scene *around, vec3 motion, bool walks) {
  world_body *body = &it->body;
  const vec3 wanted = body->velocity;
  const vec3 drifted = {fabs(motion.x) + fabs(body->drift.x) * TICK_SECONDS, motion.y,
                        fabs(motion.z) + fabs(body->drift.z) * TICK_SECONDS};
  const pronk_bounds reach = mover_reach(body, it->shape.half, drifted);
  add_obstacles(bodies, it, &reach, 0, around);
  const bool pushes = around->obstacle_count > 0 && walks && body->limits.push_speed > 0;
  const pace kept = pushes ? push_crates(bodies, it, around, motion, body->limits.push_speed, 0) : (pace){};
  mover_move(around, motion, walks);
  if (pushes) keep_pace(body, kept, wanted);
}

[[gnu::noinline]] static void move_colliding(world *bodies, record *it) {
  world_body *body = &it->body;
  if (it->unchecked) free_body(bodies, it);
  const vec3 from = body->position;
  const body_index old_ground = body->stood ? body->ground.other : 0;
  const bool walks = mover_walks(body);
  const vec3 motion = mover_integrate(body, walks);
  const bool was_still = vec3_is_zero(body->velocity);
  scene around;
  open_bare_scene(bodies, it, &around);
  if (kinds_in_way(bodies, it)) {
    move_among_bodies(bodies, it, &around, motion, walks);
  } else {
    mover_move(&around, motion, walks);
  }

  if (old_ground && !body->grounded && !it->carrier && is_among(record_at(bodies, old_ground), BLOCKING_KINDS)) {
    const vec3 inherited = world_velocity_at(bodies, old_ground, from);
    body->drift = (vec3){inherited.x, 0, inherited.z};
  }
  if (it->passing_ticks > 0 && (--it->passing_ticks == 0 || has_dropped_through(bodies, it)))
    it->passing = it->passing_ticks = 0;
  it->is_new = it->resting = false;
  if (vec3_equal(from, body->position)) {
    if (was_still) begin_rest(bodies, it);
    return;
  }
  note_motion(bodies, it, from);
  if ((it->first_attached || body->kind == PRONK_BODY_PUSHABLE) && !carry_or_go_back(bodies, it, from)) {
    body->velocity = (vec3){0, 0, 0};
    take_bearings(bodies, it);
  }
}

// A solid has moved already; gravity only changes its velocity for the next tick.
[[gnu::noinline]] static bool move_freely(world *bodies, record *it) {
  world_body *body = &it->body;
  if (!it->alive) return false;
  const vec3 from = body->position, motion = mover_integrate(body, false);
  if (body->kind == PRONK_BODY_SOLID) return true;
  body->position = vec3_add(from, motion);
  note_motion(bodies, it, from);
  if (it->first_attached) carry_along(bodies, it, from);
  return true;
}

// A crowd's records do not stay in the cache from tick to tick. The caller fetches the bodies, which it reads first.
[[gnu::always_inline]] static inline void fetch_ahead(const world *bodies, body_index index) {
  const body_index later = index + 3;
  if (later < SMALLEST_CROWD || later > bodies->last_index) return;
  const char *it = (const char *)record_at(bodies, later);
  for (size_t at = sizeof(world_body); at < offsetof(record, slope_normal) + 63; at += 64) __builtin_prefetch(it + at);
  __builtin_prefetch(&bodies->broad.proxies.items[later]);
  if (bodies->dimensions == 2) return;
  __builtin_prefetch(&bodies->known.items[later]);
  __builtin_prefetch(&bodies->known.items[later].parts[MAX_KNOWN_PARTS - 1]);
}

bool world_move_body(world *bodies, body_index index) {
  record *it = record_at(bodies, index);
  world_body *body = &it->body;
  if (bodies->dimensions == 2) body->velocity.z = 0;
  if (!is_among(it, COLLIDING_KINDS)) return !world_body_is_idle(body) && move_freely(bodies, it);
  fetch_ahead(bodies, index);
  if (!it->alive || stays_at_rest(it)) {
    body->gravity = 0;
    return false;
  }
  move_colliding(bodies, it);
  return true;
}
