#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(pronk_error *error, const char *format, ...) {
  if (!error) return false;
  // Formatted aside, so that the arguments may quote the message that they replace.
  pronk_error next;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(next.message, sizeof next.message, format, arguments);
  va_end(arguments);
  *error = next;
  return false;
}
