#include "walker3d.h"

#include "support/exact.h"

level_draft *begin_plain() {
  level_draft *scene = begin_scene();
  add_box(scene, (vec3){-120, -1, -120}, (vec3){120, 0, 120});
  return scene;
}

vec3 heading(double degrees) { return (vec3){exact_cos_degrees(degrees), 0, exact_sin_degrees(degrees)}; }

void add_ramp(level_draft *scene, double x, double length, double degrees) {
  const vec3 slope = {length, length * heading(degrees).z / heading(degrees).x, 0};
  add_sheet(scene, (vec3){x, 0, -30}, (vec3){0, 0, 60}, slope, 7, 5);
}

void walker_become(walker *player, pronk_body_kind kind, vec3 feet, vec3 size) {
  const body_limits limits = {exact_cos_degrees(45), 0.35, 0.25, 0.25, 4};
  player->index = world_add_body(player->bodies, &(body_def){kind, feet, size, .limits = limits});
  player->body = world_body_at(player->bodies, player->index);
}

walker walker_in_level(pronk_level *level, vec3 feet) {
  walker player = {.geometry = space_create(level, nullptr, nullptr), .memory = arena_create(16 << 20)};
  pronk_level_release(level);
  assert_non_null(player.geometry);
  player.bodies = world_create(player.memory, 3);
  world_use_space(player.bodies, player.geometry);
  walker_become(&player, PRONK_BODY_PLAYER, feet, (vec3){0.7, 1.8, 0.7});
  return player;
}

walker walker_in(level_draft *scene, vec3 feet) { return walker_in_level(finish_scene(scene), feet); }

void walker_free(walker *player) {
  arena_destroy(player->memory);
  space_destroy(player->geometry);
}

vec3 coast(walker *player) {
  world_body *body = player->body;
  const vec3 start = body->position;
  body->gravity = body->velocity.y * body->up > 0 ? 24.5 : 34.3;
  body->max_fall = 30;
  world_move_solids(player->bodies);
  world_move_body(player->bodies, player->index);
  while (world_next_disturbed(player->bodies)) continue;
  size_t contacts = 0;
  world_find_contacts(player->bodies, &contacts);
  return vec3_sub(body->position, start);
}

vec3 steer(walker *player, vec3 stick) {
  vec3 *velocity = &player->body->velocity;
  const vec3 lack = {stick.x * RUN_SPEED - velocity->x, 0, stick.z * RUN_SPEED - velocity->z};
  const double most = (player->body->grounded ? 80 : 60) * TICK;
  *velocity = vec3_add_scaled(*velocity, lack, most / greater(vec3_length(lack), most));
  return coast(player);
}

void steer_for(walker *player, int ticks, vec3 stick) {
  for (int tick = 0; tick < ticks; tick++) steer(player, stick);
}

void leap(walker *player) {
  player->body->velocity.y = 14 * player->body->up;
  player->body->grounded = false;
}

vec3 centre_of(const walker *player) {
  return vec3_add(player->body->position, (vec3){0, player->body->size.y / 2, 0});
}

bool is_inside_level(const walker *player) {
  const pronk_shape shape = world_body_shape(player->bodies, player->index);
  return space_overlaps(player->geometry, &shape, centre_of(player));
}
