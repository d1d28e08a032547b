#pragma once

#include "script/simulation.h"

/// One tick, inside guard_run().
void tick_run(lua_State *lua, const pronk_input *inputs);
