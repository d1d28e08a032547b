// What a run hands to the host: events, cues and notes. It is outside the arena, so that keeping cues or not makes no
// difference to the simulation, and has a fixed size, so that filling it needs no allocation.
#pragma once

#include "script/simulation.h"

output *output_create();
void output_destroy(output *out);

/// An open output starts empty. A closed one keeps what it has and takes nothing.
void output_begin(output *out, bool open);

bool output_keeps_cues(const output *out);

/// Keeps a query as a cue, if the host asked for those.
void output_query(const script *simulation, body_index asker, const pronk_shape *shape, vec3 from, vec3 to, bool hit);
