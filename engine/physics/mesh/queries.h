// Casts, touches and overlaps against a level's triangles. This is the body of queries_narrow.c and queries_wide.c,
// which differ only in the instructions that they are compiled to.
#pragma once

#include "physics/mesh/packet.h"
#include "physics/mesh/walks.h"

/// Two contacts this near are the same place, as reached from the triangles that share an edge.
#define SAME_PLACE 1e-7

/// A one-way triangle steeper than 80 degrees has no top.
#define ONE_WAY_LEAST_RISE 0.17

/// A contact with one of the level's triangles.
typedef struct {
  sweep_contact contact;
  vec3 plane; ///< The triangle's normal.
  triangle_id id;
} mesh_contact;

/// A one-way triangle bears what is on top of it, which includes a shape that rolls over a ridge.
static inline bool blocks(const mesh *level, const probe *asker, const mesh_contact *met) {
  if (!mesh_is_one_way(level, met->id)) return true;
  const double rise = fabs(met->plane.y);
  return !asker->skips_one_way && rise > ONE_WAY_LEAST_RISE && met->contact.normal.y >= rise - SKIN &&
         met->contact.gap >= -SKIN;
}

/// An edge that is met from above or below counts as its face, unless the contact itself is more level. So the nose of
/// a stair is ground, and so is the top of a sharp ridge.
static inline vec3 face_normal_of(const mesh_contact *met) {
  const double rise = met->contact.normal.y;
  if (fabs(met->plane.y) <= fabs(rise) || fabs(rise) < 1e-6) return met->contact.normal;
  return vec3_scale(met->plane, copysign(1, rise * met->plane.y));
}

/// Between two contacts in one place: a face before an edge that is flush with it, and then the more level surface.
static inline bool speaks_for(const mesh_contact *one, const mesh_contact *other) {
  if (one->contact.on_face != other->contact.on_face) return one->contact.on_face;
  return fabs(face_normal_of(one).y) > fabs(face_normal_of(other).y);
}

/// `at` is where the shape's centre is when it just touches.
INLINED vec3 point_of(const mesh *level, const rounded_box *shape, vec3 at, const mesh_contact *met) {
  const vec3 normal = met->contact.normal;
  vec3 point = vec3_add_scaled(at, normal, -shape->radius);
  point.y -= copysign(shape->core.y, normal.y);
  if (shape->core.x > 0 || (shape->core.y > 0 && fabs(normal.y) < 1e-9)) {
    const facet face = mesh_facet(level, met->id);
    point = facet_touch_point(&face, shape, at, normal);
  }
  if (fabs(met->plane.x) == 1) point.x = mesh_corner(level, met->id, 0)->x;
  if (fabs(met->plane.y) == 1) point.y = mesh_corner(level, met->id, 0)->y;
  if (fabs(met->plane.z) == 1) point.z = mesh_corner(level, met->id, 0)->z;
  return point;
}

// ---- Gathering ----

INLINED bool contains(const pronk_bounds *outer, quad low, quad high) {
  return !quad_bits(quad_less(low, quad_xyz(&outer->low)) | quad_less(quad_xyz(&outer->high), high));
}

INLINED bool holds_path(const nearby *near, const vec3 *half, const vec3 *from, const vec3 *delta) {
  const quad start = quad_xyz(from), end = start + quad_xyz(delta), reach = quad_xyz(half);
  return near->complete && contains(&near->bounds, quad_min(start, end) - reach, quad_max(start, end) + reach);
}

/// Lists the leaves in and ahead of `bounds`. Where they are too many, the root stands for them.
static void learn_region(const mesh *level, const pronk_bounds *bounds, const vec3 *motion, known_region *known) {
  const vec3 margin = {0.15, 0.4, 0.15};
  const vec3 ahead = vec3_scale(*motion, 6);
  const vec3 zero = {0, 0, 0};
  known->stamp = level->stamp;
  known->bounds.low = vec3_add(vec3_sub(bounds->low, margin), vec3_min(ahead, zero));
  known->bounds.high = vec3_add(vec3_add(bounds->high, margin), vec3_max(ahead, zero));
  known->count = 0;
  box_walk walk;
  box_walk_begin(&walk, level, &known->bounds);
  for (uint32_t child = 0; box_walk_leaf(&walk, level, &child);) {
    if (known->count == MAX_KNOWN_PARTS) {
      known->parts[0] = 0;
      known->count = 1;
      return;
    }
    known->parts[known->count++] = child;
  }
}

