// What the simulation sees: bodies, what they touch, how they move, and what scripts asked about.
#include "app/panels/state.h"

#define COLOR_VELOCITY 0x3D8BFFFFU
#define COLOR_TOUCHING 0x4DFF6AFFU
#define COLOR_HIT 0xFF4060FFU
#define COLOR_MISS 0xFFE14DFFU

enum { RING_SIDES = 20, MOST_BODIES = 1000 };

static constexpr double VELOCITY_SECONDS = 0.15;
static constexpr double NORMAL_LENGTH = 0.8;
static constexpr double PROBE_LENGTH = 0.25;
static constexpr double FURTHEST_BODY = 40;

// With a dark edge, so that it shows on sky and ground alike.
static void draw_line(canvas *on, vec3 from, vec3 to, uint32_t color) {
  canvas_world_line(on, from, to, 4, color_fade(COLOR_INK, 0.7));
  canvas_world_line(on, from, to, 2, color);
}

static void draw_arrow(canvas *on, vec3 from, vec3 along, uint32_t color) {
  canvas_world_arrow(on, from, vec3_add(from, along), 4, color_fade(COLOR_INK, 0.7));
  canvas_world_arrow(on, from, vec3_add(from, along), 2.2, color);
}

static void draw_box(canvas *on, vec3 middle, vec3 size, uint32_t color) {
  const pronk_bounds box = {vec3_add_scaled(middle, size, -0.5), vec3_add_scaled(middle, size, 0.5)};
  canvas_world_box(on, box, 3.5, color_fade(COLOR_INK, 0.6));
  canvas_world_box(on, box, 1.5, color);
}

// An ellipse whose two halves are moved apart, one by `stretch` and the other by its opposite.
static void draw_ring(canvas *on, vec3 middle, vec3 across, vec3 up, vec3 stretch, uint32_t color) {
  vec3 before = vec3_sub(vec3_add(middle, across), stretch);
  for (int i = 0; i < RING_SIDES + 2; i++) {
    const bool upper = i <= RING_SIDES / 2;
    const double angle = 2 * G_PI * (upper ? i : i - 1) / RING_SIDES;
    const vec3 round = vec3_add_scaled(vec3_scale(across, cos(angle)), up, sin(angle));
    const vec3 point = vec3_add(vec3_add_scaled(middle, stretch, upper ? 1 : -1), round);
    canvas_world_line(on, before, point, 1.5, color);
    before = point;
  }
}

static void draw_capsule(canvas *on, vec3 middle, vec3 size, uint32_t color) {
  const double radius = size.x / 2;
  const vec3 x = {radius, 0, 0}, y = {0, radius, 0}, z = {0, 0, radius};
  const vec3 stretch = {0, greater(size.y / 2 - radius, 0), 0};
  draw_ring(on, middle, x, y, stretch, color);
  draw_ring(on, middle, z, y, stretch, color);
  draw_ring(on, vec3_add(middle, stretch), x, z, (vec3){}, color);
  draw_ring(on, vec3_sub(middle, stretch), x, z, (vec3){}, color);
}

static void draw_turned_box(canvas *on, vec3 middle, vec3 size, double yaw, uint32_t color) {
  const double c = cos(yaw * G_PI / 180), s = sin(yaw * G_PI / 180);
  const vec3 axes[] = {{c * size.x, 0, -s * size.x}, {0, size.y, 0}, {s * size.z, 0, c * size.z}};
  for (int corner = 0; corner < 8; corner++) {
    vec3 from = middle;
    for (int axis = 0; axis < 3; axis++) from = vec3_add_scaled(from, axes[axis], corner >> axis & 1 ? 0.5 : -0.5);
    for (int axis = 0; axis < 3; axis++)
      if (!(corner >> axis & 1)) canvas_world_line(on, from, vec3_add(from, axes[axis]), 1.5, color);
  }
}

static vec3 middle_of(const pronk_actor *actor) { return vec3_add(actor->position, (vec3){0, actor->size.y / 2, 0}); }

static bool walks(const pronk_actor *actor) {
  return actor->body == PRONK_BODY_PLAYER || actor->body == PRONK_BODY_CHARACTER;
}

static void draw_shape(canvas *on, const pronk_actor *actor) {
  static const uint32_t COLORS[] = {[PRONK_BODY_PLAYER] = COLOR_WHITE,
                                    [PRONK_BODY_CHARACTER] = COLOR_BAD,
                                    [PRONK_BODY_PUSHABLE] = 0xFFA94DFFU,
                                    [PRONK_BODY_SOLID] = 0xC79BFFFFU,
                                    [PRONK_BODY_TRIGGER] = COLOR_ACCENT};
  const bool flat = on->picture->view.dimensions == 2;
  // In 3D the large triggers of signs and checkpoints lie across everything else.
  const uint32_t color = color_fade(COLORS[actor->body], !flat && actor->body == PRONK_BODY_TRIGGER ? 0.45 : 1);
  for (size_t i = 0; i < actor->part_count; i++) {
    const vec3 size = vec3_sub(actor->parts[i].high, actor->parts[i].low);
    draw_box(on, vec3_add_scaled(vec3_add(actor->position, actor->parts[i].low), size, 0.5), size, color);
  }
  if (actor->part_count > 0) return;
  if (flat)
    draw_box(on, middle_of(actor), actor->size, color);
  else if (walks(actor))
    draw_capsule(on, middle_of(actor), actor->size, color);
  else
    draw_turned_box(on, middle_of(actor), actor->size, actor->yaw, color);
}

