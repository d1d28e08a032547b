#include "analysis/plot.h"
#include "analysis/plot/sheet.h"

enum { PICTURE_WIDTH = 1100, PICTURE_HEIGHT = 700 };

#define LINE(color) "fill=\"none\" stroke-width=\"2.5\" stroke=\"" color "\""
#define REACH_STYLE "fill=\"#56b4e9\" fill-opacity=\"0.25\""
#define STOCK_STYLE "fill=\"none\" stroke=\"#778\" stroke-width=\"1.5\" stroke-dasharray=\"5 4\""

static const struct {
  figure_id figure;
  const char *style;
} ARCS[] = {
    {FIGURE_MAX_GAP, LINE("#d55e00")},
    {FIGURE_MAX_LEDGE, LINE("#009e73")},
    {FIGURE_JUMP_HEIGHT, LINE("#0072b2")},
    {FIGURE_TAP_HEIGHT, LINE("#cc79a7")},
};

static level_point point_at(const GArray *arc, guint index) {
  const vec3 feet = g_array_index(arc, vec3, index);
  return (level_point){feet.x, feet.y};
}

static void widen(level_point *high, level_point to) {
  *high = (level_point){greater(high->x, ceil(to.x + 1)), greater(high->y, ceil(to.y + 0.5))};
}

static void widen_to_fit(level_point *low, level_point *high, const measurements *result) {
  for (guint column = 0; column < result->reach->len; column++)
    widen(high, (level_point){(double)column / REACH_COLUMNS_PER_UNIT, g_array_index(result->reach, double, column)});
  for (size_t i = 0; i < G_N_ELEMENTS(ARCS); i++) {
    const GArray *arc = result->figures[ARCS[i].figure].arc;
    for (guint tick = 0; arc && tick < arc->len; tick++) {
      widen(high, point_at(arc, tick));
      low->y = lesser(low->y, floor(point_at(arc, tick).y));
    }
  }
}

// Whatever height is in reach far away is taken to be in reach nearer too, by easing off the stick.
static void draw_reach(sheet *picture, const GArray *reach, const char *style) {
  sheet_begin_path(picture, style);
  sheet_point(picture, (level_point){(double)reach->len / REACH_COLUMNS_PER_UNIT, 0}, true);
  double height = 0;
  for (guint column = reach->len; column-- > 0;) {
    height = greater(height, g_array_index(reach, double, column));
    sheet_point(picture, (level_point){(double)column / REACH_COLUMNS_PER_UNIT, height}, false);
  }
  sheet_point(picture, (level_point){0, 0}, false);
  sheet_end_path(picture);
}

static void draw_arc(sheet *picture, const figure *shown, const char *title, const char *style) {
  if (!shown->arc) return;
  sheet_begin_path(picture, style);
  for (guint tick = 0; tick < shown->arc->len; tick++) sheet_point(picture, point_at(shown->arc, tick), tick == 0);
  sheet_end_path(picture);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text = g_strdup_printf("%s: %s%s", title, shown->is_unbounded ? "at least " : "",
                                          g_ascii_formatd(digits, sizeof digits, "%.2f", shown->value));
  sheet_explain(picture, style, true, text);
}

char *plot_measurements(const measurements *result, const measurements *stock) {
  level_point low = {-2, -2}, high = {10, 4};
  widen_to_fit(&low, &high, result);
  if (stock) widen_to_fit(&low, &high, stock);
  sheet picture = sheet_begin(low, high, lesser(PICTURE_WIDTH / (high.x - low.x), PICTURE_HEIGHT / (high.y - low.y)));
  sheet_begin_path(&picture, "fill=\"#5a6475\"");
  sheet_box(&picture, low, (level_point){0, 0});
  sheet_end_path(&picture);
  draw_reach(&picture, result->reach, REACH_STYLE);
  sheet_grid(&picture, false);
  if (stock) draw_reach(&picture, stock->reach, STOCK_STYLE);
  for (size_t i = 0; i < G_N_ELEMENTS(ARCS); i++)
    draw_arc(&picture, &result->figures[ARCS[i].figure], FIGURE_NAMES[ARCS[i].figure].title, ARCS[i].style);
  sheet_explain(&picture, REACH_STYLE, false, "In reach");
  if (stock) sheet_explain(&picture, STOCK_STYLE, true, "In the stock moveset's reach");
  return sheet_finish(&picture, result->dimensions == 2 ? "The feet from a running take-off, in tiles"
                                                        : "The feet from a running take-off, in metres");
}
