#include "app/scene/scene_private.h"

#include "support/vec3.h"

// An actor this far outside the window may still reach into it with its sprite or its shadow.
static constexpr double SPILL = 6;

static constexpr double LONGEST_DROP = 200;

typedef struct {
  const figure *figure;
  pronk_actor actor;
  int layer;
} queued_actor;

scene *scene_create(pronk_world *world, bool audible, messenger messages) {
  scene *self = g_new0(scene, 1);
  self->world = world;
  self->kinds = assets_create(audible, messages);
  self->place = scenery_open(messages);
  self->cast = figures_open();
  self->eye = camera_start();
  self->queue = g_array_new(FALSE, FALSE, sizeof(queued_actor));
  return self;
}

void scene_destroy(scene *self) {
  assets_destroy(self->kinds);
  scenery_close(&self->place);
  figures_close(&self->cast);
  g_array_unref(self->queue);
  g_free(self);
}

void scene_resize(scene *self, int width, int height) {
  self->eye.width = width;
  self->eye.height = height;
}

void scene_refresh(scene *self) {
  assets_refresh(self->kinds, self->world);
  scenery_refresh(&self->place, self->world);
  self->eye.limits = self->place.extent;
  self->eye.has_art = self->place.level->art_count > 0;
  self->edited = true;
}

camera_angles scene_angles(const scene *self) { return self->eye.angles; }
void scene_turn(scene *self, double yaw, double pitch) { camera_turn(&self->eye, yaw, pitch); }
void scene_steer(scene *self, camera_angles toward) { camera_steer(&self->eye, toward); }

void scene_find_room(scene *self) {
  if (pronk_world_dimensions(self->world) == 3 && self->eye.placed) camera_find_room(&self->eye, self->world);
}

vec3 scene_aim(const scene *self, double x, double y) {
  return vec3_unit((vec3){x - self->head.x, self->head.y - y, 0});
}

static void follow_player(scene *self) {
  pronk_actor player;
  if (pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player))
    camera_follow(&self->eye, self->world, &player, figures_find(&self->cast, player.id)->after.position,
                  cues_for_camera(self));
  else if (!self->eye.placed)
    self->eye.before.lens = self->eye.after.lens = camera_default_wishes();
}

void scene_follow_tick(scene *self) {
  const int64_t tick = pronk_world_tick(self->world);
  figures_follow(&self->cast, self->world, tick == self->tick + 1);
  // Mods first get to frame the view in the first tick.
  if (self->clock++ == 0) self->eye.placed = false;
  follow_player(self);
  cues_start(self);
  self->tick = tick;
  self->edited = false;
}

void scene_catch_up(scene *self, bool always) {
  const bool moved = self->tick != pronk_world_tick(self->world);
  if (moved) self->dust.first = self->dust.next;
  if (moved || always || self->edited) figures_follow(&self->cast, self->world, false);
  if (moved || always) follow_player(self);
  self->tick = pronk_world_tick(self->world);
  self->edited = false;
}

const sprite_asset *scene_sprite(const scene *self, int id) {
  const asset *found = assets_find(self->kinds, id);
  return found->kind == ASSET_SPRITE ? &found->sprite : nullptr;
}

// Back to front: triggers, then solid things, then the living, the first player, and last what can be seen through.
static int layer_of(const scene *self, const pronk_actor *actor) {
  const sprite_asset *sprite = scene_sprite(self, actor->sprite);
  if (sprite && !sprite->usual.image && (sprite->color & 0xFF) < 0xFF) return PRONK_BODY_TRIGGER + 2;
  if (actor->id.index == pronk_world_player(self->world, 0).index) return PRONK_BODY_TRIGGER + 1;
  return PRONK_BODY_TRIGGER - (int)actor->body;
}

// Within a layer, those with one sprite come together, to share a draw call.
static int compare_queued(const void *first, const void *second) {
  const queued_actor *a = first, *b = second;
  return a->layer != b->layer ? a->layer - b->layer : a->actor.sprite - b->actor.sprite;
}

