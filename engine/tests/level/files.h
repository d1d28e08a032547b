// A scratch folder of level files, and ways to look at what was read from them.
#pragma once

#include <stdio.h>

#include "level/level.h"
#include "testing.h"

/// Each test gets an empty working directory, and the levels that it read are released after it.
#define LEVEL_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

void put_bytes(const char *path, const void *bytes, size_t size);

/// Writes formatted text, in which ` stands for ", so that XML and JSON stay readable in C.
[[gnu::format(printf, 2, 3)]] void put(const char *path, const char *format, ...);

/// Enough of an image for its size to be read.
void put_image(const char *path, int width, int height);

/// These fail the test unless the level loads.
const pronk_level *load(const char *path);
const pronk_level *load_at(const char *path, const char *start);

/// Fails the test unless the level is refused with a message that contains `expected`.
void assert_refused(const char *path, const char *expected);
void assert_contains(const char *text, const char *expected);

/// The grid, top row first, as the glyphs of a text level with `|` between rows.
void assert_grid(const pronk_level *level, const char *expected);
void assert_vector(vec3 vector, double x, double y, double z);
void assert_outline_bounds(const pronk_level *level, size_t outline, double left, double bottom, double right,
                           double top);
void assert_same_level(const pronk_level *level, const pronk_level *other);

/// "" when there is none.
const char *property_of(const pronk_level *level, size_t object, const char *key);
const char *fact_of(const pronk_level *level, const char *key);
bool watches(const pronk_level *level, const char *path);
