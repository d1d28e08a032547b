// Actors that take input.
#pragma once

#include "script/simulation.h"

/// Gives each player this tick's input: the host's, or a bot's own.
void players_read_input(lua_State *lua, const pronk_input *inputs);

/// The body of a player, or 0.
body_index players_body(const simulation_state *state, int number);
