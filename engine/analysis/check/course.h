// The level that mods are checked in: a long hall with every kind of surface, and then one of every entity.
#pragma once

#include "analysis/pilot.h"

typedef struct {
  char *text;       ///< Of a stage.
  GArray *stations; ///< Of `vec3`: the things in it that are worth playing near.
} course;

/// Takes the "graph" report, or NULL for a hall without entities.
course course_build(int dimensions, const json_t *graph);
void course_clear(course *self);

/// In the air over a station, or a little to its side.
vec3 course_spawn(vec3 station, int visit);
