// Shapes against other bodies in 3D. Everything stands upright, so the work is done in a frame that is centred on the
// obstacle and turned with it.
#include "physics/mesh/obstacles.h"

#include "physics/mesh/sweep.h"

typedef struct {
  rounded_box moving, fixed;
  vec3 start;          ///< The moving shape's centre.
  double cosine, sine; ///< The frame's yaw.
} shape_pair;

static vec3 turned(vec3 a, double cosine, double sine) {
  return (vec3){a.x * cosine + a.z * sine, a.y, a.z * cosine - a.x * sine};
}

static vec3 into_frame(const shape_pair *pair, vec3 a) { return turned(a, pair->cosine, -pair->sine); }
static vec3 out_of_frame(const shape_pair *pair, vec3 a) { return turned(a, pair->cosine, pair->sine); }
static bool is_round(const shape_pair *pair) { return pair->moving.radius + pair->fixed.radius > 0; }

static shape_pair pair_of(const obstacle *other, const pronk_shape *shape, vec3 at) {
  const bool turns = other->shape.kind == PRONK_SHAPE_BOX;
  shape_pair pair = {
      .moving = rounded_box_of(shape),
      .fixed = rounded_box_of(&other->shape),
      .cosine = turns ? other->cosine : 1,
      .sine = turns ? other->sine : 0,
  };
  pair.start = into_frame(&pair, vec3_sub(at, other->centre));
  return pair;
}

static vec3 clamped_to(vec3 point, vec3 half) { return vec3_min(vec3_max(point, vec3_scale(half, -1)), half); }

/// With a round shape in the pair at most one core has width, so the two add up to a box that is square to the frame.
static sweep_contact round_gap(const shape_pair *pair, vec3 at) {
  const double radius = pair->moving.radius + pair->fixed.radius;
  const vec3 half = vec3_add(pair->moving.core, pair->fixed.core);
  const vec3 way = vec3_sub(at, clamped_to(at, half));
  if (!vec3_is_zero(way)) return (sweep_contact){.gap = vec3_length(way) - radius, .normal = vec3_unit(way)};
  const vec3 gaps = {fabs(at.x) - half.x - radius, fabs(at.y) - half.y - radius, fabs(at.z) - half.z - radius};
  if (gaps.y >= greater(gaps.x, gaps.z)) return (sweep_contact){.gap = gaps.y, .normal.y = copysign(1, at.y)};
  if (gaps.x >= gaps.z) return (sweep_contact){.gap = gaps.x, .normal.x = copysign(1, at.x)};
  return (sweep_contact){.gap = gaps.z, .normal.z = copysign(1, at.z)};
}

/// Advances as packet_cast_round() does.
static bool sweep_round(const shape_pair *pair, vec3 delta, sweep_contact *contact) {
  double fraction = 0;
  for (int step = 1;; step++) {
    *contact = round_gap(pair, vec3_add_scaled(pair->start, delta, fraction));
    const double closing = -vec3_dot(contact->normal, delta);
    if (closing * (1 - fraction) <= contact->gap + SWEEP_SLOP || closing <= least_closing(delta)) return false;
    if (contact->gap < -SWEEP_SLOP / 2 || step == SWEEP_MOST_STEPS) {
      contact->fraction = greater(fraction + contact->gap / closing, 0);
      return true;
    }
    fraction += (contact->gap + SWEEP_SLOP) / closing;
  }
}

