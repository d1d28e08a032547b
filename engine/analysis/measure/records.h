// The widest gap and the highest ledge: search for the best stunt in the open, and then build what it seems to clear.
#pragma once

#include "analysis/measure/track.h"

/// `which` is FIGURE_MAX_GAP or FIGURE_MAX_LEDGE. Every try raises `reach`, which is as in `measurements`.
void set_record(track *self, figure_id which, figure *out, GArray *reach);

void reach_raise(GArray *reach, guint column, double height);