static void draw_actor(const scene *self, frame *picture, const queued_actor *one) {
  const pronk_actor *actor = &one->actor;
  look how = {.sprite = scene_sprite(self, actor->sprite),
              .pose = figure_pose(one->figure, self->blend),
              .size = actor->size,
              .body = actor->body,
              .grounded = actor->grounded,
              .tint = actor->tint,
              .time = scene_time(self)};
  const vec3 base = how.pose.position, middle = {base.x, base.y + actor->size.y / 2, base.z};
  // A player that the camera has come close to would fill the window.
  if (picture->view.dimensions == 3 && actor->body == PRONK_BODY_PLAYER &&
      vec3_length(vec3_sub(middle, picture->view.eye)) < 0.6 * actor->size.y + 0.2)
    return;
  if (actor->part_count == 0) look_draw(picture, &how);
  for (size_t i = 0; i < actor->part_count; i++) {
    const pronk_bounds part = {vec3_add(base, actor->parts[i].low), vec3_add(base, actor->parts[i].high)};
    how.size = vec3_sub(part.high, part.low);
    how.pose.position = (vec3){(part.low.x + part.high.x) / 2, part.low.y, (part.low.z + part.high.z) / 2};
    if (view_sees(&picture->view, part)) look_draw(picture, &how);
  }
}

static void draw_actors(scene *self, frame *picture) {
  g_array_set_size(self->queue, 0);
  for (guint i = 0; i < self->cast.by_index->len; i++) {
    queued_actor one = {.figure = figures_at(&self->cast, i)};
    if (!one.figure) continue;
    const double reach = one.figure->reach + SPILL;
    const vec3 at = one.figure->position, around = {reach, reach, reach};
    if (!view_sees(&picture->view, (pronk_bounds){vec3_sub(at, around), vec3_add(at, around)}) ||
        !pronk_world_actor(self->world, one.figure->id, &one.actor) || one.actor.sprite < 0)
      continue;
    one.layer = layer_of(self, &one.actor);
    g_array_append_val(self->queue, one);
  }
  g_array_sort(self->queue, compare_queued);
  for (guint i = 0; i < self->queue->len; i++) draw_actor(self, picture, &g_array_index(self->queue, queued_actor, i));
}

static void mark_landing(const scene *self, frame_stage *stage) {
  pronk_actor player;
  const figure *drawn = figures_find(&self->cast, pronk_world_player(self->world, 0));
  if (!drawn || !pronk_world_actor(self->world, drawn->id, &player)) return;
  const vec3 feet = figure_pose(drawn, self->blend).position, middle = {feet.x, feet.y + player.size.y / 2, feet.z};
  pronk_hit hit;
  // With nothing straight below, the mark still shows on the edge of a ledge at the feet.
  const bool found =
      pronk_world_cast(self->world, (pronk_shape){}, middle, (vec3){0, -LONGEST_DROP, 0}, PRONK_LAYER_BLOCKING, &hit);
  stage->landing = (vec3){feet.x, found ? hit.point.y : feet.y - LONGEST_DROP, feet.z};
  stage->feet = feet.y;
  stage->landing_radius = 0.68 * player.size.x;
}

void scene_draw_ghost(const scene *self, frame *picture, const pronk_moment *moment, double stride, uint32_t tint,
                      double opacity) {
  pronk_actor player;
  if (!pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player)) return;
  player.position = moment->position;
  player.facing = moment->facing;
  player.up = moment->up;
  look how = {.sprite = scene_sprite(self, player.sprite),
              .pose = pose_at_rest(&player, picture->view.dimensions),
              .size = player.size,
              .body = player.body,
              .grounded = moment->grounded,
              .tint = tint,
              .faded = 1 - opacity};
  how.pose.stride = stride;
  how.pose.pace = moment->grounded ? lesser(hypot(moment->input.move_x, moment->input.move_y), 1) : 0;
  look_draw(picture, &how);
}

view scene_view(scene *self, double blend) {
  self->blend = blend;
  return camera_view(&self->eye, self->world, blend, scene_time(self));
}

void scene_draw(scene *self, frame *picture, const view *from) {
  frame_begin(picture, from, self->place.level->background ? self->place.level->background : COLOR_HORIZON);
  const vec3 head = self->eye.before.head;
  view_project(from, vec3_add_scaled(head, vec3_sub(self->eye.after.head, head), self->blend), &self->head);
  if (from->dimensions == 3) {
    picture->stage.focus =
        vec3_add_scaled(self->eye.after.head, (vec3){from->right.z, 0, -from->right.x}, SHADOW_REACH / 2.5);
    mark_landing(self, &picture->stage);
  }
  scenery_draw_behind(&self->place, picture, scene_time(self));
  cues_draw(self, picture, PRONK_CUE_LINE);
  draw_actors(self, picture);
  cues_draw(self, picture, PRONK_CUE_SPRITE);
  particles_draw(&self->dust, picture, self->kinds, scene_time(self));
  scenery_draw_in_front(&self->place, picture, scene_time(self));
}
