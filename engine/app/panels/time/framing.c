// Keeping the player in the part of the window that the panels leave, and drawing back to show the whole of a trail
// there until play goes on.
#include "app/panels/state.h"

static constexpr double EASING_RATE = 7; // Each second.
static constexpr double MARGIN = 1.6;
static constexpr double MOST_ZOOM_OUT = 2.5;
static constexpr double FURTHEST_EYE = 45;

static vec3 mixed(vec3 from, vec3 to, double amount) { return vec3_add_scaled(from, vec3_sub(to, from), amount); }

void framing_update(panels *self, double seconds) {
  const double amount = is_ending(self) ? 1 : 1 - exp(-EASING_RATE * seconds);
  self->aside.now = mixed(self->aside.now, self->aside.wanted, amount);
  ghost_trail *ghost = &self->ghost;
  const bool trying = self->tuning.tried.key && ghost->played.count > 0;
  const bool wanted = (ghost->differs || trying) && ghost->age == 0;
  if (!wanted && ghost->framing == 0) return;
  pronk_actor player;
  if (wanted && pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player)) {
    const vec3 margin = {MARGIN, MARGIN, MARGIN}, head = {0, player.size.y, 0};
    const vec3 low = vec3_sub(vec3_min(ghost->bounds.low, player.position), margin);
    const vec3 high = vec3_add(vec3_add(vec3_max(ghost->bounds.high, player.position), margin), head);
    const double catching_up = ghost->framing == 0 ? 1 : amount;
    ghost->framed =
        (pronk_bounds){mixed(ghost->framed.low, low, catching_up), mixed(ghost->framed.high, high, catching_up)};
  }
  ghost->framing += (wanted - ghost->framing) * amount;
  if (!wanted && ghost->framing < 0.001) ghost->framing = 0;
  // Signs would be in the trail's way.
  app_fade_labels(self->host, ghost->framing);
}

// The position nearest to `eye` from which `low` to `high` lies between two offsets; or the middle, if none does.
static double slide(double eye, double low, double high, double least_offset, double most_offset) {
  const double least = high - most_offset, most = low - least_offset;
  return least <= most ? clamped(eye, least, most) : (least + most) / 2;
}

static view fit_flat(view from, pronk_bounds box, rect room) {
  const vec3 size = vec3_sub(box.high, box.low);
  from.scale = clamped(lesser(room.width / size.x, room.height / size.y), from.scale / MOST_ZOOM_OUT, from.scale);
  const double left = (room.x - from.width / 2) / from.scale, top = (from.height / 2 - room.y) / from.scale;
  from.eye.x = slide(from.eye.x, box.low.x, box.high.x, left, left + room.width / from.scale);
  from.eye.y = slide(from.eye.y, box.low.y, box.high.y, top - room.height / from.scale, top);
  return from;
}

static double half_extent(vec3 half, vec3 along) {
  return fabs(half.x * along.x) + fabs(half.y * along.y) + fabs(half.z * along.z);
}

// It keeps the camera's angles, so that the player can still look around the trail.
static view fit_solid(view from, pronk_bounds box, rect room, const pronk_world *world) {
  const vec3 half = vec3_scale(vec3_sub(box.high, box.low), 0.5), middle = vec3_add(box.low, half);
  const double across = half_extent(half, from.right) / room.width, up = half_extent(half, from.up) / room.height;
  const double distance =
      lesser(2 * from.scale * greater(across, up) + half_extent(half, from.forward) / 2, FURTHEST_EYE);
  vec3 eye = vec3_add_scaled(middle, from.forward, -distance);
  eye = vec3_add_scaled(eye, from.right, (from.width / 2 - room.x - room.width / 2) * distance / from.scale);
  eye = vec3_add_scaled(eye, from.up, (room.y + room.height / 2 - from.height / 2) * distance / from.scale);
  pronk_hit hit;
  const bool blocked =
      pronk_world_cast(world, (pronk_shape){}, from.eye, vec3_sub(eye, from.eye), PRONK_LAYER_LEVEL, &hit);
  from.eye = mixed(from.eye, eye, blocked ? 0.9 * hit.fraction : 1);
  return from;
}

// Along one axis, how far `at` must move to be well within the room. Only a side that a panel covers pushes.
static double push(double at, double start, double length, double whole) {
  const double margin = 0.3 * length, covered_after = whole - start - length;
  if (at < start + margin) return lesser(start + margin - at, start);
  return -clamped(at - (start + length - margin), 0, greater(covered_after, 0));
}

static void step_aside(panels *self, view *from, rect room) {
  pronk_actor player;
  view_point at;
  sidestep *aside = &self->aside;
  aside->wanted = (vec3){};
  if (pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player)) {
    const vec3 middle = vec3_add(player.position, (vec3){0, player.size.y / 2, 0});
    const bool first_person = from->dimensions == 3 && vec3_length(vec3_sub(middle, from->eye)) < player.size.y;
    if (!first_person && view_project(from, middle, &at))
      aside->wanted =
          (vec3){push(at.x, room.x, room.width, from->width), push(at.y, room.y, room.height, from->height), 0};
  }
  if (is_ending(self)) aside->now = aside->wanted;
  const vec3 by = vec3_scale(aside->now, 1 - self->ghost.framing);
  if (from->dimensions == 2) {
    from->eye = vec3_add_scaled(from->eye, (vec3){-by.x, by.y, 0}, 1 / from->scale);
  } else {
    // The picture slides and the eye stays, since it could otherwise end up in a wall.
    from->shift_x = by.x;
    from->shift_y = by.y;
  }
}

void framing_apply(void *context, view *from) {
  panels *self = context;
  const ghost_trail *ghost = &self->ghost;
  const bool has_room = self->room.width > from->width / 6 && self->room.height > from->height / 6;
  rect room = has_room ? self->room : (rect){0, 0, from->width, from->height};
  step_aside(self, from, room);
  if (ghost->framing == 0) return;
  // For the legend, and the list of controls.
  cut_top(&room, from->height / 24);
  cut_bottom(&room, from->height / 20);
  const view fitted =
      from->dimensions == 2 ? fit_flat(*from, ghost->framed, room) : fit_solid(*from, ghost->framed, room, self->world);
  from->eye = mixed(from->eye, fitted.eye, ghost->framing);
  from->scale += (fitted.scale - from->scale) * ghost->framing;
}
