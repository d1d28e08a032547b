// Start-up: loading what a world is made from, less any mod that will not load.
#include <string.h>

#include "support/error.h"
#include "timeline/state.h"

// ---- What the simulation asks of the timeline ----

static const pronk_level *level_at(void *host, uint32_t number) {
  const pronk_world *world = host;
  level_version *version = level_shelf_find(&world->levels, number);
  return version ? level_version_level(version, nullptr) : nullptr;
}

static int action_number(void *host, const char *name) {
  action_table *actions = &((pronk_world *)host)->actions;
  for (int i = 0; i < actions->count; i++)
    if (strcmp(actions->names[i], name) == 0) return i;
  if (actions->count == PRONK_MAX_ACTIONS || strlen(name) > MAX_ACTION_BYTES) return -1;
  g_strlcpy(actions->names[actions->count], name, sizeof actions->names[0]);
  return actions->count++;
}

// ---- One try ----

typedef enum { STARTED, MOD_FAILED, START_FAILED } start_result;

typedef struct {
  pronk_world *world;
  GArray *notes; ///< Of script_note, held back until the try has succeeded.
  GStringChunk *text;
  script_fault fault;
} start_up;

static void hold_note(start_up *start, pronk_message_kind kind, const char *text) {
  if (kind == PRONK_MESSAGE_RELOAD) return;
  g_array_append_vals(start->notes, &(script_note){kind, g_string_chunk_insert(start->text, text)}, 1);
}

static bool hold_notes(start_up *start, bool succeeded) {
  if (!succeeded) return false;
  const script_output output = script_last_output(start->world->simulation);
  for (size_t i = 0; i < output.note_count; i++) hold_note(start, output.notes[i].kind, output.notes[i].text);
  return true;
}

// A wrong name is an error, unless it may belong to a mod that was left out.
static bool excuse(start_up *start, const arena_snapshot *before) {
  if (!before) return false;
  script_restore(start->world->simulation, before);
  hold_note(start, PRONK_MESSAGE_WARNING, start->fault.message);
  return true;
}

static arena_snapshot *snapshot_if_excusable(const pronk_world *world) {
  return world->fault_count ? arena_take_snapshot(script_arena(world->simulation)) : nullptr;
}

static bool make_settings(start_up *start) {
  pronk_world *world = start->world;
  const GPtrArray *settings = world->origin.loadout->settings;
  bool sound = true;
  for (guint i = 0; sound && i < settings->len; i++) {
    arena_snapshot *before = snapshot_if_excusable(world);
    sound = hold_notes(start, perform(world, settings->pdata[i], &start->fault)) || excuse(start, before);
    arena_snapshot_free(before);
  }
  return sound;
}

static bool allow(start_up *start, GPtrArray *abilities, bool granted) {
  bool sound = true;
  for (guint i = 0; sound && i < abilities->len;) {
    arena_snapshot *before = snapshot_if_excusable(start->world);
    if (script_allow(start->world->simulation, abilities->pdata[i], granted, &start->fault))
      i++;
    else if ((sound = excuse(start, before)))
      g_ptr_array_remove_index(abilities, i);
    arena_snapshot_free(before);
  }
  return sound;
}

// A fault while players and entities are made names an owner, not a mod.
static void blame_owners_mod(start_up *start, const arena_snapshot *loaded) {
  const pronk_world *world = start->world;
  script_owner owner;
  script_fault unknown;
  guint index;
  script_restore(world->simulation, loaded);
  const bool found = start->fault.owner &&
                     script_describe_owner(world->simulation, start->fault.owner, &owner, &unknown) &&
                     g_ptr_array_find(world->loadout->mods, mod_set_find(world->loadout->mods, owner.mod), &index);
  start->fault.mod = found ? (int)index : -1;
}

static start_result add_players(start_up *start) {
  const world_origin *origin = &start->world->origin;
  script *simulation = start->world->simulation;
  arena_snapshot *loaded = arena_take_snapshot(script_arena(simulation));
  const bool added = hold_notes(start, script_add_players(simulation, origin->players, origin->bots,
                                                          origin->has_spawn ? &origin->spawn : nullptr, &start->fault));
  if (!added && loaded) blame_owners_mod(start, loaded);
  arena_snapshot_free(loaded);
  if (added) return STARTED;
  return start->fault.mod >= 0 ? MOD_FAILED : START_FAILED;
}

