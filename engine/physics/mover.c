#include "physics/surfaces.h"

enum {
  MAX_PASSES = 8,    ///< Surfaces met in one slide.
  MAX_STRIDES = 256, ///< Beyond this, strides grow longer.
  CORNER_TRIES = 4,  ///< A nudge tries several distances, since the longest may overshoot a narrow opening.
  LEDGE_TRIES = 3,
};

// The steepest drop that a walk follows, as height over distance.
#define STEEPEST_DROP 6.0

/// One move under way.
typedef struct {
  const scene *around;
  moving_body *body;
  vec3 floor;      ///< While walking, the normal of the ground.
  bool follows;    ///< It is walking, and will snap down to keep the ground.
  double distance; ///< Of the last stride.
  double climbed;  ///< In the last stride.
} journey;

static vec3 along_up(const moving_body *body, double height) { return (vec3){0, height * body->up, 0}; }

// Level motion, raised or lowered to lie in a floor.
static vec3 along_floor(vec3 motion, vec3 floor) {
  if (floor.x == 0 && floor.z == 0) return level_part(motion);
  return (vec3){motion.x, -(motion.x * floor.x + motion.z * floor.z) / floor.y, motion.z};
}

static bool bears_at(const moving_body *body, vec3 position, const space_hit *hit) {
  return bears(body, position, hit->point, hit->normal, hit->face_normal);
}

static void set_floor(journey *trip, const space_hit *hit) {
  trip->floor = is_walkable(trip->body, hit->normal) ? hit->normal : hit->face_normal;
  trip->body->footing = height_above_feet(trip->body, trip->body->position, hit->point);
}

// ---- Sliding ----

/// Motion and velocity are always cut from what was first wanted. Cut twice, they would turn back out of a wide corner,
/// and the body would tremble there.
typedef struct {
  vec3 motion; ///< What is left to do.
  vec3 wanted_motion, wanted_velocity;
  int plane_count;
  vec3 planes[MAX_PASSES];
} slide;

static inline void slide_begin(slide *way, vec3 motion, vec3 velocity) {
  way->motion = way->wanted_motion = motion;
  way->wanted_velocity = velocity;
  way->plane_count = 0;
}

static void slide_shorten(slide *way, double left) {
  way->motion = vec3_scale(way->motion, left);
  way->wanted_motion = vec3_scale(way->wanted_motion, left);
}

// Takes away as much of the motion toward a steep face as would turn into height.
static vec3 without_climbing(vec3 motion, vec3 normal, int up) {
  const double upward = normal.y * up;
  if (upward <= 0) return motion;
  const vec3 away = level_part(normal);
  const double excess = -vec3_dot(motion, away) - greater(0, motion.y * up) * upward;
  return excess > 0 ? vec3_add_scaled(motion, away, excess / vec3_dot(away, away)) : motion;
}

// The crease between two steep faces gives no height either, and no push into it holds up a fall.
static vec3 clipped(const slide *way, vec3 wanted, int up) {
  const vec3 left = clip_to_planes(wanted, way->planes, way->plane_count);
  if (way->plane_count == 1) return left;
  if (wanted.y * up < 0) {
    const vec3 fall = clip_to_planes((vec3){0, wanted.y, 0}, way->planes, way->plane_count);
    return fall.y * up < left.y * up - 1e-12 ? fall : left;
  }
  return left.y * up > wanted.y * up + 1e-12 ? vec3_scale(left, wanted.y / left.y) : left;
}

// Gives the velocity that is left.
static vec3 slide_along(slide *way, vec3 normal, int up) {
  way->planes[way->plane_count++] = normal;
  way->wanted_motion = without_climbing(way->wanted_motion, normal, up);
  way->wanted_velocity = without_climbing(way->wanted_velocity, normal, up);
  way->motion = clipped(way, way->wanted_motion, up);
  return clipped(way, way->wanted_velocity, up);
}

// Goes up ground that rises faster than the motion does.
static void slide_over(slide *way, vec3 floor) {
  way->motion = along_floor(way->motion, floor);
  way->wanted_motion.y = way->motion.y;
}

// ---- Reach ----

