#include "physics/flat/piece.h"

void piece_ends(const piece *part, level_point ends[2]) {
  const bool rises = part->normal.x * part->normal.y < 0;
  ends[0] = (level_point){part->bounds.left, rises ? part->bounds.bottom : part->bounds.top};
  ends[1] = (level_point){part->bounds.right, rises ? part->bounds.top : part->bounds.bottom};
}

// ---- Boxes and points: a box meets a piece where its centre crosses the piece's sides, each moved out by the box ----

typedef struct {
  level_point normal;
  double gap;
} side;

// Ties go to the earlier side, so a floor wins over a wall.
enum { SIDE_TOP, SIDE_BOTTOM, SIDE_LEFT, SIDE_RIGHT, SIDE_FRONT, SIDE_BACK, MAX_SIDES };

static int measure_sides(const piece *part, level_point half, const vec3 *at, side sides[MAX_SIDES]) {
  const rectangle box = rectangle_around(at, half.x, half.y);
  sides[SIDE_TOP] = (side){{0, 1}, box.bottom - part->bounds.top};
  sides[SIDE_BOTTOM] = (side){{0, -1}, part->bounds.bottom - box.top};
  sides[SIDE_LEFT] = (side){{-1, 0}, part->bounds.left - box.right};
  sides[SIDE_RIGHT] = (side){{1, 0}, box.left - part->bounds.right};
  if (part->form == PIECE_BOX) return SIDE_FRONT;

  level_point ends[2];
  piece_ends(part, ends);
  const level_point normal = part->normal;
  const double height = normal.x * (at->x - ends[0].x) + normal.y * (at->y - ends[0].y);
  const double reach = fabs(normal.x) * half.x + fabs(normal.y) * half.y;
  sides[SIDE_FRONT] = (side){normal, height - reach};
  sides[SIDE_BACK] = (side){{0 - normal.x, 0 - normal.y}, -height - reach};
  return part->form == PIECE_WEDGE ? SIDE_BACK : MAX_SIDES;
}

static double toward(double direction, double low, double middle, double high) {
  if (direction == 0) return middle;
  return direction > 0 ? high : low;
}

static vec3 box_contact(const piece *part, level_point half, vec3 at, level_point normal) {
  const rectangle *bounds = &part->bounds;
  if (normal.x != 0 && normal.y != 0) {
    return (vec3){at.x - copysign(half.x, normal.x), at.y - copysign(half.y, normal.y), 0};
  }
  return (vec3){toward(normal.x, bounds->left, clamped(at.x, bounds->left, bounds->right), bounds->right),
                toward(normal.y, bounds->bottom, clamped(at.y, bounds->bottom, bounds->top), bounds->top), 0};
}

static void report_hit(const piece *part, double fraction, vec3 point, level_point normal, space_hit *hit) {
  const vec3 direction = {normal.x, normal.y, 0};
  *hit = (space_hit){fraction, point, direction, direction, part->material, part->one_way};
}

// A hit corner to corner may be on a face that is buried in a seam. It counts as a hair later, so that the piece on
// the seam's other side, which is hit squarely at the same time, wins.
static double corner_delay(const side *sides, const side *entry, const vec3 *delta, double fraction) {
  if (entry->normal.x != 0 && entry->normal.y != 0) return 0;
  const double apart =
      entry->normal.x == 0
          ? greater(sides[SIDE_LEFT].gap - delta->x * fraction, sides[SIDE_RIGHT].gap + delta->x * fraction)
          : greater(sides[SIDE_BOTTOM].gap - delta->y * fraction, sides[SIDE_TOP].gap + delta->y * fraction);
  return apart > -HAIR ? lesser(1 - fraction, GRAZE / 2 / (fabs(delta->x) + fabs(delta->y))) : 0;
}

