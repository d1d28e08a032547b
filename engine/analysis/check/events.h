// Which events the mods say they send, and which they wait for in vain.
#pragma once

#include "analysis/check/findings.h"

/// Takes the "graph" report. Call it after playing, since an event that came is no mistake, however it was named.
void find_unsent_events(findings *found, const json_t *graph, pilot *own);