// How far ground can fall away over a level distance and still be walkable.
static double walkable_drop(const moving_body *body, double distance) {
  const double cosine = body->limits.ground_cosine;
  const double steepest = cosine > 0 ? sqrt(greater(0, 1 - cosine * cosine)) / cosine : STEEPEST_DROP;
  return distance * lesser(steepest, STEEPEST_DROP);
}

pronk_bounds mover_reach(const moving_body *body, vec3 half, vec3 motion) {
  const body_limits *limits = &body->limits;
  const double level = fabs(motion.x) + fabs(motion.z), length = level + fabs(motion.y) + 2 * TOUCH_REACH;
  const double aside = length + (motion.y * body->up > 0 ? limits->corner_nudge : 0);
  const double vertical = length + walkable_drop(body, level) + greater(limits->step_height, limits->ledge_nudge);
  const vec3 centre = {body->position.x, body->position.y + half.y, body->position.z};
  const vec3 extent = {half.x + aside, half.y + vertical, half.z + aside};
  return (pronk_bounds){vec3_sub(centre, extent), vec3_add(centre, extent)};
}

// ---- Ways round ----

typedef struct {
  vec3 position;
  double left;    ///< The fraction of the onward motion that is still to be made.
  scene_hit back; ///< What stopped the way back.
} detour;

// Goes aside, onward, and back as far as it can. Fails unless it gets on and ends up against something.
static bool find_detour(const journey *trip, vec3 aside, vec3 onward, detour *found) {
  const vec3 start = trip->body->position;
  found->position = start;
  scene_advance(trip->around, &found->position, aside, &found->back);
  const vec3 back = vec3_sub(start, found->position);
  if (vec3_dot(back, back) < SKIN * SKIN) return false;
  const bool blocked = scene_advance(trip->around, &found->position, onward, &found->back);
  found->left = blocked ? 1 - found->back.surface.fraction : 0;
  if (blocked && found->back.surface.fraction * vec3_length(onward) < SKIN) return false;
  return scene_advance(trip->around, &found->position, back, &found->back);
}

// A capsule touches at one point, so that tells at once that most walls are too high to try.
static bool may_be_within(const journey *trip, const space_hit *blocker, double height) {
  return trip->around->asker.shape.kind != PRONK_SHAPE_CAPSULE ||
         height_above_feet(trip->body, trip->body->position, blocker->point) <= height + SKIN;
}

// Climbs onto walkable ground that is at most `height` above where the body is borne. `onward` is level, and `left`
// is the share of it that the climb has not used. The contact is what is limited, or a round base would roll up higher
// edges.
static bool climb(journey *trip, double lift, double height, vec3 onward, double *left) {
  moving_body *body = trip->body;
  detour way;
  if (!(lift > 0) || !find_detour(trip, along_up(body, lift + SKIN), onward, &way)) return false;
  const space_hit *top = &way.back.surface;
  if (!bears_at(body, way.position, top)) return false;
  if (height_above_feet(body, body->position, top->point) > height + 2 * SKIN) return false;
  body->position = way.position;
  set_floor(trip, top);
  *left = way.left;
  return true;
}

static bool nudge_onto_ledge(journey *trip, const space_hit *blocker, vec3 *onward) {
  const double most = trip->body->limits.ledge_nudge;
  for (int attempt = 1; attempt <= LEDGE_TRIES && may_be_within(trip, blocker, most); attempt++) {
    double left = 1;
    if (!climb(trip, most * attempt / LEDGE_TRIES, most, *onward, &left)) continue;
    *onward = vec3_scale(*onward, left);
    return true;
  }
  return false;
}

// Slips a rising head past a corner, by the shortest way that is not against the body's own motion.
static bool nudge_round_corner(journey *trip, double rise) {
  static const vec3 SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
  moving_body *body = trip->body;
  const int sides = trip->around->backend->dimensions == 2 ? 2 : 4;
  for (int attempt = 1; attempt <= CORNER_TRIES && body->limits.corner_nudge > 0; attempt++) {
    for (int side = 0; side < sides; side++) {
      if (vec3_dot(SIDES[side], body->velocity) < 0) continue;
      const vec3 aside = vec3_scale(SIDES[side], body->limits.corner_nudge * attempt / CORNER_TRIES + SKIN);
      detour way;
      if (!find_detour(trip, aside, (vec3){0, rise, 0}, &way) || way.left > 0) continue;
      body->position = way.position;
      return true;
    }
  }
  return false;
}

