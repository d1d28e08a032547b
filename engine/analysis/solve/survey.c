#include "analysis/solve/survey.h"

#include <string.h>

#include "analysis/chance.h"
#include "level/level.h"

enum {
  TOUCH_TICKS = 3,
  WORKING_TICKS = 20, ///< For a door to begin to move.
  MOST_FAULTS = 1,    ///< Each may be a hang, which is slow.
  FEW_MEMBERS = 8,    ///< Of a kind with more, the first speaks for all.
};

typedef struct {
  bool is_goal;
  GArray *members; ///< Of `landmark`.
} kind;

typedef struct {
  pilot *own;
  survey *found;
  pronk_snapshot *start;
  GArray *fixtures; ///< Of `landmark`: solids and goals that stay as they are when left alone.
  GArray *commons;  ///< Of `landmark`: prizes that are not rare.
} surveyor;

// A goal that answers only once something else is done is still known by the event's name.
static bool is_named_goal(const pronk_actor *actor) { return strcmp(actor->kind, GOAL_EVENT) == 0; }

static uint64_t look_of(const pronk_world *world, pronk_actor_id id) {
  pronk_actor actor;
  if (!pronk_world_actor(world, id, &actor)) return 0;
  return mix(g_str_hash(actor.state), cube_key(actor.position, 0.125));
}

static landmark landmark_of(const pronk_actor *actor) {
  const vec3 half = vec3_scale(actor->size, 0.5), centre = actor_centre(actor);
  return (landmark){.id = actor->id, .box = {vec3_sub(centre, half), vec3_add(centre, half)}};
}

bool landmark_is_spent(const landmark *prize, const pronk_world *world) {
  if (prize->untouched) return look_of(world, prize->witness) != prize->untouched;
  pronk_actor actor;
  return !pronk_world_actor(world, prize->id, &actor);
}

static GArray *new_landmarks() { return g_array_new(FALSE, FALSE, sizeof(landmark)); }

static void list_fixtures(surveyor *self) {
  const pronk_world *world = self->own->world;
  for (pronk_actor actor = {}; pronk_world_next_actor(world, &actor);) {
    const landmark fixture = {.witness = actor.id, .untouched = look_of(world, actor.id)};
    if (actor.body == PRONK_BODY_SOLID || is_named_goal(&actor)) g_array_append_val(self->fixtures, fixture);
  }
  pilot_play(self->own, move_idle(WORKING_TICKS));
  for (guint i = self->fixtures->len; i-- > 0;)
    if (landmark_is_spent(landmark_at(self->fixtures, i), world)) g_array_remove_index(self->fixtures, i);
}

static bool find_witness(const surveyor *self, landmark *mark) {
  for (guint i = 0; i < self->fixtures->len; i++) {
    const landmark *fixture = landmark_at(self->fixtures, i);
    if (fixture->witness.index == mark->id.index || !landmark_is_spent(fixture, self->own->world)) continue;
    mark->witness = fixture->witness, mark->untouched = fixture->untouched;
    return true;
  }
  return false;
}

// Where a goal is made only once something is done, the search still needs to know where that will be.
static bool note_new_goals(const surveyor *self) {
  GArray *goals = self->found->landmarks[SOLVE_GOAL];
  if (goals->len) return false;
  for (pronk_actor actor = {}; pronk_world_next_actor(self->own->world, &actor);) {
    const landmark goal = landmark_of(&actor);
    if (is_named_goal(&actor)) g_array_append_val(goals, goal);
  }
  return goals->len > 0;
}

static solve_role try_touching(const surveyor *self, landmark *mark, int action) {
  pilot *own = self->own;
  if (own->faults > MOST_FAULTS) return SOLVE_OTHER;
  pilot_restore(own, self->start);
  const uint64_t abilities = pronk_world_situation(own->world) >> 32;
  vec3 feet = landmark_centre(mark);
  feet.y = mark->box.low.y;
  pilot_teleport(own, feet);
  unsigned happened = pilot_play(own, move_idle(TOUCH_TICKS));
  if (happened & TICK_GOAL) return SOLVE_GOAL;
  if (happened & TICK_DEATH) return SOLVE_HAZARD;
  if (action != NO_ACTION) happened |= pilot_play(own, move_with(move_idle(1), action));
  if (happened & TICK_FAULT) return SOLVE_PRIZE; // Going there shows the fault, with input that causes it.
  const bool makes_goal = note_new_goals(self);
  if (makes_goal || landmark_is_spent(mark, own->world) || pronk_world_situation(own->world) >> 32 != abilities)
    return SOLVE_PRIZE;
  if (self->fixtures->len) pilot_play(own, move_idle(WORKING_TICKS - TOUCH_TICKS - 1));
  return find_witness(self, mark) ? SOLVE_PRIZE : SOLVE_OTHER;
}

