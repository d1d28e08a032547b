#include "analysis/solve/survey.h"

#include <string.h>

#include "level/level.h"

enum { TOUCH_TICKS = 3 };

typedef enum { ROLE_OTHER, ROLE_GOAL, ROLE_PRIZE, ROLE_HAZARD } role;

typedef struct {
  role role;
  GArray *members; ///< Of `landmark`.
} kind;

static landmark landmark_of(const pronk_actor *actor) {
  const vec3 half = vec3_scale(actor->size, 0.5), centre = actor_centre(actor);
  return (landmark){actor->id, {vec3_sub(centre, half), vec3_add(centre, half)}};
}

static role try_touching(pilot *self, const landmark *mark) {
  const uint64_t abilities = pronk_world_situation(self->world) >> 32;
  vec3 feet = landmark_centre(mark);
  feet.y = mark->box.low.y;
  pilot_teleport(self, feet);
  const unsigned happened = pilot_play(self, move_idle(TOUCH_TICKS));
  pronk_actor after;
  if (happened & TICK_GOAL) return ROLE_GOAL;
  if (happened & TICK_DEATH) return ROLE_HAZARD;
  if (happened & TICK_FAULT) return ROLE_PRIZE; // Going there shows the fault, with input that causes it.
  const bool gained = pronk_world_situation(self->world) >> 32 != abilities;
  return gained || !pronk_world_actor(self->world, mark->id, &after) ? ROLE_PRIZE : ROLE_OTHER;
}

// A goal that answers only once something else is done is still known by the event's name.
static GArray *list_kinds(const pilot *self) {
  GArray *kinds = g_array_new(FALSE, FALSE, sizeof(kind));
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (pronk_actor actor = {0}; pronk_world_next_actor(self->world, &actor);) {
    if (actor.body == PRONK_BODY_PLAYER) continue;
    GArray *members = g_hash_table_lookup(by_name, actor.kind);
    if (!members) {
      members = g_array_new(FALSE, FALSE, sizeof(landmark));
      g_hash_table_insert(by_name, (char *)actor.kind, members);
      const kind added = {strcmp(actor.kind, GOAL_EVENT) == 0 ? ROLE_GOAL : ROLE_OTHER, members};
      g_array_append_val(kinds, added);
    }
    const landmark mark = landmark_of(&actor);
    g_array_append_val(members, mark);
  }
  return kinds;
}

static int by_rarity(const void *a, const void *b) {
  return (int)((const kind *)a)->members->len - (int)((const kind *)b)->members->len;
}

static GArray *list_for(const survey *found, const kind *group) {
  if (group->role == ROLE_GOAL) return found->goals;
  if (group->role == ROLE_HAZARD) return found->hazards;
  const bool is_rare = found->prizes->len + group->members->len <= MOST_PRIZES;
  return group->role == ROLE_PRIZE && is_rare ? found->prizes : found->others;
}

survey survey_take(pilot *self) {
  const pronk_level *level = pronk_world_level(self->world);
  survey found = {.bounds = {vec3_min(level->bounds.low, self->player.position),
                             vec3_max(level->bounds.high, self->player.position)},
                  .dimensions = level->dimensions,
                  .actions = pilot_list_actions(self)};
  GArray **lists[] = {&found.goals, &found.prizes, &found.hazards, &found.others};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) *lists[i] = g_array_new(FALSE, FALSE, sizeof(landmark));

  g_autoptr(pronk_snapshot) start = pronk_world_snapshot(self->world);
  g_autoptr(GArray) kinds = list_kinds(self);
  g_array_sort(kinds, by_rarity);
  for (guint i = 0; i < kinds->len; i++) {
    kind *group = &g_array_index(kinds, kind, i);
    if (group->role != ROLE_GOAL) group->role = try_touching(self, landmark_at(group->members, 0));
    pilot_restore(self, start);
    g_array_append_vals(list_for(&found, group), group->members->data, group->members->len);
    g_array_unref(group->members);
  }
  return found;
}

void survey_clear(survey *found) {
  g_clear_pointer(&found->goals, g_array_unref);
  g_clear_pointer(&found->prizes, g_array_unref);
  g_clear_pointer(&found->hazards, g_array_unref);
  g_clear_pointer(&found->others, g_array_unref);
}

double landmarks_distance(const GArray *landmarks, vec3 point) {
  double least = INFINITY;
  for (guint i = 0; i < landmarks->len; i++) {
    const pronk_bounds *box = &landmark_at(landmarks, i)->box;
    least = lesser(least, vec3_length(vec3_sub(point, vec3_min(vec3_max(point, box->low), box->high))));
  }
  return least;
}
