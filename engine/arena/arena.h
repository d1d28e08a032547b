// One block of memory that never moves and holds everything in a world that changes, the allocator's own lists
// included. Copying its used part is therefore a snapshot, and copying that back undoes anything, pointers and all.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct arena arena;

enum { ARENA_MAX_OWNERS = 4096 };

/// Reserves address space; memory is taken from the system only as it is used. Returns NULL if it cannot.
arena *arena_create(size_t capacity);
void arena_destroy(arena *memory);

/// `on_full` is called with the size that did not fit, and must not return. Without one, allocation gives NULL.
void arena_on_full(arena *memory, void (*on_full)(void *context, size_t size), void *context);

/// Blocks are aligned to 16 bytes, and charged to `owner`.
void *arena_alloc_for(arena *memory, size_t size, unsigned owner);
void *arena_resize_for(arena *memory, void *payload, size_t size, unsigned owner);
void arena_free(arena *memory, void *payload);

/// The engine's own blocks, charged to owner 0. New bytes are not cleared.
static inline void *arena_alloc(arena *memory, size_t size) { return arena_alloc_for(memory, size, 0); }
static inline void *arena_resize(arena *memory, void *payload, size_t size) {
  return arena_resize_for(memory, payload, size, 0);
}

/// A block that also carries a serial number, which orders blocks by age where addresses would differ between runs.
void *arena_alloc_numbered(arena *memory, size_t size, unsigned owner);
uint64_t arena_serial(const void *numbered_block);

bool arena_contains(const arena *memory, const void *address);

/// The extent that a snapshot covers; and the bytes within it that are not free.
size_t arena_used(const arena *memory);
size_t arena_live(const arena *memory);

/// Adds up the bytes that each owner holds.
void arena_count_owners(const arena *memory, size_t bytes[ARENA_MAX_OWNERS]);

/// A copy of an arena, which only that arena can take back. It may outlive the arena.
typedef struct arena_snapshot arena_snapshot;

/// Stores only what differs from an earlier full copy when that is little. Returns NULL when out of memory.
arena_snapshot *arena_take_snapshot(arena *memory);
void arena_restore(arena *memory, const arena_snapshot *snapshot);
void arena_snapshot_free(arena_snapshot *snapshot);

/// The bytes of this snapshot alone, without a full copy that it shares.
size_t arena_snapshot_bytes(const arena_snapshot *snapshot);

/// The bytes of all the arena's living snapshots, shared copies included.
size_t arena_snapshots_total(const arena *memory);
