// Edits and moves through time, after a stretch of play.
#include <math.h>
#include <stdio.h>

#include "probe.h"

enum { MOMENTS = 40, TRAIL_TICKS = 10 * PRONK_TICKS_PER_SECOND };

// Plays as at a keyboard, changing what is held a few times a second.
static pronk_world *played_world(const probe *setup) {
  pronk_world *world = probe_world(setup);
  g_autoptr(GRand) dice = g_rand_new_with_seed(1);
  int jump = pronk_world_action(world, "jump");
  if (jump < 0) probe_fail("the mods have no action called jump");
  pronk_input input = {};
  for (int tick = 0; tick < setup->ticks; tick++) {
    if (g_rand_int_range(dice, 0, 16) == 0) {
      input = (pronk_input){.move_x = g_rand_int_range(dice, -1, 2)};
      if (g_rand_boolean(dice)) pronk_actions_add(&input.held, jump);
    }
    probe_step(world, &input);
  }
  return world;
}

// The cost depends on the way to the nearest keyframe, so this tries moments from last to first and gives the worst.
static void measure_moments(const probe *setup, void (*visit)(pronk_world *world, int64_t tick)) {
  double best[MOMENTS], worst = 0;
  for (int pass = 0; pass < setup->passes; pass++) {
    pronk_world *world = played_world(setup);
    for (int i = MOMENTS - 1; i >= 0; i--) {
      double start = probe_cpu_ns();
      visit(world, (int64_t)setup->ticks * (i + 1) / (MOMENTS + 1));
      double time = probe_cpu_ns() - start;
      best[i] = pass ? fmin(best[i], time) : time;
      if (pass == setup->passes - 1) worst = fmax(worst, best[i]);
    }
    pronk_world_destroy(world);
  }
  printf("worst_ns %.0f\n", worst);
}

static void rewind_to(pronk_world *world, int64_t tick) {
  if (!pronk_world_rewind(world, tick)) probe_fail("a rewind failed");
}

static void trail_from(pronk_world *world, int64_t tick) {
  int64_t from = MIN(tick, pronk_world_tick(world) - TRAIL_TICKS);
  size_t count = 0;
  pronk_free(pronk_world_trail(world, from, from + TRAIL_TICKS, true, &count));
  if (count != TRAIL_TICKS) probe_fail("a trail came out short");
}

void probe_rewinds(const probe *setup) { measure_moments(setup, rewind_to); }
void probe_trails(const probe *setup) { measure_moments(setup, trail_from); }

// The two files are versions of one mod, which are saved over each other in turn.
void probe_reloads(const probe *setup) {
  pronk_world *world = played_world(setup);
  double best = INFINITY;
  for (int save = 0; save <= 2 * setup->passes; save++) {
    double start = probe_cpu_ns();
    pronk_mod *mod = probe_read_mod(setup->files[save % 2]);
    if (!pronk_world_load_mods(world, &mod, 1)) probe_fail("a reload failed");
    pronk_mod_release(mod);
    // The first may be the version that is already loaded.
    if (save > 0) best = fmin(best, probe_cpu_ns() - start);
    probe_step(world, &(pronk_input){});
  }
  printf("reload_ns %.0f\n", best);
  pronk_world_destroy(world);
}

void probe_snapshots(const probe *setup) {
  pronk_world *world = played_world(setup);
  double best = INFINITY;
  for (int pass = 0; pass < setup->passes; pass++) {
    double start = probe_cpu_ns();
    pronk_snapshot *snapshot = pronk_world_snapshot(world);
    pronk_world_restore(world, snapshot);
    pronk_snapshot_free(snapshot);
    best = fmin(best, probe_cpu_ns() - start);
  }
  printf("snapshot_ns %.0f\n", best);
  pronk_world_destroy(world);
}
