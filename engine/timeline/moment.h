// A world at one place in its journal. Shared and unchanging; it may outlive the world.
#pragma once

#include "timeline/journal.h"

/// A tick's events and cues, copied out of the simulation before something else overwrites them.
typedef struct {
  pronk_event *events;
  pronk_cue *cues;
  size_t event_count, cue_count, bytes;
} tick_output;

typedef struct {
  arena_snapshot *memory;
  journal_place place;
  loadout *loadout;
  tick_output *output;
  size_t bytes; ///< Without `memory`.
  pronk_input inputs[];
} moment;

moment *moment_take(pronk_world *world);
void moment_restore(pronk_world *world, const moment *then);
moment *moment_retain(moment *then);
void moment_release(moment *then);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(moment, moment_release)

/// Call before running anything but a tick in the simulation. Taking a moment does it too.
void tick_output_keep(pronk_world *world);
void tick_output_release(tick_output *output);