static void gather(const mesh *level, const pronk_bounds *bounds, const vec3 *motion, known_region *known,
                   nearby *near) {
  if (known->stamp != level->stamp || !contains(&known->bounds, quad_xyz(&bounds->low), quad_xyz(&bounds->high)))
    learn_region(level, bounds, motion, known);
  if (known->count == 0) {
    near->bounds = known->bounds;
    near->count = near->prepared_count = 0;
    near->complete = true;
    return;
  }
  box_walk walk;
  box_walk_begin(&walk, level, bounds);
  // Backward, so that triangles come in the order of a walk from the root.
  walk.pending_count = (int)known->count;
  for (uint32_t i = 0; i < known->count; i++) {
    walk.pending[known->count - 1 - i] = known->parts[i];
    fetch_leaf(level, known->parts[i]);
  }
  near->bounds = *bounds;
  near->count = box_walk_next(&walk, level, near->items);
  near->complete = walk.pending_count == 0;
  uint32_t done = 0;
  for (; done < near->count && done < NEARBY_PREPARED_BYTES / sizeof(packet) * PACKET_SIZE; done += PACKET_SIZE) {
    packet_load((packet *)near->prepared + done / PACKET_SIZE, level, near->items + done, near->count - done);
  }
  near->prepared_count = done;
}

/// Triangles to test, of which the first may be in packets already.
typedef struct {
  const triangle_id *ids;
  uint32_t count, prepared_count;
  const packet *prepared;
} triangle_list;

INLINED triangle_list list_of(const nearby *near) {
  return (triangle_list){near->items, near->count, near->prepared_count, (const packet *)near->prepared};
}

INLINED const packet *packet_at(const mesh *level, const triangle_list *list, uint32_t first, packet *spare) {
  if (first < list->prepared_count) return &list->prepared[first / PACKET_SIZE];
  packet_load(spare, level, list->ids + first, list->count - first);
  return spare;
}

// ---- Casts ----

typedef struct {
  const mesh *level;
  const probe *asker;
  const vec3 *from, *delta;
  rounded_box shape;
  double limit; ///< No hit beyond this fraction matters.
  bool found;
  mesh_contact best;
} mesh_cast;

INLINED void offer_hit(mesh_cast *query, const mesh_contact *met) {
  const double fraction = met->contact.fraction;
  if (fraction > query->limit || !blocks(query->level, query->asker, met)) return;
  const double tie = SAME_PLACE / box_reach((vec3){1, 1, 1}, *query->delta);
  const double before = query->found ? query->best.contact.fraction : INFINITY;
  if (fraction < before - tie || speaks_for(met, &query->best)) query->best = *met;
  query->best.contact.fraction = lesser(fraction, before);
  query->limit = query->best.contact.fraction + tie;
  query->found = true;
}

static inline double take_hits(void *context, const packet *four, const packet_contacts *hits, unsigned lanes_hit) {
  mesh_cast *query = context;
  for (; lanes_hit; lanes_hit &= lanes_hit - 1) {
    const int lane = __builtin_ctz(lanes_hit);
    offer_hit(query, &(mesh_contact){contact_in_lane(hits, lane), quad3_lane(&four->normal, lane), four->ids[lane]});
  }
  return query->limit;
}

NOT_INLINED void cast_box_at(mesh_cast *query, const triangle_id *ids, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const facet face = mesh_facet(query->level, ids[i]);
    sweep_contact contact;
    if (facet_cast_box(&face, query->shape.core, *query->from, *query->delta, query->limit, &contact)) {
      offer_hit(query, &(mesh_contact){contact, facet_normal(&face), ids[i]});
    }
  }
}

NOT_INLINED void cast_ray_at(mesh_cast *query, const triangle_id *ids, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const facet face = mesh_facet(query->level, ids[i]);
    sweep_contact contact;
    if (facet_cast_ray(&face, *query->from, *query->delta, &contact)) {
      offer_hit(query, &(mesh_contact){contact, contact.normal, ids[i]});
    }
  }
}