// ---- On the ground ----

static bool snap_down(journey *trip, double reach) {
  vec3 position = trip->body->position;
  scene_hit hit;
  if (!scene_advance(trip->around, &position, along_up(trip->body, -reach), &hit)) return false;
  if (!bears_at(trip->body, position, &hit.surface)) return false;
  trip->body->position = position;
  set_floor(trip, &hit.surface);
  return true;
}

static bool keep_ground(journey *trip) {
  const double drop = walkable_drop(trip->body, lesser(trip->distance, STRIDE));
  return snap_down(trip, greater(trip->body->limits.step_height, drop) + greater(0, trip->climbed) + TOUCH_REACH);
}

// Whatever blocks a walk is an upright wall, along the line where it meets the floor.
static vec3 upright(vec3 normal, vec3 floor) {
  return vec3_unit(level_part(vec3_add_scaled(normal, floor, -normal.y / floor.y)));
}

static void stride(journey *trip, vec3 motion) {
  moving_body *body = trip->body;
  const double start = body->position.y;
  slide way;
  slide_begin(&way, motion, body->velocity);
  for (int pass = 0; pass < MAX_PASSES && !vec3_is_zero(way.motion); pass++) {
    scene_hit hit;
    if (!scene_advance(trip->around, &body->position, along_floor(way.motion, trip->floor), &hit)) break;
    slide_shorten(&way, 1 - hit.surface.fraction);
    if (is_walkable(body, hit.surface.normal)) {
      set_floor(trip, &hit.surface);
      continue;
    }
    const double step = body->limits.step_height;
    double left = 1;
    if (trip->follows && may_be_within(trip, &hit.surface, step + body->footing) &&
        climb(trip, step, step + body->footing, way.motion, &left)) {
      slide_shorten(&way, left);
      continue;
    }
    body->velocity = slide_along(&way, upright(hit.surface.normal, trip->floor), body->up);
  }
  trip->climbed = (body->position.y - start) * body->up;
}

// Leaves the snap after the last stride to the caller, who seldom needs it.
static void walk(journey *trip, vec3 motion) {
  trip->follows = true;
  trip->body->velocity.y = 0;
  trip->distance = vec3_length(motion);
  if (trip->distance > STRIDE) {
    const int strides = (int)lesser(trip->distance / STRIDE + 1, MAX_STRIDES);
    motion = vec3_scale(motion, 1.0 / strides);
    trip->distance /= strides;
    for (int i = 1; i < strides; i++) {
      const vec3 before = trip->body->position;
      stride(trip, motion);
      if (vec3_equal(before, trip->body->position)) return;
      trip->follows = trip->follows && keep_ground(trip);
      if (!trip->follows) trip->floor = along_up(trip->body, 1);
    }
  }
  stride(trip, motion);
}

// ---- In the air ----

// Returns true if the body came down on ground, or was helped onto a ledge, and has walked the rest of the way.
static bool alight(journey *trip, const space_hit *hit, vec3 motion) {
  const moving_body *body = trip->body;
  if (body->velocity.y * body->up > 0) return false;
  vec3 onward = level_part(motion);
  if (bears_at(body, body->position, hit)) {
    set_floor(trip, hit);
  } else if (fabs(hit->normal.y) >= WALL_COSINE || !nudge_onto_ledge(trip, hit, &onward)) {
    return false;
  }
  walk(trip, onward);
  return true;
}

