// A priority queue of numbered things, lowest score first. Equal scores come in order of number.
#pragma once

#include <glib.h>

typedef struct {
  float score;
  guint32 item;
} heap_entry;

GArray *heap_new();
void heap_push(GArray *heap, float score, guint32 item);

/// The heap must not be empty.
heap_entry heap_pop(GArray *heap);
