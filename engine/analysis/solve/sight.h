// Boils a world's present down to what the archive sorts moments by.
#pragma once

#include "analysis/solve/archive.h"
#include "analysis/solve/guide.h"

sighting sight(pilot *self, const survey *found, const guide *map);
