// Edits other than saves, and the one way that every edit enters the journal.
#include <string.h>

#include "support/error.h"
#include "timeline/state.h"

enum { FILE_RECORD_BYTES = 192 };

bool perform(pronk_world *world, edit *change, script_fault *fault) {
  tick_output_keep(world);
  if (!edit_perform(change, world->simulation, fault)) return false;
  loadout_replace(&world->loadout, loadout_after(world->loadout, change));
  world->revision++;
  return true;
}

static size_t weight_of_replaced(const mod_set *before, const mod_set *after) {
  size_t bytes = 0;
  for (guint i = 0; i < before->len; i++) {
    const pronk_mod *old = before->pdata[i], *mod = mod_set_find(after, old->name);
    for (const mod_file *file = old->files; old != mod && file < old->files + old->file_count; file++) {
      const mod_file *kept = mod ? mod_find_file(mod, file->path) : nullptr;
      bytes += FILE_RECORD_BYTES + (kept && kept->bytes == file->bytes ? 0 : g_bytes_get_size(file->bytes));
    }
  }
  return bytes;
}

static void weigh(const pronk_world *world, edit *change, const loadout *before) {
  if (change->mods) change->weight += weight_of_replaced(before->mods, change->mods);
  if (!change->level || !world->history_bytes) return;
  level_shelf_pack(&world->levels, change->level, world->today->level == before->level ? nullptr : world->today->level);
  change->weight += g_bytes_get_size(level_version_packed(before->level));
}

bool commit(pronk_world *world, edit *change, script_fault *fault) {
  g_autoptr(moment) before = moment_retain(present(world));
  const int actions = world->actions.count;
  if (!perform(world, change, fault)) {
    return_to(world, before);
    world->actions.count = actions;
    return false;
  }
  weigh(world, change, before->loadout);
  if (!place_before(world->at, world->log.end)) loadout_replace(&world->today, loadout_retain(world->loadout));
  journal_insert(&world->log, world->at, change, false);
  journal_changed_after(world, world->at);
  world->at.edits++;
  world->proven = world->at;
  keep_keyframe(world);
  return true;
}

// Takes over the caller's share of the edit.
static bool commit_aloud(pronk_world *world, edit *change, pronk_error *error) {
  script_fault fault;
  resume(world);
  const bool done = commit(world, change, &fault);
  edit_release(change);
  if (done) say_notes(world);
  return done || error_set(error, "%s", fault.message);
}

bool pronk_world_set_level(pronk_world *world, pronk_level *level, pronk_error *error) {
  if (level->dimensions != world->dimensions)
    return error_set(error, "%s: a %dD level cannot replace a %dD one; start the game again", level->name,
                     level->dimensions, world->dimensions);
  level_version *version = level_version_new(&world->levels, level);
  const bool done = commit_aloud(world, edit_of_level(version), error);
  level_version_release(version);
  if (done) say_level_warnings(world, level);
  return done;
}

bool pronk_world_tune(pronk_world *world, const char *key, const char *value, pronk_error *error) {
  resume(world);
  if (value && g_strcmp0(loadout_setting(world->loadout, key), value) == 0) return true;
  return commit_aloud(world, edit_of_text(EDIT_TUNE, key, value), error);
}

bool pronk_world_console(pronk_world *world, const char *line, pronk_error *error) {
  return commit_aloud(world, edit_of_text(EDIT_CONSOLE, line, nullptr), error);
}
