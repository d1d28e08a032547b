#include "physics/scene.h"

bool scene_cast_obstacles(const scene *around, const vec3 *centre, const vec3 *delta, bool found, scene_hit *hit) {
  for (size_t i = 0; i < around->obstacle_count; i++) {
    const obstacle *other = &around->obstacles[i];
    space_hit surface;
    if (other->one_way && around->asker.skips_one_way) continue;
    if (!around->backend->cast_obstacle(other, &around->asker.shape, centre, delta, &surface)) continue;
    // An obstacle wins a tie, since the level's hit may be on a corner that the obstacle covers.
    if (found && surface.fraction > hit->surface.fraction) continue;
    *hit = (scene_hit){surface, other->body};
    found = true;
  }
  return found;
}

bool scene_advance(const scene *around, vec3 *feet, vec3 delta, scene_hit *hit) {
  if (!scene_cast(around, *feet, delta, hit)) {
    *feet = vec3_add(*feet, delta);
    return false;
  }
  *feet = vec3_add_scaled(*feet, delta, hit->surface.fraction);
  // Against a square face the place is known exactly, whatever the way there rounded to.
  const vec3 normal = hit->surface.normal, point = hit->surface.point, half = around->asker.shape.half;
  vec3 exact = *feet;
  if (normal.x == 0 && normal.z == 0) exact.y = point.y + (normal.y - 1) * half.y;
  if (normal.y == 0 && normal.z == 0) exact.x = point.x + normal.x * half.x;
  if (normal.x == 0 && normal.y == 0) exact.z = point.z + normal.z * half.z;
  if (!is_pressed(hit->body, vec3_dot(vec3_sub(*feet, exact), normal))) *feet = exact;
  return true;
}

void scene_touches(const scene *around, vec3 feet, touch_list *list) {
  const vec3 centre = scene_centre(around, feet);
  list->count = 0;
  around->backend->touches(around->geometry, &around->near, &around->asker, &centre, list);
  for (size_t i = 0; i < around->obstacle_count; i++) {
    const obstacle *other = &around->obstacles[i];
    touch found;
    found.gap = around->backend->obstacle_gap(other, &around->asker.shape, &centre, &found);
    found.one_way = other->one_way;
    found.body = other->body;
    if (touch_counts(&found, &around->asker)) touch_list_add(list, &found, centre);
  }
}

static bool overlaps_level(const scene *around, vec3 feet) {
  const vec3 centre = scene_centre(around, feet);
  return around->backend->overlaps(around->geometry, &around->near, &around->asker.shape, &centre);
}

bool scene_overlaps(const scene *around, vec3 feet) {
  const vec3 centre = scene_centre(around, feet);
  for (size_t i = 0; i < around->obstacle_count; i++) {
    const obstacle *other = &around->obstacles[i];
    touch found;
    if (!other->one_way && around->backend->obstacle_gap(other, &around->asker.shape, &centre, &found) < -SKIN) {
      return true;
    }
  }
  return overlaps_level(around, feet);
}

// ---- Freeing ----

// In order of preference, with y along the body's up. A 2D body leaves out those with a z.
static const vec3 ESCAPES[] = {{0, 1, 0},  {1, 0, 0},   {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}, {0, -1, 0},
                               {1, 1, 0},  {-1, 1, 0},  {0, 1, 1},  {0, 1, -1}, {1, 0, 1},  {-1, 0, 1},
                               {1, 0, -1}, {-1, 0, -1}, {1, -1, 0}, {-1, -1, 0}};

static bool can_escape(const scene *around, vec3 way, bool starts_in_level) {
  const vec3 feet = around->body->position, centre = scene_centre(around, feet);
  if (scene_overlaps(around, vec3_add(feet, way))) return false;
  const probe asker = {around->asker.shape, true};
  space_hit hit;
  return starts_in_level || !around->backend->cast(around->geometry, &around->near, &asker, &centre, &way, &hit);
}

bool scene_free(const scene *around, double reach) {
  moving_body *body = around->body;
  if (!scene_overlaps(around, body->position)) return true;
  const bool starts_in_level = overlaps_level(around, body->position);
  for (double radius = 0; radius < reach;) {
    // Fine steps near by find narrow rooms; far away any room will do.
    radius = lesser(reach, radius + greater(1.0 / 32, radius / 8));
    double least = INFINITY;
    vec3 best = body->position;
    for (size_t i = 0; i < G_N_ELEMENTS(ESCAPES); i++) {
      if (ESCAPES[i].z != 0 && around->backend->dimensions == 2) continue;
      const vec3 way = vec3_scale((vec3){ESCAPES[i].x, ESCAPES[i].y * body->up, ESCAPES[i].z}, radius);
      if (!can_escape(around, way, starts_in_level)) continue;
      vec3 place = vec3_add(body->position, way);
      scene_hit hit;
      if (!scene_advance(around, &place, vec3_scale(way, -1), &hit)) place = vec3_add(body->position, way);
      const double distance = vec3_length(vec3_sub(place, body->position));
      if (distance > least - SKIN) continue;
      least = distance;
      best = place;
    }
    body->position = best;
    if (least < INFINITY) return true;
  }
  return false;
}