NOT_INLINED void cast_round_at(mesh_cast *query, const triangle_list *list) {
  for (uint32_t first = 0; first < list->count; first += PACKET_SIZE) {
    packet spare;
    const packet *four = packet_at(query->level, list, first, &spare);
    packet_cast_round(four, &query->shape, query->from, query->delta, query->limit, take_hits, query);
  }
}

INLINED void cast_at(mesh_cast *query, triangle_list list) {
  if (query->shape.radius > 0) {
    if (list.count > 0) cast_round_at(query, &list);
  } else if (query->shape.core.x > 0) {
    cast_box_at(query, list.ids, list.count);
  } else {
    cast_ray_at(query, list.ids, list.count);
  }
}

NOT_INLINED float cast_at_leaf(void *context, uint32_t child, unsigned met) {
  mesh_cast *query = context;
  triangle_id ids[TREE_WIDTH];
  cast_at(query, (triangle_list){.ids = ids, .count = list_triangles(child, met, ids, 0)});
  return (float)query->limit;
}

NOT_INLINED void describe_hit(const mesh_cast *query, space_hit *hit) {
  const mesh *level = query->level;
  const mesh_contact *best = &query->best;
  *hit = (space_hit){
      .fraction = best->contact.fraction,
      .point =
          point_of(level, &query->shape, vec3_add_scaled(*query->from, *query->delta, best->contact.fraction), best),
      .normal = best->contact.normal,
      .face_normal = face_normal_of(best),
      .material = mesh_material(level, best->id),
      .one_way = mesh_is_one_way(level, best->id),
  };
}

static bool cast(const mesh *level, const nearby *near, const probe *asker, const vec3 *from, const vec3 *delta,
                 space_hit *hit) {
  mesh_cast query;
  query.level = level;
  query.asker = asker;
  query.from = from;
  query.delta = delta;
  query.shape = rounded_box_of(&asker->shape);
  query.limit = 1;
  query.found = false;
  const vec3 half = rounded_box_half(&query.shape);
  if (near && holds_path(near, &half, from, delta)) {
    cast_at(&query, list_of(near));
  } else {
    const path_lanes path = lanes_for_path(level, quad_xyz(&half), quad_xyz(from), quad_xyz(delta));
    walk_path(&path, level, cast_at_leaf, &query);
  }
  if (!query.found) return false;
  describe_hit(&query, hit);
  return true;
}

// ---- Shapes at rest ----

/// Returns false to end the search.
typedef bool (*contact_visitor)(void *context, const mesh_contact *met);

typedef struct {
  const mesh *level;
  const vec3 *at;
  rounded_box shape;
  double reach;
  contact_visitor visit;
  void *context;
} mesh_search;

static bool search_among(const mesh_search *search, const triangle_list *list) {
  const triangle_id *ids = list->ids;
  const uint32_t count = list->count;
  for (uint32_t i = 0; search->shape.core.x > 0 && i < count; i++) {
    const facet face = mesh_facet(search->level, ids[i]);
    sweep_contact contact;
    if (!facet_near_box(&face, search->shape.core, *search->at, search->reach, &contact)) continue;
    if (!search->visit(search->context, &(mesh_contact){contact, facet_normal(&face), ids[i]})) return false;
  }
  for (uint32_t first = 0; search->shape.radius > 0 && first < count; first += PACKET_SIZE) {
    packet spare;
    packet_contacts near;
    const packet *four = packet_at(search->level, list, first, &spare);
    unsigned within = packet_near_round(four, &search->shape, search->at, search->reach, &near);
    for (; within; within &= within - 1) {
      const int lane = __builtin_ctz(within);
      const mesh_contact met = {contact_in_lane(&near, lane), quad3_lane(&four->normal, lane), four->ids[lane]};
      if (!search->visit(search->context, &met)) return false;
    }
  }
  return true;
}

