// Which bodies met during a tick. Only bodies that moved look for partners; a contact between still ones just goes on.
#include "world/state.h"

// A round body that comes down on another has landed on it if their contact leans up by this much.
#define LANDING_UPWARDNESS 0.25

static body_index first_of(uint64_t pair) { return (body_index)(pair >> 32); }
static body_index second_of(uint64_t pair) { return (body_index)pair; }
static bool moved(const world *bodies, const record *it) { return it->moved_tick == bodies->tick; }

// ---- Pairs that are near ----

typedef struct {
  world *bodies;
  const record *asker;
  const pronk_bounds *area;
} pairing;

static bool is_scenery(const record *it) { return !it->has_moved && !is_among(it, COLLIDING_KINDS); }

static bool add_pair(void *context, body_index index) {
  const pairing *job = context;
  const record *asker = job->asker;
  if (index == asker->index) return true;
  const record *other = record_at(job->bodies, index);
  if (is_scenery(asker) && is_scenery(other)) return true;
  // When both moved, both find the pair; the earlier one lists it.
  if (index < asker->index && moved(job->bodies, other)) return true;
  const pronk_bounds swept = swept_bounds(job->bodies, other);
  if (!bounds_meet(&swept, job->area)) return true;
  *list_push(job->bodies->memory, &job->bodies->pairs) =
      (uint64_t)MIN(index, asker->index) << 32 | MAX(index, asker->index);
  return true;
}

static void find_pairs(world *bodies) {
  bodies->pairs.count = 0;
  if (!(bodies->broad.kinds & ~PRONK_LAYER_PLAYER)) return;
  for (uint32_t i = 0; i < bodies->moved.count; i++) {
    const record *asker = record_at(bodies, bodies->moved.items[i]);
    if (!asker->alive) continue;
    const pronk_bounds area = bounds_grown(swept_bounds(bodies, asker), TOUCH_REACH);
    unsigned kinds = asker->body.kind == PRONK_BODY_PLAYER ? ALL_KINDS & ~PRONK_LAYER_PLAYER : ALL_KINDS;
    kinds &= broadphase_company(&bodies->broad, asker->index, &area);
    if (kinds) broadphase_visit(&bodies->broad, kinds, &area, add_pair, &(pairing){bodies, asker, &area});
  }
  sort_keys(bodies->pairs.items, bodies->pairs.count);
}

// ---- Whether a pair met ----

/// One body's motion as seen from the other, which stands where it ended the tick.
typedef struct {
  vec3 motion;
  double reach; ///< The widest gap that is a contact.
  bool is_new;

  bool met, lasting;
  double time;
  vec3 normal;
} meeting;

static void note_meeting(meeting *result, double time, vec3 normal) {
  if (result->met && time >= result->time) return;
  result->met = true;
  result->time = time;
  result->normal = normal;
}

static void meet_parts(const backend *shapes, const obstacle *part, const obstacle *fixed, meeting *result) {
  const vec3 end = part->centre, start = vec3_sub(end, result->motion);
  touch nearest;
  if (shapes->obstacle_gap(fixed, &part->shape, &end, &nearest) <= result->reach) {
    result->lasting = true;
    note_meeting(result, 2, nearest.normal);
  }
  if ((result->lasting && !result->is_new) || vec3_is_zero(result->motion)) return;
  space_hit hit;
  if (shapes->cast_obstacle(fixed, &part->shape, &start, &result->motion, &hit)) {
    note_meeting(result, hit.fraction, hit.normal);
  } else if (result->is_new && shapes->obstacle_gap(fixed, &part->shape, &start, &nearest) < -SKIN) {
    note_meeting(result, 0, nearest.normal);
  }
}

// Round shapes meet at any angle. Scripts get what boxes would give them: from above, from below, or from the side.
static vec3 squared(vec3 normal, vec3 motion) {
  if (normal.y == 0) return normal;
  const bool closing = normal.y * motion.y < 0;
  if (fabs(normal.y) > (closing ? LANDING_UPWARDNESS : M_SQRT1_2)) return (vec3){0, copysign(1, normal.y), 0};
  return vec3_unit((vec3){normal.x, 0, normal.z});
}

