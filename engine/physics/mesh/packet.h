// Exact tests of spheres and capsules against four triangles at a time. They work relative to where the shape
// starts, so they are as precise far from the origin as near it.
#pragma once

#include "physics/mesh/mesh.h"
#include "physics/mesh/quads.h"

enum { PACKET_SIZE = 4 };

typedef struct __attribute__((may_alias)) {
  quad3 corners[3], edges[3];
  quad3 normal; ///< By the winding.
  triangle_id ids[PACKET_SIZE];
  unsigned present; ///< One bit for each lane; the others repeat a triangle.
} packet;

/// Takes the first four of `ids`, or all `count` if they are fewer.
INLINED void packet_load(packet *four, const mesh *level, const triangle_id *ids, uint32_t count) {
  const uint32_t last = count < PACKET_SIZE ? count - 1 : PACKET_SIZE - 1;
  const vec3 *corners[PACKET_SIZE][3];
  for (uint32_t lane = 0; lane < PACKET_SIZE; lane++) {
    const triangle_id id = ids[lane < last ? lane : last];
    four->ids[lane] = id;
    for (int i = 0; i < 3; i++) corners[lane][i] = mesh_corner(level, id, i);
  }
  four->present = (2U << last) - 1;
  for (int i = 0; i < 3; i++) {
    const vec3 *a = corners[0][i], *b = corners[1][i], *c = corners[2][i], *d = corners[3][i];
    four->corners[i] = (quad3){{a->x, b->x, c->x, d->x}, {a->y, b->y, c->y, d->y}, {a->z, b->z, c->z, d->z}};
  }
  for (int i = 0; i < 3; i++) four->edges[i] = quad3_sub(four->corners[(i + 1) % 3], four->corners[i]);
  const quad3 across = quad3_cross(four->edges[0], four->edges[1]);
  four->normal = quad3_divide(across, quad_sqrt(quad3_dot(across, across)));
}

/// A packet as seen from a shape's centre.
typedef struct {
  const packet *four;
  quad3 corners[3];
  quad height; ///< Of the centre above each plane.
} packet_view;

INLINED packet_view packet_seen_from(const packet *four, const vec3 *centre) {
  packet_view view;
  view.four = four;
  for (int i = 0; i < 3; i++) view.corners[i] = quad3_sub(four->corners[i], quad3_of(*centre));
  view.height = -quad3_dot(four->normal, view.corners[0]);
  return view;
}

/// Whether a point lies over or under each triangle. Edges reach out by their rounding error, so that no seam leaks.
INLINED quad_flags covers(const packet_view *view, quad3 point) {
  quad least = quad_of(INFINITY);
  for (int i = 0; i < 3; i++) {
    const quad3 edge = view->four->edges[i];
    const quad inside = quad3_dot(quad3_cross(view->four->normal, edge), quad3_sub(point, view->corners[i]));
    least = quad_min(least, inside + quad3_dot(edge, edge) * 1e-12);
  }
  return quad_less(quad_of(-1e-11), least);
}

/// How a shape meets each of four triangles.
typedef struct {
  quad fraction, gap;
  quad3 normal;
  unsigned on_face;
} packet_contacts;

INLINED sweep_contact contact_in_lane(const packet_contacts *contacts, int lane) {
  return (sweep_contact){contacts->fraction[lane], contacts->gap[lane], quad3_lane(&contacts->normal, lane),
                         (contacts->on_face >> lane) & 1};
}

/// The shortest way from an edge that begins at `start` to an upright line that is centred on zero.
INLINED quad3 edge_to_line(quad3 start, quad3 edge, double half_height) {
  const quad zero = quad_of(0), one = quad_of(1), half = quad_of(half_height);
  const quad flat_squared = edge.x * edge.x + edge.z * edge.z;
  const quad flat_along = -(start.x * edge.x + start.z * edge.z);
  quad level = zero;
  if (half_height > 0) {
    const quad from_above = quad_clamped(flat_along / (flat_squared + 1e-100), zero, one);
    level = quad_clamped(start.y + from_above * edge.y, -half, half);
  }
  const quad along = (flat_along + (level - start.y) * edge.y) / (flat_squared + edge.y * edge.y);
  const quad3 point = quad3_add(start, quad3_scale(edge, quad_clamped(along, zero, one)));
  return (quad3){-point.x, quad_clamped(point.y, -half, half) - point.y, -point.z};
}

INLINED quad plane_gap(const packet *four, quad height, const rounded_box *shape) {
  return quad_abs(height) - quad_abs(four->normal.y) * shape->core.y - shape->radius;
}

