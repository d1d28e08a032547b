#include "rig.h"

enum { TICKS = 700 };

static void step_randomly(rig *game, uint64_t *seed) {
  const pronk_input input = random_input(game->world, seed);
  assert_true(pronk_world_step(game->world, &input));
}

static void a_seek_shows_any_tick_as_it_was_played(void **) {
  rig game;
  rig_start(&game, one_file("chaos", LUA(CHAOS EACH_TICK("noisy", "print(self.n) actor:emit('n' .. self.n)"))));
  uint64_t seed = 5, digests[TICKS + 1] = {pronk_world_digest(game.world)};
  for (int tick = 1; tick <= TICKS; tick++) {
    step_randomly(&game, &seed);
    digests[tick] = pronk_world_digest(game.world);
    if (tick == 200) assert_true(pronk_world_console(game.world, "player:teleport(50, 9)", nullptr));
    if (tick == 300) assert_true(pronk_world_tune(game.world, "jump.height", "2", nullptr));
  }
  const int ticks[] = {TICKS, 0, 200, 201, 199, 120, 300, 1, 650, 301, TICKS};
  for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++) {
    g_autofree char *event = g_strdup_printf("n%d", ticks[i]);
    assert_true(pronk_world_seek(game.world, ticks[i]));
    assert_int_equal(pronk_world_digest(game.world), digests[ticks[i]]);
    assert_int_equal(has_event(&game, event), ticks[i] > 0);
  }
  assert_false(pronk_world_seek(game.world, TICKS + 1) || pronk_world_seek(game.world, -1));
  assert_int_equal(game.counts[PRONK_MESSAGE_PRINT], TICKS);
  rig_stop(&game);
}

static void a_rewind_keeps_todays_mods_tuning_and_level(void **) {
  rig game;
  rig_start(&game, one_file("mine", LUA(SPEED(5))));
  assert_true(pronk_world_tune(game.world, "run.accel", "0.001", nullptr));
  play(&game, "30");
  assert_true(save(&game, one_file("mine", LUA(SPEED(6)))));
  assert_true(pronk_world_tune(game.world, "run.accel", nullptr, nullptr));
  pronk_level *walled = floor_level(110);
  assert_true(pronk_world_set_level(game.world, walled, nullptr));
  pronk_level_release(walled);
  play(&game, "30");

  assert_true(pronk_world_seek(game.world, 10));
  assert_runs_at(&game, 6);
  assert_int_equal(pronk_world_last_tick(game.world), 30);
  play(&game, "200 right");
  assert_near(player_of(&game).position.x, 109.6, 0.02);
  assert_true(pronk_world_rewind(game.world, 0));
  assert_true(pronk_world_last_tick(game.world) == 0 && player_of(&game).position.x == 100.5);
  assert_runs_at(&game, 6);
  rig_stop(&game);
}

static double highest(const pronk_moment *trail, size_t count) {
  double top = 0;
  for (size_t i = 0; i < count; i++) top = MAX(top, trail[i].position.y);
  return top;
}

static void a_trail_shows_what_an_edit_would_have_done_and_touches_nothing(void **) {
  rig game;
  rig_start(&game, one_file("mine", LUA(EACH_TICK("noisy", "print(self.n)"))));
  play(&game, "10\n70 jump\n10\n1 dash");
  assert_true(save(&game, one_file("mine", LUA("pronk.tune({ ['jump.height'] = 2 })"))));
  const uint64_t digest = pronk_world_digest(game.world), revision = pronk_world_revision(game.world);
  const size_t said = game.said->len;
  size_t old_count, new_count;
  pronk_moment *old = pronk_world_trail(game.world, 5, 1000, false, &old_count);
  pronk_moment *new = pronk_world_trail(game.world, 5, 1000, true, &new_count);
  assert_true(old_count == 86 && new_count == 86 && old[0].tick == 6);
  assert_near(highest(old, old_count), 5, 0.02);
  assert_near(highest(new, new_count), 3, 0.02);
  assert_string_equal(new[5].events, "jump");
  assert_string_equal(new[5].state, "jump");
  assert_true(digest == pronk_world_digest(game.world) && revision == pronk_world_revision(game.world));
  assert_true(has_event(&game, "dash") && game.said->len == said);
  pronk_free(old);
  pronk_free(new);

  new = pronk_world_preview(game.world, 5, 1000, "jump.height", "1", &new_count);
  assert_near(highest(new, new_count), 2, 0.02);
  assert_true(new[0].grounded && !new[5].grounded && revision == pronk_world_revision(game.world));
  pronk_free(new);
  pronk_free(pronk_world_preview(game.world, 5, 1000, "jump.height", "tall", &new_count));
  assert_int_equal(new_count, 0);

  assert_true(save(&game, one_file("mine", LUA("pronk.ability('bad', {}):on('jump', error)"))));
  pronk_free(pronk_world_trail(game.world, 0, 50, true, &new_count));
  assert_true(new_count == 10 && pronk_world_fault_count(game.world) == 0);
  rig_stop(&game);
}

static void an_explanation_covers_the_last_press_however_long_ago(void **) {
  rig game;
  rig_start(&game, nullptr);
  play(&game, "100\n1 jump\n300");
  const uint64_t digest = pronk_world_digest(game.world);
  char *report = pronk_world_explain(game.world, 350, nullptr);
  assert_true(report && strstr(report, "jump.start") && strstr(report, "\"tick\":101"));
  pronk_free(report);
  assert_int_equal(digest, pronk_world_digest(game.world));
  assert_true(pronk_world_last_input(game.world, 999) == 101 && pronk_world_last_input(game.world, 100) == 0);
  assert_null(pronk_world_explain(game.world, 402, nullptr));
  rig_stop(&game);
}

