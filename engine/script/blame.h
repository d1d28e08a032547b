// Saying whose fault it was, and where. Nothing here allocates or runs Lua, since the state may be half way through
// anything.
#pragma once

#include "script/simulation.h"

/// Starts a fault of this kind, laid on the owner whose callback is running.
void blame_running(const script *simulation, script_fault_kind kind, script_fault *fault);

/// Writes `file:line: what` with the innermost line of a mod on `thread`, or else the owner's place; and the traceback.
void blame_describe(const script *simulation, lua_State *thread, const char *what, script_fault *fault);

/// The same for the error value on top of `thread`'s stack, which may name a line already.
void blame_describe_error(const script *simulation, lua_State *thread, script_fault *fault);

/// These two go to the biggest consumer, who need not be the one running.
void blame_overrun(const script *simulation, lua_State *thread, size_t wanted, script_fault *fault);
void blame_hang(const script *simulation, lua_State *thread, size_t samples[ARENA_MAX_OWNERS], script_fault *fault);

/// Finds the innermost call, from `level` outward, that is in a mod's file. Its `source` is "@" and the file's label.
bool blame_find_mod_frame(lua_State *thread, int level, lua_Debug *frame);

/// Where the running owner has called a helper in another folder, such as the stock moveset's, the mistake is most
/// likely in the call. This then writes `file:line: in a call to `, to go before the helper's message; otherwise "".
void blame_name_caller(const script *simulation, lua_State *thread, int level, char *text, size_t size);
