#include "testing.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "support/decimal.h"

static const char *written(double value) {
  static char text[DECIMAL_ROOM + 1];
  *decimal_write(text, value) = '\0';
  return text;
}

static void round_numbers_are_short(void **) {
  assert_string_equal(written(0.1), "0.1");
  assert_string_equal(written(-13.6), "-13.6");
  assert_string_equal(written(8), "8");
  assert_string_equal(written(-0.0), "0");
  assert_string_equal(written(0.1 + 0.2), "0.30000000000000004");
}

static void every_number_reads_back_exactly(void **) {
  uint64_t seed = 1;
  for (int i = 0; i < 20000; i++) {
    const double scale = ldexp(1, (int)random_between(&seed, -30, 60));
    const double tenths = floor(random_between(&seed, 0, 1e4)) / 1000;
    const double values[] = {random_between(&seed, -scale, scale), scale, nextafter(scale, 0), tenths,
                             nextafter(tenths, 0)};
    for (size_t j = 0; j < G_N_ELEMENTS(values); j++)
      assert_true(g_ascii_strtod(written(values[j]), nullptr) == values[j]);
  }
}

static int count_in(const char *text) {
  double values[3];
  return decimal_read_list((text_span){text, strlen(text)}, values, 3);
}

static void a_list_is_all_finite_numbers(void **) {
  assert_int_equal(count_in("1.5, -2e3"), 2);
  const char *const wrong[] = {"", "1,", ",1", "1,2,3,4", "1x", "nan", "1e999"};
  for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) assert_int_equal(count_in(wrong[i]), 0);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(round_numbers_are_short),
      cmocka_unit_test(every_number_reads_back_exactly),
      cmocka_unit_test(a_list_is_all_finite_numbers),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
