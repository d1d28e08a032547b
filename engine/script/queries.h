#pragma once

#include "script/simulation.h"

/// Pushes a hit on a path of this length: distance, the body's index or 0, the level's material, point and normal.
int push_hit(lua_State *lua, const world_hit *hit, double length);
