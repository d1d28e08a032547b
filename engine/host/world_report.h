#pragma once

#include <jansson.h>

#include "pronk.h"

/// A report of docs/reports.md, parsed, or NULL.
json_t *world_report(pronk_world *world, const char *topic, pronk_actor_id actor);
