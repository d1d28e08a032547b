#include "physics/mesh/facet.h"

static int next_corner(int corner) { return corner == 2 ? 0 : corner + 1; }

vec3 facet_normal(const facet *face) {
  const vec3 ab = vec3_sub(face->corners[1], face->corners[0]);
  const vec3 bc = vec3_sub(face->corners[2], face->corners[1]);
  return vec3_unit(vec3_cross(ab, bc));
}

bool facet_has_area(const facet *face) {
  const vec3 ab = vec3_sub(face->corners[1], face->corners[0]);
  const vec3 bc = vec3_sub(face->corners[2], face->corners[1]);
  const vec3 across = vec3_cross(ab, bc);
  const double size = vec3_dot(ab, ab) + vec3_dot(bc, bc);
  return vec3_dot(across, across) > 1e-18 * size * size + 1e-40;
}

/// A triangle as seen from a shape's centre.
typedef struct {
  vec3 corners[3], edges[3];
  vec3 core;
} local_facet;

static local_facet localised(const facet *face, vec3 core, vec3 centre) {
  local_facet local = {.core = core};
  for (int i = 0; i < 3; i++) {
    local.corners[i] = vec3_sub(face->corners[i], centre);
    local.edges[i] = vec3_sub(face->corners[next_corner(i)], face->corners[i]);
  }
  return local;
}

static inline bool add_axis(axis_sweep *sweep, const local_facet *local, vec3 axis, bool on_face) {
  const double a = vec3_dot(axis, local->corners[0]);
  const double b = vec3_dot(axis, local->corners[1]);
  const double c = vec3_dot(axis, local->corners[2]);
  const double reach = box_reach(local->core, axis);
  return axis_sweep_add(sweep, axis, lesser(a, lesser(b, c)) - reach, greater(a, greater(b, c)) + reach, on_face);
}

static bool box_may_meet(const facet *face, vec3 half, vec3 from, axis_sweep *sweep) {
  static const vec3 box_axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
  const local_facet local = localised(face, half, from);
  if (!add_axis(sweep, &local, facet_normal(face), true)) return false;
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

bool facet_cast_box(const facet *face, vec3 half, vec3 from, vec3 delta, double limit, sweep_contact *contact) {
  axis_sweep sweep = axis_sweep_begin(delta);
  return box_may_meet(face, half, from, &sweep) && axis_sweep_hit(&sweep, limit, contact);
}

bool facet_near_box(const facet *face, vec3 half, vec3 at, double reach, sweep_contact *contact) {
  axis_sweep sweep = axis_sweep_begin((vec3){0, 0, 0});
  if (!box_may_meet(face, half, at, &sweep)) return false;
  *contact = sweep.way_out;
  return contact->gap <= reach;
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
  const local_facet local = localised(face, shape->core, at);
  if (shape->core.x > 0) return vec3_add(at, box_touch_point(&local, normal));
  const vec3 side = vec3_add_scaled(at, normal, -shape->radius);
  return (vec3){side.x, side.y + side_touch_height(&local, normal), side.z};
}
