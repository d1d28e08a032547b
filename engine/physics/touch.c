#include "physics/backend.h"

static double level_distance_squared(vec3 a, vec3 b) { return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z); }

static bool same_direction(vec3 a, vec3 b) { return vec3_dot(a, b) > 1 - 1e-9; }

// Of two floors at one height, the body stands on the one that it cannot drop through, or else the one under its
// middle.
static bool bears_better(const touch *one, const touch *other, vec3 at) {
  if (fabs(one->gap - other->gap) > SKIN) return one->gap < other->gap;
  if (one->one_way != other->one_way) return other->one_way;
  return level_distance_squared(one->point, at) < level_distance_squared(other->point, at);
}

void touch_list_add(touch_list *list, const touch *found, vec3 at) {
  touch *farthest = list->items;
  for (touch *kept = list->items; kept < list->items + list->count; kept++) {
    if (same_direction(kept->normal, found->normal) && same_direction(kept->face_normal, found->face_normal)) {
      if (bears_better(found, kept, at)) *kept = *found;
      return;
    }
    if (kept->gap > farthest->gap) farthest = kept;
  }
  if (list->count < MAX_TOUCHES) {
    list->items[list->count++] = *found;
  } else if (found->gap < farthest->gap) {
    *farthest = *found;
  }
}
