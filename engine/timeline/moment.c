#include "timeline/moment.h"

#include <string.h>

#include "timeline/state.h"

static size_t room_for(const char *text) { return text ? strlen(text) + 1 : 0; }

static const char *copy_text(char **room, const char *text) {
  if (!text) return nullptr;
  const char *copy = *room;
  *room = stpcpy(*room, text) + 1;
  return copy;
}

// One block: the header, the cues, the events, and their text.
static tick_output *copy_output(script_output live) {
  if (live.event_count + live.cue_count == 0) return nullptr;
  size_t bytes = sizeof(tick_output) + live.cue_count * sizeof(pronk_cue) + live.event_count * sizeof(pronk_event);
  for (size_t i = 0; i < live.cue_count; i++) bytes += room_for(live.cues[i].text);
  for (size_t i = 0; i < live.event_count; i++) bytes += room_for(live.events[i].name);

  tick_output *output = g_rc_box_alloc(bytes);
  pronk_cue *cues = (pronk_cue *)(output + 1);
  pronk_event *events = (pronk_event *)(cues + live.cue_count);
  *output = (tick_output){events, cues, live.event_count, live.cue_count, bytes};
  char *room = (char *)(events + live.event_count);
  for (size_t i = 0; i < live.cue_count; i++) {
    cues[i] = live.cues[i];
    cues[i].text = copy_text(&room, cues[i].text);
  }
  for (size_t i = 0; i < live.event_count; i++)
    events[i] = (pronk_event){live.events[i].actor, copy_text(&room, live.events[i].name)};
  return output;
}

static tick_output *retain_output(tick_output *output) { return output ? g_rc_box_acquire(output) : nullptr; }

void tick_output_release(tick_output *output) {
  if (output) g_rc_box_release(output);
}

static void hold_output(pronk_world *world, tick_output *output) {
  tick_output_release(world->output);
  world->output = output;
  world->output_is_live = false;
}

void tick_output_keep(pronk_world *world) {
  if (world->output_is_live) hold_output(world, copy_output(script_last_output(world->simulation)));
}

static size_t input_bytes(const pronk_world *world) { return (size_t)world->origin.players * sizeof(pronk_input); }

moment *moment_take(pronk_world *world) {
  tick_output_keep(world);
  const size_t bytes = sizeof(moment) + input_bytes(world);
  moment *now = g_rc_box_alloc(bytes);
  *now = (moment){.memory = arena_take_snapshot(script_arena(world->simulation)),
                  .place = world->at,
                  .loadout = loadout_retain(world->loadout),
                  .output = retain_output(world->output),
                  .bytes = bytes + (world->output ? world->output->bytes : 0)};
  if (!now->memory) g_error("out of memory"); // As any other allocation here would.
  memcpy(now->inputs, world->inputs, input_bytes(world));
  return now;
}

void moment_restore(pronk_world *world, const moment *then) {
  world->revision += world->loadout != then->loadout;
  loadout_replace(&world->loadout, loadout_retain(then->loadout));
  script_restore(world->simulation, then->memory);
  world->at = then->place;
  memcpy(world->inputs, then->inputs, input_bytes(world));
  hold_output(world, retain_output(then->output));
}

static void clear_moment(void *item) {
  moment *then = item;
  arena_snapshot_free(then->memory);
  loadout_release(then->loadout);
  tick_output_release(then->output);
}

moment *moment_retain(moment *then) { return g_rc_box_acquire(then); }

void moment_release(moment *then) {
  if (then) g_rc_box_release_full(then, clear_moment);
}
