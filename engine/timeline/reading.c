// What a world tells about its present.
#include <string.h>

#include "support/error.h"
#include "timeline/state.h"

int64_t pronk_world_tick(const pronk_world *world) { return world->at.tick; }
int pronk_world_dimensions(const pronk_world *world) { return world->dimensions; }
int pronk_world_fault_count(const pronk_world *world) { return world->fault_count; }
int pronk_world_players(const pronk_world *world) { return world->origin.players + world->origin.bots; }
uint64_t pronk_world_revision(const pronk_world *world) { return world->revision; }
uint64_t pronk_world_digest(const pronk_world *world) { return script_digest(world->simulation); }
uint64_t pronk_world_situation(pronk_world *world) { return script_situation(world->simulation); }
pronk_replay_status pronk_world_replay_status(const pronk_world *world) { return world->replay; }

const char *pronk_world_action_name(const pronk_world *world, int action) {
  const bool declared =
      action >= 0 && action < world->actions.count && script_declares_action(world->simulation, action);
  return declared ? world->actions.names[action] : nullptr;
}

int pronk_world_action(const pronk_world *world, const char *name) {
  for (int i = 0; i < world->actions.count; i++)
    if (strcmp(world->actions.names[i], name) == 0 && script_declares_action(world->simulation, i)) return i;
  return -1;
}

const pronk_mod *pronk_world_mod(const pronk_world *world, const char *name) {
  return mod_set_find(world->loadout->mods, name);
}

const pronk_level *pronk_world_level(const pronk_world *world) {
  return level_version_level(world->loadout->level, nullptr);
}

bool pronk_world_claims_object(const pronk_world *world, size_t object) {
  return script_claims_object(world->simulation, object);
}

// ---- Actors and what they did ----

pronk_actor_id pronk_world_player(const pronk_world *world, int player) {
  return script_player(world->simulation, player);
}

bool pronk_world_actor(const pronk_world *world, pronk_actor_id id, pronk_actor *out) {
  return script_actor(world->simulation, id, out);
}

bool pronk_world_next_actor(const pronk_world *world, pronk_actor *actor) {
  return script_next_actor(world->simulation, actor);
}

static script_output last_output(const pronk_world *world) {
  if (world->output_is_live) return script_last_output(world->simulation);
  const tick_output kept = world->output ? *world->output : (tick_output){};
  return (script_output){
      .events = kept.events, .cues = kept.cues, .event_count = kept.event_count, .cue_count = kept.cue_count};
}

const pronk_event *pronk_world_events(const pronk_world *world, size_t *count) {
  const script_output output = last_output(world);
  *count = output.event_count;
  return output.events;
}

const pronk_cue *pronk_world_cues(const pronk_world *world, size_t *count) {
  const script_output output = last_output(world);
  *count = output.cue_count;
  return output.cues;
}

void pronk_world_show_queries(pronk_world *world, bool show) { script_keep_cues(world->simulation, world->cues, show); }

bool pronk_world_cast(const pronk_world *world, pronk_shape shape, pronk_vec3 from, pronk_vec3 delta, unsigned layers,
                      pronk_hit *hit) {
  return script_cast(world->simulation, &shape, from, delta, layers, hit);
}

bool pronk_world_overlaps(const pronk_world *world, pronk_shape shape, pronk_vec3 at, unsigned layers) {
  return script_overlaps(world->simulation, &shape, at, layers);
}

// ---- Reports ----

static int append_json(const char *part, size_t size, void *text) {
  g_string_append_len(text, part, (gssize)size);
  return 0;
}

char *spoiling_report(pronk_world *world, const char *topic, pronk_actor_id actor, pronk_error *error) {
  script_fault fault;
  json_auto_t *report = script_report(world->simulation, topic, actor, &fault);
  if (!report) {
    error_set(error, "%s", fault.message);
    return nullptr;
  }
  GString *text = g_string_new(nullptr);
  json_dump_callback(report, append_json, text, JSON_COMPACT | JSON_ENCODE_ANY);
  return g_string_free(text, FALSE);
}

char *pronk_world_report(pronk_world *world, const char *topic, pronk_actor_id actor, pronk_error *error) {
  moment *now = present(world);
  char *text = spoiling_report(world, topic, actor, error);
  return_to(world, now);
  return text;
}

// ---- Stuck scripts ----

uint64_t pronk_world_poll(pronk_world *world) {
  return atomic_load(&world->repeating) ? 0 : script_poll(world->simulation);
}

void pronk_world_interrupt(pronk_world *world, uint64_t run) { script_interrupt(world->simulation, run); }
void pronk_world_abandon(pronk_world *world, uint64_t run) { script_abandon(world->simulation, run); }