static start_result try_start(start_up *start, mod_set *mods) {
  pronk_world *world = start->world;
  g_array_set_size(start->notes, 0);
  loadout_replace(&world->loadout, loadout_new(mods, world->origin.loadout->level));
  g_autoptr(edit) level = edit_of_level(world->loadout->level);
  g_autoptr(edit) load = edit_of_mods(mods);
  if (!hold_notes(start, perform(world, level, &start->fault))) return START_FAILED;
  if (!hold_notes(start, perform(world, load, &start->fault))) {
    if (start->fault.mod < 0) start->fault.mod = (int)mods->len - 1;
    return mods->len ? MOD_FAILED : START_FAILED;
  }
  if (!make_settings(start) || !allow(start, world->origin.granted, true) ||
      !allow(start, world->origin.withheld, false))
    return START_FAILED;
  return add_players(start);
}

// ---- All of them ----

static mod_set *without(const mod_set *mods, const pronk_mod *left_out) {
  mod_set *rest = mod_set_new();
  for (guint i = 0; i < mods->len; i++)
    if (mods->pdata[i] != left_out) g_ptr_array_add(rest, mod_retain(mods->pdata[i]));
  return rest;
}

static mod_set *leave_out(pronk_world *world, const script_fault *fault, const mod_set *mods) {
  const pronk_mod *culprit = mods->pdata[fault->mod];
  g_autofree char *outcome = g_strdup_printf("The mod \"%s\" was left out.", culprit->name);
  say_fault(world, fault, mods, outcome);
  g_hash_table_add(world->complaints, g_strdup(fault->message));
  if (fault->kind == FAULT_HANG || fault->kind == FAULT_MEMORY) { // Not worth trying again with every save.
    g_autoptr(GPtrArray) wanted = world->wishes.wanted;
    world->wishes.wanted = without(wanted, culprit);
  }
  return without(mods, culprit);
}

static bool load_origin(pronk_world *world, pronk_error *error) {
  g_autoptr(GArray) notes = g_array_new(FALSE, FALSE, sizeof(script_note));
  g_autoptr(GStringChunk) text = g_string_chunk_new(1024);
  start_up start = {.world = world, .notes = notes, .text = text};
  mod_set *mods = g_ptr_array_ref(world->origin.loadout->mods);
  arena_snapshot *blank = arena_take_snapshot(script_arena(world->simulation));
  start_result result;
  while ((result = try_start(&start, mods)) == MOD_FAILED && blank) {
    g_autoptr(GPtrArray) failed = mods;
    mods = leave_out(world, &start.fault, failed);
    script_restore(world->simulation, blank);
  }
  arena_snapshot_free(blank);
  g_ptr_array_unref(mods);
  if (result != STARTED) return error_set(error, "%s", start.fault.message);
  for (guint i = 0; i < notes->len; i++)
    say(world, g_array_index(notes, script_note, i).kind, g_array_index(notes, script_note, i).text, "");
  return true;
}

bool world_start(pronk_world *world, const pronk_world_def *def, pronk_error *error) {
  world_origin *origin = &world->origin;
  const pronk_level *level = level_version_level(origin->loadout->level, error);
  if (!level) return false;
  world->dimensions = level->dimensions;
  world->inputs = g_new0(pronk_input, (size_t)origin->players);
  world->next_inputs = g_new0(pronk_input, (size_t)origin->players);
  mod_set *mods = origin->loadout->mods;
  world->wishes = (mod_wishes){g_ptr_array_ref(mods), g_ptr_array_ref(mods), mod_set_new(), nullptr};
  world->simulation = script_create(
      &(script_def){world->dimensions, origin->seed, origin->arena_bytes, level_at, action_number, world}, error);
  if (!world->simulation) return false;
  script_keep_cues(world->simulation, world->cues, false);
  if (def->on_create) def->on_create(def->context, world);
  if (!load_origin(world, error)) return false;

  loadout_replace(&origin->loadout, loadout_retain(world->loadout));
  world->today = loadout_retain(world->loadout);
  keep_keyframe(world);
  return true;
}