typedef struct {
  pronk_snapshot *snapshot;
  GArray *digests; ///< Of each tick that led to it.
} branch;

static void check_past(rig *game, const GArray *digests, uint64_t *seed) {
  const int64_t first = pronk_world_first_tick(game->world), last = digests->len - 1;
  assert_int_equal(pronk_world_last_tick(game->world), last);
  const int64_t tick = (int64_t)random_between(seed, (double)first, (double)last);
  assert_true(pronk_world_seek(game->world, tick));
  if (tick > first) assert_int_equal(pronk_world_digest(game->world), g_array_index(digests, uint64_t, tick));
  assert_true(pronk_world_seek(game->world, last));
}

static void explore(size_t history_bytes) {
  enum { BRANCHES = 12 };
  rig game;
  pronk_world_def def = rig_def(&game);
  def.history_bytes = history_bytes;
  rig_start_from(&game, def, (pronk_mod *[]){one_file("chaos", LUA(CHAOS)), nullptr});
  uint64_t seed = 9, digest = pronk_world_digest(game.world);
  branch tree[BRANCHES];
  for (int i = 0; i < BRANCHES; i++)
    tree[i] = (branch){pronk_world_snapshot(game.world), g_array_append_val(g_array_new(FALSE, FALSE, 8), digest)};
  for (int round = 0; round < 150; round++) {
    const branch *from = &tree[(int)random_between(&seed, 0, BRANCHES)];
    pronk_world_restore(game.world, from->snapshot);
    GArray *digests = g_array_copy(from->digests);
    assert_int_equal(pronk_world_digest(game.world), g_array_index(digests, uint64_t, digests->len - 1));
    if (round % 10 == 0) assert_true(pronk_world_tune(game.world, "run.speed", round % 20 ? "4" : "9", nullptr));
    for (int ticks = (int)random_between(&seed, 1, 30); ticks > 0; ticks--) {
      step_randomly(&game, &seed);
      digest = pronk_world_digest(game.world);
      g_array_append_val(digests, digest);
    }
    assert_true(!history_bytes || pronk_world_first_tick(game.world) == 0);
    check_past(&game, digests, &seed);
    branch *to = &tree[(int)random_between(&seed, 0, BRANCHES)];
    pronk_snapshot_free(to->snapshot);
    g_array_unref(to->digests);
    *to = (branch){pronk_world_snapshot(game.world), digests};
  }
  rig_stop(&game);
  for (int i = 0; i < BRANCHES; i++) {
    pronk_snapshot_free(tree[i].snapshot);
    g_array_unref(tree[i].digests);
  }
}

static void snapshots_restore_in_any_order_with_their_own_pasts(void **) {
  explore(64 << 20);
  explore(0);
}

static void a_restore_brings_back_the_mods_of_its_time(void **) {
  rig game;
  rig_start(&game, one_file("mine", LUA(SPEED(5))));
  pronk_snapshot *before = pronk_world_snapshot(game.world);
  assert_true(save(&game, one_file("mine", LUA(SPEED(6)))));
  pronk_world_restore(game.world, before);
  assert_runs_at(&game, 5);
  assert_true(save(&game, one_file("mine", LUA(SPEED(6)))));
  assert_runs_at(&game, 6);
  pronk_snapshot_free(before);
  rig_stop(&game);
}

static void history_forgets_its_start_rather_than_outgrow_its_budget(void **) {
  rig game;
  pronk_world_def def = rig_def(&game);
  def.history_bytes = 8 << 20;
  rig_start_from(&game, def, (pronk_mod *[]){nullptr});
  pronk_snapshot *start = pronk_world_snapshot(game.world);
  g_autofree char *padding = g_strnfill(300000, ' ');
  for (int i = 0; i < 30; i++) {
    padding[i] = '\n';
    assert_true(save(&game, folder("pack", "a.lua", "", "notes.txt", padding)));
    play(&game, "50 right");
    assert_true(pronk_world_history_bytes(game.world) <= def.history_bytes);
  }
  const int64_t first = pronk_world_first_tick(game.world);
  assert_true(first > 0 && pronk_world_seek(game.world, first) && !pronk_world_seek(game.world, first - 1));
  g_autofree char *path = scratch_path("late.rec");
  assert_false(pronk_world_record(game.world, path, false, nullptr));
  pronk_world_restore(game.world, start);
  assert_runs_at(&game, 8);
  assert_true(pronk_world_rewind(game.world, 0));
  pronk_snapshot_free(start);
  rig_stop(&game);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_seek_shows_any_tick_as_it_was_played),
      cmocka_unit_test(a_rewind_keeps_todays_mods_tuning_and_level),
      cmocka_unit_test(a_trail_shows_what_an_edit_would_have_done_and_touches_nothing),
      cmocka_unit_test(an_explanation_covers_the_last_press_however_long_ago),
      cmocka_unit_test(snapshots_restore_in_any_order_with_their_own_pasts),
      cmocka_unit_test(a_restore_brings_back_the_mods_of_its_time),
      cmocka_unit_test(history_forgets_its_start_rather_than_outgrow_its_budget),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
