// Ends scripts that hang. One thread polls every watched world, and counts the CPU time of the thread that runs it,
// so a busy machine or a debugger is no fault. The worlds themselves do no work for it.
#pragma once

#include "pronk.h"

/// Worlds made from `def` are then watched until they are destroyed. It sets `on_create` and `on_destroy`, and leaves
/// `context` to the caller.
void watchdog_attach(pronk_world_def *def);

/// A world is taken to run on the thread that made it. Call this from another before using the world there.
void watchdog_adopt(pronk_world *world);
