// Opening a recording as a world, perhaps under other mods and settings.
#include <inttypes.h>
#include <string.h>

#include "support/error.h"
#include "support/files.h"
#include "timeline/recording.h"
#include "timeline/recording_reader.h"

static void override_mods(mod_set **mods, const pronk_world_def *def) {
  g_autoptr(GPtrArray) recorded = *mods;
  *mods = mod_set_with(recorded, def->mods, def->mod_count);
}

static bool names_a_mod(const pronk_world_def *def, const char *name) {
  for (size_t i = 0; i < def->mod_count; i++)
    if (strcmp(def->mods[i]->name, name) == 0) return true;
  return false;
}

static bool names_a_setting(const GPtrArray *settings, const char *key) {
  for (guint i = 0; i < settings->len; i++)
    if (strcmp(((const edit *)settings->pdata[i])->subject, key) == 0) return true;
  return false;
}

// Nothing shares the journal yet, so its edits may still be changed.
static void override(pronk_world *world, const pronk_world_def *def, const GPtrArray *settings) {
  loadout **start = &world->origin.loadout;
  override_mods(&(*start)->mods, def);
  for (guint i = 0; i < settings->len; i++) loadout_replace(start, loadout_after(*start, settings->pdata[i]));

  edit *previous = nullptr;
  for (size_t i = 0; i < world->log.end.edits; i++) {
    edit *change = journal_edit(&world->log, i);
    if (change->mods && def->mod_count) override_mods(&change->mods, def);
    // Other code gets its own chance to fault.
    const bool is_excused = edit_suspends(change->kind) && names_a_mod(def, change->detail);
    const bool tells_of_excused = change->kind == EDIT_FAULT && previous && previous->kind == EDIT_NOTHING;
    if (is_excused || tells_of_excused || (change->kind == EDIT_TUNE && names_a_setting(settings, change->subject)))
      change->kind = EDIT_NOTHING;
    previous = change;
  }
}

// Whoever plays on from the recording gets the mods, level and tuning that it ended with.
static void look_to_the_end(pronk_world *world) {
  for (size_t i = 0; i < world->log.end.edits; i++)
    loadout_replace(&world->today, loadout_after(world->today, journal_edit(&world->log, i)));
  mod_set *mods = world->today->mods;
  wishes_clear(&world->wishes);
  world->wishes = (mod_wishes){g_ptr_array_ref(mods), g_ptr_array_ref(mods), mod_set_new(), nullptr};
}

static void warn_of_condition(const pronk_world *world, const char *path, recording_condition condition) {
  if (condition == RECORDING_WHOLE) return;
  g_autofree char *text = g_strdup_printf("%s: the recording %s after tick %" PRId64, path,
                                          world->replay.damaged ? "is damaged" : "was cut short", world->log.end.tick);
  say(world, PRONK_MESSAGE_WARNING, text, "It plays up to there.");
}

pronk_world *pronk_world_open(const char *path, const pronk_world_def *def, pronk_error *error) {
  g_autoptr(GPtrArray) settings =
      mods_are_distinct(def->mods, def->mod_count, error) ? parse_settings(def, error) : nullptr;
  g_autoptr(GBytes) file = settings ? file_read(path, RECORDING_MAX_BYTES, error) : nullptr;
  if (!file) return nullptr;
  pronk_world *world = world_allocate(def);
  const recording_condition condition = recording_read(world, path, file, error);
  g_clear_pointer(&file, g_bytes_unref);
  if (condition != RECORDING_REFUSED) override(world, def, settings);
  if (condition == RECORDING_REFUSED || !world_start(world, def, error)) {
    pronk_world_destroy(world);
    return nullptr;
  }
  world->is_replay = true;
  world->replay.damaged = condition == RECORDING_DAMAGED;
  look_to_the_end(world);
  warn_of_condition(world, path, condition);
  return world;
}
