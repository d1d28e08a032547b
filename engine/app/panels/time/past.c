#include "app/panels/time/past.h"

enum { BLOCK_TICKS = 120, MOST_BLOCKS = 64 };

// Block N has the ticks after N * BLOCK_TICKS, as far as the journal went when it was read.
typedef struct {
  int64_t number, read_to;
  pronk_moment *moments;
  size_t count;
} block;

static void free_block(void *old) {
  pronk_free(((block *)old)->moments);
  g_free(old);
}

past past_open() { return (past){g_hash_table_new_full(g_int64_hash, g_int64_equal, nullptr, free_block)}; }
void past_close(past *self) { g_hash_table_unref(self->blocks); }

bool past_read(past *self, pronk_world *world, int64_t from, int64_t to) {
  const int64_t last = pronk_world_last_tick(world);
  for (int64_t number = MAX(from - 1, 0) / BLOCK_TICKS; number * BLOCK_TICKS < MIN(to, last); number++) {
    const int64_t end = MIN((number + 1) * BLOCK_TICKS, last);
    const block *known = g_hash_table_lookup(self->blocks, &number);
    if (known && known->read_to == end) continue;
    if (g_hash_table_size(self->blocks) >= MOST_BLOCKS) g_hash_table_remove_all(self->blocks);
    block *fresh = g_new(block, 1);
    *fresh = (block){.number = number, .read_to = end};
    fresh->moments = pronk_world_trail(world, number * BLOCK_TICKS, end, false, &fresh->count);
    g_hash_table_replace(self->blocks, &fresh->number, fresh);
    return true;
  }
  return false;
}

const pronk_moment *past_at(const past *self, int64_t tick) {
  const int64_t number = (tick - 1) / BLOCK_TICKS;
  const block *known = g_hash_table_lookup(self->blocks, &number);
  if (!known || known->count == 0) return nullptr;
  const int64_t index = tick - known->moments[0].tick;
  return index >= 0 && index < (int64_t)known->count ? &known->moments[index] : nullptr;
}

static gboolean reaches_beyond(void *, void *known, void *tick) {
  return ((const block *)known)->read_to > *(const int64_t *)tick;
}

void past_forget_after(past *self, int64_t tick) { g_hash_table_foreach_remove(self->blocks, reaches_beyond, &tick); }
