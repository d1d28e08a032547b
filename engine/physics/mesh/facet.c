#include "physics/mesh/facet.h"

static int next_corner(int corner) { return corner == 2 ? 0 : corner + 1; }

bool facet_init(facet *face, vec3 a, vec3 b, vec3 c) {
  const vec3 ab = vec3_sub(b, a);
  const vec3 bc = vec3_sub(c, b);
  const vec3 ca = vec3_sub(a, c);
  const vec3 across = vec3_cross(ab, bc);
  const double twice_area = vec3_length(across);
  const double longest_squared = greater(vec3_dot(ab, ab), greater(vec3_dot(bc, bc), vec3_dot(ca, ca)));
  if (!(twice_area > 1e-9 * longest_squared) || !isfinite(twice_area)) return false;
  *face = (facet){
      .normal = {across.x / twice_area, across.y / twice_area, across.z / twice_area},
      .corners = {a, b, c},
      .slack = 1e-11 * sqrt(longest_squared),
  };
  return true;
}

/// A triangle as seen from where a shape starts.
typedef struct {
  vec3 corners[3], edges[3];
  const facet *face;
  double height; ///< Of the start above the plane, along the face's normal.
  vec3 core;
} local_facet;

static inline double height_above(const facet *face, vec3 point) {
  return vec3_dot(face->normal, vec3_sub(point, face->corners[0]));
}

static inline void localise(local_facet *local, const facet *face, const rounded_box *shape, vec3 from) {
  for (int i = 0; i < 3; i++) {
    local->corners[i] = vec3_sub(face->corners[i], from);
    local->edges[i] = vec3_sub(face->corners[next_corner(i)], face->corners[i]);
  }
  local->face = face;
  local->height = height_above(face, from);
  local->core = shape->core;
}

/// Whether a point lies over or under the triangle.
static inline bool covers(const local_facet *local, vec3 point) {
  double least = INFINITY;
  for (int i = 0; i < 3; i++) {
    const vec3 inward = vec3_cross(local->face->normal, local->edges[i]);
    least = lesser(least, vec3_dot(inward, vec3_sub(point, local->corners[i])));
  }
  return least >= -local->face->slack;
}

// ---- Rays ----

static bool cast_ray(const facet *face, const rounded_box *shape, vec3 from, vec3 delta, double limit,
                     sweep_contact *contact) {
  const double height = height_above(face, from);
  // A ray that starts on the surface is on the side that the winding names.
  const double side = height < -SWEEP_SLOP ? -1 : 1;
  const vec3 normal = vec3_scale(face->normal, side);
  const double gap = height * side;
  const double closing = -vec3_dot(normal, delta);
  if (closing <= gap + SWEEP_SLOP || gap > closing * limit || !leads_in(delta, normal)) return false;
  const double fraction = greater(gap / closing, 0);
  local_facet local;
  localise(&local, face, shape, from);
  *contact = (sweep_contact){.fraction = fraction, .normal = normal, .on_face = true};
  return covers(&local, vec3_scale(delta, fraction));
}

// ---- Spheres and capsules ----

/// The shortest way from an edge that begins at `start` to an upright line that is centred on zero.
static inline vec3 edge_to_line(vec3 start, vec3 edge, double half_height) {
  const double flat_squared = edge.x * edge.x + edge.z * edge.z;
  const double flat_along = -(start.x * edge.x + start.z * edge.z);
  const double from_above = clamped(flat_along / (flat_squared + 1e-300), 0, 1);
  const double level = clamped(start.y + from_above * edge.y, -half_height, half_height);
  const double along = clamped((flat_along + (level - start.y) * edge.y) / (flat_squared + edge.y * edge.y), 0, 1);
  const vec3 point = vec3_add_scaled(start, edge, along);
  return (vec3){-point.x, clamped(point.y, -half_height, half_height) - point.y, -point.z};
}

