// The 3D backend: casts, touches and overlaps against a level's triangles.
#include "physics/mesh/mesh.h"

/// Two contacts this near are the same place, as reached from the triangles that share an edge.
#define SAME_PLACE 1e-7

/// A one-way triangle steeper than 80 degrees has no top.
#define ONE_WAY_LEAST_RISE 0.17

/// A one-way triangle bears what is on top of it, which includes a shape that rolls over a ridge.
static bool comes_from_above(const facet *face, const sweep_contact *contact) {
  const double rise = fabs(face->normal.y);
  return rise > ONE_WAY_LEAST_RISE && contact->normal.y >= rise - SKIN && contact->gap >= -SKIN;
}

/// An edge that is met from above or below counts as its face, unless the contact itself is more level. So the nose of
/// a stair is ground, and so is the top of a sharp ridge.
static vec3 face_normal_of(const facet *face, const sweep_contact *contact) {
  const double rise = contact->normal.y;
  if (fabs(rise) < 1e-6 || fabs(face->normal.y) <= fabs(rise)) return contact->normal;
  return vec3_scale(face->normal, (rise > 0) == (face->normal.y > 0) ? 1 : -1);
}

/// Between two contacts in one place: a face before an edge that is flush with it, and then the more level surface.
static bool speaks_for(const facet *face, const sweep_contact *contact, const facet *rival,
                       const sweep_contact *other) {
  if (contact->on_face != other->on_face) return contact->on_face;
  return fabs(face_normal_of(face, contact).y) > fabs(face_normal_of(rival, other).y);
}

static vec3 point_of(const facet *face, const rounded_box *shape, vec3 at, const sweep_contact *contact) {
  vec3 point = facet_touch_point(face, shape, vec3_add_scaled(at, contact->normal, -contact->gap), contact->normal);
  if (fabs(face->normal.x) == 1) point.x = face->corners[0].x;
  if (fabs(face->normal.y) == 1) point.y = face->corners[0].y;
  if (fabs(face->normal.z) == 1) point.z = face->corners[0].z;
  return point;
}

// ---- Finding triangles ----

static void gather(const void *geometry, const pronk_bounds *bounds, nearby *near) {
  const mesh *level = geometry;
  mesh_search search;
  mesh_search_begin(&search);
  near->bounds = *bounds;
  near->count = level->walks->search(level, bounds, &search, near->items);
  near->complete = search.pending_count == 0;
}

static bool holds(const nearby *near, const pronk_bounds *bounds) {
  if (!near || !near->complete) return false;
  const vec3 room = vec3_min(vec3_sub(bounds->low, near->bounds.low), vec3_sub(near->bounds.high, bounds->high));
  return lesser(room.x, lesser(room.y, room.z)) >= 0;
}

typedef bool (*facet_visitor)(void *context, const facet *face);

/// Visits at least the triangles that a shape at `at` touches, and returns false as soon as `visit` does.
__attribute__((always_inline)) static inline bool visit_around(const mesh *level, const nearby *near,
                                                               const rounded_box *shape, vec3 at, facet_visitor visit,
                                                               void *context) {
  const vec3 half = vec3_add(rounded_box_half(shape), (vec3){TOUCH_REACH, TOUCH_REACH, TOUCH_REACH});
  const pronk_bounds bounds = {vec3_sub(at, half), vec3_add(at, half)};
  const bool gathered = holds(near, &bounds);
  mesh_search search;
  mesh_search_begin(&search);
  do {
    uint32_t found[MAX_NEARBY];
    const uint32_t *items = gathered ? near->items : found;
    const uint32_t count = gathered ? near->count : level->walks->search(level, &bounds, &search, found);
    for (uint32_t i = 0; i < count; i++) {
      if (!visit(context, &level->facets[items[i]])) return false;
    }
  } while (!gathered && search.pending_count > 0);
  return true;
}

// ---- Casts ----

void mesh_sweep_try(mesh_sweep *sweep, const facet *face) {
  sweep_contact contact;
  if (!facet_cast(face, &sweep->shape, sweep->from, sweep->delta, sweep->limit, &contact)) return;
  if (face->one_way && (sweep->skips_one_way || !comes_from_above(face, &contact))) return;
  const double tie = SAME_PLACE / box_reach((vec3){1, 1, 1}, sweep->delta);
  const double fraction = lesser(contact.fraction, sweep->contact.fraction);
  if (!sweep->face || contact.fraction < sweep->contact.fraction - tie ||
      speaks_for(face, &contact, sweep->face, &sweep->contact)) {
    sweep->face = face;
    sweep->contact = contact;
  }
  sweep->contact.fraction = fraction;
  sweep->limit = fraction + tie;
}

static pronk_bounds swept_bounds(const mesh_sweep *sweep) {
  const vec3 half = rounded_box_half(&sweep->shape);
  const vec3 to = vec3_add(sweep->from, sweep->delta);
  return (pronk_bounds){vec3_sub(vec3_min(sweep->from, to), half), vec3_add(vec3_max(sweep->from, to), half)};
}

