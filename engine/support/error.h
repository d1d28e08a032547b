#pragma once

#include "pronk.h"

/// Fills `error`, if there is one, and returns false, so that a failure is one statement.
[[gnu::format(printf, 2, 3)]] bool error_set(pronk_error *error, const char *format, ...);
