#pragma once

#include "level/level.h"
#include "support/text.h"

/// pronk_level_read() for a file whose bytes are already in memory. The files that it refers to are read from disk.
pronk_level *level_read_bytes(const char *path, text_span bytes, const char *start, pronk_error *error);