static inline approach approach_facet(const void *context, vec3 at) {
  const local_facet *local = context;
  const double height = local->height + vec3_dot(local->face->normal, at);
  const vec3 normal = vec3_scale(local->face->normal, copysign(1, height));
  approach near = {normal, fabs(height) - local->core.y * fabs(normal.y), true};
  // The end of the core that is nearer to the plane, or where the core passes through it.
  const double drop = near.distance >= 0 ? copysign(local->core.y, normal.y) : fabs(height) / normal.y;
  if (covers(local, (vec3){at.x, at.y - drop, at.z})) return near;

  vec3 ways[3];
  double squares[3];
  for (int i = 0; i < 3; i++) {
    ways[i] = edge_to_line(vec3_sub(local->corners[i], at), local->edges[i], local->core.y);
    squares[i] = vec3_dot(ways[i], ways[i]);
  }
  int best = squares[1] < squares[0];
  best = squares[2] < squares[best] ? 2 : best;
  const double distance = sqrt(squares[best]);
  if (distance < 1e-12) return near;
  // Along an upright face, the side of a capsule is as near to the face as to the edges that it crosses.
  if (distance - near.distance < 1e-13) return near;
  return (approach){vec3_scale(ways[best], 1 / distance), distance, false};
}

static bool cast_round(const facet *face, const rounded_box *shape, vec3 from, vec3 delta, double limit,
                       sweep_contact *contact) {
  // The plane alone rules out most triangles, among them all of a flat floor that the shape slides on.
  const double height = height_above(face, from);
  const double gap = fabs(height) - shape->core.y * fabs(face->normal.y) - shape->radius + SWEEP_SLOP;
  const vec3 normal = vec3_scale(face->normal, copysign(1, height));
  const double closing = -vec3_dot(normal, delta);
  if (gap > 0 ? closing <= gap || gap - SWEEP_SLOP > closing * limit : gap > -SKIN && !leads_in(delta, normal)) {
    return false;
  }
  local_facet local;
  localise(&local, face, shape, from);
  return sweep_by_distance(approach_facet, &local, shape->radius, delta, gap > 0 ? gap / closing : 0, limit, contact);
}

// ---- Boxes ----

static inline bool add_axis(axis_sweep *sweep, const local_facet *local, vec3 axis, bool on_face) {
  const double a = vec3_dot(axis, local->corners[0]);
  const double b = vec3_dot(axis, local->corners[1]);
  const double c = vec3_dot(axis, local->corners[2]);
  const double reach = box_reach(local->core, axis);
  return axis_sweep_add(sweep, axis, lesser(a, lesser(b, c)) - reach, greater(a, greater(b, c)) + reach, on_face);
}

static bool box_may_meet(const facet *face, const rounded_box *shape, vec3 from, axis_sweep *sweep) {
  static const vec3 box_axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
  local_facet local;
  localise(&local, face, shape, from);
  if (!add_axis(sweep, &local, face->normal, true)) return false;
  for (int i = 0; i < 3; i++) {
    if (!add_axis(sweep, &local, box_axes[i], false)) return false;
  }
  for (int i = 0; i < 9; i++) {
    const vec3 edge = local.edges[i % 3];
    const vec3 axis = vec3_cross(box_axes[i / 3], edge);
    const bool parallel = vec3_dot(axis, axis) < 1e-20 * vec3_dot(edge, edge);
    if (!parallel && !add_axis(sweep, &local, vec3_unit(axis), false)) return false;
  }
  return true;
}

enum { MOST_CLIPPED_CORNERS = 16 };

/// Keeps the part of a convex polygon that is no further than `reach` along `axis`.
static int clip_polygon(const vec3 *corners, int count, vec3 axis, double reach, vec3 *kept) {
  int kept_count = 0;
  for (int i = 0; i < count && kept_count + 2 <= MOST_CLIPPED_CORNERS; i++) {
    const vec3 next = corners[(i + 1) % count];
    const double here = vec3_dot(corners[i], axis) - reach;
    const double there = vec3_dot(next, axis) - reach;
    if (here <= 0) kept[kept_count++] = corners[i];
    if ((here <= 0) != (there <= 0)) {
      kept[kept_count++] = vec3_add_scaled(corners[i], vec3_sub(next, corners[i]), here / (here - there));
    }
  }
  return kept_count;
}

