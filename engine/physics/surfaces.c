#include "physics/surfaces.h"

static bool leads_into_any(vec3 motion, const vec3 *planes, int count, double tolerance) {
  for (int i = 0; i < count; i++) {
    if (vec3_dot(motion, planes[i]) < -tolerance) return true;
  }
  return false;
}

vec3 clip_to_planes(vec3 motion, const vec3 *planes, int count) {
  if (!leads_into_any(motion, planes, count, 0)) return motion;
  const double tolerance = 1e-10 * (fabs(motion.x) + fabs(motion.y) + fabs(motion.z));
  for (int i = 0; i < count; i++) {
    const double into = -vec3_dot(motion, planes[i]);
    const vec3 along = vec3_add_scaled(motion, planes[i], into);
    if (into > 0 && !leads_into_any(along, planes, count, tolerance)) return along;
  }
  vec3 best = {0, 0, 0};
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < i; j++) {
      const vec3 crease = vec3_unit(vec3_cross(planes[i], planes[j]));
      const vec3 along = vec3_scale(crease, vec3_dot(motion, crease));
      if (vec3_dot(along, along) > vec3_dot(best, best) && !leads_into_any(along, planes, count, tolerance)) {
        best = along;
      }
    }
  }
  return best;
}

// ---- What a body touches ----

// Faces that are each too steep are ground together if the body could not slide down between them.
static bool is_wedged(const moving_body *body, const touch_list *touches) {
  vec3 planes[MAX_TOUCHES];
  for (int i = 0; i < touches->count; i++) planes[i] = touches->items[i].normal;
  const vec3 way_down = clip_to_planes((vec3){0, -body->up, 0}, planes, touches->count);
  const double sine_squared = vec3_dot(way_down, way_down), cosine = body->limits.ground_cosine;
  return sine_squared <= 1 - cosine * cosine + 1e-9 && sine_squared < 0.97;
}

static void describe(body_surface *surface, const touch *found, vec3 lost) {
  if (!found) {
    *surface = (body_surface){};
    return;
  }
  *surface = (body_surface){.touching = true,
                            .one_way = found->one_way,
                            .material = (uint16_t)found->material,
                            .other = found->body,
                            .normal = found->normal,
                            .impact = greater(0, -vec3_dot(lost, found->normal))};
}

typedef struct {
  const touch *ground, *wall, *ceiling;
  bool borne;
  int floors;
} sorted_touches;

static sorted_touches sort_touches(const moving_body *body, const touch_list *touches, vec3 wanted) {
  sorted_touches sorted = {};
  double best_ground = 0;
  for (const touch *found = touches->items; found < touches->items + touches->count; found++) {
    const double upward = found->normal.y * body->up;
    const bool borne = bears(body, body->position, found->point, found->normal, found->face_normal);
    sorted.floors += upward > 0;
    if (borne || upward >= WALL_COSINE) {
      const double merit = borne ? 2 + upward : upward;
      if (merit <= best_ground) continue;
      best_ground = merit;
      sorted.ground = found;
      sorted.borne = borne;
    } else if (upward <= -WALL_COSINE) {
      if (!sorted.ceiling || upward < sorted.ceiling->normal.y * body->up) sorted.ceiling = found;
    } else if (!sorted.wall || vec3_dot(wanted, found->normal) < vec3_dot(wanted, sorted.wall->normal)) {
      sorted.wall = found;
    }
  }
  return sorted;
}

static void stand_on(moving_body *body, const touch *ground, bool alone) {
  // Ground may be felt from a hair above. With another surface near, closing that gap could sink the body into it.
  if (alone && ground->normal.x == 0 && ground->normal.z == 0) {
    body->position.y = ground->point.y - (body->up > 0 ? 0 : body->size.y);
  }
  body->footing = height_above_feet(body, body->position, ground->point);
  body->velocity.y = 0;
  body->drift = (vec3){0, 0, 0};
}

void mover_sense(const scene *around, bool may_stand, vec3 wanted) {
  moving_body *body = around->body;
  touch_list touches;
  scene_touches(around, body->position, &touches);
  sorted_touches sorted = sort_touches(body, &touches, wanted);
  const bool wedged = !sorted.borne && sorted.floors > 0 && touches.count > 1 && is_wedged(body, &touches);
  if (wedged && !sorted.ground) sorted.ground = sorted.wall;

  body->grounded = may_stand && sorted.ground && (sorted.borne || wedged) && body->velocity.y * body->up <= 0;
  body->stood = body->grounded;
  if (body->grounded) {
    const bool is_snug = sorted.ground->gap < SKIN && !is_pressed(sorted.ground->body, sorted.ground->gap);
    stand_on(body, sorted.ground, sorted.floors == 1 && (touches.count == 1 || is_snug));
  }

  const vec3 lost = vec3_sub(wanted, body->velocity);
  describe(&body->ground, sorted.ground, lost);
  describe(&body->wall, sorted.wall, lost);
  describe(&body->ceiling, sorted.ceiling, lost);
  if (!sorted.ground) return;
  if (wedged) {
    body->ground.normal = (vec3){0, body->up, 0};
  } else if (sorted.borne && is_walkable(body, sorted.ground->face_normal)) {
    body->ground.normal = sorted.ground->face_normal;
  }
}
