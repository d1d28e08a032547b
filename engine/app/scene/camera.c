#include "app/scene/camera.h"

#include <string.h>

#include "support/vec3.h"

static constexpr double LENS_RATE = 0.12;
static constexpr double SHAKE_FADE = 0.86;
static constexpr double STEER_RATE = 0.2;
static constexpr double STEEPEST = 90;

camera_wishes camera_default_wishes() { return (camera_wishes){.zoom = 1, .distance = 8, .fov = 58}; }

void camera_wish(camera_wishes *wishes, const pronk_cue *cue) {
  if (strcmp(cue->text, "offset") == 0)
    wishes->offset =
        vec3_min(vec3_max(vec3_add(wishes->offset, cue->at), (vec3){-1e3, -1e3, -1e3}), (vec3){1e3, 1e3, 1e3});
  if (strcmp(cue->text, "zoom") == 0) wishes->zoom = clamped(wishes->zoom * cue->value, 0.125, 8);
  if (strcmp(cue->text, "distance") == 0) wishes->distance = clamped(cue->value, 0, 200);
  if (strcmp(cue->text, "fov") == 0) wishes->fov = clamped(cue->value, 10, 140);
  if (strcmp(cue->text, "first_person") == 0) wishes->first_person = cue->value != 0;
}

camera camera_start() { return (camera){.width = 1, .height = 1, .fit = 1, .clearance = 1}; }

static vec3 blend_points(vec3 from, vec3 to, double blend) { return vec3_add_scaled(from, vec3_sub(to, from), blend); }

static camera_wishes blend_wishes(camera_wishes from, camera_wishes to, double blend) {
  return (camera_wishes){blend_points(from.offset, to.offset, blend), from.zoom + (to.zoom - from.zoom) * blend,
                         from.distance + (to.distance - from.distance) * blend, from.fov + (to.fov - from.fov) * blend,
                         from.first_person + (to.first_person - from.first_person) * blend};
}

void camera_follow(camera *self, const pronk_world *world, const pronk_actor *player, vec3 feet, camera_wishes wishes) {
  self->before = self->after;
  self->after.lens = blend_wishes(self->after.lens, wishes, self->placed ? LENS_RATE : 1);
  self->shake *= SHAKE_FADE;
  if (pronk_world_dimensions(world) == 2)
    camera_follow_2d(self, player);
  else
    camera_follow_3d(self, world, player, feet);
  if (!self->placed) self->before = self->after;
  self->placed = true;
}

void camera_turn(camera *self, double yaw, double pitch) {
  self->angles =
      (camera_angles){remainder(self->angles.yaw + yaw, 360), clamped(self->angles.pitch + pitch, -STEEPEST, STEEPEST)};
  if (yaw != 0 || pitch != 0) self->turning = (camera_angles){};
}

void camera_steer(camera *self, camera_angles toward) {
  const camera_angles turn = {remainder(toward.yaw - self->angles.yaw, 360) * STEER_RATE,
                              (clamped(toward.pitch, -STEEPEST, STEEPEST) - self->angles.pitch) * STEER_RATE};
  camera_turn(self, turn.yaw, turn.pitch);
  self->turning = turn;
}

view camera_view(const camera *self, const pronk_world *world, double blend, double time) {
  camera_shot shot = {blend_points(self->before.focus, self->after.focus, blend),
                      blend_points(self->before.head, self->after.head, blend),
                      blend_wishes(self->before.lens, self->after.lens, blend)};
  shot.focus = vec3_add_scaled(shot.focus, (vec3){sin(time * 83), sin(time * 61 + 1), 0}, self->shake);
  return pronk_world_dimensions(world) == 2 ? camera_view_2d(self, &shot) : camera_view_3d(self, world, &shot, blend);
}