static bool cast_box(const piece *part, level_point half, const vec3 *from, const vec3 *delta, double limit,
                     space_hit *hit) {
  side sides[MAX_SIDES];
  const int count = measure_sides(part, half, from, sides);
  // A ray has no width to lose: it is widened instead, or it would slip between two pieces.
  const bool thin = lesser(half.x, half.y) < 2 * HAIR;
  const double hair = thin ? -GRAZE / 8 : HAIR;
  double enter = -INFINITY, leave = INFINITY, fraction = 0, entry_speed = 0;
  const side *entry = nullptr;
  for (const side *each = sides; each < sides + count; each++) {
    const double closing = -(each->normal.x * delta->x + each->normal.y * delta->y);
    if (closing <= 0 && each->gap + hair >= 0) return false;
    if (closing == 0) continue;
    const double time = (each->gap + hair) / closing;
    if (closing < 0) {
      leave = lesser(leave, time);
      continue;
    }
    if (each->gap > closing) return false;
    fraction = greater(fraction, each->gap / closing);
    if (time > enter) {
      enter = time;
      entry = each;
      entry_speed = closing;
    }
  }
  if (!entry || enter > leave) return false;
  if (!thin) fraction += corner_delay(sides, entry, delta, fraction);
  if (fraction > limit) return false;
  if (entry_speed < GRAZE / 8 || entry->gap - entry_speed > -GRAZE) return false;
  if (entry->gap < (part->one_way ? -SKIN : -TOUCH_REACH)) return false;
  if ((part->one_way && entry->normal.y <= 0) || (part->leads_up && entry == &sides[SIDE_TOP] && !thin)) return false;
  const bool leaves_surface = thin && count == MAX_SIDES && fabs(sides[SIDE_FRONT].gap) < HAIR &&
                              part->normal.x * delta->x + part->normal.y * delta->y > -GRAZE;
  if (leaves_surface) return false;

  const vec3 point = box_contact(part, half, vec3_add_scaled(*from, *delta, fraction), entry->normal);
  report_hit(part, fraction, point, entry->normal, hit);
  return true;
}

// Whether a box is merely passing a corner of the piece, and does not rest against its nearest side.
static bool only_grazes(const piece *part, const side *sides, int count, const side *nearest) {
  const double apart_x = greater(sides[SIDE_LEFT].gap, sides[SIDE_RIGHT].gap);
  const double apart_y = greater(sides[SIDE_TOP].gap, sides[SIDE_BOTTOM].gap);
  if (nearest->normal.y != 0)
    return lesser(apart_x, apart_y) > -HAIR || (part->leads_up && nearest == &sides[SIDE_TOP]);
  for (const side *diagonal = sides + SIDE_FRONT; diagonal < sides + count; diagonal++) {
    if (diagonal->normal.y != 0 && diagonal->gap > -WALL_OVERLAP * fabs(diagonal->normal.y)) return true;
  }
  return apart_y > -WALL_OVERLAP;
}

static double box_gap(const piece *part, level_point half, const vec3 *at, touch *nearest) {
  side sides[MAX_SIDES];
  const int count = measure_sides(part, half, at, sides);
  const side *best = sides;
  for (int i = 1; i < count; i++) {
    // Where a diagonal ends it ties with a side of the bounds, and is the truer surface.
    if (sides[i].gap > best->gap - (i >= SIDE_FRONT ? HAIR : 0)) best = &sides[i];
  }
  const vec3 normal = {best->normal.x, best->normal.y, 0};
  *nearest = (touch){.point = box_contact(part, half, *at, best->normal),
                     .normal = normal,
                     .face_normal = normal,
                     .gap = best->gap > -HAIR && only_grazes(part, sides, count, best) ? INFINITY : best->gap,
                     .material = part->material,
                     .one_way = part->one_way};
  return nearest->gap;
}

// ---- Circles: they meet the piece's outline ----

// Gives the number of lines, each from one corner to the next.
static int list_corners(const piece *part, vec3 corners[5]) {
  const rectangle *bounds = &part->bounds;
  if (part->form == PIECE_BOX) {
    corners[0] = corners[4] = (vec3){bounds->left, bounds->top, 0};
    corners[1] = (vec3){bounds->right, bounds->top, 0};
    corners[2] = (vec3){bounds->right, bounds->bottom, 0};
    corners[3] = (vec3){bounds->left, bounds->bottom, 0};
    return 4;
  }
  level_point ends[2];
  piece_ends(part, ends);
  corners[0] = corners[3] = (vec3){ends[0].x, ends[0].y, 0};
  corners[1] = (vec3){ends[1].x, ends[1].y, 0};
  corners[2] = (vec3){part->normal.x < 0 ? bounds->right : bounds->left, bounds->bottom, 0};
  return part->form == PIECE_WEDGE ? 3 : 1;
}

static vec3 nearest_on_line(vec3 start, vec3 end, vec3 to) {
  const vec3 along = vec3_sub(end, start);
  const double length_squared = vec3_dot(along, along);
  if (length_squared == 0) return start;
  return vec3_add_scaled(start, along, clamped(vec3_dot(vec3_sub(to, start), along) / length_squared, 0, 1));
}

