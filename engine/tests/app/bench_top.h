// What the window's tests share: a scratch folder, and a list of what was said.
#pragma once

#include "app/report.h"
#include "testing.h"

typedef struct {
  char *folder, *home; ///< The test runs in `folder`, and goes back to `home`.
  GString *said;       ///< One message a line.
  int reloads;
  messenger messages;
} bench_top;

/// Fixtures for cmocka, whose state is the bench_top.
int bench_top_open(void **state);
int bench_top_close(void **state);

#define BENCH_TEST(name) cmocka_unit_test_setup_teardown(name, bench_top_open, bench_top_close)

/// Writes in place, making any folders on the way.
void write_text(const char *path, const char *text);

int times_said(const bench_top *top, const char *text);
