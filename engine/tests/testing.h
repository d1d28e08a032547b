// What every C test includes.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(value, expected, within) check_near((value), (expected), (within), #value, __FILE__, __LINE__)

void check_near(double value, double expected, double within, const char *what, const char *file, int line);

/// A seeded draw for property tests, from `low` up to but not including `high`. `*seed` must not be 0.
double random_between(uint64_t *seed, double low, double high);
