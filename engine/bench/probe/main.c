#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "probe.h"

static const struct {
  const char *name;
  void (*run)(const probe *setup);
  guint file_count;
} tasks[] = {
    {"rays", probe_rays, 1},       {"sweeps", probe_sweeps, 1}, {"overlaps", probe_overlaps, 1},
    {"ticks", probe_ticks, 0},     {"events", probe_events, 0}, {"reloads", probe_reloads, 2},
    {"rewinds", probe_rewinds, 0}, {"trails", probe_trails, 0}, {"snapshots", probe_snapshots, 0},
};

void probe_fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

double probe_cpu_ns() {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

pronk_mod *probe_read_mod(const char *path) {
  pronk_error error;
  pronk_mod *mod = pronk_mod_read(path, &error);
  if (!mod) probe_fail(error.message);
  return mod;
}

// A fault suspends an ability, which would make the figures look better than they are.
static void refuse_faults(void *, const pronk_message *message) {
  if (message->kind == PRONK_MESSAGE_FAULT) probe_fail(message->text);
}

pronk_world *probe_world(const probe *setup) {
  g_autoptr(GPtrArray) mods = g_ptr_array_new_with_free_func((GDestroyNotify)pronk_mod_release);
  for (char **path = setup->mods; path && *path; path++) g_ptr_array_add(mods, probe_read_mod(*path));

  pronk_world_def def = pronk_default_world_def();
  def.level = setup->level;
  def.mods = (pronk_mod **)mods->pdata;
  def.mod_count = mods->len;
  def.bots = setup->bots;
  def.on_message = refuse_faults;
  pronk_error error;
  pronk_world *world = pronk_world_create(&def, &error);
  if (!world) probe_fail(error.message);
  return world;
}

void probe_step(pronk_world *world, const pronk_input *input) {
  if (!pronk_world_step(world, input)) probe_fail("a tick failed");
}

int main(int argc, char **argv) {
  probe setup = {.ticks = 600, .passes = 5};
  const GOptionEntry options[] = {
      {"mod", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &setup.mods, "Load this mod", "PATH"},
      {"bots", 0, 0, G_OPTION_ARG_INT, &setup.bots, "Add players on random input", "N"},
      {"ticks", 0, 0, G_OPTION_ARG_INT, &setup.ticks, "Play this long", "N"},
      {"passes", 0, 0, G_OPTION_ARG_INT, &setup.passes, "Take the best of this many", "N"},
      {0},
  };
  g_autoptr(GOptionContext) context = g_option_context_new("TASK LEVEL [FILE...]");
  g_option_context_add_main_entries(context, options, nullptr);
  GError *mistake = nullptr;
  if (!g_option_context_parse(context, &argc, &argv, &mistake)) probe_fail(mistake->message);

  for (size_t i = 0; argc >= 3 && i < G_N_ELEMENTS(tasks); i++) {
    if (!g_str_equal(argv[1], tasks[i].name) || g_strv_length(argv + 3) != tasks[i].file_count) continue;
    pronk_error error;
    setup.level = pronk_level_read(argv[2], nullptr, &error);
    if (!setup.level) probe_fail(error.message);
    setup.files = argv + 3;
    tasks[i].run(&setup);
    pronk_level_release(setup.level);
    g_strfreev(setup.mods);
    return EXIT_SUCCESS;
  }
  probe_fail(g_option_context_get_help(context, TRUE, nullptr));
}
