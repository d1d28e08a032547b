// Text as people save it. Nothing here allocates, so it may run during a tick.
#pragma once

#include "pronk.h"

typedef struct {
  const char *start;
  size_t size;
} text_span;

/// Drops a UTF-8 byte-order mark. Refuses UTF-16 and zero bytes, with `name` and the cause.
bool text_open(const char *name, text_span *text, pronk_error *error);

/// Moves the first line of `rest` into `line`, without its LF, CRLF or CR. Returns false when none is left.
bool text_next_line(text_span *rest, text_span *line);

/// How many letters must be added, dropped, changed or swapped to turn one word into the other, ignoring case.
/// Only the first 63 count.
int text_distance(const char *a, const char *b);
