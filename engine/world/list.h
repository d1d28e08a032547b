// Arrays that grow in the arena.
#pragma once

#include "arena/arena.h"

#define LIST(type)                                                                                                     \
  struct {                                                                                                             \
    typeof(type) *items;                                                                                               \
    uint32_t count, capacity;                                                                                          \
  }

/// Gives the address of a new last item. Earlier addresses into the list no longer hold.
#define list_push(memory, list)                                                                                        \
  ((list)->count == (list)->capacity                                                                                   \
       ? (void)((list)->items = list_grow((memory), (list)->items, &(list)->capacity, sizeof(typeof(*(list)->items)))) \
       : (void)0,                                                                                                      \
   &(list)->items[(list)->count++])

typedef LIST(uint32_t) index_list;
typedef LIST(uint64_t) key_list;

void *list_grow(arena *memory, void *items, uint32_t *capacity, size_t item_size);

/// Sorts in place, since qsort may allocate.
void sort_keys(uint64_t *keys, uint32_t count);
