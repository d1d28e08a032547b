// Boils a world's present down to what the archive sorts moments by.
#pragma once

#include "analysis/solve/archive.h"
#include "analysis/solve/guide.h"

sighting sight(pilot *self, const survey *found, const guide *map);

/// Names the cube of side `size` that holds a point.
uint64_t cube_key(vec3 point, double size);
