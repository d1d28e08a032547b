// Tiled's XML in the shape of its JSON. Attributes stay strings, and each element gains its line.
#include <expat.h>
#include <string.h>

#include "level/tiled/reader.h"

typedef struct {
  json_t *node;     // What its children are added to; NULL for an element that is skipped.
  const char *name; // From the tables below, or "".
} open_element;

typedef struct {
  level_draft *draft;
  const char *file;
  XML_Parser parser;
  json_t *root;
  open_element open[LEVEL_MAX_DEPTH + 1];
  int depth;
  size_t values;
  GString *text; // Of the innermost element that holds text.
} converter;

typedef enum { AS_LIST_ITEM, AS_MEMBER, AS_FLAG, AS_POINTS, INTO_PARENT } placing;

typedef struct {
  const char *name, *parent; // A NULL parent is any.
  placing how;
  const char *key, *type;
} element_rule;

static const element_rule RULES[] = {
    {"object", "template", AS_MEMBER, "object", nullptr},
    {"object", nullptr, AS_LIST_ITEM, "objects", nullptr},
    {"property", nullptr, AS_LIST_ITEM, "properties", nullptr},
    {"properties", nullptr, INTO_PARENT, nullptr, nullptr},
    {"chunk", nullptr, AS_LIST_ITEM, "chunks", nullptr},
    {"tile", "tileset", AS_LIST_ITEM, "tiles", nullptr},
    {"objectgroup", "tile", AS_MEMBER, "objectgroup", nullptr},
    {"objectgroup", nullptr, AS_LIST_ITEM, "layers", "objectgroup"},
    {"layer", nullptr, AS_LIST_ITEM, "layers", "tilelayer"},
    {"imagelayer", nullptr, AS_LIST_ITEM, "layers", "imagelayer"},
    {"group", nullptr, AS_LIST_ITEM, "layers", "group"},
    {"tileset", "template", AS_MEMBER, "tileset", nullptr},
    {"tileset", nullptr, AS_LIST_ITEM, "tilesets", nullptr},
    {"tileoffset", nullptr, AS_MEMBER, "tileoffset", nullptr},
    {"animation", "tile", INTO_PARENT, nullptr, nullptr},
    {"frame", "animation", AS_LIST_ITEM, "animation", nullptr},
    {"text", nullptr, AS_MEMBER, "text", nullptr},
    {"data", "layer", INTO_PARENT, nullptr, nullptr},
    {"image", nullptr, INTO_PARENT, nullptr, nullptr},
    {"polygon", nullptr, AS_POINTS, "polygon", nullptr},
    {"polyline", nullptr, AS_POINTS, "polyline", nullptr},
    {"ellipse", nullptr, AS_FLAG, "ellipse", nullptr},
    {"capsule", nullptr, AS_FLAG, "capsule", nullptr},
    {"point", nullptr, AS_FLAG, "point", nullptr},
};

static bool is(const char *name, const char *word) { return strcmp(name, word) == 0; }
static bool holds_cells(const open_element *element) { return is(element->name, "data") || is(element->name, "chunk"); }
static bool holds_text(const open_element *element) {
  return holds_cells(element) || is(element->name, "property") || is(element->name, "text");
}

static const char *attribute(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (is(attributes[0], name)) return attributes[1];
  return "";
}

static const char *image_key(const char *name) {
  if (is(name, "source")) return "image";
  return is(name, "trans")    ? "transparentcolor"
         : is(name, "width")  ? "imagewidth"
         : is(name, "height") ? "imageheight"
                              : nullptr;
}

static void set_attributes(converter *xml, json_t *node, const char **attributes, bool is_image) {
  for (; *attributes; attributes += 2, xml->values++) {
    const char *key = is_image ? image_key(attributes[0]) : attributes[0];
    if (key) json_object_set_new_nocheck(node, key, json_string_nocheck(attributes[1]));
  }
}

