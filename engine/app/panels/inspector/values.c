#include "app/panels/inspector/values.h"

#include "support/decimal.h"
#include "support/vec3.h"

// A slider has from this many steps to ten times as many.
static constexpr double LEAST_STEPS = 50;

// Keeps the width of a range finite.
static constexpr double FURTHEST = 1e300;

static char *rounded(const char *format, double number) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_formatd(digits, sizeof digits, format, number + 0.0));
}

char *value_text(const json_t *value) {
  if (json_is_string(value)) return g_strdup(json_string_value(value));
  if (json_is_boolean(value)) return g_strdup(json_is_true(value) ? "true" : "false");
  if (json_is_integer(value)) return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
  if (!json_is_real(value)) return g_strdup("?");
  char digits[DECIMAL_ROOM];
  return g_strndup(digits, (size_t)(decimal_write(digits, json_real_value(value)) - digits));
}

char *value_brief(const json_t *value) {
  return json_is_real(value) ? rounded("%.5g", json_real_value(value)) : value_text(value);
}

bool value_is_changed(const json_t *row) {
  const json_t *base = json_object_get(row, "base"), *from_mods = json_object_get(row, "from_mods");
  if (!json_is_true(json_object_get(row, "set"))) return false;
  return json_is_number(base) ? json_number_value(base) != json_number_value(from_mods) : !json_equal(base, from_mods);
}

char *modifier_text(const json_t *modifier) {
  static const char *const PARTS[][3] = {
      {"add", "add ", ""}, {"mul", "mul ", ""}, {"set", "set ", ""}, {"seconds", "for ", " s"}};
  GString *text = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
    const json_t *value = json_object_get(modifier, PARTS[i][0]);
    if (!value) continue;
    g_autofree char *shown = *PARTS[i][2] ? rounded("%.2f", json_number_value(value)) : value_brief(value);
    g_string_append_printf(text, "%s%s%s%s", text->len ? " " : "", PARTS[i][1], shown, PARTS[i][2]);
  }
  return g_string_free(text, FALSE);
}

value_range value_range_of(const json_t *row) {
  const double usual = report_number(row, "from_mods", 0), base = report_number(row, "base", 0);
  const double reach = usual != 0 ? 2 * fabs(usual) : json_is_integer(json_object_get(row, "default")) ? 10 : 1;
  const double low = report_number(row, "min", usual > 0 ? 0 : usual - reach);
  const double high = report_number(row, "max", usual < 0 ? 0 : usual + reach);
  value_range range = {greater(lesser(lesser(low, high), base), -FURTHEST),
                       lesser(greater(greater(low, high), base), FURTHEST)};
  if (!(range.high > range.low)) range.high = range.low + greater(fabs(range.low), 1);
  return range;
}

static bool is_whole(const json_t *row, value_range range) {
  return json_is_integer(json_object_get(row, "default")) && !json_is_real(json_object_get(row, "min")) &&
         !json_is_real(json_object_get(row, "max")) && range.high - range.low > 1;
}

char *value_at(const json_t *row, value_range range, double fraction, bool fine) {
  const double width = range.high - range.low;
  double step = pow(10, floor(log10(width / LEAST_STEPS))) / (fine ? 10 : 1);
  if (is_whole(row, range) && !fine) step = greater(step, 1);
  const double between = clamped(round((range.low + fraction * width) / step) * step, range.low, range.high);
  return rounded("%.12g", fraction <= 0 ? range.low : fraction >= 1 ? range.high : between);
}
