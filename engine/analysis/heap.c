#include "analysis/heap.h"

static bool comes_before(heap_entry a, heap_entry b) {
  return a.score != b.score ? a.score < b.score : a.item < b.item;
}

GArray *heap_new() { return g_array_new(FALSE, FALSE, sizeof(heap_entry)); }

void heap_push(GArray *heap, float score, guint32 item) {
  const heap_entry added = {score, item};
  g_array_append_val(heap, added);
  heap_entry *entries = &g_array_index(heap, heap_entry, 0);
  guint at = heap->len - 1;
  for (; at > 0 && comes_before(added, entries[(at - 1) / 2]); at = (at - 1) / 2) entries[at] = entries[(at - 1) / 2];
  entries[at] = added;
}

heap_entry heap_pop(GArray *heap) {
  heap_entry *entries = &g_array_index(heap, heap_entry, 0);
  const guint count = heap->len - 1;
  const heap_entry first = entries[0], last = entries[count];
  guint at = 0;
  for (guint child = 1; child < count; at = child, child = 2 * child + 1) {
    if (child + 1 < count && comes_before(entries[child + 1], entries[child])) child++;
    if (!comes_before(entries[child], last)) break;
    entries[at] = entries[child];
  }
  entries[at] = last;
  g_array_set_size(heap, count);
  return first;
}
