// A snapshot is a shared full copy of the arena, plus the chunks that differ from it. A small world changes a few
// kilobytes a second, so most snapshots cost only that.
#include "arena/layout.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "support/large_pages.h"

enum {
  CHUNK_BYTES = 256,
  MOST_CHANGED_SHARE = 6, ///< When more than one chunk in this many differs, a new full copy is the better base.
  KEPT_SLACK = 8 << 20,   ///< A restore that shrinks the arena by more gives the pages back.
  PAGE_BYTES = 4096,
};

typedef struct {
  size_t shares, chunk_count;
  char bytes[];
} full_copy;

/// Shared by an arena and its snapshots, so that either may go first.
struct snapshot_ledger {
  size_t shares, total;
  full_copy *base; ///< What the arena is most like. Not a share.
};

struct arena_snapshot {
  snapshot_ledger *ledger;
  full_copy *base;
  size_t bytes, changed_count;
  uint32_t changed[]; ///< Chunk numbers, followed by those chunks.
};

snapshot_ledger *ledger_create() {
  snapshot_ledger *ledger = calloc(1, sizeof *ledger);
  if (ledger) ledger->shares = 1;
  return ledger;
}

void ledger_release(snapshot_ledger *ledger) {
  if (ledger && --ledger->shares == 0) free(ledger);
}

static size_t chunks_in(size_t bytes) { return (bytes + CHUNK_BYTES - 1) / CHUNK_BYTES; }
static size_t bytes_for(size_t changed) { return sizeof(arena_snapshot) + changed * (sizeof(uint32_t) + CHUNK_BYTES); }

// Lists the chunks that differ from `base`. Gives false as soon as there are more than `most`.
static bool list_changes(const char *now, size_t chunk_count, const full_copy *base, size_t most, uint32_t *changed,
                         size_t *count) {
  enum { STRIDE = 16 }; // Most of the arena is unchanged, and long comparisons are faster.
  for (size_t chunk = 0; chunk < chunk_count; chunk++) {
    const size_t at = chunk * CHUNK_BYTES;
    if (chunk % STRIDE == 0 && chunk + STRIDE <= base->chunk_count && chunk + STRIDE <= chunk_count &&
        memcmp(now + at, base->bytes + at, (size_t)STRIDE * CHUNK_BYTES) == 0) {
      chunk += STRIDE - 1;
      continue;
    }
    if (chunk < base->chunk_count && memcmp(now + at, base->bytes + at, CHUNK_BYTES) == 0) continue;
    if (*count == most) return false;
    changed[(*count)++] = (uint32_t)chunk;
  }
  return true;
}

static arena_snapshot *take_changes(const char *now, size_t chunk_count, full_copy *base) {
  const size_t most = chunk_count / MOST_CHANGED_SHARE;
  if (chunk_count + most < base->chunk_count) return nullptr;
  uint32_t *changed = malloc((most + 1) * sizeof *changed);
  size_t count = 0;
  arena_snapshot *snapshot =
      changed && list_changes(now, chunk_count, base, most, changed, &count) ? malloc(bytes_for(count)) : nullptr;
  if (snapshot) {
    *snapshot = (arena_snapshot){.base = base, .bytes = bytes_for(count), .changed_count = count};
    memcpy(snapshot->changed, changed, count * sizeof *changed);
    char *chunks = (char *)(snapshot->changed + count);
    for (size_t i = 0; i < count; i++)
      memcpy(chunks + i * CHUNK_BYTES, now + (size_t)changed[i] * CHUNK_BYTES, CHUNK_BYTES);
  }
  free(changed);
  return snapshot;
}

static arena_snapshot *take_whole(const char *now, size_t chunk_count, snapshot_ledger *ledger) {
  const size_t bytes = chunk_count * CHUNK_BYTES;
  full_copy *copy = malloc(sizeof *copy + bytes);
  arena_snapshot *snapshot = copy ? malloc(bytes_for(0)) : nullptr;
  if (!snapshot) {
    free(copy);
    return nullptr;
  }
  *copy = (full_copy){.chunk_count = chunk_count};
  ask_for_large_pages(copy->bytes, bytes);
  memcpy(copy->bytes, now, bytes);
  *snapshot = (arena_snapshot){.base = copy, .bytes = bytes_for(0) + bytes};
  ledger->base = copy;
  ledger->total += bytes;
  return snapshot;
}

arena_snapshot *arena_take_snapshot(arena *memory) {
  snapshot_ledger *ledger = memory->ledger;
  const char *now = (const char *)memory->heap;
  const size_t chunk_count = chunks_in(arena_used(memory));
  arena_lift_poison(memory, chunk_count * CHUNK_BYTES);
  arena_snapshot *snapshot = ledger->base ? take_changes(now, chunk_count, ledger->base) : nullptr;
  if (!snapshot) snapshot = take_whole(now, chunk_count, ledger);
  arena_renew_poison(memory);
  if (!snapshot) return nullptr;

  snapshot->ledger = ledger;
  snapshot->base->shares++;
  ledger->shares++;
  ledger->total += bytes_for(snapshot->changed_count);
  return snapshot;
}

static void give_back_pages(const arena *memory, size_t used_before) {
  const size_t kept = (arena_used(memory) + KEPT_SLACK) / PAGE_BYTES * PAGE_BYTES;
  if (used_before > kept && used_before <= memory->capacity)
    madvise((char *)memory->heap + kept, used_before - kept, MADV_DONTNEED);
}

void arena_restore(arena *memory, const arena_snapshot *snapshot) {
  char *now = (char *)memory->heap;
  const size_t used_before = arena_used(memory), base_bytes = snapshot->base->chunk_count * CHUNK_BYTES;
  arena_lift_poison(memory, base_bytes);
  memcpy(now, snapshot->base->bytes, base_bytes);
  const size_t count = snapshot->changed_count;
  if (count) arena_lift_poison(memory, ((size_t)snapshot->changed[count - 1] + 1) * CHUNK_BYTES);
  const char *chunks = (const char *)(snapshot->changed + count);
  for (size_t i = 0; i < count; i++)
    memcpy(now + (size_t)snapshot->changed[i] * CHUNK_BYTES, chunks + i * CHUNK_BYTES, CHUNK_BYTES);
  arena_renew_poison(memory);
  memory->ledger->base = snapshot->base;
  give_back_pages(memory, used_before);
}

void arena_snapshot_free(arena_snapshot *snapshot) {
  if (!snapshot) return;
  snapshot_ledger *ledger = snapshot->ledger;
  ledger->total -= bytes_for(snapshot->changed_count);
  if (--snapshot->base->shares == 0) {
    if (ledger->base == snapshot->base) ledger->base = nullptr;
    ledger->total -= snapshot->base->chunk_count * CHUNK_BYTES;
    free(snapshot->base);
  }
  ledger_release(ledger);
  free(snapshot);
}

size_t arena_snapshot_bytes(const arena_snapshot *snapshot) { return snapshot->bytes; }
size_t arena_snapshots_total(const arena *memory) { return memory->ledger->total; }
