#include "support/decimal.h"

#include <glib.h>
#include <math.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

char *decimal_write_whole(char *out, uint64_t value) {
  char digits[20], *first = digits + sizeof digits;
  do *--first = (char)('0' + value % 10);
  while (value /= 10);
  return mempcpy(out, first, (size_t)(digits + sizeof digits - first));
}

// Writes digits of `rest / 2^places` until they are within `slack` (in the same scale) of it.
static char *write_fraction(char *out, wide rest, wide slack, int places) {
  const wide one = (wide)1 << places;
  for (;;) {
    rest *= 10;
    slack *= 10;
    const int digit = (int)(rest >> places);
    rest &= one - 1;
    const bool round_up = rest > one / 2;
    const bool close_enough = (round_up ? one - rest : rest) < slack;
    *out++ = (char)('0' + digit + (close_enough && round_up));
    if (close_enough) return out;
  }
}

// printf gives 17 digits where fewer would do, and takes longer over a trace line than the tick took.
char *decimal_write(char *out, double value) {
  const double size = fabs(value);
  if (size != 0 && !(size > 1e-6 && size < 1e15)) return out + strlen(g_ascii_dtostr(out, DECIMAL_ROOM, value));
  if (value < 0) *out++ = '-';
  const uint64_t whole = (uint64_t)size;
  out = decimal_write_whole(out, whole);
  if ((double)whole == size) return out;

  // Counted in quarters of the last bit, since the neighbour below a power of two is only half as far.
  int exponent;
  const double fraction = frexp(size, &exponent);
  const int places = 55 - exponent;
  const wide quarters = (uint64_t)(fraction * 0x1p55);
  *out++ = '.';
  return write_fraction(out, quarters & (((wide)1 << places) - 1), fraction == 0.5 ? 1 : 2, places);
}

int decimal_read_list(text_span text, double *values, int most) {
  char copy[256];
  if (text.size >= sizeof copy) return 0;
  *(char *)mempcpy(copy, text.start, text.size) = '\0';
  char *next = copy;
  for (int count = 0; count < most; next++) {
    const char *start = next;
    values[count] = g_ascii_strtod(start, &next);
    if (next == start || !isfinite(values[count++])) return 0;
    while (*next == ' ') next++;
    if (*next != ',') return *next ? 0 : count;
  }
  return 0;
}