/// Two upright boxes can be parted only by the sides of one of them.
static bool boxes_may_meet(const shape_pair *pair, axis_sweep *sweep) {
  const vec3 axes[] = {
      {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, into_frame(pair, (vec3){1, 0, 0}), into_frame(pair, (vec3){0, 0, 1}),
  };
  for (int i = 0; i < (pair->sine == 0 ? 3 : 5); i++) {
    const double reach =
        box_reach(pair->fixed.core, axes[i]) + box_reach(pair->moving.core, out_of_frame(pair, axes[i]));
    const double centre = -vec3_dot(pair->start, axes[i]);
    if (!axis_sweep_add(sweep, axes[i], centre - reach, centre + reach, true)) return false;
  }
  return true;
}

/// Starts from an edge that leads into the other box's side, and goes back and forth between the two.
static vec3 point_between_boxes(const shape_pair *pair, vec3 at, vec3 normal) {
  const vec3 far_out = vec3_scale(normal, 1e6);
  vec3 point = far_out;
  if (normal.x == 0 || normal.z == 0) {
    point = vec3_sub(at, into_frame(pair, clamped_to(out_of_frame(pair, far_out), pair->moving.core)));
  }
  for (int round = 0; round < 8; round++) {
    const vec3 offset = out_of_frame(pair, vec3_sub(clamped_to(point, pair->fixed.core), at));
    const vec3 nearer = vec3_add(at, into_frame(pair, clamped_to(offset, pair->moving.core)));
    if (vec3_equal(nearer, point)) break;
    point = nearer;
  }
  return point;
}

/// Where on the obstacle the moving shape, centred on `at`, touches it.
static vec3 touch_point(const shape_pair *pair, vec3 at, vec3 normal) {
  if (pair->moving.core.x > 0 && !is_round(pair)) at = point_between_boxes(pair, at, normal);
  return vec3_add_scaled(clamped_to(at, pair->fixed.core), normal, pair->fixed.radius);
}

static touch touch_of(const obstacle *other, const shape_pair *pair, vec3 at, const sweep_contact *contact) {
  const vec3 normal = out_of_frame(pair, contact->normal);
  // The upper and lower edges of a box count as its top and its underside, as those of a stair do.
  const bool on_lid = pair->fixed.radius == 0 && fabs(normal.y) > 1e-6;
  return (touch){
      .point = vec3_add(other->centre, out_of_frame(pair, touch_point(pair, at, contact->normal))),
      .normal = normal,
      .face_normal = on_lid ? (vec3){0, copysign(1, normal.y), 0} : normal,
      .gap = contact->gap,
      .body = other->body,
      .one_way = other->one_way,
  };
}

static bool sweep_pair(const shape_pair *pair, vec3 delta, sweep_contact *contact) {
  if (is_round(pair)) return sweep_round(pair, delta, contact);
  axis_sweep sweep = axis_sweep_begin(delta);
  return boxes_may_meet(pair, &sweep) && axis_sweep_hit(&sweep, 1, contact);
}

bool mesh_cast_obstacle(const obstacle *other, const pronk_shape *shape, const vec3 *from, const vec3 *delta,
                        space_hit *hit) {
  const shape_pair pair = pair_of(other, shape, *from);
  const vec3 path = into_frame(&pair, *delta);
  sweep_contact contact;
  if (!sweep_pair(&pair, path, &contact) || contact.gap < -TOUCH_REACH) return false;
  if (other->one_way && (contact.normal.y < 1 - SKIN || contact.gap < -SKIN)) return false;
  const touch met = touch_of(other, &pair, vec3_add_scaled(pair.start, path, contact.fraction), &contact);
  *hit = (space_hit){contact.fraction, met.point, met.normal, met.face_normal, .one_way = other->one_way};
  return true;
}

double mesh_obstacle_gap(const obstacle *other, const pronk_shape *shape, const vec3 *at, touch *nearest) {
  const shape_pair pair = pair_of(other, shape, *at);
  sweep_contact contact;
  if (is_round(&pair)) {
    contact = round_gap(&pair, pair.start);
  } else {
    axis_sweep sweep = axis_sweep_begin((vec3){0, 0, 0});
    boxes_may_meet(&pair, &sweep);
    contact = sweep.way_out;
  }
  *nearest = touch_of(other, &pair, pair.start, &contact);
  return contact.gap;
}