/// Visits the triangles whose gap to the shape is less than the reach. Returns false if the visitor did.
static inline bool search_around(const mesh_search *search, const nearby *near) {
  const vec3 half = vec3_add(rounded_box_half(&search->shape), (vec3){TOUCH_REACH, TOUCH_REACH, TOUCH_REACH});
  const pronk_bounds bounds = {vec3_sub(*search->at, half), vec3_add(*search->at, half)};
  if (near && near->complete && contains(&near->bounds, quad_xyz(&bounds.low), quad_xyz(&bounds.high))) {
    const triangle_list list = list_of(near);
    return list.count == 0 || search_among(search, &list);
  }
  box_walk walk;
  box_walk_begin(&walk, search->level, &bounds);
  while (walk.pending_count > 0) {
    triangle_id ids[MAX_NEARBY];
    if (!search_among(search, &(triangle_list){.ids = ids, .count = box_walk_next(&walk, search->level, ids)}))
      return false;
  }
  return true;
}

static bool is_one_way(void *context, const mesh_contact *met) {
  return mesh_is_one_way(((const mesh_search *)context)->level, met->id);
}

static bool overlaps(const mesh *level, const nearby *near, const pronk_shape *shape, const vec3 *at) {
  mesh_search search = {level, at, rounded_box_of(shape), -SKIN, is_one_way, &search};
  return !search_around(&search, near);
}

typedef struct {
  mesh_contact met;
  vec3 point;
} mesh_touch;

typedef struct {
  mesh_search search;
  const probe *asker;
  int count;
  mesh_touch found[2 * MAX_TOUCHES];
} touch_search;

/// The edges of a surface's other triangles are within reach too, at an angle; they are no surfaces of their own.
static inline bool hides(const rounded_box *shape, const mesh_touch *one, const mesh_touch *other) {
  const vec3 normal = one->met.contact.normal;
  const double lead = other->met.contact.gap - one->met.contact.gap;
  const bool parallel = vec3_dot(normal, other->met.contact.normal) > 1 - 1e-9;
  if (parallel && fabs(lead) < SAME_PLACE) return !speaks_for(&other->met, &one->met);
  if (other->met.contact.on_face || lead < 0) return false;
  // A corner of a box can be against a wall and on the ground at once.
  if (shape->radius == 0 && lead < SKIN && fabs(normal.y) < fabs(other->met.contact.normal.y)) return false;
  return vec3_dot(vec3_sub(other->point, one->point), normal) < SKIN;
}

/// A box that lies on a floor is also beside the floor's next triangle, but could slide over it.
static inline bool could_pass(const mesh_search *search, const mesh_contact *met) {
  if (search->shape.radius > 0 || met->contact.gap < -SKIN) return false;
  const facet face = mesh_facet(search->level, met->id);
  const vec3 press = vec3_scale(met->contact.normal, -2 * TOUCH_REACH);
  sweep_contact pressed;
  return !facet_cast_box(&face, search->shape.core, *search->at, press, 1, &pressed);
}

static bool note_touch(void *context, const mesh_contact *met) {
  touch_search *touching = context;
  const mesh_search *search = &touching->search;
  if (!blocks(search->level, touching->asker, met) || could_pass(search, met)) return true;
  const vec3 against = vec3_add_scaled(*search->at, met->contact.normal, -met->contact.gap);
  const mesh_touch found = {*met, point_of(search->level, &search->shape, against, met)};
  for (int i = 0; i < touching->count; i++) {
    if (hides(&search->shape, &touching->found[i], &found)) return true;
  }
  int kept = 0;
  for (int i = 0; i < touching->count; i++) {
    if (!hides(&search->shape, &found, &touching->found[i])) touching->found[kept++] = touching->found[i];
  }
  if (kept < 2 * MAX_TOUCHES) touching->found[kept++] = found;
  touching->count = kept;
  return true;
}

static void touches(const mesh *level, const nearby *near, const probe *asker, const vec3 *at, touch_list *list) {
  touch_search touching;
  touching.search = (mesh_search){level, at, rounded_box_of(&asker->shape), TOUCH_REACH, note_touch, &touching};
  touching.asker = asker;
  touching.count = 0;
  search_around(&touching.search, near);
  for (const mesh_touch *each = touching.found; each < touching.found + touching.count; each++) {
    const touch found = {
        .point = each->point,
        .normal = each->met.contact.normal,
        .face_normal = face_normal_of(&each->met),
        .gap = each->met.contact.gap,
        .material = mesh_material(level, each->met.id),
        .one_way = mesh_is_one_way(level, each->met.id),
    };
    touch_list_add(list, &found, *at);
  }
}
