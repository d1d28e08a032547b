// One thread's share of a search: a world of its own, in which it goes to a node of the archive and plays on at random.
#pragma once

#include "analysis/solve/sight.h"

/// What all scouts read, and none changes.
typedef struct {
  survey found;
  guide *map;
  archive *tree;
} expedition;

/// A move that was made, and what it led to.
typedef struct {
  move step;
  bool is_first; ///< Of a try, so it follows the errand's node and not the footprint before it.
  unsigned happened;
  vec3 position, centre;
  sighting seen; ///< Not set after TICK_FINAL.
} footprint;

typedef struct {
  errand task;
  uint64_t seed;
  GArray *footprints; ///< Those of each try, as far as they found something. A goal or a fault is the last.
  int64_t steps;      ///< Without those of getting there, which depend on what the scout remembers.
  bool is_doomed;     ///< No try lived or touched the ground.
} outing;

typedef struct scout scout;

/// Takes over a pilot that stands at the root. Snapshots are kept up to `cache_bytes`.
scout *scout_create(pilot *own, size_t cache_bytes);
void scout_destroy(scout *self);

void scout_explore(scout *self, const expedition *shared, outing *trip);
