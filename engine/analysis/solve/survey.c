#include "analysis/solve/survey.h"

#include <string.h>

#include "level/level.h"

enum { TOUCH_TICKS = 3 };

typedef struct {
  solve_role role;
  GArray *members; ///< Of `landmark`.
} kind;

static landmark landmark_of(const pronk_actor *actor) {
  const vec3 half = vec3_scale(actor->size, 0.5), centre = actor_centre(actor);
  return (landmark){actor->id, {vec3_sub(centre, half), vec3_add(centre, half)}};
}

static solve_role try_touching(pilot *self, const landmark *mark) {
  const uint64_t abilities = pronk_world_situation(self->world) >> 32;
  vec3 feet = landmark_centre(mark);
  feet.y = mark->box.low.y;
  pilot_teleport(self, feet);
  const unsigned happened = pilot_play(self, move_idle(TOUCH_TICKS));
  pronk_actor after;
  if (happened & TICK_GOAL) return SOLVE_GOAL;
  if (happened & TICK_DEATH) return SOLVE_HAZARD;
  if (happened & TICK_FAULT) return SOLVE_PRIZE; // Going there shows the fault, with input that causes it.
  const bool gained = pronk_world_situation(self->world) >> 32 != abilities;
  return gained || !pronk_world_actor(self->world, mark->id, &after) ? SOLVE_PRIZE : SOLVE_OTHER;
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
      const kind added = {strcmp(actor.kind, GOAL_EVENT) == 0 ? SOLVE_GOAL : SOLVE_OTHER, members};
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

// Only a few prizes are made for one by one. A kind with many members is more likely coins than keys.
static GArray *list_for(const survey *found, const kind *group) {
  const bool is_common = found->landmarks[SOLVE_PRIZE]->len + group->members->len > MOST_PRIZES;
  return found->landmarks[group->role == SOLVE_PRIZE && is_common ? SOLVE_OTHER : group->role];
}

survey survey_take(pilot *self) {
  const pronk_level *level = pronk_world_level(self->world);
  survey found = {.bounds = {vec3_min(level->bounds.low, self->player.position),
                             vec3_max(level->bounds.high, self->player.position)},
                  .dimensions = level->dimensions,
                  .actions = pilot_list_actions(self)};
  for (int role = 0; role < SOLVE_ROLES; role++) found.landmarks[role] = g_array_new(FALSE, FALSE, sizeof(landmark));

  g_autoptr(pronk_snapshot) start = pronk_world_snapshot(self->world);
  g_autoptr(GArray) kinds = list_kinds(self);
  g_array_sort(kinds, by_rarity);
  for (guint i = 0; i < kinds->len; i++) {
    kind *group = &g_array_index(kinds, kind, i);
    if (group->role != SOLVE_GOAL) group->role = try_touching(self, landmark_at(group->members, 0));
    pilot_restore(self, start);
    g_array_append_vals(list_for(&found, group), group->members->data, group->members->len);
    g_array_unref(group->members);
  }
  return found;
}

void survey_clear(survey *found) {
  for (int role = 0; role < SOLVE_ROLES; role++) g_clear_pointer(&found->landmarks[role], g_array_unref);
}

double landmarks_distance(const GArray *landmarks, vec3 point) {
  double least = INFINITY;
  for (guint i = 0; i < landmarks->len; i++) {
    const pronk_bounds *box = &landmark_at(landmarks, i)->box;
    least = lesser(least, vec3_length(vec3_sub(point, vec3_min(vec3_max(point, box->low), box->high))));
  }
  return least;
}
