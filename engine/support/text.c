#include "support/text.h"

#include <glib.h>
#include <string.h>

#include "support/error.h"

static bool starts_with(text_span text, const char *mark) {
  return text.size >= strlen(mark) && memcmp(text.start, mark, strlen(mark)) == 0;
}

bool text_open(const char *name, text_span *text, pronk_error *error) {
  if (starts_with(*text, "\xFF\xFE") || starts_with(*text, "\xFE\xFF"))
    return error_set(error, "%s:1: the file is saved as UTF-16; save it as UTF-8", name);
  if (starts_with(*text, "\xEF\xBB\xBF")) *text = (text_span){text->start + 3, text->size - 3};

  const char *zero = text->size ? memchr(text->start, 0, text->size) : nullptr;
  if (!zero) return true;
  int number = 0;
  text_span before = {text->start, (size_t)(zero - text->start) + 1}, line;
  while (text_next_line(&before, &line)) number++;
  return error_set(error, "%s:%d: a zero byte (control character 0x00); save the file as UTF-8 text", name, number);
}

bool text_next_line(text_span *rest, text_span *line) {
  if (rest->size == 0) return false;
  size_t end = 0;
  while (end < rest->size && rest->start[end] != '\n' && rest->start[end] != '\r') end++;
  *line = (text_span){rest->start, end};
  const text_span after = {rest->start + end, rest->size - end};
  const size_t ending = starts_with(after, "\r\n") ? 2 : after.size > 0;
  *rest = (text_span){after.start + ending, after.size - ending};
  return true;
}

static bool same_letter(char a, char b) { return g_ascii_tolower(a) == g_ascii_tolower(b); }

int text_distance(const char *a, const char *b) {
  enum { LONGEST = 63 };
  const size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
  int cost[LONGEST + 1][LONGEST + 1];
  for (size_t i = 0; i <= rows; i++) cost[i][0] = (int)i;
  for (size_t j = 0; j <= columns; j++) cost[0][j] = (int)j;
  for (size_t i = 1; i <= rows; i++) {
    for (size_t j = 1; j <= columns; j++) {
      int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
      best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  }
  return cost[rows][columns];
}
