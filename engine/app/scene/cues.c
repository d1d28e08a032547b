// What scripts ask to be drawn and heard.
#include "app/scene/scene_private.h"

#include "support/vec3.h"

enum { MOST_SOUNDS_A_TICK = 6, MOST_BURSTS_A_TICK = 64, MOST_LABELS = 64, MOST_METERS = 8 };

static constexpr double EARSHOT = 28;
static constexpr double MOST_SHAKE = 2;

// Meters, shakes and camera wishes are for the player at this screen, and not for the others.
static bool is_for_us(const scene *self, const pronk_cue *cue) {
  pronk_actor actor;
  return cue->actor.index == pronk_world_player(self->world, 0).index ||
         !pronk_world_actor(self->world, cue->actor, &actor) || actor.body != PRONK_BODY_PLAYER;
}

camera_wishes cues_for_camera(const scene *self) {
  camera_wishes wishes = camera_default_wishes();
  size_t count;
  const pronk_cue *cues = pronk_world_cues(self->world, &count);
  for (size_t i = 0; i < count; i++)
    if (cues[i].kind == PRONK_CUE_CAMERA && is_for_us(self, &cues[i])) camera_wish(&wishes, &cues[i]);
  return wishes;
}

static void play_at(const scene *self, const sound_asset *sound, vec3 offset) {
  const double yaw = self->eye.angles.yaw * G_PI / 180, faded = 1 - vec3_length(offset) / EARSHOT;
  sound_play(sound->samples, sound->volume * faded * faded,
             (offset.x * cos(yaw) - offset.z * sin(yaw)) / EARSHOT * 1.5);
}

void cues_start(scene *self) {
  size_t count;
  const pronk_cue *cues = pronk_world_cues(self->world, &count);
  int sounds = 0, bursts = 0;
  for (size_t i = 0; i < count; i++) {
    const pronk_cue *cue = &cues[i];
    if (cue->kind == PRONK_CUE_SHAKE && is_for_us(self, cue))
      self->eye.shake = clamped(cue->value, self->eye.shake, MOST_SHAKE);
    if (cue->kind != PRONK_CUE_EFFECT) continue;
    const asset *effect = assets_find(self->kinds, cue->asset);
    const vec3 offset = vec3_sub(cue->at, self->eye.after.head);
    if (effect->kind == ASSET_SOUND && effect->sound.samples && vec3_length(offset) < EARSHOT &&
        sounds++ < MOST_SOUNDS_A_TICK)
      play_at(self, &effect->sound, offset);
    if (effect->kind == ASSET_PARTICLES && vec3_length(offset) < 3 * EARSHOT && bursts++ < MOST_BURSTS_A_TICK)
      particles_throw(&self->dust, &effect->particles, cue, pronk_world_dimensions(self->world),
                      (double)(self->clock - 1) / PRONK_TICKS_PER_SECOND);
  }
}

// A point near the cue's actor moves with it as it is drawn, so that a rope stays in its hand between ticks. The script
// may have worked the point out before the actor moved in this tick, or after.
static vec3 as_drawn(const scene *self, const pronk_cue *cue, vec3 point) {
  const figure *owner = figures_find(&self->cast, cue->actor);
  if (!owner) return point;
  const vec3 early = vec3_sub(point, owner->previous), late = vec3_sub(point, owner->position);
  const vec3 offset = early.x == 0 && early.z == 0 && !(late.x == 0 && late.z == 0) ? early : late;
  return vec3_length(offset) < owner->reach ? vec3_add(figure_pose(owner, self->blend).position, offset) : point;
}

static void draw_line(const scene *self, frame *picture, const pronk_cue *cue) {
  const vec3 from = as_drawn(self, cue, cue->at), to = as_drawn(self, cue, cue->to);
  view_point ends[2];
  if (!view_sees(&picture->view, (pronk_bounds){vec3_min(from, to), vec3_max(from, to)}) ||
      !view_project_line(&picture->view, from, to, ends))
    return;
  const double width = cue->value * 2 / (1 / ends[0].scale + 1 / ends[1].scale);
  shape_stroke(picture, ends[0], ends[1], (float)greater(width, 1.5), (brush){.color = cue->color});
}

static void draw_sprite(const scene *self, frame *picture, const pronk_cue *cue) {
  look how = {.sprite = scene_sprite(self, cue->asset),
              .pose = pose_at_rest(&(pronk_actor){.position = as_drawn(self, cue, cue->at)}, picture->view.dimensions),
              .size = {1, 1, 1},
              .body = PRONK_BODY_TRIGGER,
              .grounded = true,
              .time = scene_time(self)};
  const figure *owner = figures_find(&self->cast, cue->actor);
  if (owner) how.pose.heading = figure_pose(owner, self->blend).heading;
  look_draw(picture, &how);
}

void cues_draw(const scene *self, frame *picture, pronk_cue_kind kind) {
  size_t count;
  const pronk_cue *cues = pronk_world_cues(self->world, &count);
  for (size_t i = 0; i < count; i++)
    if (cues[i].kind == kind) (kind == PRONK_CUE_LINE ? draw_line : draw_sprite)(self, picture, &cues[i]);
}

// In 3D a label fades with distance and is hidden by walls, or a level full of them would be unreadable.
static double label_opacity(const scene *self, const view *from, vec3 at) {
  if (from->dimensions == 2)
    return view_sees(from, (pronk_bounds){vec3_sub(at, (vec3){8, 0, 0}), vec3_add(at, (vec3){8, 3, 0})});
  const vec3 sight = vec3_sub(at, from->eye);
  const double opacity = clamped((EARSHOT - vec3_length(sight)) / 5, 0, 1);
  pronk_hit hit;
  return opacity > 0 && !pronk_world_cast(self->world, (pronk_shape){}, from->eye, vec3_scale(sight, 0.95),
                                          PRONK_LAYER_LEVEL, &hit)
             ? opacity
             : 0;
}

void scene_draw_labels(const scene *self, canvas *on, double strength) {
  size_t count;
  const pronk_cue *cues = pronk_world_cues(self->world, &count);
  for (size_t i = 0, shown = 0; i < count && shown < MOST_LABELS; i++) {
    const double opacity =
        cues[i].kind == PRONK_CUE_LABEL ? strength * label_opacity(self, &on->picture->view, cues[i].at) : 0;
    if (opacity < 0.01) continue;
    canvas_world_label(on, as_drawn(self, &cues[i], cues[i].at), cues[i].text, color_fade(cues[i].color, opacity));
    shown++;
  }
}

void scene_draw_meters(const scene *self, canvas *on, rect area) {
  const double size = on->text_size, line = canvas_line_height(on), width = 15 * size;
  rect card = {area.x + area.width - width - size * 2 / 3, area.y + size * 2 / 3, width, line + 1.5 * size};
  size_t count;
  const pronk_cue *cues = pronk_world_cues(self->world, &count);
  for (size_t i = 0, shown = 0; i < count && shown < MOST_METERS; i++) {
    if (cues[i].kind != PRONK_CUE_METER || !is_for_us(self, &cues[i])) continue;
    rect bar = {card.x + size / 2, card.y + line + size / 2, width - size, size * 0.55};
    canvas_panel(on, card, 0.9);
    canvas_text_within(on, bar.x, card.y + size / 3, bar.width, cues[i].text, COLOR_TEXT);
    canvas_box(on, bar, size, COLOR_RAISED);
    bar.width *= clamped(cues[i].value, 0, 1);
    canvas_box(on, bar, size, cues[i].color);
    card.y += card.height + size / 4;
    shown++;
  }
}
