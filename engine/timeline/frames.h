// One tick as the journal holds it: what changed in the inputs, and a digest of the world afterwards.
#pragma once

#include "pronk.h"
#include "timeline/wire.h"

/// Makes an input safe to simulate: what is not finite is centred, and the stick stays in its square or circle.
pronk_input input_tidied(pronk_input input, int dimensions);

/// `inputs` has the last tick's for each player, and is brought up to date. A `digest` of 0 is none.
void frame_write(GString *out, pronk_input *inputs, const pronk_input *next, int players, int64_t tick,
                 uint64_t digest);

/// As much of a digest as was kept.
typedef struct {
  uint64_t bits, mask;
} frame_digest;

frame_digest frame_read(wire *in, pronk_input *inputs, int players);
