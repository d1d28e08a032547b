#include "timeline/wire.h"

#include <string.h>

enum { MORE = 0x80, DIGIT_BITS = 7 };

void put_number(GString *out, uint64_t value) {
  for (; value >= MORE; value >>= DIGIT_BITS) g_string_append_c(out, (char)(value | MORE));
  g_string_append_c(out, (char)value);
}

// Reversed, the zeros that end a round number's mantissa come first, and are not written.
void put_real(GString *out, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  put_number(out, GUINT64_SWAP_LE_BE(bits));
}

void put_bytes(GString *out, const void *bytes, size_t size) {
  put_number(out, size);
  g_string_append_len(out, bytes, (gssize)size);
}

void put_text(GString *out, const char *text) { put_bytes(out, text, text ? strlen(text) + 1 : 0); }

void wire_fail(wire *in) { *in = (wire){in->end, in->end, true}; }

uint64_t take_number(wire *in) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && in->at < in->end; shift += DIGIT_BITS) {
    const uint8_t digit = *in->at++;
    value |= (uint64_t)(digit & ~MORE) << shift;
    if (digit < MORE) return value;
  }
  wire_fail(in);
  return 0;
}

size_t take_below(wire *in, size_t limit) {
  const uint64_t value = take_number(in);
  if (value < limit) return value;
  wire_fail(in);
  return 0;
}

double take_real(wire *in) {
  const uint64_t stored = take_number(in), bits = GUINT64_SWAP_LE_BE(stored);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

const uint8_t *take_bytes(wire *in, size_t *size) {
  *size = take_number(in);
  if (*size > (size_t)(in->end - in->at)) {
    wire_fail(in);
    *size = 0;
  }
  in->at += *size;
  return in->at - *size;
}

char *take_optional_text(wire *in) {
  size_t size;
  const uint8_t *bytes = take_bytes(in, &size);
  return size ? g_strndup((const char *)bytes, size - 1) : nullptr;
}

char *take_text(wire *in) {
  char *text = take_optional_text(in);
  if (!text) wire_fail(in);
  return text ? text : g_strdup("");
}
