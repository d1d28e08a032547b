// The 3D backend's tests against other bodies, as `backend` describes them.
#pragma once

#include "physics/backend.h"

bool mesh_cast_obstacle(const obstacle *other, const pronk_shape *shape, const vec3 *from, const vec3 *delta,
                        space_hit *hit);
double mesh_obstacle_gap(const obstacle *other, const pronk_shape *shape, const vec3 *at, touch *nearest);
