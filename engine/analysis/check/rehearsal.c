#include "analysis/check/rehearsal.h"

#include "analysis/check/course.h"
#include "analysis/stage.h"
#include "analysis/whims.h"
#include "host/setup.h"
#include "support/cpu_time.h"

enum {
  RUN_TICKS = 200,
  LONG_RUN_TICKS = 3700, ///< Past a minute, for whatever waits or adds up.
  LEAST_ROUNDS = 3,      ///< Each visits every station.
  MOST_ROUNDS = 12,
  MOST_FAULTS = 100,
  STALL_FAULTS = 50,       ///< A hang or an overrun is slow to come, so it counts as this many,
  STALL_MILLISECONDS = 50, ///< and is known by a run's taking this much CPU time for one tick.
  ENTITY_GLANCE_TICKS = 8,
};

/// A world on the course, with or without the locked abilities.
typedef struct {
  pilot *own;
  pronk_snapshot *start;
  bool with_locked;
} troupe;

typedef struct {
  rehearsal *plan;
  course hall;
  troupe troupes[2];
  action_list actions;
  int faults;
} company;

static bool gather(company *self, troupe *group, pronk_level *level) {
  rehearsal *plan = self->plan;
  g_autoptr(GPtrArray) granted = g_ptr_array_new();
  for (size_t i = 0; i < plan->def.granted_count; i++) g_ptr_array_add(granted, (char *)plan->def.granted[i]);
  if (group->with_locked) g_ptr_array_extend(granted, (GPtrArray *)plan->locked, nullptr, nullptr);
  pronk_world_def def = plan->def;
  def.level = level;
  def.granted = (const char *const *)granted->pdata;
  def.granted_count = granted->len;
  def.on_message = findings_hear;
  def.context = &plan->found;
  group->own = pilot_create(&def, true, &plan->error);
  if (!group->own) return false;
  if (group->with_locked) self->actions = pilot_list_actions(group->own);
  pilot_run_line(group->own, "warn_of_flips()");
  group->start = pronk_world_snapshot(group->own->world);
  group->own->aloud = true;
  return true;
}

static void take_notes(findings *found, const pilot *own, char **last_state) {
  size_t count;
  const pronk_event *events = pronk_world_events(own->world, &count);
  for (size_t i = 0; i < count; i++) names_add(found->events, events[i].name);
  pronk_actor actor;
  if (pronk_world_actor(own->world, own->player.id, &actor) && g_strcmp0(*last_state, actor.state) != 0) {
    findings_note_step(found, actor.kind, actor.state, nullptr);
    if (*last_state) findings_note_step(found, actor.kind, *last_state, actor.state);
    g_free(*last_state);
    *last_state = g_strdup(actor.state);
  }
  if (own->steps % ENTITY_GLANCE_TICKS) return;
  for (actor = own->player; pronk_world_next_actor(own->world, &actor);)
    if (*actor.state) findings_note_step(found, actor.kind, actor.state, nullptr);
}

// Tells the findings from `first` on how they came about.
static void explain(company *self, const troupe *group, guint first, const GArray *moves, vec3 spawn) {
  findings *found = &self->plan->found;
  const action_names actions = declared_actions(group->own->world);
  g_autofree char *input = moves_text(moves, &actions);
  for (guint i = first; i < found->list->len; i++) {
    check_finding *finding = &g_array_index(found->list, check_finding, i);
    finding->input = g_string_chunk_insert(found->text, input);
    finding->level = g_string_chunk_insert_const(found->text, self->hall.text);
    finding->dimensions = self->plan->dimensions;
    finding->spawn = spawn;
    finding->with_locked = group->with_locked;
  }
}

// A fault does not end a run: the world contains it, and another mod's may follow.
static void run_once(company *self, const troupe *group, vec3 station, vec3 spawn, uint64_t seed, int ticks) {
  pilot *own = group->own;
  findings *found = &self->plan->found;
  pilot_restore(own, group->start);
  pilot_teleport(own, spawn);
  whims mood = whims_start(seed, &self->actions, self->plan->dimensions);
  g_autoptr(GArray) moves = moves_new();
  g_autofree char *last_state = nullptr;
  const int64_t last_step = own->steps + ticks;
  for (move step = move_idle(0); own->steps < last_step && self->faults < MOST_FAULTS;) {
    step = whims_next(&mood, step, vec3_sub(station, own->player.position));
    const pronk_input input = move_input(step);
    const double began = thread_seconds();
    for (; step.ticks > 0 && self->faults < MOST_FAULTS; step.ticks--) {
      const guint known = found->list->len;
      const bool has_faulted = pilot_step(own, &input) & TICK_FAULT;
      move one = step;
      one.ticks = 1;
      moves_add(moves, one);
      if (found->list->len > known) explain(self, group, known, moves, spawn);
      if (has_faulted) self->faults += 1e3 * (thread_seconds() - began) > STALL_MILLISECONDS ? STALL_FAULTS : 1;
      take_notes(found, own, &last_state);
    }
  }
  self->plan->ticks += moves_ticks(moves);
}

static bool has_seen_all(const rehearsal *plan) {
  GHashTableIter events;
  g_hash_table_iter_init(&events, plan->expected);
  for (void *name; g_hash_table_iter_next(&events, &name, nullptr);)
    if (!g_hash_table_contains(plan->found.events, name)) return false;
  return true;
}

static void run_all(company *self) {
  const GArray *stations = self->hall.stations;
  uint64_t seed = mix(self->plan->def.seed, self->plan->dimensions);
  for (int round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && !has_seen_all(self->plan)); round++) {
    for (guint i = 0; i < 2 * stations->len; i++) {
      const vec3 station = g_array_index(stations, vec3, i / 2);
      seed = mix(seed, i);
      run_once(self, &self->troupes[i % 2], station, course_spawn(station, round), seed, RUN_TICKS);
    }
  }
  const vec3 station = g_array_index(stations, vec3, 1);
  run_once(self, &self->troupes[1], station, course_spawn(station, 0), seed, LONG_RUN_TICKS);
}

void rehearse(rehearsal *self) {
  company state = {
      .plan = self, .hall = course_build(self->dimensions, self->graph, self->spawned), .troupes[1].with_locked = true};
  g_autoptr(pronk_level) level = stage_read(state.hall.text, self->dimensions, &self->error);
  self->failed = !level || !gather(&state, &state.troupes[0], level) || !gather(&state, &state.troupes[1], level);
  if (!self->failed) run_all(&state);
  for (size_t i = 0; i < G_N_ELEMENTS(state.troupes); i++) {
    pronk_snapshot_free(state.troupes[i].start);
    pilot_destroy(state.troupes[i].own);
  }
  course_clear(&state.hall);
}
