#include "analysis/pilot.h"

#include <string.h>

#include "analysis/chance.h"
#include "host/setup.h"
#include "host/world_report.h"
#include "support/decimal.h"

static void pass_message(void *context, const pronk_message *message) {
  const pilot *self = context;
  if (self->aloud && self->def.on_message && message->kind >= PRONK_MESSAGE_WARNING)
    self->def.on_message(self->def.context, message);
}

static void pass_creation(void *context, pronk_world *world) {
  const pilot *self = context;
  if (self->def.on_create) self->def.on_create(self->def.context, world);
}

static void pass_destruction(void *context, pronk_world *world) {
  const pilot *self = context;
  if (self->def.on_destroy) self->def.on_destroy(self->def.context, world);
}

static bool look(pilot *self) {
  return pronk_world_actor(self->world, pronk_world_player(self->world, 0), &self->player);
}

pilot *pilot_create(const pronk_world_def *def, bool aloud, pronk_error *error) {
  pilot *self = g_new(pilot, 1);
  *self = (pilot){.def = *def, .aloud = aloud};
  pronk_world_def own = *def;
  own.players = 1;
  own.history_bytes = 0;
  own.cues = false;
  own.on_message = pass_message;
  own.on_create = pass_creation;
  own.on_destroy = pass_destruction;
  own.context = self;
  self->world = pronk_world_create(&own, error);
  if (!self->world) {
    g_free(self);
    return nullptr;
  }
  self->aloud = false;
  self->faults = pronk_world_fault_count(self->world);
  look(self);
  return self;
}

void pilot_destroy(pilot *self) {
  if (!self) return;
  pronk_world_destroy(self->world);
  g_free(self);
}

unsigned pilot_step(pilot *self, const pronk_input *input) {
  self->steps++;
  const bool stepped = pronk_world_step(self->world, input);
  const int faults_before = self->faults;
  self->faults = pronk_world_fault_count(self->world);
  unsigned happened = look(self) ? 0 : TICK_DEATH;
  if (!stepped || self->faults != faults_before) return TICK_FAULT;

  size_t count;
  const pronk_event *events = pronk_world_events(self->world, &count);
  for (size_t i = 0; i < count; i++) {
    if (events[i].actor.index != self->player.id.index) continue;
    happened |= TICK_EVENT;
    if (strcmp(events[i].name, GOAL_EVENT) == 0) happened |= TICK_GOAL;
    if (strcmp(events[i].name, DEATH_EVENT) == 0) happened |= TICK_DEATH;
  }
  return happened & TICK_DEATH ? happened & ~(unsigned)TICK_GOAL : happened;
}

unsigned pilot_play(pilot *self, move step) {
  const pronk_input input = move_input(step);
  unsigned happened = 0;
  for (int tick = 0; tick < step.ticks && !(happened & TICK_FINAL); tick++) happened |= pilot_step(self, &input);
  return happened;
}

unsigned pilot_replay(pilot *self, const char *text, unsigned stop_at, GArray *path) {
  input_file *file = input_file_from_text("input", text, strlen(text), nullptr);
  if (!file) return 0;
  const action_names actions = declared_actions(self->world);
  input_file_bind(file, &actions, nullptr);
  self->aloud = true;
  unsigned ending = 0;
  for (int64_t tick = 1; tick <= input_file_ticks(file) && !ending; tick++) {
    const pronk_input input = input_file_at(file, tick);
    ending = pilot_step(self, &input) & stop_at;
    const vec3 centre = actor_centre(&self->player);
    if (path) g_array_append_val(path, centre);
  }
  self->aloud = false;
  input_file_free(file);
  return ending;
}

void pilot_restore(pilot *self, const pronk_snapshot *snapshot) {
  pronk_world_restore(self->world, snapshot);
  look(self);
}

void pilot_run_line(pilot *self, const char *line) {
  pronk_world_console(self->world, line, nullptr);
  self->faults = pronk_world_fault_count(self->world);
  look(self);
}

void pilot_teleport(pilot *self, vec3 feet) {
  char x[DECIMAL_ROOM + 1], y[DECIMAL_ROOM + 1], z[DECIMAL_ROOM + 1];
  *decimal_write(x, feet.x) = *decimal_write(y, feet.y) = *decimal_write(z, feet.z) = '\0';
  g_autofree char *line = g_strdup_printf(
      "local at = player.start at.x, at.y, at.z = %s, %s, %s player:teleport(at.x, at.y, at.z)", x, y, z);
  pilot_run_line(self, line);
}

json_t *pilot_report(pilot *self, const char *topic) { return world_report(self->world, topic, self->player.id); }

// ---- Which actions do something ----

static void note_transition_actions(pilot *self, pronk_actions *lively) {
  json_auto_t *graph = pilot_report(self, "graph");
  size_t i, j;
  json_t *owner, *transition;
  json_array_foreach(json_object_get(graph, "owners"), i, owner) {
    json_array_foreach(json_object_get(owner, "transitions"), j, transition) {
      const char *name = json_string_value(json_object_get(transition, "press"));
      if (!name) name = json_string_value(json_object_get(transition, "held"));
      if (!name) name = json_string_value(json_object_get(transition, "release"));
      const int action = name ? pronk_world_action(self->world, name) : NO_ACTION;
      if (action != NO_ACTION) pronk_actions_add(lively, action);
    }
  }
}

// A hash of what comes of holding an action, first where the player is and then in the air.
static uint64_t effect_of(pilot *self, const pronk_snapshot *start, int action) {
  enum { SETTLING_TICKS = 20, HELD_TICKS = 12, LIFT = 3 };
  const move held = move_with(move_idle(HELD_TICKS), action);
  uint64_t effect = 0;
  for (int in_air = 0; in_air < 2; in_air++) {
    pilot_restore(self, start);
    if (in_air) pilot_teleport(self, vec3_add(self->player.position, (vec3){0, LIFT, 0}));
    pilot_play(self, move_idle(in_air ? 2 : SETTLING_TICKS));
    effect = mix(effect, pilot_play(self, held));
    effect = mix(mix(effect, pronk_world_digest(self->world)), pronk_world_situation(self->world));
  }
  return effect;
}

void action_list_enliven(action_list *list, int index) {
  if (index < list->lively_count) return;
  const int16_t action = list->numbers[index];
  list->numbers[index] = list->numbers[list->lively_count];
  list->numbers[list->lively_count++] = action;
}

action_list pilot_list_actions(pilot *self) {
  g_autoptr(pronk_snapshot) start = pronk_world_snapshot(self->world);
  pronk_actions lively = {};
  note_transition_actions(self, &lively);
  const int faults_before = self->faults;
  const uint64_t nothing = effect_of(self, start, NO_ACTION);
  action_list list = {};
  for (int action = 0; action < PRONK_MAX_ACTIONS; action++) {
    if (!pronk_world_action_name(self->world, action)) continue;
    list.numbers[list.count++] = (int16_t)action;
    // A fault may be a hang, which is too slow to meet once for each action.
    if (self->faults > faults_before || pronk_actions_has(&lively, action) || effect_of(self, start, action) != nothing)
      action_list_enliven(&list, list.count - 1);
  }
  pilot_restore(self, start);
  return list;
}
