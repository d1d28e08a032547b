// What all of Tiled's files have in common.
#include <string.h>

#include "level/sources.h"
#include "level/tiled/reader.h"

json_t *tiled_parse(level_draft *draft, const char *file, text_span text) {
  static const char *const bulk_keys[] = {"data", nullptr};
  text_span body = text;
  pronk_error cause;
  if (!text_open(file, &body, &cause)) {
    draft_adopt(draft, &cause);
    return nullptr;
  }
  size_t spaces = 0;
  while (spaces < body.size && g_ascii_isspace(body.start[spaces])) spaces++;
  const bool is_xml = spaces < body.size && body.start[spaces] == '<';
  return is_xml ? tiled_parse_xml(draft, file, (text_span){body.start + spaces, body.size - spaces})
                : document_parse(draft, file, text, bulk_keys);
}

json_t *tiled_load(level_draft *draft, const char *holder, const char *path, const char *what) {
  g_autoptr(GBytes) bytes = draft->failed ? nullptr : source_read(draft, holder, path, what);
  json_t *root = bytes ? tiled_parse(draft, path, source_text(bytes)) : nullptr;
  const char *type = field_text(root, "type");
  if (!*type || strcmp(type, what) == 0) return root;
  draft_fail_in(draft, holder, 0, "its %s %s is a %s", what, path, type);
  json_decref(root);
  return nullptr;
}

int tiled_line(const json_t *element) { return field_int(element, "line", 0); }

const char *tiled_class(const json_t *element) {
  return *field_text(element, "type") ? field_text(element, "type") : field_text(element, "class");
}

static void add_listed(json_t *properties, const char *prefix, const json_t *list) {
  const json_t *property;
  FOR_EACH_ELEMENT(property, list) {
    g_autofree char *key = g_strconcat(prefix, *prefix ? "." : "", field_text(property, "name"), nullptr);
    const json_t *members = json_object_get(property, "properties");
    // In XML an empty class looks like empty text, where JSON has an object with no members.
    if (!members && strcmp(field_text(property, "type"), "class") == 0 &&
        json_is_string(json_object_get(property, "value")))
      continue;
    if (!members)
      properties_set(properties, key, json_object_get(property, "value"));
    else if (strlen(key) < PROPERTY_LONGEST_KEY)
      add_listed(properties, key, members);
  }
}

// Before version 1.2, JSON had an object of values in place of the list.
void tiled_add_properties(json_t *properties, const json_t *element) {
  json_t *given = json_object_get(element, "properties"), *value;
  const char *key;
  add_listed(properties, "", given);
  json_object_foreach(given, key, value) { properties_set(properties, key, value); }
}
