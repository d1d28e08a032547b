#include "analysis/plot/sheet.h"

#include <string.h>

#include "support/decimal.h"

enum {
  MOST_PIXELS = 4000,
  STRIP_WIDTH = 1400,
  MOST_STRIPS = 24,
  LEAST_WIDTH = 640,
  MARGIN = 48,
  LINE_HEIGHT = 22,
  LETTER_WIDTH = 7,
  SAMPLE_WIDTH = 24,
  TITLE_LETTER_WIDTH = 10
};

static void add_number(GString *text, const char *before, double value) {
  char digits[DECIMAL_ROOM];
  g_string_append(text, before);
  g_string_append_len(text, digits, decimal_write(digits, round(value * 10) / 10) - digits);
}

static level_point pixel_of(const sheet *self, level_point at) {
  return (level_point){MARGIN + (at.x - self->low.x) * self->scale, MARGIN + (self->high.y - at.y) * self->scale};
}

static double strip_width(const sheet *self) { return ceil((self->high.x - self->low.x) * self->scale / self->strips); }
static double strip_height(const sheet *self) { return ceil(pixel_of(self, self->low).y) - LINE_HEIGHT; }
static double width_of(const sheet *self) { return greater(strip_width(self) + 2 * MARGIN, LEAST_WIDTH); }

static void add_text(GString *out, level_point pixel, const char *style, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  for (char *at = valid; *at; at++)
    if (g_ascii_iscntrl(*at)) *at = ' '; // XML has no way to write most of them.
  g_autofree char *escaped = g_markup_escape_text(valid, -1);
  add_number(out, "<text x=\"", pixel.x);
  add_number(out, "\" y=\"", pixel.y);
  g_string_append_printf(out, "\" %s>%s</text>\n", style, escaped);
}

sheet sheet_begin(level_point low, level_point high, double most_scale) {
  sheet self = {.body = g_string_new(nullptr),
                .heights = g_string_new(nullptr),
                .legend = g_string_new(nullptr),
                .low = low,
                .high = high};
  const double width = high.x - low.x, height = high.y - low.y;
  const bool is_long = width > 3 * height;
  self.scale = lesser(most_scale, is_long ? lesser(STRIP_WIDTH * MOST_STRIPS / width, STRIP_WIDTH / 3.0 / height)
                                          : MOST_PIXELS / greater(width, height));
  self.strips = is_long ? (int)greater(ceil(width * self.scale / STRIP_WIDTH - 0.1), 1) : 1;
  self.legend_x = MARGIN;
  self.legend_y = self.strips * strip_height(&self) + 3 * LINE_HEIGHT;
  return self;
}

// Each strip is a window on the one drawing, with a little of its neighbours to either side.
static void add_strips(const sheet *self, GString *svg) {
  enum { OVERLAP = 4 };
  g_string_append_printf(svg, "<defs><g id=\"all\">\n%s</g></defs>\n", self->body->str);
  const double width = strip_width(self) + 2 * OVERLAP, height = strip_height(self) + MARGIN;
  for (int strip = 0; strip < self->strips; strip++) {
    add_number(svg, "<g transform=\"translate(0 ", strip * strip_height(self));
    add_number(svg, ")\"><svg x=\"", MARGIN - OVERLAP);
    add_number(svg, "\" width=\"", width);
    add_number(svg, "\" height=\"", height);
    add_number(svg, "\" viewBox=\"", MARGIN - OVERLAP + strip * strip_width(self));
    add_number(svg, " 0 ", width);
    add_number(svg, " ", height);
    g_string_append_printf(svg, "\"><use href=\"#all\"/></svg>\n%s</g>\n", self->heights->str);
  }
}

