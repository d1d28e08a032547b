// The search goes in rounds: choose errands, let the scouts run them against an archive that stands still, and add
// what they found in the order of the errands. So no result depends on which thread ran what.
#include "analysis/solve.h"

#include "analysis/crew.h"
#include "analysis/solve/scout.h"
#include "analysis/tidy.h"
#include "host/setup.h"
#include "support/error.h"

enum {
  FIRST_BATCH = 8, ///< Errands in a round. A small batch wastes least, and a large one keeps more cores busy.
  LAST_BATCH = 128,
  ROUNDS_PER_GROWTH = 64,
  PLAIN_LEVEL_STEPS = 20000000, ///< The default budget of a level with next to no entities,
  ENTITIES_PER_STEP = 6,        ///< and how many of them cost as much as the rest of a step.
  TIDYING_SHARE = 20,           ///< Of the default budget.
  PATIENCE_PER_CUBE = 5000,     ///< Steps without an advance, for each cube that has been reached.
  TRICKLE_PERCENT = 2,
  LEAST_PATIENCE = 1000000,
};

typedef struct {
  const solve_request *request;
  solve_result *result;
  expedition shared;
  crew *team;
  scout *scouts[CREW_MOST_HANDS];
  outing trips[LAST_BATCH];
  size_t memory_bytes;
  int64_t default_steps;
  int64_t cubes_in_level; ///< Those reached, without the ones below it, where there is always somewhere new to fall to.
  int64_t last_advance, cubes_by_then; ///< The step at which they had last grown by more than a trickle.
  GHashTable *cubes;                   ///< Those of `result->reached`.
  node_id best;                        ///< The end of the route, the fault, or else the closest approach.
  unsigned ending;
} search;

// Gives a pilot at the moment from which the search starts.
static pilot *begin(const solve_request *request, bool aloud, pronk_error *error) {
  pilot *own = pilot_create(request->def, aloud, error);
  if (!own) return nullptr;
  own->aloud = aloud;
  for (size_t i = 0; i < request->played_count; i++) pilot_step(own, &request->played[i]);
  own->aloud = false;
  return own;
}

static void run_errand(void *context, int hand, int job) {
  search *self = context;
  if (!self->scouts[hand]) {
    pronk_error error;
    pilot *own = begin(self->request, false, &error);
    if (!own) g_error("%s", error.message); // The same world has been made before, so memory has run out.
    self->scouts[hand] = scout_create(own, self->memory_bytes / 3 / crew_size(self->team));
  }
  scout_explore(self->scouts[hand], &self->shared, &self->trips[job]);
}

static void note_reach(search *self, const footprint *print, node_id id) {
  solve_result *result = self->result;
  if (g_hash_table_add(self->cubes, GSIZE_TO_POINTER(cube_key(print->centre, 1)))) {
    g_array_append_val(result->reached, print->centre);
    self->cubes_in_level += print->position.y >= self->shared.found.bounds.low.y;
  }
  const double distance = landmarks_distance(self->shared.found.landmarks[SOLVE_GOAL], print->centre);
  if (print->seen.grounded && distance < result->footing_distance)
    result->footing_distance = distance, result->footing = print->position;
  if (distance >= result->progress.distance) return;
  result->progress.distance = distance;
  result->closest = print->position;
  self->best = id;
}

static void take_in(search *self, const outing *trip) {
  archive *tree = self->shared.tree;
  node_id id = ROOT_NODE;
  for (guint i = 0; i < trip->footprints->len && !self->ending; i++) {
    const footprint *print = &g_array_index(trip->footprints, footprint, i);
    id = archive_extend(tree, print->is_first ? trip->task.from : id, print->step);
    note_reach(self, print, id);
    self->ending = print->happened & TICK_FINAL;
    if (self->ending)
      self->best = id;
    else if (archive_wants(tree, &print->seen, archive_node(tree, id)->cost))
      archive_keep(tree, id, &print->seen);
  }
  if (trip->is_doomed) archive_discourage(tree, trip->task);
  self->result->progress.steps += trip->steps;
}

static bool has_stalled(search *self) {
  const int64_t steps = self->result->progress.steps;
  if (self->cubes_in_level * 100 > self->cubes_by_then * (100 + TRICKLE_PERCENT))
    self->last_advance = steps, self->cubes_by_then = self->cubes_in_level;
  return steps - self->last_advance > MAX(self->cubes_in_level * PATIENCE_PER_CUBE, LEAST_PATIENCE);
}