/// The middle of the part of the triangle that touches the box.
static vec3 box_touch_point(const local_facet *local, vec3 normal) {
  static const vec3 sides[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  vec3 polygons[2][MOST_CLIPPED_CORNERS] = {{local->corners[0], local->corners[1], local->corners[2]}};
  int count = 3;
  for (int i = 0; i < 6; i++) {
    const double reach = box_reach(local->core, sides[i]) + 10 * SWEEP_SLOP;
    count = clip_polygon(polygons[i % 2], count, sides[i], reach, polygons[1 - i % 2]);
  }
  if (count == 0) return vec3_scale(normal, -box_reach(local->core, normal));
  vec3 sum = {0, 0, 0};
  for (int i = 0; i < count; i++) sum = vec3_add(sum, polygons[0][i]);
  return vec3_scale(sum, 1.0 / count);
}

// ---- Any shape ----

bool facet_cast(const facet *face, const rounded_box *shape, vec3 from, vec3 delta, double limit,
                sweep_contact *contact) {
  if (shape->radius > 0) return cast_round(face, shape, from, delta, limit, contact);
  if (shape->core.x == 0) return cast_ray(face, shape, from, delta, limit, contact);
  axis_sweep sweep = axis_sweep_begin(delta);
  return box_may_meet(face, shape, from, &sweep) && axis_sweep_hit(&sweep, limit, contact);
}

bool facet_within(const facet *face, const rounded_box *shape, vec3 at, double reach, sweep_contact *contact) {
  if (fabs(height_above(face, at)) - box_reach(shape->core, face->normal) - shape->radius > reach) return false;
  if (shape->radius == 0) {
    axis_sweep sweep = axis_sweep_begin((vec3){0, 0, 0});
    if (!box_may_meet(face, shape, at, &sweep)) return false;
    *contact = sweep.way_out;
  } else {
    local_facet local;
    localise(&local, face, shape, at);
    const approach near = approach_facet(&local, (vec3){0, 0, 0});
    *contact = (sweep_contact){0, near.distance - shape->radius, near.normal, near.on_face};
  }
  return contact->gap <= reach;
}

/// Of the heights on a capsule's side at which it lies against the triangle, the one nearest to its middle.
static double side_touch_height(const local_facet *local, vec3 normal) {
  const vec3 along = {normal.z, 0, -normal.x};
  double low = INFINITY;
  double high = -INFINITY;
  double nearest = -INFINITY;
  for (int i = 0; i < 3; i++) {
    const double here = vec3_dot(local->corners[i], along);
    const double there = vec3_dot(local->corners[next_corner(i)], along);
    if (lesser(here, there) > 1e-6 || greater(here, there) < -1e-6) continue;
    const double share = fabs(here - there) > 1e-9 ? clamped(here / (here - there), 0, 1) : 0;
    const vec3 crossing = vec3_add_scaled(local->corners[i], local->edges[i], share);
    const double out = vec3_dot(crossing, normal);
    if (out < nearest - 1e-6) continue;
    if (out > nearest + 1e-6) low = high = crossing.y;
    nearest = out;
    low = lesser(low, crossing.y);
    high = greater(high, crossing.y);
  }
  return low <= high ? clamped(clamped(0, low, high), -local->core.y, local->core.y) : 0;
}

vec3 facet_touch_point(const facet *face, const rounded_box *shape, vec3 at, vec3 normal) {
  const bool is_box = shape->core.x > 0;
  const bool on_side = shape->core.y > 0 && fabs(normal.y) < 1e-9;
  vec3 point = vec3_add_scaled(at, normal, -shape->radius);
  if (!is_box && !on_side) return (vec3){point.x, point.y - copysign(shape->core.y, normal.y), point.z};
  local_facet local;
  localise(&local, face, shape, at);
  if (is_box) return vec3_add(at, box_touch_point(&local, normal));
  point.y += side_touch_height(&local, normal);
  return point;
}
