#include "testing.h"

#include <math.h>

void check_near(double value, double expected, double within, const char *what, const char *file, int line) {
  if (fabs(value - expected) <= within) return;
  print_error("%s is %.12g, not within %g of %.12g\n", what, value, within, expected);
  _fail(file, line);
}

double random_between(uint64_t *seed, double low, double high) {
  *seed ^= *seed << 13;
  *seed ^= *seed >> 7;
  *seed ^= *seed << 17;
  return low + (high - low) * (double)((*seed * 0x9E3779B97F4A7C15U) >> 11) * 0x1p-53;
}
