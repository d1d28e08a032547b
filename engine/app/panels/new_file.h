#pragma once

#include "pronk.h"

/// Makes an empty file in the current folder, named `STEM.EXTENSION`, or `STEM-2.EXTENSION` and so on if that is taken,
/// so that nothing is ever written over. Gives its name, which the caller frees, or NULL.
char *claim_new_file(const char *stem, const char *extension, pronk_error *error);
