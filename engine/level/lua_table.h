// Runs a Lua file that only describes something, far from any world.
#pragma once

#include "level/document.h"

/// Gives the table that the source returns, as a JSON object whose keys are sorted, and whole numbers among them
/// spelled out ("1"). The source reaches nothing outside itself, and has limits of time and memory.
json_t *lua_table_run(level_draft *draft, const char *file, text_span source);
