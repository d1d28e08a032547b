#include "input/bindings_private.h"

#include <errno.h>
#include <string.h>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

enum { MAX_FILE_BYTES = 1 << 20 };

typedef struct {
  source_words words;
  GTree *chosen;
  const char *name;
  int line;
  pronk_error *error;
} reader;

static bool add_source(const reader *from, const char *word, source_list *list) {
  source_list found = {};
  if (!from->words.parse(word, &found))
    return error_set(from->error, "%s:%d: '%.80s' is not a key or button; write it like key:space, mouse:left or pad:a",
                     from->name, from->line, word);
  for (int i = 0; i < found.count; i++)
    if (!source_list_add(list, found.items[i]))
      return error_set(from->error, "%s:%d: '%.80s' is past the limit of %d keys and buttons for one action",
                       from->name, from->line, word, BINDING_MAX_SOURCES);
  return true;
}

// Commas part the sources, and so does a space before the next `device:`. Other spaces are in a name: `key:Left Shift`.
static bool read_sources(const reader *from, char *text, source_list *list) {
  for (char *word = text, *gap = nullptr, *at = text;; at++) {
    if (g_ascii_isspace(*at) && at[1] != ':' && !g_ascii_isspace(at[1])) gap = at;
    const bool last = *at == '\0', next_begun = *at == ':' && gap && memchr(word, ':', (size_t)(gap - word));
    if (!last && !next_begun && *at != ',') continue;
    char *end = next_begun ? gap : at;
    *end = '\0';
    if (*g_strstrip(word) && !add_source(from, word, list)) return false;
    if (last) return true;
    word = end + 1;
    gap = nullptr;
  }
}

static bool read_line(const reader *from, char *line) {
  line[strcspn(line, "#")] = '\0';
  if (!*g_strstrip(line)) return true;
  char *equals = strchr(line, '=');
  if (!equals || equals == line)
    return error_set(from->error, "%s:%d: '%.80s' should read like 'action = key:space, pad:a'", from->name, from->line,
                     line);
  *equals = '\0';
  if (g_tree_lookup(from->chosen, g_strchomp(line)))
    return error_set(from->error, "%s:%d: '%.80s' is bound twice; put all its keys on one line", from->name, from->line,
                     line);
  source_list *list = g_new0(source_list, 1);
  g_tree_insert(from->chosen, g_strdup(line), list);
  return read_sources(from, equals + 1, list);
}

bool bindings_parse(bindings *table, const char *name, const char *text, size_t size, pronk_error *error) {
  text_span rest = {text, size}, line;
  if (!text_open(name, &rest, error)) return false;
  g_autoptr(GTree) chosen = bindings_new_choices();
  for (reader from = {table->words, chosen, name, 1, error}; text_next_line(&rest, &line); from.line++) {
    g_autofree char *copy = g_strndup(line.start, line.size);
    if (!read_line(&from, copy)) return false;
  }
  g_tree_unref(table->chosen);
  table->chosen = g_steal_pointer(&chosen);
  bindings_apply_choices(table);
  return true;
}

static void write_line(GString *text, source_words words, const char *name, const source_list *list) {
  g_string_append_printf(text, "%s =", name);
  for (int i = 0; i < list->count; i++) {
    g_autofree char *word = words.format(list->items[i]);
    g_string_append_printf(text, "%s %s", i ? "," : "", word);
  }
  g_string_append_c(text, '\n');
}

char *bindings_format(const bindings *table) {
  GString *text = g_string_new("# Pronk's bindings. Keys are named by their place on a US keyboard.\n\n");
  for (GTreeNode *node = g_tree_node_first(table->chosen); node; node = g_tree_node_next(node))
    write_line(text, table->words, g_tree_node_key(node), g_tree_node_value(node));
  g_string_append(text, "\n# These are as they came. Take away a line's # to change it.\n");
  for (size_t index = 0; index < bindings_count(table); index++) {
    const binding *row = bindings_row(table, index);
    if (!g_tree_lookup(table->chosen, row->name))
      write_line(g_string_append(text, "# "), table->words, row->name, &row->sources);
  }
  return g_string_free(text, FALSE);
}

bool bindings_load(bindings *table, const char *path, pronk_error *error) {
  if (!g_file_test(path, G_FILE_TEST_EXISTS)) return bindings_parse(table, path, "", 0, error);
  g_autoptr(GBytes) bytes = file_read(path, MAX_FILE_BYTES, error);
  if (!bytes) return false;
  const char *text = g_bytes_get_data(bytes, nullptr);
  return bindings_parse(table, path, text ? text : "", g_bytes_get_size(bytes), error);
}

bool bindings_save(const bindings *table, const char *path, pronk_error *error) {
  pronk_error cause;
  bindings *on_disk = bindings_create(table->words);
  const bool sound = bindings_load(on_disk, path, &cause);
  bindings_destroy(on_disk);
  if (!sound) return error_set(error, "%s. It is left as it is; mend or remove it to save bindings", cause.message);

  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0700) != 0)
    return error_set(error, "%s: cannot be written: %s", path, g_strerror(errno));
  g_autofree char *text = bindings_format(table);
  return file_write(path, text, strlen(text), error);
}
