// Making and destroying worlds.
#include <string.h>

#include "support/error.h"
#include "support/files.h"
#include "timeline/state.h"

pronk_world_def pronk_default_world_def() {
  return (pronk_world_def){.players = 1, .seed = 1, .arena_bytes = 256 << 20, .history_bytes = 64 << 20};
}

static void release_moment(void *then) { moment_release(then); }

pronk_world *world_allocate(const pronk_world_def *def) {
  pronk_world *world = g_new0(pronk_world, 1);
  world->origin.granted = g_ptr_array_new_with_free_func(g_free);
  world->origin.withheld = g_ptr_array_new_with_free_func(g_free);
  world->levels.versions = g_ptr_array_new();
  world->log = journal_new();
  world->history_bytes = def->history_bytes;
  world->keyframes = g_ptr_array_new_with_free_func(release_moment);
  world->snapshots = g_rc_box_new0(snapshot_tally);
  world->complaints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  world->cues = def->cues;
  world->on_message = def->on_message;
  world->on_destroy = def->on_destroy;
  world->context = def->context;
  return world;
}

void pronk_world_destroy(pronk_world *world) {
  if (!world) return;
  pronk_world_stop_recording(world);
  if (world->simulation && world->on_destroy) world->on_destroy(world->context, world);
  g_clear_pointer(&world->simulation, script_destroy);
  g_ptr_array_unref(world->keyframes);
  moment_release(world->anchor);
  moment_release(world->unsaved);
  tick_output_release(world->output);
  journal_clear(&world->log);
  loadout_release(world->origin.loadout);
  loadout_release(world->loadout);
  loadout_release(world->today);
  wishes_clear(&world->wishes);
  g_ptr_array_unref(world->origin.granted);
  g_ptr_array_unref(world->origin.withheld);
  g_ptr_array_unref(world->levels.versions);
  g_rc_box_release(world->snapshots);
  g_hash_table_unref(world->complaints);
  g_free(world->inputs);
  g_free(world->next_inputs);
  g_free(world);
}

GPtrArray *parse_settings(const pronk_world_def *def, pronk_error *error) {
  g_autoptr(GPtrArray) settings = edit_list_new();
  for (size_t i = 0; i < def->setting_count; i++) {
    g_auto(GStrv) parts = g_strsplit(def->settings[i], "=", 2);
    if (g_strv_length(parts) < 2) {
      error_set(error, "the setting \"%s\" has no value; write KEY=VALUE", def->settings[i]);
      return nullptr;
    }
    g_ptr_array_add(settings, edit_of_text(EDIT_TUNE, g_strstrip(parts[0]), g_strstrip(parts[1])));
  }
  return g_steal_pointer(&settings);
}

static bool check_def(const pronk_world_def *def, pronk_error *error) {
  if (!def->level) return error_set(error, "a world needs a level");
  if (def->players < 1 || def->players > PRONK_MAX_PLAYERS)
    return error_set(error, "a world takes from 1 to %d players, not %d", PRONK_MAX_PLAYERS, def->players);
  if (def->bots < 0 || def->bots > PRONK_MAX_BOTS)
    return error_set(error, "a world takes from 0 to %d bots, not %d", PRONK_MAX_BOTS, def->bots);
  if (def->arena_bytes < SMALLEST_ARENA)
    return error_set(error, "a world needs an arena of at least %d bytes, not %zu", SMALLEST_ARENA, def->arena_bytes);
  if (def->spawn && !spawn_is_sound(*def->spawn))
    return error_set(error, "the spawn %g,%g,%g is not within %g of the origin", def->spawn->x, def->spawn->y,
                     def->spawn->z, FARTHEST_SPAWN);
  for (size_t i = 0; i < def->granted_count; i++)
    for (size_t j = 0; j < def->withheld_count; j++)
      if (strcmp(def->granted[i], def->withheld[j]) == 0)
        return error_set(error, "the ability \"%s\" is both granted and withheld", def->granted[i]);
  return mods_are_distinct(def->mods, def->mod_count, error);
}

static mod_set *with_stock(const pronk_world_def *def) {
  g_autoptr(GPtrArray) stock = mod_set_new();
  for (size_t i = 0; i < def->mod_count; i++)
    if (strcmp(def->mods[i]->name, "base") == 0) g_ptr_array_add(stock, mod_retain(def->mods[i]));
  if (!stock->len) g_ptr_array_add(stock, pronk_mod_stock());
  return mod_set_with(stock, def->mods, def->mod_count);
}

static void fill_origin(pronk_world *world, const pronk_world_def *def, const GPtrArray *settings) {
  world_origin *origin = &world->origin;
  origin->seed = def->seed;
  origin->arena_bytes = def->arena_bytes;
  origin->players = def->players;
  origin->bots = def->bots;
  origin->has_spawn = def->spawn != nullptr;
  if (def->spawn) origin->spawn = *def->spawn;
  for (size_t i = 0; i < def->granted_count; i++) g_ptr_array_add(origin->granted, g_strdup(def->granted[i]));
  for (size_t i = 0; i < def->withheld_count; i++) g_ptr_array_add(origin->withheld, g_strdup(def->withheld[i]));

  g_autoptr(GPtrArray) mods = with_stock(def);
  level_version *level = level_version_new(&world->levels, def->level);
  origin->loadout = loadout_new(mods, level);
  level_version_release(level);
  for (guint i = 0; i < settings->len; i++)
    loadout_replace(&origin->loadout, loadout_after(origin->loadout, settings->pdata[i]));
}

static bool has_lua(const pronk_mod *mod) {
  for (size_t i = 0; i < mod->file_count; i++)
    if (path_has_extension(mod->files[i].path, ".lua") && !strchr(mod->files[i].path, '/')) return true;
  return false;
}

static void warn_of_idle_mods(const pronk_world *world, const pronk_world_def *def) {
  for (size_t i = 0; i < def->mod_count; i++) {
    if (has_lua(def->mods[i])) continue;
    g_autofree char *text = g_strdup_printf("%s: the mod has no .lua file in its top folder", def->mods[i]->name);
    say(world, PRONK_MESSAGE_WARNING, text, "");
  }
}

pronk_world *pronk_world_create(const pronk_world_def *def, pronk_error *error) {
  g_autoptr(GPtrArray) settings = check_def(def, error) ? parse_settings(def, error) : nullptr;
  if (!settings) return nullptr;
  pronk_world *world = world_allocate(def);
  fill_origin(world, def, settings);
  say_level_warnings(world, def->level);
  warn_of_idle_mods(world, def);
  if (!world_start(world, def, error)) g_clear_pointer(&world, pronk_world_destroy);
  return world;
}
