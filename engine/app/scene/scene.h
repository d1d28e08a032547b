// The world as it is seen and heard. It only reads the world, and nothing here reaches the simulation.
#pragma once

#include "app/draw/canvas.h"
#include "app/report.h"
#include "app/scene/camera.h"

typedef struct scene scene;

scene *scene_create(pronk_world *world, bool audible, messenger messages);
void scene_destroy(scene *self);

void scene_resize(scene *self, int width, int height);

/// For when the world's revision has changed.
void scene_refresh(scene *self);

/// Takes in the tick that has just run, and starts its sounds and particles.
void scene_follow_tick(scene *self);

/// Takes in whatever else has moved the world, such as a seek. With `always`, it does so even if the tick is the same.
void scene_catch_up(scene *self, bool always);

/// The camera's view for the next frame, which is `blend` of the way from the tick before to the latest.
view scene_view(scene *self, double blend);

/// Begins that frame.
void scene_draw(scene *self, frame *picture, const view *from);

/// As app_draw_ghost().
void scene_draw_ghost(const scene *self, frame *picture, const pronk_moment *moment, double stride, uint32_t tint,
                      double opacity);

/// The text and the bars that scripts have asked for.
void scene_draw_labels(const scene *self, canvas *on, double strength);
void scene_draw_meters(const scene *self, canvas *on, rect area);

camera_angles scene_angles(const scene *self);
void scene_turn(scene *self, double yaw, double pitch);
void scene_steer(scene *self, camera_angles toward);

/// In 3D, turns the camera to where it has room, for a start with a wall close behind the player.
void scene_find_room(scene *self);

/// In 2D, the direction from the player, as last drawn, to a pixel.
pronk_vec3 scene_aim(const scene *self, double x, double y);