static bool cast(const void *geometry, const nearby *near, const probe *asker, const vec3 *from, const vec3 *delta,
                 space_hit *hit) {
  const mesh *level = geometry;
  mesh_sweep sweep = {rounded_box_of(&asker->shape), *from, *delta, asker->skips_one_way, 1, NULL, {.fraction = 1}};
  const pronk_bounds bounds = swept_bounds(&sweep);
  if (holds(near, &bounds)) {
    for (uint32_t i = 0; i < near->count; i++) mesh_sweep_try(&sweep, &level->facets[near->items[i]]);
  } else {
    level->walks->sweep(level, &sweep);
  }
  if (!sweep.face) return false;
  const vec3 at = vec3_add_scaled(*from, *delta, sweep.contact.fraction);
  *hit = (space_hit){
      .fraction = sweep.contact.fraction,
      .point = point_of(sweep.face, &sweep.shape, at, &sweep.contact),
      .normal = sweep.contact.normal,
      .face_normal = face_normal_of(sweep.face, &sweep.contact),
      .material = sweep.face->material,
      .one_way = sweep.face->one_way,
  };
  return true;
}

// ---- Touches ----

typedef struct {
  const facet *face;
  sweep_contact contact;
  vec3 point;
} facet_touch;

typedef struct {
  rounded_box shape;
  vec3 at;
  bool skips_one_way;
  int count;
  facet_touch found[2 * MAX_TOUCHES];
} touch_search;

/// The edges of a surface's other triangles are within reach too, at an angle; they are no surfaces of their own.
static bool hides(const facet_touch *one, const facet_touch *other) {
  const double lead = other->contact.gap - one->contact.gap;
  const bool parallel = vec3_dot(one->contact.normal, other->contact.normal) > 1 - 1e-9;
  if (parallel && fabs(lead) < SAME_PLACE) return !speaks_for(other->face, &other->contact, one->face, &one->contact);
  if (other->contact.on_face || lead < 0) return false;
  return vec3_dot(vec3_sub(other->point, one->point), one->contact.normal) < SKIN;
}

/// A box that lies on a floor is also beside the floor's next triangle, but could slide over it.
static bool stops_box(const touch_search *search, const facet *face, const sweep_contact *contact) {
  if (search->shape.radius > 0 || contact->gap < -SKIN) return true;
  sweep_contact pressed;
  return facet_cast(face, &search->shape, search->at, vec3_scale(contact->normal, -2 * TOUCH_REACH), 1, &pressed);
}

static bool note_touch(void *context, const facet *face) {
  touch_search *search = context;
  facet_touch found;
  found.face = face;
  if (!facet_within(face, &search->shape, search->at, TOUCH_REACH, &found.contact)) return true;
  if (face->one_way && (search->skips_one_way || !comes_from_above(face, &found.contact))) return true;
  if (!stops_box(search, face, &found.contact)) return true;
  found.point = point_of(face, &search->shape, search->at, &found.contact);
  for (int i = 0; i < search->count; i++) {
    if (hides(&search->found[i], &found)) return true;
  }
  int kept = 0;
  for (int i = 0; i < search->count; i++) {
    if (!hides(&found, &search->found[i])) search->found[kept++] = search->found[i];
  }
  if (kept < 2 * MAX_TOUCHES) search->found[kept++] = found;
  search->count = kept;
  return true;
}

static void touches(const void *geometry, const nearby *near, const probe *asker, const vec3 *at, touch_list *list) {
  touch_search search;
  search.shape = rounded_box_of(&asker->shape);
  search.at = *at;
  search.skips_one_way = asker->skips_one_way;
  search.count = 0;
  visit_around(geometry, near, &search.shape, *at, note_touch, &search);
  for (const facet_touch *each = search.found; each < search.found + search.count; each++) {
    const touch found = {
        .point = each->point,
        .normal = each->contact.normal,
        .face_normal = face_normal_of(each->face, &each->contact),
        .gap = each->contact.gap,
        .material = each->face->material,
        .one_way = each->face->one_way,
    };
    touch_list_add(list, &found, *at);
  }
}

// ---- Overlaps ----

typedef struct {
  rounded_box shape;
  vec3 at;
} placed_shape;

static bool is_clear(void *context, const facet *face) {
  const placed_shape *placed = context;
  sweep_contact contact;
  return face->one_way || !facet_within(face, &placed->shape, placed->at, -SKIN, &contact);
}

static bool overlaps(const void *geometry, const nearby *near, const pronk_shape *shape, const vec3 *at) {
  placed_shape placed = {rounded_box_of(shape), *at};
  return !visit_around(geometry, near, &placed.shape, *at, is_clear, &placed);
}

static void *create(const pronk_level *level, const bool *claimed, pronk_error *error) {
  return mesh_create(level, claimed, error);
}

static void destroy(void *geometry) { mesh_destroy(geometry); }

const backend mesh_backend = {
    .create = create,
    .destroy = destroy,
    .gather = gather,
    .cast = cast,
    .touches = touches,
    .overlaps = overlaps,
    .cast_obstacle = mesh_cast_obstacle,
    .obstacle_gap = mesh_obstacle_gap,
};