static double circle_gap(const piece *part, double radius, vec3 at, touch *nearest) {
  at.z = 0;
  const double depth = box_gap(part, (level_point){0, 0}, &at, nearest);
  if (depth <= 0) return nearest->gap = depth - radius;
  vec3 corners[5];
  const int lines = list_corners(part, corners);
  double least = INFINITY;
  for (int i = 0; i < lines; i++) {
    const vec3 point = nearest_on_line(corners[i], corners[i + 1], at);
    const double distance = vec3_length(vec3_sub(at, point));
    if (distance >= least) continue;
    least = distance;
    nearest->point = point;
    nearest->normal = nearest->face_normal = vec3_unit(vec3_sub(at, point));
  }
  return nearest->gap = least - radius;
}

static double time_to_corner(vec3 corner, double radius, vec3 from, vec3 delta) {
  const vec3 offset = vec3_sub(corner, from);
  const double length = vec3_length(delta);
  const double ahead = vec3_dot(offset, delta) / length;
  const double aside = fabs(vec3_cross(offset, delta).z) / length;
  if (!(ahead > 0) || aside > radius - HAIR) return INFINITY;
  return greater(0, ahead - sqrt(radius * radius - aside * aside)) / length;
}

static double time_to_line(vec3 start, vec3 end, double radius, vec3 from, vec3 delta) {
  const vec3 along = vec3_unit(vec3_sub(end, start));
  const double height = vec3_cross(along, vec3_sub(from, start)).z;
  const double closing = -vec3_cross(along, delta).z * copysign(1, height);
  const double gap = fabs(height) - radius;
  if (closing < GRAZE || gap - closing > -GRAZE || gap < -TOUCH_REACH) return INFINITY;
  const double time = greater(0, gap) / closing;
  const vec3 there = vec3_add_scaled(from, delta, time);
  const bool between = vec3_dot(vec3_sub(there, start), along) >= 0 && vec3_dot(vec3_sub(there, end), along) <= 0;
  return between ? time : INFINITY;
}

static bool cast_circle(const piece *part, double radius, vec3 from, vec3 delta, double limit, space_hit *hit) {
  from.z = delta.z = 0;
  vec3 corners[5];
  const int lines = list_corners(part, corners);
  double time = time_to_corner(corners[lines], radius, from, delta);
  for (int i = 0; i < lines; i++) {
    time = lesser(time, time_to_corner(corners[i], radius, from, delta));
    time = lesser(time, time_to_line(corners[i], corners[i + 1], radius, from, delta));
  }
  if (time >= limit || time >= 1) return false;
  touch met;
  if (circle_gap(part, radius, from, &met) < (part->one_way ? -SKIN : -TOUCH_REACH)) return false;
  circle_gap(part, radius, vec3_add_scaled(from, delta, time), &met);
  if (part->one_way && met.normal.y <= 0) return false;
  report_hit(part, time, met.point, (level_point){met.normal.x, met.normal.y}, hit);
  return true;
}

// ---- Any shape. A capsule is two circles with a box between them ----

bool piece_cast(const piece *part, const pronk_shape *shape, const vec3 *from, const vec3 *delta, double limit,
                space_hit *hit) {
  const level_point half = flat_half(shape);
  if (!is_round(shape)) return cast_box(part, half, from, delta, limit, hit);
  const vec3 spine = {0, half.y - half.x, 0};
  bool found = cast_circle(part, half.x, vec3_sub(*from, spine), *delta, limit, hit);
  if (spine.y < 2 * HAIR) return found;
  found |= cast_circle(part, half.x, vec3_add(*from, spine), *delta, found ? hit->fraction : limit, hit);
  return cast_box(part, (level_point){half.x, spine.y}, from, delta, found ? hit->fraction : limit, hit) || found;
}

double piece_gap(const piece *part, const pronk_shape *shape, const vec3 *at, touch *nearest) {
  const level_point half = flat_half(shape);
  if (!is_round(shape)) return box_gap(part, half, at, nearest);
  const vec3 spine = {0, half.y - half.x, 0};
  circle_gap(part, half.x, vec3_sub(*at, spine), nearest);
  if (spine.y < 2 * HAIR) return nearest->gap;
  touch other;
  if (circle_gap(part, half.x, vec3_add(*at, spine), &other) < nearest->gap) *nearest = other;
  if (box_gap(part, (level_point){half.x, spine.y}, at, &other) < lesser(0, nearest->gap)) *nearest = other;
  return nearest->gap;
}
