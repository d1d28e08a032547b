// Messages on standard error. Control characters are shown, not obeyed, since the text may be a stranger's.
#pragma once

#include "host/options.h"

/// Fits `pronk_world_def.on_message`, and ignores `context`.
void print_message(void *context, const pronk_message *message);

/// Prints one line.
[[gnu::format(printf, 1, 2)]] void print_line(const char *format, ...);

/// Prints the error and returns STATUS_BAD_INPUT.
exit_status report_bad_input(const pronk_error *error);

/// The text with its control characters, other than tabs and line ends, spelt out. Free it with g_free().
char *printable(const char *text);
