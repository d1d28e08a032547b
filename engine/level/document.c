#include "level/document.h"

#include <string.h>

// ---- Parsing ----

static const char *string_end(const char *quote, const char *end) {
  for (const char *at = quote + 1; at < end; at++) {
    if (*at == '"') return at + 1;
    if (*at == '\\' && at + 1 < end) at++;
  }
  return end;
}

static const char *past_spaces(const char *at, const char *end) {
  while (at < end && g_ascii_isspace(*at)) at++;
  return at;
}

// The opening bracket, when `quoted` is a bulk key with an array for its value.
static const char *bulk_start(text_span quoted, const char *end, const char *const *bulk_keys) {
  for (; bulk_keys && *bulk_keys; bulk_keys++) {
    if (strlen(*bulk_keys) + 2 != quoted.size || memcmp(*bulk_keys, quoted.start + 1, quoted.size - 2) != 0) continue;
    const char *colon = past_spaces(quoted.start + quoted.size, end);
    const char *bracket = colon < end && *colon == ':' ? past_spaces(colon + 1, end) : end;
    return bracket < end && *bracket == '[' ? bracket : nullptr;
  }
  return nullptr;
}

typedef struct {
  size_t lines, opened, closed;
} punctuation;

// In blocks whose counts fit a byte, which compilers turn into vector instructions.
static punctuation count_punctuation(const char *at, const char *end) {
  punctuation all = {};
  while (at < end) {
    const ptrdiff_t size = MIN(end - at, 224);
    uint8_t lines = 0, opened = 0, closed = 0;
    for (ptrdiff_t i = 0; i < size; i++) {
      lines = (uint8_t)(lines + (at[i] == '\n'));
      opened = (uint8_t)(opened + (at[i] == '['));
      closed = (uint8_t)(closed + (at[i] == ']'));
    }
    all = (punctuation){all.lines + lines, all.opened + opened, all.closed + closed};
    at += size;
  }
  return all;
}

// The closing bracket of what looks like a list of flat objects, found by leaping from one to the next; or NULL.
static const char *leap_over_objects(const char *at, const char *end) {
  while ((at = past_spaces(at, end)) < end && *at == '{' && (at = memchr(at, '}', (size_t)(end - at)))) {
    at = past_spaces(at + 1, end);
    if (at < end && *at == ']') return at;
    if (at == end || *at++ != ',') break;
  }
  return nullptr;
}

static const char *closing_bracket(const char *at, const char *end) {
  for (int depth = 1; at < end; at++) {
    if (*at == '"')
      at = string_end(at, end) - 1;
    else if (*at == '[')
      depth++;
    else if (*at == ']' && --depth == 0)
      break;
  }
  return at;
}

// Appends `[offset, size]` and the array's line breaks, so that messages keep their lines. Gives the array's end.
static const char *lift(GString *lean, text_span text, const char *bracket, bool *may_leap) {
  const char *end = text.start + text.size, *inside = past_spaces(bracket + 1, end);
  const bool leaps = *may_leap && inside < end && *inside == '{';
  const char *at = leaps ? leap_over_objects(inside, end) : nullptr;
  punctuation seen = at ? count_punctuation(bracket + 1, at) : (punctuation){};
  if (!at || seen.opened != seen.closed) {
    *may_leap &= !leaps; // A leap that fails may have gone far, so it is not tried again.
    at = closing_bracket(inside, end);
    seen = count_punctuation(bracket + 1, at);
  }
  g_string_set_size(lean, lean->len + seen.lines);
  memset(lean->str + lean->len - seen.lines, '\n', seen.lines);
  if (at == end) return end;
  g_string_append_printf(lean, "[%td,%td]", bracket + 1 - text.start, at - bracket - 1);
  return at + 1;
}

// Copies the text without its bulk arrays, and counts the values that are left.
static GString *without_bulk(text_span text, const char *const *bulk_keys, size_t *values) {
  GString *lean = g_string_new(nullptr);
  const char *end = text.start + text.size, *copied = text.start;
  bool may_leap = true;
  for (const char *at = text.start; at < end;) {
    if (*at != '"') {
      *values += *at == ',' || *at == '{' || *at == '[';
      at++;
      continue;
    }
    const text_span quoted = {at, (size_t)(string_end(at, end) - at)};
    const char *bracket = bulk_start(quoted, end, bulk_keys);
    at += quoted.size;
    if (!bracket) continue;
    g_string_append_len(lean, copied, bracket - copied);
    at = copied = lift(lean, text, bracket, &may_leap);
  }
  return g_string_append_len(lean, copied, end - copied);
}

