// The cameras. Like poses they move once a tick and frames blend, so the player never jitters against the view.
#pragma once

#include "app/draw/view.h"

/// What mods ask of the camera in one tick.
typedef struct {
  pronk_vec3 offset;
  double zoom, distance, fov;
  double first_person; ///< From 0 to 1.
} camera_wishes;

camera_wishes camera_default_wishes();
void camera_wish(camera_wishes *wishes, const pronk_cue *cue);

typedef struct {
  double yaw, pitch; ///< In degrees.
} camera_angles;

typedef struct {
  pronk_vec3 focus; ///< 2D: the middle of the view. 3D: what the eye orbits.
  pronk_vec3 head;  ///< 3D: a point inside the player.
  camera_wishes lens;
} camera_shot;

typedef struct {
  double width, height; ///< Of the window.
  pronk_bounds limits;  ///< 2D: what there is to see of the level.
  bool has_art;
  bool placed;
  camera_shot before, after;
  pronk_vec3 goal; ///< Runs ahead of the focus, so that the view starts and stops gently.
  double shake;

  double fit;         ///< 2D: the zoom that makes a small level fill the window.
  double lead, floor; ///< 2D: how far it looks ahead, and the height that it frames.

  camera_angles angles, turning;      ///< 3D: `turning` is the last tick's steering, which frames spread out.
  double clearance, clearance_before; ///< 3D: how much of its distance the walls have lately left it.
} camera;

camera camera_start();

/// One tick's following. `feet` is the player's position as drawn.
void camera_follow(camera *self, const pronk_world *world, const pronk_actor *player, pronk_vec3 feet,
                   camera_wishes wishes);

void camera_turn(camera *self, double yaw, double pitch);

/// One tick's swing toward angles that someone else has chosen.
void camera_steer(camera *self, camera_angles toward);

view camera_view(const camera *self, const pronk_world *world, double blend, double time);

// ---- The two halves. Each fills in `after` ----

void camera_follow_2d(camera *self, const pronk_actor *player);
void camera_follow_3d(camera *self, const pronk_world *world, const pronk_actor *player, pronk_vec3 feet);
view camera_view_2d(const camera *self, const camera_shot *shot);
/// Turns away from yaw 0 if a wall is close behind the player.
void camera_find_room(camera *self, const pronk_world *world);
view camera_view_3d(const camera *self, const pronk_world *world, const camera_shot *shot, double blend);
