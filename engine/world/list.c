#include "world/list.h"

#include <assert.h>

void *list_grow(arena *memory, void *items, uint32_t *capacity, size_t item_size) {
  const uint32_t grown = *capacity > 0 ? 2 * *capacity : 8;
  items = items ? arena_resize(memory, items, grown * item_size) : arena_alloc(memory, grown * item_size);
  assert(items);
  *capacity = grown;
  return items;
}

// Shell's sort: the keys come nearly in order, which is its best case.
void sort_keys(uint64_t *keys, uint32_t count) {
  uint32_t gap = 1;
  while (gap < count / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (uint32_t i = gap; i < count; i++) {
      const uint64_t key = keys[i];
      uint32_t place = i;
      for (; place >= gap && keys[place - gap] > key; place -= gap) keys[place] = keys[place - gap];
      keys[place] = key;
    }
  }
}