/// Fills in the gap and the normal from the `wanted` triangles to a round shape that has moved by `at`.
INLINED void measure_gaps(const packet_view *view, const rounded_box *shape, quad3 at, unsigned wanted,
                          packet_contacts *near) {
  const packet *four = view->four;
  const quad height = view->height + quad3_dot(four->normal, at);
  near->normal = quad3_flipped(four->normal, height);
  near->gap = plane_gap(four, height, shape);
  // Test the end of the core that is nearer to the plane, or the place where the core passes through it.
  quad3 end = at;
  if (shape->core.y > 0) {
    const quad drop = quad_min(quad_abs(height) / (quad_abs(four->normal.y) + 1e-100), quad_of(shape->core.y));
    end.y -= quad_flipped(drop, near->normal.y);
  }
  quad_flags on_face = covers(view, end);
  near->on_face = quad_bits(on_face);
  if (!(wanted & ~near->on_face)) return;

  quad3 way = edge_to_line(quad3_sub(view->corners[0], at), four->edges[0], shape->core.y);
  quad least = quad3_dot(way, way);
  for (int i = 1; i < 3; i++) {
    const quad3 other = edge_to_line(quad3_sub(view->corners[i], at), four->edges[i], shape->core.y);
    const quad squared = quad3_dot(other, other);
    way = quad3_choose(quad_less(squared, least), other, way);
    least = quad_min(squared, least);
  }
  const quad distance = quad_sqrt(least);
  const quad gap = distance - shape->radius;
  // The side of a capsule is as near to an upright face as to the edges that it crosses.
  on_face |= quad_less(quad_min(gap - near->gap, distance), quad_of(1e-13));
  near->on_face = quad_bits(on_face);
  near->normal = quad3_choose(on_face, near->normal, quad3_divide(way, distance));
  near->gap = quad_choose(on_face, near->gap, gap);
}

/// Gives one bit for each triangle whose gap to a round shape is less than `reach`.
INLINED unsigned packet_near_round(const packet *four, const rounded_box *shape, const vec3 *at, double reach,
                                   packet_contacts *near) {
  const packet_view view = packet_seen_from(four, at);
  const unsigned wanted = four->present & quad_bits(quad_less(plane_gap(four, view.height, shape), quad_of(reach)));
  if (!wanted) return 0;
  near->fraction = quad_of(0);
  measure_gaps(&view, shape, quad3_of((vec3){0, 0, 0}), wanted, near);
  return wanted & quad_bits(quad_less(near->gap, quad_of(reach)));
}

/// Takes the hits in these lanes, and gives the fraction beyond which no hit matters any more.
typedef double (*hit_taker)(void *context, const packet *four, const packet_contacts *hits, unsigned lanes_hit);

/// Advances toward each triangle by the gap over the closing speed. Distance from something convex is convex along a
/// line, so this never overshoots, and a gap that stops closing never closes again.
INLINED void packet_cast_round(const packet *four, const rounded_box *shape, const vec3 *from, const vec3 *delta,
                               double limit, hit_taker take, void *context) {
  const packet_view view = packet_seen_from(four, from);
  const quad3 path = quad3_of(*delta);
  const quad least = quad_of(least_closing(*delta));

  // The planes alone rule out most triangles, among them all of a flat floor that the shape slides on.
  const quad start_gap = plane_gap(four, view.height, shape);
  const quad plane_closing = -quad_flipped(quad3_dot(four->normal, path), view.height);
  const quad_flags nears = quad_less(quad_max(start_gap + SWEEP_SLOP, least), plane_closing);
  const quad_flags in_time = ~quad_less(plane_closing * limit, start_gap);
  unsigned open = four->present & quad_bits((nears & in_time) | quad_less(start_gap, quad_of(-SKIN)));
  quad fraction = quad_max(start_gap + SWEEP_SLOP, quad_of(0)) / quad_max(plane_closing, quad_of(1e-100));

  for (int step = 1; open; step++) {
    packet_contacts near;
    measure_gaps(&view, shape, quad3_scale(path, fraction), open, &near);
    const quad closing = -quad3_dot(near.normal, path);
    open &= quad_bits(quad_less(near.gap + SWEEP_SLOP, closing * (1 - fraction)) & quad_less(least, closing));
    if (!open) return;
    near.fraction = quad_max(fraction + near.gap / closing, quad_of(0));
    const unsigned arrived = step < SWEEP_MOST_STEPS ? quad_bits(quad_less(near.gap, quad_of(-SWEEP_SLOP / 2))) : ~0U;
    fraction += (near.gap + SWEEP_SLOP) / closing;
    if (open & arrived) limit = take(context, four, &near, open & arrived);
    open &= ~arrived & ~quad_bits(quad_less(quad_of(limit), near.fraction));
  }
}
