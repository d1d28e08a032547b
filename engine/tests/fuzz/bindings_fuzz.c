// Any text is either refused or read, and what is read comes back the same after being written.
#include <stdlib.h>
#include <string.h>

#include "input/bindings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Stands for the host's names: `key:` and a number is that source, and any other `key:` or `pad:` word is one or two.
static bool parse(const char *name, source_list *list) {
  guint64 number;
  if (g_str_has_prefix(name, "pad:")) return source_list_add(list, 1) && source_list_add(list, 2);
  if (!g_str_has_prefix(name, "key:")) return false;
  if (!g_ascii_string_to_unsigned(name + 4, 10, 0, SOURCE_COUNT - 1, &number, nullptr)) number = g_str_hash(name);
  return source_list_add(list, (int)(number % SOURCE_COUNT));
}

static char *format(int source) { return g_strdup_printf("key:%d", source); }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  bindings *table = bindings_create((source_words){parse, format});
  pronk_error error;
  if (bindings_parse(table, "fuzz", (const char *)data, size, &error)) {
    g_autofree char *written = bindings_format(table);
    if (!bindings_parse(table, "written", written, strlen(written), &error)) abort();
    g_autofree char *again = bindings_format(table);
    if (strcmp(written, again) != 0) abort();
  }
  bindings_destroy(table);
  return 0;
}
