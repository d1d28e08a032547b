// Keys and glyphs that two things claim. A name that is defined twice does not load at all.
#pragma once

#include "analysis/check/findings.h"

/// These take the "actions" and the "graph" report.
void find_shared_keys(findings *found, const json_t *actions);
void find_shared_glyphs(findings *found, const json_t *graph);
