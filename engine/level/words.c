#include "level/words.h"

#include <glib.h>
#include <string.h>

#include "support/text.h"

static bool is_letter(char c) { return g_ascii_isalpha(c) || (guchar)c >= 0x80; }

// A capital starts a word after a small letter (`mainPlayer`), and before one (`BGLayer`).
static bool starts_word(const char *at) {
  return g_ascii_isupper(at[0]) && (!g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]));
}

// Its size is 0 when there are no more.
static text_span next_word(const char **rest) {
  while (**rest && !is_letter(**rest)) ++*rest;
  const char *start = *rest;
  while (is_letter(**rest) && (*rest == start || !starts_word(*rest))) ++*rest;
  return (text_span){start, (size_t)(*rest - start)};
}

static bool is_listed(text_span word, const char *list) {
  for (const char *entry = list; *entry; entry += strspn(entry, "$ ")) {
    const size_t size = strcspn(entry, "$ ");
    const bool fits = entry[size] == '$' ? word.size == size : word.size >= size;
    if (fits && g_ascii_strncasecmp(word.start, entry, size) == 0) return true;
    entry += size;
  }
  return false;
}

bool words_have(const char *name, const char *list) {
  for (text_span word; (word = next_word(&name)).size;)
    if (is_listed(word, list)) return true;
  return false;
}

bool words_start_with(const char *name, const char *list) { return is_listed(next_word(&name), list); }
bool words_are(const char *name, const char *list) {
  return is_listed(next_word(&name), list) && !next_word(&name).size;
}

bool words_say_one_way(const char *name) {
  for (text_span word; (word = next_word(&name)).size;)
    if (is_listed(word, "oneway") || (is_listed(word, "one$") && words_start_with(name, "way"))) return true;
  return false;
}

bool name_has_stem(const char *name, const char *stem) {
  const size_t size = strlen(stem);
  return g_ascii_strncasecmp(name, stem, size) == 0 && !is_letter(name[size]);
}
