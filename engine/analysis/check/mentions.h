// The names that a mod's source hands to a function, which no report can list.
#pragma once

#include "analysis/check/findings.h"

/// Stands for an argument that is worked out when the call runs.
#define COMPUTED_NAME ""

/// Adds the first argument of each call of `method`, such as "go", to a set from names_new(). `mod` may be NULL.
void mentions_collect(const pronk_mod *mod, const char *method, GHashTable *names);

/// The same for every loaded mod.
void mentions_collect_all(pilot *own, const char *method, GHashTable *names);
