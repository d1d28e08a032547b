// The level that mods are checked in: a long hall with every kind of surface, and then one of every entity.
#pragma once

#include "analysis/pilot.h"

typedef struct {
  char *text;       ///< Of a stage.
  GArray *stations; ///< Of `vec3`: the things in it that are worth playing near.
} course;

/// Takes the "graph" report, and the set of entities that scripts spawn. Those may count on what their maker hands
/// them, so they are left out unless they have a glyph.
course course_build(int dimensions, const json_t *graph, GHashTable *spawned);
void course_clear(course *self);

/// In the air over a station, or a little to its side.
vec3 course_spawn(vec3 station, int visit);
