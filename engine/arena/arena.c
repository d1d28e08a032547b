// A segregated-fit allocator with boundary tags. Free neighbours are joined at once, so memory that one script let go
// of serves any other, and the used part shrinks again.
#include "arena/layout.h"

#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// The allocator alone reads headers and free blocks.
#define UNCHECKED [[gnu::no_sanitize_address]]

static constexpr bool POISONING = __has_feature(address_sanitizer);

enum {
  ALIGNMENT = 16,
  HEADER_BYTES = 8,
  SMALLEST_BLOCK = 32,
  EXACT_BINS = 64, ///< Small sizes have a bin each; above them, each doubling has eight.
  GUARD_BYTES = 4096,
  FIRST_BLOCK = (sizeof(arena_heap) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + HEADER_BYTES,
};
enum { IS_FREE = 1, AFTER_FREE = 2, FLAGS = ALIGNMENT - 1 };

static constexpr size_t MOST_BYTES = (size_t)1 << 31;

/// A free block also ends with its size, for the block after it to find its start.
typedef struct {
  uint32_t size_and_flags;
  uint32_t owner;
  uint32_t next, previous; ///< Only while free.
} block;

static block *block_at(const arena_heap *heap, uint32_t offset) { return (block *)((char *)heap + offset); }
static uint32_t offset_of(const arena_heap *heap, const void *payload) {
  return (uint32_t)((const char *)payload - (const char *)heap) - HEADER_BYTES;
}
UNCHECKED static uint32_t size_of(const block *at) { return at->size_and_flags & ~(uint32_t)FLAGS; }

static size_t block_size_for(size_t bytes) {
  if (bytes > MOST_BYTES) return MOST_BYTES;
  const size_t size = (bytes + HEADER_BYTES + ALIGNMENT - 1) & ~(size_t)FLAGS;
  return size < SMALLEST_BLOCK ? SMALLEST_BLOCK : size;
}

static unsigned bin_of(size_t size) {
  const size_t units = size / ALIGNMENT;
  if (units < EXACT_BINS) return (unsigned)units;
  const unsigned doubling = 63 - (unsigned)__builtin_clzll(units);
  return EXACT_BINS + (doubling - 6) * 8 + (unsigned)((units >> (doubling - 3)) & 7);
}

UNCHECKED static void unlink_block(arena_heap *heap, const block *taken) {
  const unsigned bin = bin_of(size_of(taken));
  if (taken->next) block_at(heap, taken->next)->previous = taken->previous;
  if (taken->previous)
    block_at(heap, taken->previous)->next = taken->next;
  else
    heap->bins[bin] = taken->next;
  if (!heap->bins[bin]) heap->filled[bin / 64] &= ~((uint64_t)1 << (bin % 64));
}

// The block before it must be in use.
UNCHECKED static void release_span(arena_heap *heap, uint32_t offset, uint32_t size) {
  if (offset + size == heap->top) {
    heap->top = offset;
    return;
  }
  const block *after = block_at(heap, offset + size);
  if (after->size_and_flags & IS_FREE) {
    unlink_block(heap, after);
    size += size_of(after);
  }
  const unsigned bin = bin_of(size);
  block *freed = block_at(heap, offset);
  freed->size_and_flags = size | IS_FREE;
  freed->next = heap->bins[bin];
  freed->previous = 0;
  if (freed->next) block_at(heap, freed->next)->previous = offset;
  heap->bins[bin] = offset;
  heap->filled[bin / 64] |= (uint64_t)1 << (bin % 64);
  ((uint32_t *)block_at(heap, offset + size))[-1] = size;
  block_at(heap, offset + size)->size_and_flags |= AFTER_FREE;
}

UNCHECKED static uint32_t find_free(const arena_heap *heap, size_t size) {
  unsigned bin = bin_of(size);
  if (heap->bins[bin] && size_of(block_at(heap, heap->bins[bin])) >= size) return heap->bins[bin];
  bin++;
  for (uint64_t wanted = ~(uint64_t)0 << (bin % 64); bin < BIN_COUNT;
       bin = (bin / 64 + 1) * 64, wanted = ~(uint64_t)0) {
    const uint64_t found = heap->filled[bin / 64] & wanted;
    if (found) return heap->bins[bin / 64 * 64 + (unsigned)__builtin_ctzll(found)];
  }
  return 0;
}

// Gives the size that the block really has: a remainder too small to be a block stays with it.
UNCHECKED static uint32_t take_free(arena_heap *heap, uint32_t offset, uint32_t size) {
  const uint32_t whole = size_of(block_at(heap, offset));
  unlink_block(heap, block_at(heap, offset));
  block_at(heap, offset + whole)->size_and_flags &= ~(uint32_t)AFTER_FREE;
  if (whole - size < SMALLEST_BLOCK) return whole;
  release_span(heap, offset + size, whole - size);
  return size;
}

UNCHECKED void *arena_alloc_for(arena *memory, size_t size, unsigned owner) {
  arena_heap *heap = memory->heap;
  size_t taken = block_size_for(size);
  uint32_t offset = find_free(heap, taken);
  if (offset) {
    taken = take_free(heap, offset, (uint32_t)taken);
  } else if (taken <= memory->capacity - heap->top) {
    offset = heap->top;
    heap->top += (uint32_t)taken;
    ASAN_POISON_MEMORY_REGION(block_at(heap, offset), taken + GUARD_BYTES);
  } else {
    if (memory->on_full) memory->on_full(memory->context, size);
    return nullptr;
  }
  block *used = block_at(heap, offset);
  used->size_and_flags = (uint32_t)taken;
  used->owner = owner < ARENA_MAX_OWNERS ? owner : 0;
  heap->live += (uint32_t)taken;
  void *payload = (char *)used + HEADER_BYTES;
  ASAN_UNPOISON_MEMORY_REGION(payload, size);
  return payload;
}

UNCHECKED void arena_free(arena *memory, void *payload) {
  if (!payload) return;
  arena_heap *heap = memory->heap;
  uint32_t offset = offset_of(heap, payload);
  const block *freed = block_at(heap, offset);
  uint32_t size = size_of(freed);
  heap->live -= size;
  ASAN_POISON_MEMORY_REGION(freed, size);
  if (freed->size_and_flags & AFTER_FREE) {
    const uint32_t before = ((const uint32_t *)freed)[-1];
    offset -= before;
    size += before;
    unlink_block(heap, block_at(heap, offset));
  }
  release_span(heap, offset, size);
}

void *arena_resize_for(arena *memory, void *payload, size_t size, unsigned owner) {
  if (!payload) return arena_alloc_for(memory, size, owner);
  const size_t room = size_of(block_at(memory->heap, offset_of(memory->heap, payload))) - HEADER_BYTES;
  ASAN_UNPOISON_MEMORY_REGION(payload, room);
  if (size <= room && size >= room / 2) return payload;
  void *moved = arena_alloc_for(memory, size, owner);
  if (!moved) return nullptr;
  memcpy(moved, payload, size < room ? size : room);
  arena_free(memory, payload);
  return moved;
}

static uint64_t *serial_of(const void *payload) {
  const block *numbered = (const block *)((const char *)payload - HEADER_BYTES);
  return (uint64_t *)((char *)numbered + size_of(numbered)) - 1;
}

UNCHECKED void *arena_alloc_numbered(arena *memory, size_t size, unsigned owner) {
  void *payload = arena_alloc_for(memory, size + sizeof(uint64_t), owner);
  if (payload) *serial_of(payload) = ++memory->heap->next_serial;
  return payload;
}

UNCHECKED uint64_t arena_serial(const void *numbered_block) { return *serial_of(numbered_block); }

UNCHECKED void arena_count_owners(const arena *memory, size_t bytes[ARENA_MAX_OWNERS]) {
  memset(bytes, 0, ARENA_MAX_OWNERS * sizeof *bytes);
  for (uint32_t offset = FIRST_BLOCK; offset < memory->heap->top; offset += size_of(block_at(memory->heap, offset))) {
    const block *each = block_at(memory->heap, offset);
    if (!(each->size_and_flags & IS_FREE)) bytes[each->owner] += size_of(each);
  }
}

void arena_lift_poison(const arena *memory, size_t bytes) { ASAN_UNPOISON_MEMORY_REGION(memory->heap, bytes); }

UNCHECKED void arena_renew_poison(const arena *memory) {
  if (!POISONING) return;
  const arena_heap *heap = memory->heap;
  for (uint32_t offset = FIRST_BLOCK; offset < heap->top; offset += size_of(block_at(heap, offset))) {
    const block *each = block_at(heap, offset);
    ASAN_POISON_MEMORY_REGION(each, each->size_and_flags & IS_FREE ? size_of(each) : HEADER_BYTES);
  }
  ASAN_POISON_MEMORY_REGION(block_at(heap, heap->top), GUARD_BYTES);
}

arena *arena_create(size_t capacity) {
  if (capacity < FIRST_BLOCK || capacity >= MOST_BYTES) return nullptr;
  arena *memory = calloc(1, sizeof *memory);
  snapshot_ledger *ledger = ledger_create();
  void *start =
      mmap(nullptr, capacity + GUARD_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (!memory || !ledger || start == MAP_FAILED) {
    if (start != MAP_FAILED) munmap(start, capacity + GUARD_BYTES);
    ledger_release(ledger);
    free(memory);
    return nullptr;
  }
  *memory = (arena){.heap = start, .capacity = capacity, .ledger = ledger};
  memory->heap->top = FIRST_BLOCK;
  // A crowd's tick walks megabytes, and would miss the address cache at every actor with small pages. The first part
  // is left alone, so that a small world stays small.
  const size_t small_world = (size_t)2 << 20;
  if (capacity > small_world) madvise((char *)start + small_world, capacity - small_world, MADV_HUGEPAGE);
  return memory;
}

void arena_destroy(arena *memory) {
  if (!memory) return;
  arena_lift_poison(memory, memory->capacity + GUARD_BYTES);
  munmap(memory->heap, memory->capacity + GUARD_BYTES);
  ledger_release(memory->ledger);
  free(memory);
}

void arena_on_full(arena *memory, void (*on_full)(void *context, size_t size), void *context) {
  memory->on_full = on_full;
  memory->context = context;
}

bool arena_contains(const arena *memory, const void *address) {
  return (uintptr_t)address - (uintptr_t)memory->heap < memory->heap->top;
}

size_t arena_used(const arena *memory) { return memory->heap->top; }
size_t arena_live(const arena *memory) { return memory->heap->live; }
