// Everything that can happen to a world, at random: input, saves good and bad, tuning, console lines and rewinds.
#pragma once

#include "rig.h"

/// Does one thing, and then plays up to `most_ticks`. `digests` follows along with one for each tick of the journal.
void make_mischief(rig *game, uint64_t *seed, int most_ticks, GArray *digests);
