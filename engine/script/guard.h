// Running Lua so that nothing it does can stop the game.
//
// Every fault leaves by one long jump, straight past `pcall`, close handlers and C frames. That is safe because the
// caller restores the arena afterwards, and nothing that ran had anything else to let go of.
#pragma once

#include "script/simulation.h"

/// Starts the chunk name of the runtime's own files, so that messages can look past them to the mod's line.
#define RUNTIME_MARK "[pronk] "

typedef enum {
  RUN_TICK,
  RUN_EDIT,
  RUN_MORE,     ///< The rest of an edit: it adds to the output.
  RUN_QUIET,    ///< Leaves the output alone.
  RUN_LOCATING, ///< A tick that is known to end, under a slow hook: the watchdog is not shown it.
} run_kind;

guard *guard_create();
void guard_destroy(guard *protection);

/// Calls `body`, which finds `arguments` through guard_arguments().
bool guard_run(script *simulation, run_kind kind, lua_CFunction body, void *arguments, script_fault *fault);
void *guard_arguments(lua_State *lua);

/// Tells the watchdog that a long job of the engine's is getting on.
void guard_progress(script *simulation);

/// Makes `thread` the one that an interrupt stops, and gives the one before.
lua_State *guard_switch_thread(script *simulation, lua_State *thread);

/// The fault that is being written. guard_escape() ends the run with it.
script_fault *guard_fault(const script *simulation);
[[noreturn]] void guard_escape(script *simulation);

/// Ends the run with the error message on top of `thread`'s stack.
[[noreturn]] void guard_fail_with_error(script *simulation, lua_State *thread);
[[noreturn]] void guard_fail_for_memory(void *context, size_t size);
