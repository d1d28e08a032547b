// Memory for large tables that are read at random.
#pragma once

#include <stddef.h>

/// Zeroed and aligned to a page, or NULL. It is taken from the system only as it is written.
void *pages_reserve(size_t bytes);
void pages_release(void *pages, size_t bytes);