static json_t *new_node(converter *xml, const char **attributes, const char *type) {
  json_t *node = json_object();
  set_attributes(xml, node, attributes, false);
  json_object_set_new_nocheck(node, "line", json_integer((json_int_t)XML_GetCurrentLineNumber(xml->parser)));
  if (type) json_object_set_new_nocheck(node, "type", json_string_nocheck(type));
  return node;
}

// From "0,0 16,-8". A coordinate that is missing is kept as text, which reads as not a number.
static json_t *points_from(converter *xml, const char *text) {
  json_t *points = json_array();
  for (char *end; *(text += strspn(text, " ")) && xml->values <= LEVEL_MAX_VALUES; text = end, xml->values += 3) {
    const double x = g_ascii_strtod(text, &end), y = *end == ',' ? g_ascii_strtod(end + 1, &end) : NAN;
    const bool is_sound = isfinite(x) && isfinite(y);
    json_array_append_new(points, is_sound ? json_pack("{sfsf}", "x", x, "y", y) : json_pack("{ss}", "x", "?"));
    if (!is_sound) break;
  }
  return points;
}

static json_t *place(converter *xml, json_t *parent, const element_rule *rule, const char **attributes) {
  if (rule->how == INTO_PARENT) {
    set_attributes(xml, parent, attributes, is(rule->name, "image"));
    return is(rule->name, "image") ? nullptr : parent;
  }
  json_t *node = rule->how == AS_FLAG     ? json_true()
                 : rule->how == AS_POINTS ? points_from(xml, attribute(attributes, "points"))
                                          : new_node(xml, attributes, rule->type);
  if (rule->how != AS_LIST_ITEM) {
    json_object_set_new_nocheck(parent, rule->key, node);
    return json_is_object(node) ? node : nullptr;
  }
  if (!json_is_array(json_object_get(parent, rule->key))) json_object_set_new_nocheck(parent, rule->key, json_array());
  json_array_append_new(json_object_get(parent, rule->key), node);
  return node;
}

static open_element open_child(converter *xml, const open_element *parent, const char *name, const char **attributes) {
  for (const element_rule *rule = RULES; parent->node && rule < RULES + G_N_ELEMENTS(RULES); rule++) {
    if (!is(name, rule->name) || (rule->parent && !is(parent->name, rule->parent))) continue;
    g_string_truncate(xml->text, 0);
    return (open_element){place(xml, parent->node, rule, attributes), rule->name};
  }
  return (open_element){nullptr, ""};
}

static void start_element(void *context, const char *name, const char **attributes) {
  converter *xml = context;
  const open_element *parent = &xml->open[xml->depth];
  open_element element = {nullptr, ""};
  if (xml->depth == 0) {
    xml->root = new_node(xml, attributes, name);
    element = (open_element){xml->root, is(name, "template") ? "template" : is(name, "tileset") ? "tileset" : "map"};
  } else if (is(name, "tile") && holds_cells(parent)) {
    const char *gid = attribute(attributes, "gid");
    g_string_append_c(g_string_append(xml->text, *gid ? gid : "0"), ',');
  } else {
    xml->values += 2;
    element = open_child(xml, parent, name, attributes);
  }
  if (draft_allows(xml->draft, xml->depth + 1, LEVEL_MAX_DEPTH, "elements inside each other") &&
      draft_allows(xml->draft, (double)xml->values, LEVEL_MAX_VALUES, "XML values"))
    xml->open[++xml->depth] = element;
  else
    XML_StopParser(xml->parser, XML_FALSE);
}

static void end_element(void *context, const char *) {
  converter *xml = context;
  if (xml->draft->failed) return;
  const open_element *element = &xml->open[xml->depth--];
  if (!element->node || !holds_text(element)) return;
  const char *key = holds_cells(element) ? "data" : is(element->name, "text") ? "text" : "value";
  if (!json_object_get(element->node, key))
    json_object_set_new_nocheck(element->node, key, json_stringn_nocheck(xml->text->str, xml->text->len));
  g_string_truncate(xml->text, 0);
}

