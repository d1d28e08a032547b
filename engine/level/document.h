// JSON documents, and lenient access to their fields: editors leave defaults out, and XML has only strings.
#pragma once

#include <jansson.h>

#include "level/draft.h"
#include "support/text.h"

/// Parses an object, or fails the draft with `file` and the line.
///
/// A parsed number costs fifty bytes, so the arrays of cells under the keys in `bulk_keys` (NULL-ended, or NULL) are
/// not parsed. They stay in `text`, where field_bulk() finds them.
json_t *document_parse(level_draft *draft, const char *file, text_span text, const char *const *bulk_keys);

/// The text between such an array's brackets. It is empty if the field is anything else.
text_span field_bulk(const json_t *object, const char *key, text_span text);

/// Reads whole numbers with commas or spaces between. Gives how many there are, of which the first `room` are
/// stored; or -1, with `bad` at the first thing that is not one.
int64_t bulk_numbers(text_span text, uint32_t *numbers, size_t room, text_span *bad);

/// "" when it is absent.
const char *field_text(const json_t *object, const char *key);

/// Text that is not a number gives NaN, which the level's checks refuse.
double field_number(const json_t *object, const char *key, double otherwise);

/// Held within a billion either side of zero, so that sums of two cannot overflow.
int field_int(const json_t *object, const char *key, int otherwise);

bool field_flag(const json_t *object, const char *key, bool otherwise);

/// From `#RRGGBB` or `#AARRGGBB` to 0xRRGGBBAA.
uint32_t field_color(const json_t *object, const char *key, uint32_t otherwise);

double element_number(const json_t *array, size_t index, double otherwise);

/// Longer ones are left out. Each member repeats its parents' keys, so this bounds depth and memory.
enum { PROPERTY_LONGEST_KEY = 256 };

/// Sets `properties[key]` to a value as text. An object is flattened, with keys like `key.member`. Null is left out.
void properties_set(json_t *properties, const char *key, const json_t *value);

/// Loops over an array, or not at all over anything else.
#define FOR_EACH_ELEMENT(element, array)                                                                               \
  for (size_t element##_index = 0; ((element) = json_array_get(array, element##_index)); element##_index++)
