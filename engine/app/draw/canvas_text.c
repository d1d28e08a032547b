#include "app/draw/canvas.h"

#include "support/vec3.h"

enum { ELLIPSIS = 0x2026, REPLACEMENT = 0xFFFD };

static int pixel_size(const canvas *on) { return (int)lround(on->text_size * on->density); }

double canvas_character_width(const canvas *on) { return font_advance(pixel_size(on)) / on->density; }
double canvas_line_height(const canvas *on) { return font_line_height(pixel_size(on)) / on->density; }

static gunichar take_character(const char **text) {
  const gunichar character = (guchar) * *text < 0x80 ? (guchar) * *text : g_utf8_get_char_validated(*text, -1);
  const bool valid = character <= 0x10FFFF;
  *text = valid ? g_utf8_next_char(*text) : *text + 1;
  return valid ? character : REPLACEMENT;
}

static int count_characters(const char *text, int most) {
  int count = 0;
  for (; *text && count < most; count++) take_character(&text);
  return count;
}

static int columns_in(const canvas *on, double width) {
  return (int)clamped(width / canvas_character_width(on) + 1e-6, 0, 4096);
}

double canvas_text_width(const canvas *on, const char *text) {
  return count_characters(text, INT_MAX) * canvas_character_width(on);
}

// With `cut`, the last of the characters is an ellipsis.
static double draw_characters(canvas *on, double x, double y, const char *text, int count, bool cut, uint32_t color) {
  const int size = pixel_size(on), advance = font_advance(size);
  const double left = round(x * on->density), top = round(y * on->density);
  for (int i = 0; i < count && color; i++) {
    const gunichar character = cut && i == count - 1 ? ELLIPSIS : take_character(&text);
    font_draw(on->face, on->picture, character, size, pixel_at(left + i * advance, top), color);
  }
  return x + count * canvas_character_width(on);
}

double canvas_text_within(canvas *on, double x, double y, double width, const char *text, uint32_t color) {
  const int room = columns_in(on, width), count = count_characters(text, room + 1);
  return draw_characters(on, x, y, text, MIN(count, room), count > room, color);
}

double canvas_text(canvas *on, double x, double y, const char *text, uint32_t color) {
  return canvas_text_within(on, x, y, INFINITY, text, color);
}

// Moves `text` past its first line, and gives how many characters that line shows.
static int take_line(const char **text, int room) {
  const char *after_break = nullptr;
  int count = 0, before_break = 0;
  for (; **text; count++) {
    if (**text == '\n' || (**text == ' ' && count == room)) {
      ++*text;
      return count;
    }
    if (count == room) {
      if (after_break) *text = after_break;
      return after_break ? before_break : count;
    }
    const gunichar taken = take_character(text);
    if ((taken == ' ' || (taken == '/' && count > before_break + 1)) && count > room / 3) {
      after_break = *text;
      before_break = count + (taken == '/');
    }
  }
  return count;
}

rect canvas_paragraph(canvas *on, rect box, const char *text, uint32_t color) {
  const double line_height = canvas_line_height(on);
  const int room = MAX(columns_in(on, box.width), 1), lines = (int)clamped(box.height / line_height + 1e-6, 0, 4096);
  rect taken = {box.x, box.y, 0, 0};
  for (int line = 0; line < lines && *text; line++) {
    const char *start = text;
    const int count = take_line(&text, room);
    const bool cut = line == lines - 1 && *text;
    const double end = draw_characters(on, box.x, box.y + taken.height, start, MIN(count + cut, room), cut, color);
    taken.width = greater(taken.width, end - box.x);
    taken.height += line_height;
  }
  return taken;
}