json_t *document_parse(level_draft *draft, const char *file, text_span text, const char *const *bulk_keys) {
  const char *const origin = text.start;
  pronk_error cause;
  if (!text_open(file, &text, &cause)) {
    draft_adopt(draft, &cause);
    return nullptr;
  }
  const size_t mark = (size_t)(text.start - origin);
  size_t values = 0;
  g_autoptr(GString) lean = without_bulk((text_span){origin, text.size + mark}, bulk_keys, &values);
  if (!draft_allows(draft, (double)values, LEVEL_MAX_VALUES, "JSON values")) return nullptr;

  json_error_t error;
  json_t *root = json_loadb(lean->str + mark, lean->len - mark, JSON_DECODE_INT_AS_REAL, &error);
  if (json_is_object(root)) return root;
  if (root)
    draft_fail_in(draft, file, 1, "the JSON is a list, where an object is expected");
  else if (json_error_code(&error) == json_error_premature_end_of_input)
    draft_fail_in(draft, file, error.line, text.size ? "the JSON is cut short" : "the file is empty");
  else
    draft_fail_in(draft, file, error.line, "the JSON is broken: %s", error.text);
  json_decref(root);
  return nullptr;
}

text_span field_bulk(const json_t *object, const char *key, text_span text) {
  const json_t *place = json_object_get(object, key);
  const double offset = element_number(place, 0, 0), size = element_number(place, 1, 0);
  if (!(offset >= 0 && size >= 0 && offset + size <= (double)text.size)) return (text_span){text.start, 0};
  return (text_span){text.start + (size_t)offset, (size_t)size};
}

static bool is_separator(char c) { return c == ',' || c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

int64_t bulk_numbers(text_span text, uint32_t *numbers, size_t room, text_span *bad) {
  const char *end = text.start + text.size;
  size_t count = 0;
  for (const char *at = text.start; at < end;) {
    if (is_separator(*at)) {
      at++;
      continue;
    }
    const char *start = at;
    uint64_t value = 0;
    while (at < end && *at >= '0' && *at <= '9' && value <= UINT32_MAX) value = value * 10 + (uint64_t)(*at++ - '0');
    if (value > UINT32_MAX || (at < end && !is_separator(*at))) {
      while (at < end && !is_separator(*at) && at - start < 24) at++;
      *bad = (text_span){start, (size_t)(at - start)};
      return -1;
    }
    if (count < room) numbers[count] = (uint32_t)value;
    count++;
  }
  return (int64_t)count;
}

// ---- Fields ----

const char *field_text(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static double number_of(const json_t *value, double otherwise) {
  if (json_is_number(value)) return json_number_value(value);
  if (json_string_length(value) == 0) return otherwise;
  char *end;
  const double number = g_ascii_strtod(json_string_value(value), &end);
  return *end ? NAN : number;
}

double field_number(const json_t *object, const char *key, double otherwise) {
  return number_of(json_object_get(object, key), otherwise);
}

double element_number(const json_t *array, size_t index, double otherwise) {
  return number_of(json_array_get(array, index), otherwise);
}

int field_int(const json_t *object, const char *key, int otherwise) {
  return (int)clamped(field_number(object, key, otherwise), -1e9, 1e9);
}

bool field_flag(const json_t *object, const char *key, bool otherwise) {
  const json_t *value = json_object_get(object, key);
  if (json_is_boolean(value)) return json_is_true(value);
  const char *text = field_text(object, key);
  return strcmp(text, "false") != 0 && (strcmp(text, "true") == 0 || number_of(value, otherwise) != 0);
}

uint32_t field_color(const json_t *object, const char *key, uint32_t otherwise) {
  const char *digits = field_text(object, key);
  digits += *digits == '#';
  guint64 value;
  const size_t length = strlen(digits);
  if ((length != 6 && length != 8) || !g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &value, nullptr))
    return otherwise;
  return (uint32_t)(value << 8) | (length == 8 ? (uint32_t)(value >> 24) : 0xFF);
}

void properties_set(json_t *properties, const char *key, const json_t *value) {
  if (!value || json_is_null(value) || strlen(key) > PROPERTY_LONGEST_KEY) return;
  if (json_is_object(value)) {
    const char *member;
    json_t *inner;
    json_object_foreach((json_t *)value, member, inner) {
      g_autofree char *path = g_strconcat(key, ".", member, nullptr);
      properties_set(properties, path, inner);
    }
  } else if (json_is_string(value)) {
    json_object_set(properties, key, (json_t *)value);
  } else if (json_is_number(value)) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    json_object_set_new(properties, key,
                        json_string(g_ascii_formatd(text, sizeof text, "%.15g", json_number_value(value))));
  } else {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_object_set_new(properties, key, json_string(text));
    free(text);
  }
}