// A feeler out of the body, which lights up and shows the normal when there is something there.
static void draw_probe(canvas *on, const pronk_actor *actor, vec3 toward, const pronk_surface *found) {
  const vec3 reach = {toward.x * actor->size.x / 2, toward.y * actor->size.y / 2, toward.z * actor->size.z / 2};
  const vec3 skin = vec3_add(middle_of(actor), reach);
  draw_line(on, skin, vec3_add_scaled(skin, toward, PROBE_LENGTH), found->touching ? COLOR_TOUCHING : COLOR_DIM);
  if (!found->touching) return;
  draw_arrow(on, skin, vec3_scale(found->normal, NORMAL_LENGTH), COLOR_TOUCHING);
  canvas_world_mark(on, skin, 2.5, COLOR_TOUCHING);
}

static void draw_body(canvas *on, const pronk_actor *actor) {
  draw_shape(on, actor);
  if (walks(actor)) {
    const vec3 side = actor->wall.touching ? vec3_scale(actor->wall.normal, -1) : actor->facing;
    draw_probe(on, actor, (vec3){0, -actor->up, 0}, &actor->ground);
    draw_probe(on, actor, vec3_unit((vec3){side.x, 0, side.z}), &actor->wall);
    if (actor->ceiling.touching) draw_probe(on, actor, (vec3){0, actor->up, 0}, &actor->ceiling);
  }
  if (!vec3_is_zero(actor->velocity))
    draw_arrow(on, middle_of(actor), vec3_scale(actor->velocity, VELOCITY_SECONDS), COLOR_VELOCITY);
}

static void draw_bodies(const pronk_world *world, canvas *on, vec3 player) {
  const view *from = &on->picture->view;
  pronk_actor actor = {};
  for (int drawn = 0; drawn < MOST_BODIES && pronk_world_next_actor(world, &actor);) {
    const double reach = vec3_length(actor.size);
    const vec3 around = {reach, reach, reach};
    if (!view_sees(from, (pronk_bounds){vec3_sub(actor.position, around), vec3_add(actor.position, around)}) ||
        (from->dimensions == 3 && vec3_length(vec3_sub(actor.position, player)) > FURTHEST_BODY + reach))
      continue;
    draw_body(on, &actor);
    drawn++;
  }
}

static size_t draw_queries(const pronk_world *world, canvas *on) {
  size_t count, queries = 0;
  const pronk_cue *cues = pronk_world_cues(world, &count);
  for (const pronk_cue *cue = cues; count > 0; cue++, count--) {
    if (cue->kind != PRONK_CUE_QUERY) continue;
    const uint32_t color = cue->value ? COLOR_HIT : COLOR_MISS;
    draw_line(on, cue->at, cue->to, color);
    if (!vec3_is_zero(cue->size)) draw_box(on, cue->to, cue->size, color);
    if (cue->value) canvas_world_mark(on, cue->to, 3, color);
    queries++;
  }
  return queries;
}

void gizmos_toggle(panels *self) {
  self->gizmos = !self->gizmos;
  pronk_world_show_queries(self->world, self->gizmos);
  level_lines_clear(&self->geometry);
  // The tick on show kept no queries, so it runs again.
  const int64_t tick = pronk_world_tick(self->world);
  if (self->gizmos && clock_is_stopped(self) && pronk_world_seek(self->world, tick - 1))
    pronk_world_seek(self->world, tick);
}

void gizmos_draw(panels *self) {
  canvas *on = self->surface.on;
  pronk_actor player = {.position = on->picture->view.eye};
  const bool is_there = pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player);
  level_lines_draw(&self->geometry, self->world, on, player.position);
  draw_bodies(self->world, on, player.position);
  const size_t queries = draw_queries(self->world, on);
  if (!is_there) return;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_printf(text, "%s %.1f/s", player.state, vec3_length(player.velocity));
  if (queries) g_string_append_printf(text, " · %zu %s", queries, queries == 1 ? "query" : "queries");
  const vec3 above = vec3_add(player.position, (vec3){0, player.size.y + 0.5, 0});
  double x, y;
  canvas_world_label(on, above, text->str, COLOR_TEXT);
  if (canvas_locate(on, above, &x, &y)) ui_describe(&self->surface, (rect){x, y, 1, 1}, text->str);
}
