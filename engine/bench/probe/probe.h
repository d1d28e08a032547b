// Times one task through the public API and prints `key value` lines for bench.py. Keys that end in `_ns` are CPU
// time from the best pass; the others are checksums. Any failure ends the process.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef struct {
  pronk_level *level;
  char **mods;  ///< Paths, loaded after `base`.
  char **files; ///< The task's own arguments.
  int bots, ticks, passes;
} probe;

[[noreturn]] void probe_fail(const char *message);
double probe_cpu_ns();
pronk_mod *probe_read_mod(const char *path);
pronk_world *probe_world(const probe *setup);
void probe_step(pronk_world *world, const pronk_input *input);

void probe_rays(const probe *setup);
void probe_sweeps(const probe *setup);
void probe_overlaps(const probe *setup);
void probe_ticks(const probe *setup);
void probe_events(const probe *setup);
void probe_reloads(const probe *setup);
void probe_rewinds(const probe *setup);
void probe_trails(const probe *setup);
void probe_snapshots(const probe *setup);
