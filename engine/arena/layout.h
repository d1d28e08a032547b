// What the allocator and its snapshots both know of an arena.
#pragma once

#include "arena/arena.h"

enum { BIN_COUNT = 256, BIN_WORDS = BIN_COUNT / 64 };

/// The allocator's own state, at the start of the block, so that a restore takes it back too.
typedef struct {
  uint32_t top;  ///< Offset of the first byte that no block has.
  uint32_t live; ///< Bytes in blocks that are in use.
  uint64_t next_serial;
  uint64_t filled[BIN_WORDS]; ///< A bit for each bin that is not empty.
  uint32_t bins[BIN_COUNT];   ///< Offset of the first free block of each size class, or 0.
} arena_heap;

typedef struct snapshot_ledger snapshot_ledger;

struct arena {
  arena_heap *heap;
  size_t capacity;
  void (*on_full)(void *context, size_t size);
  void *context;
  snapshot_ledger *ledger;
};

snapshot_ledger *ledger_create();
void ledger_release(snapshot_ledger *ledger);

/// Under AddressSanitizer, free blocks and headers are poisoned. A copy lifts that first and puts it back after.
void arena_lift_poison(const arena *memory, size_t bytes);
void arena_renew_poison(const arena *memory);
