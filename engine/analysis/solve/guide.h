// A rough map of how far everywhere is from the goal and from each prize: round walls, and by way of floors rather
// than through open air. It knows nothing of the moveset, so it only says where to look first.
#pragma once

#include "analysis/solve/survey.h"

/// Target 0 is the goal, and the prizes follow it.
enum { GUIDE_GOAL = 0, GUIDE_FIRST_PRIZE = 1 };

typedef struct guide guide;

guide *guide_create(const pronk_world *world, const survey *found);
void guide_destroy(guide *map);

float guide_distance(const guide *map, int target, vec3 from);

/// A point a few steps along the way.
vec3 guide_ahead(const guide *map, int target, vec3 from);