static void fly(journey *trip, vec3 motion) {
  moving_body *body = trip->body;
  slide way;
  slide_begin(&way, motion, body->velocity);
  for (int pass = 0; pass < MAX_PASSES && !vec3_is_zero(way.motion); pass++) {
    scene_hit hit;
    if (!scene_advance(trip->around, &body->position, way.motion, &hit)) return;
    const vec3 normal = hit.surface.normal;
    slide_shorten(&way, 1 - hit.surface.fraction);
    if (alight(trip, &hit.surface, way.motion)) return;
    const bool head_first = normal.y * body->up <= -WALL_COSINE && way.motion.y * body->up > 0;
    if (is_walkable(body, normal)) {
      slide_over(&way, normal);
    } else if (head_first && nudge_round_corner(trip, way.motion.y)) {
      way.motion.y = way.wanted_motion.y = 0;
    } else {
      body->velocity = slide_along(&way, normal, body->up);
    }
    // It is pinched, as between rising ground and a ceiling.
    if (pass == MAX_PASSES - 1) body->velocity = (vec3){0, 0, 0};
  }
}

// ---- Whole moves ----

// Sliding keeps to the ball that has the motion as its diameter.
void mover_gather(scene *around, vec3 motion, bool walks) {
  const body_limits *limits = &around->body->limits;
  const double radius = vec3_length(motion) / 2 + 2 * TOUCH_REACH;
  const double vertical = walks ? limits->step_height + 4 * radius : radius;
  const vec3 centre = vec3_add_scaled(scene_centre(around, around->body->position), motion, 0.5);
  const vec3 extent = vec3_add(around->asker.shape.half, (vec3){radius, vertical, radius});
  const pronk_bounds bounds = {vec3_sub(centre, extent), vec3_add(centre, extent)};
  around->backend->gather(around->geometry, &bounds, &motion, around->known, &around->near);
}

static journey travel(const scene *around, vec3 motion, bool walks) {
  journey trip = {.around = around, .body = around->body, .floor = around->body->ground.normal};
  if (walks) {
    walk(&trip, motion);
  } else {
    fly(&trip, motion);
  }
  return trip;
}

// A round base can roll from the edge that bore it up onto a steep face, from which it would only slide back.
static bool strayed_uphill(const moving_body *body, vec3 start, vec3 motion) {
  return !body->grounded && body->ground.touching && (body->position.y - start.y) * body->up > 0 &&
         vec3_dot(motion, body->ground.normal) < 0 && vec3_length(motion) <= STRIDE;
}

void mover_travel(const scene *around, vec3 motion, bool walks) {
  moving_body *body = around->body;
  const vec3 wanted = body->velocity, start = body->position;
  journey trip = travel(around, motion, walks);
  mover_sense(around, true, wanted);
  if (trip.follows && !body->grounded && keep_ground(&trip)) mover_sense(around, true, wanted);
  if (walks && strayed_uphill(body, start, motion)) {
    const vec3 wall = vec3_unit(level_part(body->ground.normal));
    body->position = start;
    body->velocity = clip_to_planes(body->velocity, &wall, 1);
    mover_sense(around, true, wanted);
  }
  body->landed = body->grounded && !walks;
}

void mover_displace(scene *around, vec3 motion) {
  moving_body *body = around->body;
  if (!mover_walks(body)) {
    mover_shove(around, motion, nullptr);
    return;
  }
  const vec3 velocity = body->velocity;
  if (around->known) mover_gather(around, level_part(motion), true);
  journey trip = travel(around, level_part(motion), true);
  if (trip.follows) keep_ground(&trip);
  body->velocity = velocity;
}

void mover_shove(scene *around, vec3 motion, vec3 *velocity) {
  moving_body *body = around->body;
  if (around->known) mover_gather(around, motion, false);
  slide way;
  slide_begin(&way, motion, velocity ? *velocity : motion);
  for (int pass = 0; pass < MAX_PASSES && !vec3_is_zero(way.motion); pass++) {
    scene_hit hit;
    if (!scene_advance(around, &body->position, way.motion, &hit)) return;
    slide_shorten(&way, 1 - hit.surface.fraction);
    if (is_walkable(body, hit.surface.normal)) {
      slide_over(&way, hit.surface.normal);
      continue;
    }
    const vec3 left = slide_along(&way, hit.surface.normal, body->up);
    if (velocity) *velocity = level_part(left);
  }
}

bool mover_settle(const scene *around, double reach) {
  return snap_down(&(journey){.around = around, .body = around->body}, reach);
}