// The normal is toward `it`. If `it` is turned as well, the boxes round its parts stand in for them.
static meeting meet(const world *bodies, const record *it, const record *other, bool is_new) {
  const bool entered = is_among(it, PRONK_LAYER_TRIGGER) || is_among(other, PRONK_LAYER_TRIGGER);
  meeting result = {.motion = vec3_sub(motion_this_tick(bodies, it), motion_this_tick(bodies, other)),
                    .reach = entered ? -SKIN : TOUCH_REACH,
                    .is_new = is_new};
  for (uint32_t i = 0; i < record_part_count(it); i++) {
    obstacle part = record_part(it, i);
    const pronk_bounds bounds = obstacle_bounds(&part);
    if (it->sine != 0) part.shape.half = vec3_sub(bounds.high, part.centre);
    const pronk_bounds swept = bounds_grown(bounds_swept(bounds, vec3_scale(result.motion, -1)), TOUCH_REACH);
    for (uint32_t j = 0; j < record_part_count(other); j++) {
      obstacle fixed = record_part(other, j);
      fixed.one_way = false;
      const pronk_bounds place = obstacle_bounds(&fixed);
      if (bounds_meet(&swept, &place)) meet_parts(bodies->geometry->backend, &part, &fixed, &result);
    }
  }
  if (result.met && is_new) result.normal = squared(result.normal, result.motion);
  return result;
}

static meeting meet_pair(const world *bodies, uint64_t pair, bool is_new) {
  const record *first = record_at(bodies, first_of(pair)), *second = record_at(bodies, second_of(pair));
  if (first->sine == 0) return meet(bodies, first, second, is_new);
  meeting result = meet(bodies, second, first, is_new);
  result.normal = vec3_sub((vec3){0, 0, 0}, result.normal);
  return result;
}

// ---- This tick's pairs against the last tick's contacts, both in order ----

static void report(world *bodies, contact it, contact_phase phase) {
  *list_push(bodies->memory, &bodies->reported) =
      (world_contact){first_of(it.pair), second_of(it.pair), phase, it.normal};
  if (phase != CONTACT_ENDED) *list_push(bodies->memory, &bodies->contacts) = it;
}

static void review_contact(world *bodies, contact old, bool is_near) {
  const record *first = record_at(bodies, first_of(old.pair)), *second = record_at(bodies, second_of(old.pair));
  if (!first->alive || !second->alive) return;
  bool holds = old.lasting && !moved(bodies, first) && !moved(bodies, second);
  if (is_near) {
    const meeting result = meet_pair(bodies, old.pair, false);
    holds = result.met;
    old.lasting = result.lasting;
  }
  report(bodies, old, holds ? CONTACT_HELD : CONTACT_ENDED);
}

static void merge_contacts(world *bodies) {
  const contact_list earlier = bodies->contacts;
  bodies->contacts = bodies->earlier_contacts;
  bodies->earlier_contacts = earlier;
  bodies->contacts.count = bodies->reported.count = 0;
  for (uint32_t old = 0, near = 0; old < earlier.count || near < bodies->pairs.count;) {
    const uint64_t pair = near < bodies->pairs.count ? bodies->pairs.items[near] : UINT64_MAX;
    if (old < earlier.count && earlier.items[old].pair <= pair) {
      const bool is_near = earlier.items[old].pair == pair;
      review_contact(bodies, earlier.items[old++], is_near);
      near += is_near;
      continue;
    }
    const meeting result = meet_pair(bodies, pair, true);
    if (result.met) report(bodies, (contact){pair, result.normal, result.lasting}, CONTACT_BEGAN);
    near++;
  }
}

// No list names the removed bodies any more, so their indices may be used again.
static void release_retired(world *bodies) {
  if (bodies->retired.count == 0) return;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < bodies->solids.count; i++) {
    if (record_at(bodies, bodies->solids.items[i])->alive) bodies->solids.items[kept++] = bodies->solids.items[i];
  }
  bodies->solids.count = kept;
  while (bodies->retired.count > 0) {
    *list_push(bodies->memory, &bodies->vacant) = bodies->retired.items[--bodies->retired.count];
  }
}

const world_contact *world_find_contacts(world *bodies, size_t *count) {
  find_pairs(bodies);
  merge_contacts(bodies);
  release_retired(bodies);
  bodies->moved.count = 0;
  bodies->tick++;
  *count = bodies->reported.count;
  return bodies->reported.items;
}
