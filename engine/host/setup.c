#include "host/setup.h"

#include <string.h>

#include "host/data.h"
#include "host/messages.h"
#include "host/mod_paths.h"
#include "host/watchdog.h"
#include "level/level.h"
#include "script/mod.h"
#include "support/error.h"
#include "support/files.h"

enum { ARENA_BYTES_PER_BOT = 16 << 10 };

static void release_mod(void *mod) { pronk_mod_release(mod); }

static bool add_mod(world_setup *setup, int place, const char *path, pronk_error *error) {
  pronk_mod *mod = pronk_mod_read(path, error);
  if (!mod) return false;
  g_ptr_array_insert(setup->mods, place, mod);
  g_ptr_array_insert(setup->mod_paths, place, g_strdup(path));
  return true;
}

static bool read_mods(world_setup *setup, const host_options *options, bool with_base, pronk_error *error) {
  g_autoptr(GPtrArray) paths = mod_paths((const char *const *)options->mods->pdata, options->mods->len);
  for (guint i = 0; i < paths->len; i++) {
    if (!add_mod(setup, -1, paths->pdata[i], error)) return false;
    if (strcmp(pronk_mod_name(setup->mods->pdata[i]), "base") == 0) with_base = false;
  }
  g_autofree char *base = with_base && data_is_checkout() ? data_path("scripts/base") : nullptr;
  if (base && !add_mod(setup, 0, base, error)) return false;
  setup->def.mods = (pronk_mod *const *)setup->mods->pdata;
  setup->def.mod_count = setup->mods->len;
  return true;
}

// A bare name that is no file here may be one of the levels that come with the program.
static char *find_level(const char *given) {
  if (given && (!*given || strchr(given, '/') || g_file_test(given, G_FILE_TEST_EXISTS))) return g_strdup(given);
  g_autofree char *relative = g_build_filename("levels", given ? given : "playground.txt", nullptr);
  char *shipped = data_path(relative);
  return shipped ? shipped : g_strdup(given ? given : relative);
}

static bool read_level(world_setup *setup, const host_options *options, pronk_error *error) {
  setup->level_path = find_level(options->level);
  const pronk_level *level = setup->def.level = pronk_level_read(setup->level_path, options->level_start, error);
  if (!level) return false;
  if (level->dimensions == 2 && options->spawn.z != 0)
    return error_set(error, "%s: the level is 2D, so --spawn takes X,Y and not a z of %g", setup->level_path,
                     options->spawn.z);
  return true;
}

bool setup_read(world_setup *setup, const host_options *options, setup_scope scope, pronk_error *error) {
  *setup = (world_setup){.def = pronk_default_world_def(),
                         .mod_paths = g_ptr_array_new_with_free_func(g_free),
                         .mods = g_ptr_array_new_with_free_func(release_mod)};
  pronk_world_def *def = &setup->def;
  def->settings = (const char *const *)options->settings->pdata;
  def->setting_count = options->settings->len;
  def->granted = (const char *const *)options->granted->pdata;
  def->granted_count = options->granted->len;
  def->withheld = (const char *const *)options->withheld->pdata;
  def->withheld_count = options->withheld->len;
  def->spawn = options->spawn_axes ? &options->spawn : nullptr;
  def->seed = options->seed;
  def->bots = options->bots;
  def->arena_bytes += (size_t)options->bots * ARENA_BYTES_PER_BOT;
  def->history_bytes = 0;
  def->on_message = print_message;
  watchdog_attach(def);
  return (scope != SETUP_WITH_LEVEL || read_level(setup, options, error)) &&
         read_mods(setup, options, scope != SETUP_OVERRIDES, error);
}

void setup_clear(world_setup *setup) {
  if (setup->level_path && setup->def.level) pronk_level_release(setup->def.level);
  g_clear_pointer(&setup->level_path, g_free);
  g_clear_pointer(&setup->mod_paths, g_ptr_array_unref);
  g_clear_pointer(&setup->mods, g_ptr_array_unref);
}

bool output_spares(const char *output, const char *input, pronk_error *error) {
  const bool same = output && input && path_is_same_file(output, input) && g_file_test(input, G_FILE_TEST_IS_REGULAR);
  return !same || error_set(error, "%s: this file is being read, so it will not be written over", output);
}

bool setup_spares(const world_setup *setup, const char *output, pronk_error *error) {
  bool spared = output_spares(output, setup->level_path, error);
  for (size_t i = 0; spared && setup->def.level && i < setup->def.level->file_count; i++)
    spared = output_spares(output, setup->def.level->files[i], error);
  for (guint i = 0; spared && i < setup->mods->len; i++) {
    const pronk_mod *mod = setup->mods->pdata[i];
    spared = output_spares(output, setup->mod_paths->pdata[i], error);
    for (size_t file = 0; spared && file < mod->file_count; file++)
      spared = output_spares(output, mod->files[file].label, error);
  }
  return spared;
}

action_names declared_actions(const pronk_world *world) {
  action_names actions;
  for (int i = 0; i < PRONK_MAX_ACTIONS; i++) actions.names[i] = pronk_world_action_name(world, i);
  return actions;
}
