// A world that runs by itself, with history kept as it is in play. The first player stands still.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "probe.h"

static const pronk_input hands_off;

void probe_ticks(const probe *setup) {
  double best_load = INFINITY, best_play = INFINITY;
  uint64_t digest = 0;
  for (int pass = 0; pass < setup->passes; pass++) {
    double start = probe_cpu_ns();
    pronk_world *world = probe_world(setup);
    double loaded = probe_cpu_ns();
    for (int tick = 0; tick < setup->ticks; tick++) probe_step(world, &hands_off);
    best_play = fmin(best_play, probe_cpu_ns() - loaded);
    best_load = fmin(best_load, loaded - start);
    digest = pronk_world_digest(world);
    pronk_world_destroy(world);
  }
  printf("load_ns %.0f\ntick_ns %.1f\ndigest %" PRIu64 "\n", best_load, best_play / setup->ticks, digest);
}

// Counting is a task of its own, so that it is not in the time.
void probe_events(const probe *setup) {
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  pronk_world *world = probe_world(setup);
  for (int tick = 0; tick < setup->ticks; tick++) {
    probe_step(world, &hands_off);
    size_t count;
    const pronk_event *events = pronk_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
      int so_far = GPOINTER_TO_INT(g_hash_table_lookup(counts, events[i].name));
      g_hash_table_insert(counts, g_strdup(events[i].name), GINT_TO_POINTER(so_far + 1));
    }
  }
  pronk_world_destroy(world);

  GHashTableIter each;
  void *name, *count;
  g_hash_table_iter_init(&each, counts);
  while (g_hash_table_iter_next(&each, &name, &count)) printf("%s %d\n", (char *)name, GPOINTER_TO_INT(count));
}
