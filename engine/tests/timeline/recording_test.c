#include "mischief.h"

#include <glib/gstdio.h>

static void open_recording(rig *game, const char *path, pronk_world_def def) {
  pronk_error error;
  game->world = pronk_world_open(path, &def, &error);
  if (!game->world) fail_msg("%s", error.message);
}

static int64_t first_difference(rig *game) {
  assert_true(pronk_world_seek(game->world, pronk_world_last_tick(game->world)));
  return pronk_world_replay_status(game->world).first_difference;
}

static void assert_replays_to(const char *path, const GArray *digests, int64_t last) {
  rig copy;
  open_recording(&copy, path, rig_def(&copy));
  assert_int_equal(pronk_world_last_tick(copy.world), last);
  for (int64_t tick = 1; tick <= last; tick++) {
    assert_true(pronk_world_seek(copy.world, tick));
    assert_int_equal(pronk_world_digest(copy.world), g_array_index(digests, uint64_t, tick));
  }
  assert_true(pronk_world_seek(copy.world, last / 2 + 1));
  assert_int_equal(pronk_world_digest(copy.world), g_array_index(digests, uint64_t, last / 2 + 1));
  assert_int_equal(first_difference(&copy), 0);
  assert_int_equal(pronk_world_fault_count(copy.world), 0);
  rig_stop(&copy);
}

static void whatever_happens_replays_to_the_same_digests(void **) {
  g_autofree char *followed = scratch_path("followed.rec");
  g_autofree char *saved = scratch_path("saved.rec");
  for (uint64_t round = 1; round <= 3; round++) {
    rig game;
    rig_start(&game, one_file("mine", ""));
    assert_true(pronk_world_record(game.world, followed, true, nullptr));
    g_autoptr(GArray) digests = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    uint64_t seed = round;
    for (int i = 0; i < 50; i++) make_mischief(&game, &seed, 80, digests);
    assert_true(pronk_world_fault_count(game.world) > 0);
    assert_true(pronk_world_record(game.world, saved, false, nullptr));
    const int64_t last = pronk_world_last_tick(game.world);
    rig_stop(&game);
    assert_replays_to(followed, digests, last);
    if (round == 1) assert_replays_to(saved, digests, last);
  }
}

static void a_recording_follows_restores_without_history(void **) {
  g_autofree char *path = scratch_path("restored.rec");
  rig game, copy;
  pronk_world_def def = rig_def(&game);
  def.history_bytes = 0;
  rig_start_from(&game, def, (pronk_mod *[]){nullptr});
  assert_true(pronk_world_record(game.world, path, true, nullptr));
  pronk_snapshot *fork = pronk_world_snapshot(game.world);
  play(&game, "1300 left");
  pronk_snapshot *left = pronk_world_snapshot(game.world);
  pronk_world_restore(game.world, fork);
  play(&game, "200 right");
  pronk_world_restore(game.world, left);
  play(&game, "10 jump");
  assert_true(pronk_world_stop_recording(game.world));
  open_recording(&copy, path, rig_def(&copy));
  assert_int_equal(first_difference(&copy), 0);
  assert_int_equal(pronk_world_digest(copy.world), pronk_world_digest(game.world));
  pronk_snapshot_free(fork);
  pronk_snapshot_free(left);
  rig_stop(&game);
  rig_stop(&copy);
}

static char *record_a_jump(const char *source) {
  char *path = scratch_path("jump.rec");
  rig game;
  rig_start(&game, one_file("mine", source));
  play(&game, "76 right\n30 jump\n20");
  assert_true(pronk_world_record(game.world, path, false, nullptr));
  rig_stop(&game);
  return path;
}

static int64_t difference_under(const char *path, const char *source, const char *setting, int faults) {
  rig copy;
  pronk_world_def def = rig_def(&copy);
  pronk_mod *mod = one_file("mine", source);
  def.mods = &mod;
  def.mod_count = 1;
  def.settings = &setting;
  def.setting_count = setting != nullptr;
  open_recording(&copy, path, def);
  const int64_t tick = first_difference(&copy);
  assert_true(pronk_world_seek(copy.world, 3) && first_difference(&copy) == tick);
  assert_int_equal(pronk_world_fault_count(copy.world), faults);
  pronk_mod_release(mod);
  rig_stop(&copy);
  return tick;
}

