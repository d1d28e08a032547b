// The byte encoding of the journal and of recordings. A number takes one byte for each seven bits that it needs.
#pragma once

#include <glib.h>
#include <stdint.h>

void put_number(GString *out, uint64_t value);

/// Round values are short.
void put_real(GString *out, double value);
void put_bytes(GString *out, const void *bytes, size_t size);

/// NULL is allowed.
void put_text(GString *out, const char *text);

/// Reads bytes that may be hostile. After a mistake `failed` stays set, and everything reads as zero or empty.
typedef struct {
  const uint8_t *at, *end;
  bool failed;
} wire;

void wire_fail(wire *in);
uint64_t take_number(wire *in);

/// Fails unless the number is less than `limit`.
size_t take_below(wire *in, size_t limit);
double take_real(wire *in);
const uint8_t *take_bytes(wire *in, size_t *size);

/// The caller's, or NULL.
char *take_optional_text(wire *in);

/// The caller's, and never NULL.
char *take_text(wire *in);
