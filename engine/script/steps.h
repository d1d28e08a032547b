#pragma once

#include "script/simulation.h"

/// For each actor in turn: its transitions, then its state's `update`, then its `tick` handlers.
void steps_run(lua_State *lua);