static void add_text(void *context, const char *text, int size) {
  converter *xml = context;
  const open_element *element = &xml->open[xml->depth];
  if (element->node && holds_text(element)) g_string_append_len(xml->text, text, size);
}

// Tiled writes none, and they are how a small file becomes a huge one.
static void refuse_entity(void *context, const char *name, int, const char *, int, const char *, const char *,
                          const char *, const char *) {
  converter *xml = context;
  draft_fail_in(xml->draft, xml->file, (int)XML_GetCurrentLineNumber(xml->parser), "the XML defines an entity, '%s'",
                name);
  XML_StopParser(xml->parser, XML_FALSE);
}

static bool skip(const char **at, const char *end, const char *text) {
  const size_t size = strlen(text);
  if ((size_t)(end - *at) < size || memcmp(*at, text, size) != 0) return false;
  *at += size;
  return true;
}

// Turns each cell that is written `<tile gid="7"/>` or `<tile/>` into `7,` or `0,`, which parse several times faster.
static GString *with_cells_as_text(text_span text) {
  GString *lean = g_string_new(nullptr);
  const char *end = text.start + text.size, *copied = text.start;
  for (const char *at = text.start; (at = memchr(at, '<', (size_t)(end - at)));) {
    const char *tag = at++;
    text_span gid = {"0", 1};
    if (skip(&at, end, "tile gid=\"")) {
      for (gid.start = at; at < end && g_ascii_isdigit(*at);) at++;
      gid.size = (size_t)(at - gid.start);
      if (gid.size == 0 || !skip(&at, end, "\"/>")) continue;
    } else if (!skip(&at, end, "tile/>")) {
      continue;
    }
    while (tag > copied && tag[-1] == ' ') tag--;
    g_string_append_len(lean, copied, tag - copied);
    for (size_t i = 0; i < gid.size; i++) g_string_append_c(lean, gid.start[i]);
    g_string_append_c(lean, ',');
    copied = at;
  }
  return g_string_append_len(lean, copied, end - copied);
}

// Counts as the converter does, but without building anything, so that a file of too many is refused at once.
static size_t values_in(const GString *text) {
  size_t values = 0;
  for (const char *at = text->str; (at = strpbrk(at, "<=")); at++) {
    if (strncmp(at, "<tile gid=", strlen("<tile gid=")) == 0)
      at += strlen("<tile gid");
    else if (*at == '=')
      values += at[1] == '"' || at[1] == '\'';
    else if (g_ascii_isalpha(at[1]) && strncmp(at, "<tile /", strlen("<tile /")) != 0)
      values += 2;
  }
  return values;
}

json_t *tiled_parse_xml(level_draft *draft, const char *file, text_span text) {
  g_autoptr(GString) lean = with_cells_as_text(text);
  if (!draft_allows(draft, (double)values_in(lean), LEVEL_MAX_VALUES, "XML values")) return nullptr;
  g_autoptr(GString) gathered = g_string_new(nullptr);
  converter xml = {
      .draft = draft, .file = file, .parser = XML_ParserCreate(nullptr), .open[0].name = "", .text = gathered};
  XML_SetUserData(xml.parser, &xml);
  XML_SetElementHandler(xml.parser, start_element, end_element);
  XML_SetCharacterDataHandler(xml.parser, add_text);
  XML_SetEntityDeclHandler(xml.parser, refuse_entity);

  if (XML_Parse(xml.parser, lean->str, (int)lean->len, XML_TRUE) != XML_STATUS_OK) {
    const enum XML_Error cause = XML_GetErrorCode(xml.parser);
    const int line = (int)XML_GetCurrentLineNumber(xml.parser);
    if (cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN)
      draft_fail_in(draft, file, line, "the XML is cut short");
    else
      draft_fail_in(draft, file, line, "the XML is broken: %s", XML_ErrorString(cause));
  }
  XML_ParserFree(xml.parser);
  if (!draft->failed) return xml.root;
  json_decref(xml.root);
  return nullptr;
}