static void other_code_names_the_first_tick_that_differs(void **) {
  g_autofree char *path = record_a_jump("");
  assert_int_equal(difference_under(path, LUA(EACH_TICK("idle", "")), nullptr, 0), 0);
  assert_int_equal(difference_under(path, "", "jump.height=3", 0), 77);
  assert_int_equal(difference_under(path, LUA(EACH_TICK("bad", "assert(self.n < 50)")), nullptr, 1), 0);
}

static void mended_code_is_not_suspended_for_the_recorded_fault(void **) {
  g_autofree char *path = record_a_jump(LUA(EACH_TICK("it", "assert(self.n < 20)")));
  assert_int_equal(difference_under(path, LUA(EACH_TICK("it", "if self.n == 40 then actor.vx = 0 end")), nullptr, 0),
                   40);
}

static void one_can_play_on_from_a_recording(void **) {
  g_autofree char *path = record_a_jump(LUA(SPEED(5) EACH_TICK("noisy", "print(self.n)")));
  rig copy;
  open_recording(&copy, path, rig_def(&copy));
  size_t count;
  pronk_free(pronk_world_trail(copy.world, 0, 100, false, &count));
  assert_true(count == 100 && pronk_world_tick(copy.world) == 0);
  assert_true(pronk_world_seek(copy.world, 29) && pronk_world_seek(copy.world, 30));
  assert_string_equal(copy.said->str, "30|\n");
  assert_runs_at(&copy, 5);
  assert_int_equal(pronk_world_last_tick(copy.world), 50);
  rig_stop(&copy);
}

static void damage_is_refused_or_named_and_never_misread(void **) {
  g_autofree char *path = scratch_path("damaged.rec");
  rig game;
  rig_start(&game, nullptr);
  assert_true(pronk_world_record(game.world, path, true, nullptr));
  play(&game, "100 right\n100 left jump");
  rig_stop(&game);
  g_autofree char *bytes = nullptr;
  size_t size, opened = 0;
  assert_true(g_file_get_contents(path, &bytes, &size, nullptr));
  for (size_t at = 0; at < size; at += at < 12 || size - at < 600 ? 23 : (size - at) / 2) {
    const bool cut = at % 2;
    bytes[at] ^= 0x10;
    assert_true(g_file_set_contents_full(path, bytes, (gssize)(cut ? at : size), 0, 0600, nullptr));
    bytes[at] ^= 0x10;
    const pronk_world_def def = rig_def(&game);
    game.world = pronk_world_open(path, &def, nullptr);
    if (game.world) {
      opened++;
      assert_int_equal(first_difference(&game), 0);
      assert_true(pronk_world_last_tick(game.world) == 200 || game.counts[PRONK_MESSAGE_WARNING] == 1);
    }
    rig_stop(&game);
  }
  assert_true(opened > 5);
}

static void ten_minutes_of_keyboard_play_are_small(void **) {
  g_autofree char *path = scratch_path("long.rec");
  rig game;
  pronk_world_def def = rig_def(&game);
  def.history_bytes = 0;
  rig_start_from(&game, def, (pronk_mod *[]){nullptr});
  assert_true(pronk_world_record(game.world, path, true, nullptr));
  uint64_t seed = 2;
  for (int choice = 0; choice < 6000; choice++) {
    const pronk_input input = random_input(game.world, &seed);
    for (int i = 0; i < 6; i++) assert_true(pronk_world_step(game.world, &input));
  }
  rig_stop(&game);
  GStatBuf status;
  assert_int_equal(g_stat(path, &status), 0);
  assert_in_range(status.st_size, 72000, 200000);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(whatever_happens_replays_to_the_same_digests),
      cmocka_unit_test(a_recording_follows_restores_without_history),
      cmocka_unit_test(other_code_names_the_first_tick_that_differs),
      cmocka_unit_test(mended_code_is_not_suspended_for_the_recorded_fault),
      cmocka_unit_test(one_can_play_on_from_a_recording),
      cmocka_unit_test(damage_is_refused_or_named_and_never_misread),
      cmocka_unit_test(ten_minutes_of_keyboard_play_are_small),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