char *sheet_finish(sheet *self, const char *title) {
  GString *svg = g_string_new("<svg xmlns=\"http://www.w3.org/2000/svg\" font-family=\"sans-serif\" font-size=\"12\"");
  const double title_width = 2 * MARGIN + TITLE_LETTER_WIDTH * (double)strlen(title);
  const double width = ceil(greater(width_of(self), title_width)), height = ceil(self->legend_y + LINE_HEIGHT);
  add_number(svg, " width=\"", width);
  add_number(svg, "\" height=\"", height);
  add_number(svg, "\" viewBox=\"0 0 ", width);
  add_number(svg, " ", height);
  g_string_append(svg, "\" stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
  add_text(svg, (level_point){MARGIN, MARGIN - 18}, "font-size=\"16\" font-weight=\"bold\"", title);
  if (self->strips > 1)
    add_strips(self, svg);
  else
    g_string_append_printf(svg, "%s%s", self->body->str, self->heights->str);
  g_string_append_printf(svg, "%s</svg>\n", self->legend->str);
  g_string_free(self->heights, TRUE);
  g_string_free(self->body, TRUE);
  g_string_free(self->legend, TRUE);
  return g_string_free(svg, FALSE);
}

void sheet_begin_path(sheet *self, const char *style) { g_string_append_printf(self->body, "<path %s d=\"", style); }
void sheet_end_path(sheet *self) { g_string_append(self->body, "\"/>\n"); }

void sheet_point(sheet *self, level_point at, bool starts_line) {
  const level_point pixel = pixel_of(self, at);
  add_number(self->body, starts_line ? "M" : "L", pixel.x);
  add_number(self->body, " ", pixel.y);
}

void sheet_box(sheet *self, level_point low, level_point high) {
  const level_point from = pixel_of(self, low), to = pixel_of(self, high);
  sheet_point(self, low, true);
  add_number(self->body, "H", to.x);
  add_number(self->body, "V", to.y);
  add_number(self->body, "H", from.x);
  g_string_append_c(self->body, 'z');
}

void sheet_dot(sheet *self, level_point at, const char *color) {
  const level_point pixel = pixel_of(self, at);
  add_number(self->body, "<circle cx=\"", pixel.x);
  add_number(self->body, "\" cy=\"", pixel.y);
  g_string_append_printf(self->body, "\" r=\"5\" fill=\"%s\" stroke=\"#fff\"/>\n", color);
}

void sheet_label(sheet *self, level_point at, const char *text) {
  const level_point pixel = pixel_of(self, at), above = {pixel.x, pixel.y - 8};
  add_text(self->body, above, "text-anchor=\"middle\" stroke=\"#fff\" stroke-width=\"3\"", text);
  add_text(self->body, above, "text-anchor=\"middle\"", text);
}

// The least of 1, 5, 10, 50 and so on that takes this many pixels.
static double round_step(const sheet *self, double pixels) {
  double step = 1;
  for (int i = 0; step * self->scale < pixels; i++) step *= i % 2 ? 2 : 5;
  return step;
}

static void add_grid_number(GString *out, level_point pixel, const char *anchor, double value) {
  g_autoptr(GString) digits = g_string_new(nullptr);
  add_number(digits, "", value);
  g_autofree char *style = g_strdup_printf("text-anchor=\"%s\" fill=\"#667\" font-size=\"11\"", anchor);
  add_text(out, pixel, style, digits->str);
}

void sheet_grid(sheet *self, bool down) {
  const double line_step = round_step(self, 7), number_step = round_step(self, 28);
  g_autoptr(GString) widths = g_string_new(nullptr);
  sheet_begin_path(self, "stroke=\"#345\" stroke-opacity=\"0.13\" fill=\"none\"");
  for (int64_t i = (int64_t)ceil(self->low.x / line_step); (double)i * line_step <= self->high.x; i++) {
    const level_point foot = {(double)i * line_step, self->low.y}, pixel = pixel_of(self, foot);
    sheet_point(self, foot, true);
    sheet_point(self, (level_point){foot.x, self->high.y}, false);
    if (fmod(foot.x, number_step) == 0) add_grid_number(widths, (level_point){pixel.x, pixel.y + 15}, "middle", foot.x);
  }
  for (int64_t i = (int64_t)ceil(self->low.y / line_step); (double)i * line_step <= self->high.y; i++) {
    const level_point end = {self->low.x, (double)i * line_step}, pixel = pixel_of(self, end);
    sheet_point(self, end, true);
    sheet_point(self, (level_point){self->high.x, end.y}, false);
    if (fmod(end.y, number_step) == 0)
      add_grid_number(self->heights, (level_point){pixel.x - 6, pixel.y + 4}, "end", down ? -end.y : end.y);
  }
  sheet_end_path(self);
  g_string_append(self->body, widths->str);
}

void sheet_explain(sheet *self, const char *style, bool is_line, const char *text) {
  const double width = SAMPLE_WIDTH + 24 + LETTER_WIDTH * (double)g_utf8_strlen(text, -1);
  if (self->legend_x + width > width_of(self)) self->legend_x = MARGIN, self->legend_y += LINE_HEIGHT;
  g_string_append_printf(self->legend, "<path %s d=\"", style);
  add_number(self->legend, "M", self->legend_x);
  add_number(self->legend, " ", self->legend_y - (is_line ? 4 : 10));
  g_string_append_printf(self->legend, is_line ? "h%d\"/>\n" : "h%dv12h-%dz\"/>\n", SAMPLE_WIDTH, SAMPLE_WIDTH);
  add_text(self->legend, (level_point){self->legend_x + SAMPLE_WIDTH + 6, self->legend_y}, "", text);
  self->legend_x += width;
}