static solve_outcome explore(search *self) {
  const solve_request *request = self->request;
  solve_progress *progress = &self->result->progress;
  chance dice = {mix(request->def->seed, 0)};
  const gint64 deadline = g_get_monotonic_time() + (gint64)request->seconds * G_USEC_PER_SEC;
  for (uint64_t round = 0, turn = 0;; round++) {
    const int batch = (int)MIN(FIRST_BATCH * (1 + round / ROUNDS_PER_GROWTH), LAST_BATCH);
    for (int i = 0; i < batch; i++, turn++) {
      self->trips[i].task = archive_choose(self->shared.tree, turn, &dice);
      self->trips[i].seed = mix(request->def->seed, turn);
    }
    crew_run(self->team, batch, run_errand, self);
    for (int i = 0; i < batch; i++) take_in(self, &self->trips[i]);
    progress->places = archive_places(self->shared.tree);
    if (request->on_progress) request->on_progress(request->context, progress);

    if (self->ending) return self->ending == TICK_GOAL ? SOLVE_FOUND : SOLVE_FAULT;
    if (progress->steps >= progress->step_budget) return SOLVE_OUT_OF_STEPS;
    if (archive_bytes(self->shared.tree) > self->memory_bytes / 2) return SOLVE_OUT_OF_MEMORY;
    if (request->seconds && g_get_monotonic_time() > deadline) return SOLVE_OUT_OF_TIME;
    if (!request->steps && has_stalled(self)) return SOLVE_STALLED;
  }
}

static void confirm(search *self) {
  solve_result *result = self->result;
  g_autoptr(pilot) fresh = begin(self->request, false, &result->error);
  if (fresh && pilot_replay(fresh, result->input, TICK_FINAL, result->path) == self->ending) return;
  result->outcome = SOLVE_ERROR;
  if (fresh) error_set(&result->error, "the input that the search found played differently in a fresh world");
}

static void write_up(search *self, pilot *own) {
  g_autoptr(GArray) route = archive_route(self->shared.tree, self->best);
  if (self->ending == TICK_GOAL && self->request->tidies)
    tidy_moves(own, route, TICK_GOAL, self->default_steps / TIDYING_SHARE);
  const action_names actions = declared_actions(own->world);
  self->result->input = moves_text(route, &actions);
  self->result->ticks = moves_ticks(route);
  confirm(self);
}

static void run_search(search *self, pilot *own) {
  const survey *found = &self->shared.found;
  const guint entities = found->landmarks[SOLVE_GOAL]->len + found->landmarks[SOLVE_PRIZE]->len +
                         found->landmarks[SOLVE_OTHER]->len + found->landmarks[SOLVE_HAZARD]->len / 8;
  self->default_steps = (int64_t)PLAIN_LEVEL_STEPS * ENTITIES_PER_STEP / (ENTITIES_PER_STEP + entities - 1);
  self->result->progress.step_budget = self->request->steps ? self->request->steps : self->default_steps;
  self->shared.map = guide_create(own->world, found);
  const sighting root = sight(own, found, self->shared.map);
  self->shared.tree = archive_create(&root);
  self->cubes = g_hash_table_new(nullptr, nullptr);
  note_reach(self, &(footprint){.position = own->player.position, .centre = actor_centre(&own->player)}, ROOT_NODE);
  self->team = crew_create(self->request->threads);
  for (int i = 0; i < LAST_BATCH; i++) self->trips[i].footprints = g_array_new(FALSE, FALSE, sizeof(footprint));

  self->result->outcome = explore(self);

  for (int i = 0; i < CREW_MOST_HANDS; i++) scout_destroy(self->scouts[i]);
  crew_destroy(self->team);
  write_up(self, own);
  for (int i = 0; i < LAST_BATCH; i++) g_array_unref(self->trips[i].footprints);
  g_hash_table_unref(self->cubes);
  archive_destroy(self->shared.tree);
  guide_destroy(self->shared.map);
}

solve_result solve(const solve_request *request) {
  solve_result result = {.outcome = SOLVE_ERROR,
                         .progress.distance = INFINITY,
                         .footing_distance = INFINITY,
                         .path = g_array_new(FALSE, FALSE, sizeof(vec3)),
                         .reached = g_array_new(FALSE, FALSE, sizeof(vec3))};
  g_autoptr(pilot) own = begin(request, true, &result.error);
  if (!own) return result;
  if (own->faults) {
    result.outcome = SOLVE_FAULT;
    return result;
  }
  search self = {.request = request, .result = &result, .shared.found = survey_take(own)};
  for (int role = 0; role < SOLVE_ROLES; role++) {
    const GArray *landmarks = self.shared.found.landmarks[role];
    result.things[role] = g_array_new(FALSE, FALSE, sizeof(pronk_bounds));
    for (guint i = 0; i < landmarks->len; i++) g_array_append_val(result.things[role], landmark_at(landmarks, i)->box);
  }
  self.memory_bytes = request->memory_bytes ? request->memory_bytes : (size_t)SOLVE_DEFAULT_MEGABYTES << 20;
  if (self.shared.found.landmarks[SOLVE_GOAL]->len)
    run_search(&self, own);
  else
    result.outcome = SOLVE_NO_GOAL;
  survey_clear(&self.shared.found);
  return result;
}

void solve_result_clear(solve_result *result) {
  g_clear_pointer(&result->input, g_free);
  for (int role = 0; role < SOLVE_ROLES; role++) g_clear_pointer(&result->things[role], g_array_unref);
  g_clear_pointer(&result->path, g_array_unref);
  g_clear_pointer(&result->reached, g_array_unref);
}
