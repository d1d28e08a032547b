#include "app/scene/camera.h"

#include "level/level.h"

// From behind, the view looks down this many degrees more than the player aims, so that level aim shows the floor.
static constexpr double TILT = 17;

// The eye keeps this far from walls, which is more than the corners of the near plane reach.
static constexpr double EYE_RADIUS = 0.25;

static constexpr double RISE_RATE = 0.1;
static constexpr double LEAP_RATE = 0.025;
static constexpr double MOST_LAG = 2.2;
static constexpr double RETURN_RATE = 0.06;
static constexpr double LEAST_FOG = 220;
static constexpr double MOST_FOG = 900;

// Of the distance that the eye would like: with less, the player fills the window.
static constexpr double ENOUGH_ROOM = 0.4;

static double free_fraction(const pronk_world *world, vec3 from, vec3 delta, double radius) {
  const pronk_shape ball = {PRONK_SHAPE_SPHERE, {radius, radius, radius}};
  pronk_hit hit;
  return !vec3_is_zero(delta) && pronk_world_cast(world, ball, from, delta, PRONK_LAYER_LEVEL | PRONK_LAYER_SOLID, &hit)
             ? hit.fraction
             : 1;
}

static view facing(const camera *self, const camera_shot *shot, double blend) {
  const double radian = G_PI / 180, yaw = (self->angles.yaw - self->turning.yaw * (1 - blend)) * radian;
  const double aimed = self->angles.pitch - self->turning.pitch * (1 - blend);
  const double pitch = greater(aimed - TILT * (1 - shot->lens.first_person), -90) * radian;
  view from = {.dimensions = 3,
               .width = self->width,
               .height = self->height,
               .scale = lesser(self->height, self->width) / 2 / tan(shot->lens.fov * radian / 2),
               .right = {cos(yaw), 0, -sin(yaw)},
               .forward = {-sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)}};
  from.up = vec3_cross(from.right, from.forward);
  return from;
}

// The point that the eye orbits, held back from walls, and the way from there to where the eye would like to be.
static vec3 find_boom(const pronk_world *world, const camera_shot *shot, const view *from, vec3 *pivot) {
  const vec3 offset = shot->lens.offset, behind = {-from->right.z, 0, from->right.x};
  vec3 wanted = vec3_add_scaled(vec3_add_scaled(shot->focus, from->right, offset.x), behind, offset.z);
  wanted.y += offset.y;
  const vec3 reach = vec3_sub(wanted, shot->head);
  *pivot = vec3_add_scaled(shot->head, reach, free_fraction(world, shot->head, reach, 1.1 * EYE_RADIUS));
  return vec3_scale(from->forward, -shot->lens.distance / shot->lens.zoom * (1 - shot->lens.first_person));
}

void camera_follow_3d(camera *self, const pronk_world *world, const pronk_actor *player, vec3 feet) {
  camera_shot *shot = &self->after;
  shot->head = player->position;
  shot->head.y += player->size.y / 2;
  if (vec3_length(vec3_sub(shot->head, self->before.head)) > 2 * MOST_LAG) self->placed = false;

  // Only the height lags, and not from inside the head.
  const double height = feet.y + player->size.y * (0.5 + 0.4 * player->up);
  const double lag = self->placed ? MOST_LAG * (1 - shot->lens.first_person) : 0;
  // It is slow to follow a leap, so that the ground to land on stays in view.
  const double rate = !player->grounded && (height - self->goal.y) * player->up > 0 ? LEAP_RATE : RISE_RATE;
  self->goal.y = clamped(self->goal.y + (height - self->goal.y) * rate, height - lag, height + lag);
  shot->focus = (vec3){feet.x, self->goal.y, feet.z};

  // It comes in at once when a wall is in the way, and goes back out slowly.
  const view from = facing(self, shot, 1);
  vec3 pivot;
  const vec3 boom = find_boom(world, shot, &from, &pivot);
  self->clearance_before = self->placed ? self->clearance : 1;
  self->clearance = lesser(self->placed ? self->clearance + (1 - self->clearance) * RETURN_RATE : 1,
                           free_fraction(world, pivot, boom, EYE_RADIUS));
}

void camera_find_room(camera *self, const pronk_world *world) {
  camera trial = *self;
  double most = 0;
  for (int turn = 0; turn < 8 && most < ENOUGH_ROOM; turn++) {
    trial.angles.yaw = remainder(45 * turn, 360);
    const view from = facing(&trial, &self->after, 1);
    vec3 pivot;
    const vec3 boom = find_boom(world, &self->after, &from, &pivot);
    const double room = free_fraction(world, pivot, boom, EYE_RADIUS);
    if (room <= most) continue;
    most = self->clearance = self->clearance_before = room;
    self->angles.yaw = trial.angles.yaw;
  }
}

view camera_view_3d(const camera *self, const pronk_world *world, const camera_shot *shot, double blend) {
  view from = facing(self, shot, blend);
  vec3 pivot;
  const vec3 boom = find_boom(world, shot, &from, &pivot);
  // The mouse turns it between ticks, so each frame looks for walls again.
  const double clearance = self->clearance_before + (self->clearance - self->clearance_before) * blend;
  from.eye = vec3_add_scaled(pivot, boom, lesser(clearance, free_fraction(world, pivot, boom, EYE_RADIUS)));
  const pronk_bounds level = pronk_world_level(world)->bounds;
  from.far = clamped(1.5 * vec3_length(vec3_sub(level.high, level.low)), LEAST_FOG, MOST_FOG);
  return from;
}
