#include "testing.h"

#include <stdlib.h>
#include <string.h>

#include "arena/arena.h"

enum { CAPACITY = 16 << 20, PLACES = 200 };

/// Blocks that are each filled with one byte, so that an overlap or a wrong restore shows.
typedef struct {
  unsigned char *blocks[PLACES];
  size_t sizes[PLACES];
  unsigned char fills[PLACES];
} model;

static void assert_intact(const model *expected) {
  for (size_t i = 0; i < PLACES; i++) {
    size_t same = 0;
    while (same < expected->sizes[i] && expected->blocks[i][same] == expected->fills[i]) same++;
    assert_int_equal(same, expected->sizes[i]);
  }
}

static void churn(arena *memory, model *expected, uint64_t *seed, int steps) {
  for (int step = 0; step < steps; step++) {
    const size_t i = (size_t)random_between(seed, 0, PLACES);
    const double choice = random_between(seed, 0, 1);
    const size_t size = choice < 0.3 ? 0 : (size_t)random_between(seed, 1, choice < 0.9 ? 200 : 9000);
    if (size == 0) arena_free(memory, expected->blocks[i]);
    unsigned char *block = expected->blocks[i] = size ? arena_resize(memory, expected->blocks[i], size) : nullptr;
    assert_int_equal((uintptr_t)block % 16, 0);
    if (size && expected->sizes[i]) assert_int_equal(block[0], expected->fills[i]);
    expected->sizes[i] = size;
    expected->fills[i] = (unsigned char)random_between(seed, 0, 256);
    if (size) memset(block, expected->fills[i], size);
  }
}

static void blocks_never_overlap_and_all_memory_comes_back(void **) {
  arena *memory = arena_create(CAPACITY);
  const size_t empty = arena_used(memory);
  model expected = {};
  uint64_t seed = 1;
  for (int round = 0; round < 50; round++) {
    churn(memory, &expected, &seed, 400);
    assert_intact(&expected);
  }
  for (size_t i = 0; i < PLACES; i++) arena_free(memory, expected.blocks[i]);
  assert_int_equal(arena_used(memory), empty);
  assert_int_equal(arena_live(memory), 0);
  arena_destroy(memory);
}

static void any_snapshot_restores_in_any_order(void **) {
  enum { MOMENTS = 40 };
  arena *memory = arena_create(CAPACITY);
  model *moments = calloc(MOMENTS, sizeof *moments), now = {};
  arena_snapshot *snapshots[MOMENTS];
  uint64_t seed = 2;
  for (int i = 0; i < MOMENTS; i++) {
    churn(memory, &now, &seed, i % 5 ? 3 : 300);
    snapshots[i] = arena_take_snapshot(memory);
    moments[i] = now;
    const int earlier = (int)random_between(&seed, 0, i + 1);
    churn(memory, &now, &seed, 50);
    arena_restore(memory, snapshots[earlier]);
    now = moments[earlier];
    assert_intact(&now);
  }
  for (int i = 0; i < MOMENTS; i++) arena_snapshot_free(snapshots[i]);
  assert_int_equal(arena_snapshots_total(memory), 0);
  free(moments);
  arena_destroy(memory);
}

static void a_small_change_makes_a_small_snapshot(void **) {
  arena *memory = arena_create(CAPACITY);
  char *block = arena_alloc(memory, 1 << 20);
  arena_snapshot *first = arena_take_snapshot(memory);
  block[12345] = 1;
  arena_snapshot *second = arena_take_snapshot(memory);
  assert_true(arena_snapshot_bytes(first) > 1 << 20);
  assert_true(arena_snapshot_bytes(second) < 1024);
  arena_destroy(memory);
  arena_snapshot_free(first);
  arena_snapshot_free(second);
}

static void bytes_are_charged_to_owners_and_numbers_follow_age(void **) {
  arena *memory = arena_create(CAPACITY);
  void *hole = arena_alloc(memory, 48), *older = arena_alloc_numbered(memory, 5000, 7);
  arena_free(memory, hole);
  void *younger = arena_alloc_numbered(memory, 40, 9);
  assert_true(younger < older && arena_serial(younger) > arena_serial(older));

  size_t bytes[ARENA_MAX_OWNERS];
  arena_count_owners(memory, bytes);
  assert_in_range(bytes[7], 5000, 5100);
  assert_in_range(bytes[9], 40, 100);
  assert_null(arena_alloc(memory, CAPACITY));
  assert_null(arena_alloc(memory, SIZE_MAX));
  arena_destroy(memory);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_never_overlap_and_all_memory_comes_back),
      cmocka_unit_test(any_snapshot_restores_in_any_order),
      cmocka_unit_test(a_small_change_makes_a_small_snapshot),
      cmocka_unit_test(bytes_are_charged_to_owners_and_numbers_follow_age),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