// An action that does nothing elsewhere may work a lever or open a chest.
static solve_role try_using(const surveyor *self, landmark *mark) {
  action_list *actions = &self->found->actions;
  solve_role role = try_touching(self, mark, NO_ACTION);
  for (int i = actions->count - 1; i >= 0 && role == SOLVE_OTHER; i--) {
    if (try_touching(self, mark, actions->numbers[i]) != SOLVE_PRIZE) continue;
    role = SOLVE_PRIZE;
    action_list_enliven(actions, i);
  }
  return role;
}

static GArray *list_kinds(const pilot *self) {
  GArray *kinds = g_array_new(FALSE, FALSE, sizeof(kind));
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (pronk_actor actor = {}; pronk_world_next_actor(self->world, &actor);) {
    if (actor.body == PRONK_BODY_PLAYER) continue;
    GArray *members = g_hash_table_lookup(by_name, actor.kind);
    if (!members) {
      members = new_landmarks();
      g_hash_table_insert(by_name, (char *)actor.kind, members);
      const kind added = {is_named_goal(&actor), members};
      g_array_append_val(kinds, added);
    }
    const landmark mark = landmark_of(&actor);
    g_array_append_val(members, mark);
  }
  return kinds;
}

static int goals_then_rarest(const void *a, const void *b) {
  const kind *first = a, *second = b;
  if (first->is_goal != second->is_goal) return second->is_goal - first->is_goal;
  return (int)first->members->len - (int)second->members->len;
}

static GArray *list_for_prizes(const surveyor *self, guint count) {
  GArray *rare = self->found->landmarks[SOLVE_PRIZE];
  if (rare->len + count <= MOST_RARE_PRIZES) return rare;
  return rare->len + self->commons->len + count <= MOST_PRIZES ? self->commons : self->found->landmarks[SOLVE_OTHER];
}

static void sort_kind(const surveyor *self, const kind *group) {
  g_autoptr(GArray) prizes = new_landmarks();
  solve_role role = SOLVE_GOAL;
  for (guint i = 0; i < group->members->len; i++) {
    landmark mark = *landmark_at(group->members, i);
    const bool is_switch = prizes->len && landmark_at(prizes, 0)->untouched && group->members->len <= MOST_PRIZES;
    if (!group->is_goal && (i == 0 || is_switch || group->members->len <= FEW_MEMBERS)) role = try_using(self, &mark);
    g_array_append_val(role == SOLVE_PRIZE ? prizes : self->found->landmarks[role], mark);
  }
  g_array_append_vals(list_for_prizes(self, prizes->len), prizes->data, prizes->len);
}

survey survey_take(pilot *self) {
  const pronk_level *level = pronk_world_level(self->world);
  survey found = {.bounds = {vec3_min(level->bounds.low, self->player.position),
                             vec3_max(level->bounds.high, self->player.position)},
                  .dimensions = level->dimensions,
                  .actions = pilot_list_actions(self)};
  for (int role = 0; role < SOLVE_ROLES; role++) found.landmarks[role] = new_landmarks();

  g_autoptr(pronk_snapshot) start = pronk_world_snapshot(self->world);
  g_autoptr(GArray) kinds = list_kinds(self);
  g_autoptr(GArray) fixtures = new_landmarks();
  g_autoptr(GArray) commons = new_landmarks();
  surveyor work = {self, &found, start, fixtures, commons};
  list_fixtures(&work);
  g_array_sort(kinds, goals_then_rarest);
  for (guint i = 0; i < kinds->len; i++) {
    sort_kind(&work, &g_array_index(kinds, kind, i));
    g_array_unref(g_array_index(kinds, kind, i).members);
  }
  found.rare_count = found.landmarks[SOLVE_PRIZE]->len;
  g_array_append_vals(found.landmarks[SOLVE_PRIZE], commons->data, commons->len);
  pilot_restore(self, start);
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
