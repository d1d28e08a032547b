// Numbers as text, whatever the locale.
#pragma once

#include "support/text.h"

enum { DECIMAL_ROOM = 32 };

/// Writes text that reads back as exactly `value`, in at most DECIMAL_ROOM bytes with no terminator, and returns its
/// end. Zero has no sign.
char *decimal_write(char *out, double value);
char *decimal_write_whole(char *out, uint64_t value);

/// Reads up to `most` finite numbers with commas between them, which must be all of `text`. Returns how many, or 0.
int decimal_read_list(text_span text, double *values, int most);
