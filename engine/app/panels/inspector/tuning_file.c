#include "app/panels/inspector/tuning_file.h"

#include <glib/gstdio.h>

#include "app/panels/inspector/values.h"
#include "app/panels/new_file.h"
#include "support/files.h"

enum { MOST_BYTES = 16 << 20 };

static const char ENTRY_START[] = "  [\"", KEY_END[] = "\"] = ";

size_t tuning_changes(const json_t *tuning) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(tuning); i++) count += value_is_changed(json_array_get(tuning, i));
  return count;
}

static char *with_heading(const char *body) {
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, body, -1);
  return g_strdup_printf("-- Saved by Pronk's inspector, which leaves it alone once it is edited. [%.16s]\n%s", sum,
                         body);
}

// NULL unless it is untouched.
static char *read_body(const char *path) {
  if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return nullptr;
  g_autoptr(GBytes) file = file_read(path, MOST_BYTES, nullptr);
  size_t size = 0;
  const char *text = file ? g_bytes_get_data(file, &size) : nullptr, *line_end = size ? strchr(text, '\n') : nullptr;
  if (!line_end || strlen(text) != size) return nullptr;
  g_autofree char *expected = with_heading(line_end + 1);
  return strcmp(text, expected) == 0 ? g_strdup(line_end + 1) : nullptr;
}

bool tuning_file_is_untouched(const char *path) {
  g_autofree char *body = read_body(path);
  return body != nullptr;
}

// The inside of a Lua string, on one line.
static void append_escaped(GString *out, const char *text, size_t size) {
  for (const char *at = text; at < text + size; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_printf(out, "\\%c", *at);
    else if (g_ascii_iscntrl(*at))
      g_string_append_printf(out, "\\%03d", *at);
    else
      g_string_append_c(out, *at);
  }
}

static char *entry_of(const json_t *row) {
  const json_t *base = json_object_get(row, "base");
  const char *key = report_text(row, "key");
  GString *line = g_string_new(ENTRY_START);
  append_escaped(line, key, strlen(key));
  g_string_append(line, KEY_END);
  if (json_is_string(base)) {
    g_string_append_c(line, '"');
    append_escaped(line, json_string_value(base), json_string_length(base));
    g_string_append_c(line, '"');
  } else {
    g_autofree char *text = value_text(base);
    g_string_append(line, text);
  }
  return g_string_free(g_string_append_c(line, ','), FALSE);
}

// Files the line under its key, in place of any earlier one.
static void put_entry(GTree *entries, const char *line) {
  const char *key_end = g_str_has_prefix(line, ENTRY_START) ? strstr(line, KEY_END) : nullptr;
  if (key_end) g_tree_replace(entries, g_strndup(line, (size_t)(key_end - line)), g_strdup(line));
}

static int compare_keys(const void *a, const void *b, void *) { return strcmp(a, b); }

static char *compose(const json_t *tuning, const char *kept) {
  g_autoptr(GTree) entries = g_tree_new_full(compare_keys, nullptr, g_free, g_free);
  g_auto(GStrv) lines = g_strsplit(kept, "\n", -1);
  for (char **line = lines; *line; line++) put_entry(entries, *line);
  for (size_t i = 0; i < json_array_size(tuning); i++) {
    const json_t *row = json_array_get(tuning, i);
    g_autofree char *line = value_is_changed(row) ? entry_of(row) : nullptr;
    if (line) put_entry(entries, line);
  }
  g_autoptr(GString) body = g_string_new("local pronk = require(\"pronk\")\n\npronk.tune({\n");
  for (GTreeNode *node = g_tree_node_first(entries); node; node = g_tree_node_next(node))
    g_string_append_printf(body, "%s\n", (const char *)g_tree_node_value(node));
  return with_heading(g_string_append(body, "})\n")->str);
}

char *tuning_file_save(const json_t *tuning, const char *earlier, bool add, pronk_error *error) {
  g_autofree char *old = read_body(earlier);
  g_autofree char *text = compose(tuning, old && add ? old : "");
  g_autofree char *path = old ? g_strdup(earlier) : claim_new_file("tuned", "lua", error);
  if (path && file_write(path, text, strlen(text), error)) return g_steal_pointer(&path);
  if (path && !old) (void)g_remove(path);
  return nullptr;
}
