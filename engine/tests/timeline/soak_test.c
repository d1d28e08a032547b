// Saves, faults and rewinds for a few minutes of game time. PRONK_SOAK_MINUTES=120 makes it the long form.
#include "mischief.h"

#include <malloc.h>

static size_t heap_beyond_history(const pronk_world *world) {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd - MIN(heap.uordblks + heap.hblkhd, pronk_world_history_bytes(world));
}

static void memory_stays_flat(void **) {
  const char *asked = g_getenv("PRONK_SOAK_MINUTES");
  const int64_t ticks = (asked ? g_ascii_strtoll(asked, nullptr, 10) : 3) * 60 * PRONK_TICKS_PER_SECOND;
  rig game;
  pronk_world_def def = rig_def(&game);
  // A short run must fill its history too. A long one would then have few keyframes, and spend minutes on rewinds.
  if (!asked) def.history_bytes = 12 << 20;
  rig_start_from(&game, def, (pronk_mod *[]){one_file("mine", ""), nullptr});
  uint64_t seed = 11;
  size_t early = 0;
  int things = 0;
  for (; pronk_world_last_tick(game.world) < ticks; things++) {
    make_mischief(&game, &seed, 200, nullptr);
    assert_true(pronk_world_history_bytes(game.world) <= def.history_bytes);
    if (pronk_world_last_tick(game.world) < ticks / 3) early = MAX(early, heap_beyond_history(game.world));
  }
  print_message("%d things done, %d faults; beyond history, the heap held %zu bytes early on and %zu at the end\n",
                things, pronk_world_fault_count(game.world), early, heap_beyond_history(game.world));
  assert_true(heap_beyond_history(game.world) <= early + (2 << 20));
  rig_stop(&game);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(memory_stays_flat),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
