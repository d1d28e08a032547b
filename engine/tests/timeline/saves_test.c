#include "rig.h"

#define USES_NUMBERS LUA("local numbers = require('pack.numbers') " EACH_TICK("shown", "actor:emit(numbers.word)"))

static void each_save_reloads_once_and_an_unchanged_one_not_at_all(void **) {
  rig game;
  rig_start(&game, one_file("mine", LUA(SPEED(5))));
  assert_int_equal(game.said->len, 0);
  for (int i = 0; i < 20; i++) {
    assert_true(save(&game, one_file("mine", i % 2 ? LUA(SPEED(5)) : LUA(SPEED(6)))));
    assert_true(save(&game, one_file("mine", i % 2 ? LUA(SPEED(5)) : LUA(SPEED(6)))));
    assert_runs_at(&game, i % 2 ? 5 : 6);
  }
  assert_int_equal(game.counts[PRONK_MESSAGE_RELOAD], 20);
  rig_stop(&game);
}

static void a_broken_module_is_named_once_and_mending_it_reloads_its_users(void **) {
  rig game;
  rig_start(&game, folder("pack", "main.lua", USES_NUMBERS, "numbers.lua", "return { word = 'old' }"));
  assert_false(save(&game, folder("pack", "main.lua", USES_NUMBERS, "numbers.lua", "\n  return {{ oops =")));
  assert_said(&game, "pack/numbers.lua:2");
  assert_said(&game, "|return {{ oops =\n");
  assert_true(save(&game, one_file("other", LUA(SPEED(3)))));
  assert_runs_at(&game, 3);
  assert_true(has_event(&game, "old"));
  assert_int_equal(game.counts[PRONK_MESSAGE_FAULT], 1);

  assert_true(save(&game, folder("pack", "main.lua", USES_NUMBERS, "numbers.lua", "return { word = 'new' }")));
  play(&game, "1");
  assert_true(has_event(&game, "new"));
  rig_stop(&game);
}

static void a_broken_file_does_not_block_its_neighbour(void **) {
  rig game;
  rig_start(&game, folder("pack", "a.lua", "", "b.lua", LUA(SPEED(5))));
  assert_false(save(&game, folder("pack", "a.lua", "error('no')", "b.lua", LUA(SPEED(5)))));
  assert_true(save(&game, folder("pack", "a.lua", "error('no')", "b.lua", LUA(SPEED(6)))));
  assert_runs_at(&game, 6);
  assert_false(save(&game, folder("pack", "a.lua", "error('still')", "b.lua", LUA(SPEED(7)))));
  assert_runs_at(&game, 7);
  assert_int_equal(game.counts[PRONK_MESSAGE_FAULT], 2);
  rig_stop(&game);
}

static void a_bad_value_from_one_file_does_not_block_the_file_that_uses_it(void **) {
  rig game;
#define TUNES(times) LUA("pronk.tune({ ['run.speed'] = require('pack.numbers').speed * " #times " })")
  rig_start(&game, folder("pack", "main.lua", TUNES(1), "numbers.lua", "return { speed = 3 }"));
  assert_false(save(&game, folder("pack", "main.lua", TUNES(1), "numbers.lua", "return {}")));
  assert_true(save(&game, folder("pack", "main.lua", TUNES(2), "numbers.lua", "return {}")));
  assert_runs_at(&game, 6);
  rig_stop(&game);
}

static void two_files_that_need_each_other_load_with_the_second_save(void **) {
  rig game;
  const char *renamed = LUA("pronk.tune({ ['run.speed'] = require('pack.numbers').pace + 0 })");
  rig_start(&game, folder("pack", "main.lua", TUNES(1), "numbers.lua", "return { speed = 3 }"));
  assert_false(save(&game, folder("pack", "main.lua", renamed, "numbers.lua", "return { speed = 3 }")));
  assert_true(save(&game, folder("pack", "main.lua", renamed, "numbers.lua", "return { pace = 4 }")));
  assert_runs_at(&game, 4);
  rig_stop(&game);
}

static void a_mod_left_out_at_the_start_loads_once_it_is_mended(void **) {
  rig game;
  rig_start(&game, folder("pack", "a.lua", LUA(SPEED(5) "print('loaded')"), "b.lua", "nothing()"),
            one_file("fine", ""));
  assert_int_equal(pronk_world_fault_count(game.world), 1);
  assert_int_equal(game.counts[PRONK_MESSAGE_PRINT], 0);
  assert_true(!pronk_world_mod(game.world, "pack") && pronk_world_mod(game.world, "fine"));
  assert_runs_at(&game, 8);
  assert_true(save(&game, one_file("fine", "-- saved")));
  assert_true(save(&game, folder("pack", "a.lua", LUA(SPEED(5) "print('loaded')"), "b.lua", "")));
  assert_runs_at(&game, 5);
  assert_int_equal(game.counts[PRONK_MESSAGE_FAULT], 1);
  rig_stop(&game);
}

static void handlers_and_modifiers_do_not_pile_up(void **) {
  const char *source = LUA("local it = pronk.ability('boots', { data = { landings = 0 } }) "
                           "it:on('land', function(self, actor) self.landings = self.landings + 1 end) "
                           "it:on('tick', function(self, actor) actor:emit('landings' .. self.landings) "
                           "actor:modify(self, 'run.speed', { mul = 1.5 }) end)");
  rig game;
  rig_start(&game, one_file("boots", source));
  play(&game, "1 jump\n60");
  for (int i = 0; i < 100; i++) {
    g_autofree char *numbered = g_strdup_printf("%s -- %d", source, i);
    assert_true(save(&game, one_file("boots", numbered)));
    play(&game, "1");
  }
  play(&game, "1 jump\n60");
  assert_true(has_event(&game, "landings2"));
  assert_runs_at(&game, 12);
  rig_stop(&game);
}

#define WITH_DATA(data, shown)                                                                                         \
  LUA("pronk.ability('it', { data = { n = 0, " data                                                                    \
      " } }):on('tick', function(self, actor) self.n = self.n + 1 " shown " end)")

static void data_may_change_shape(void **) {
  rig game;
  pronk_world_def def = rig_def(&game);
  def.players = 2;
  rig_start_from(&game, def, (pronk_mod *[]){one_file("mine", WITH_DATA("", "")), nullptr});
  assert_true(pronk_world_step(game.world, nullptr));
  assert_true(
      save(&game, one_file("mine", WITH_DATA("bag = {}", "table.insert(self.bag, 1) actor:emit('bag' .. #self.bag)"))));
  assert_true(pronk_world_step(game.world, nullptr));
  assert_true(has_event(&game, "bag1") && !has_event(&game, "bag2"));
  assert_true(save(&game, one_file("mine", WITH_DATA("bag = 7", "actor:emit(self.bag .. '_' .. self.n)"))));
  assert_true(pronk_world_step(game.world, nullptr));
  assert_true(has_event(&game, "7_3"));
  assert_int_equal(pronk_world_fault_count(game.world), 0);
  rig_stop(&game);
}

static void a_mod_that_is_off_keeps_up_with_its_saves(void **) {
  rig game;
  rig_start(&game, one_file("mine", LUA(SPEED(5))));
  assert_true(pronk_world_enable_mod(game.world, "mine", false));
  assert_true(save(&game, one_file("mine", LUA(SPEED(6)))));
  assert_runs_at(&game, 8);
  assert_true(pronk_world_enable_mod(game.world, "mine", true));
  assert_true(pronk_world_enable_mod(game.world, "mine", true));
  assert_runs_at(&game, 6);
  assert_false(pronk_world_enable_mod(game.world, "absent", true));
  rig_stop(&game);
}

static void a_mod_that_another_needs_stays_on(void **) {
  rig game;
  rig_start(&game, one_file("library", "return 1"), one_file("user", LUA("require('library') " SPEED(5))));
  assert_false(pronk_world_enable_mod(game.world, "library", false));
  assert_true(save(&game, one_file("library", "return 2")));
  assert_non_null(pronk_world_mod(game.world, "library"));
  assert_runs_at(&game, 5);
  rig_stop(&game);
}

static void wrong_edits_change_nothing(void **) {
  rig game;
  rig_start(&game, nullptr);
  play(&game, "10 right");
  const uint64_t digest = pronk_world_digest(game.world), revision = pronk_world_revision(game.world);
  pronk_error error;
  assert_false(pronk_world_tune(game.world, "run.sped", "3", &error));
  assert_non_null(strstr(error.message, "run.speed"));
  assert_false(pronk_world_console(game.world, "player.vx = 99 error('stop')", &error));
  const pronk_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
  pronk_level *solid = pronk_level_from_triangles(corners, 3, (uint32_t[]){0, 1, 2}, 1, corners[0], nullptr);
  assert_false(pronk_world_set_level(game.world, solid, &error));
  pronk_level_release(solid);
  assert_true(digest == pronk_world_digest(game.world) && revision == pronk_world_revision(game.world));
  assert_int_equal(pronk_world_fault_count(game.world), 0);
  rig_stop(&game);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_save_reloads_once_and_an_unchanged_one_not_at_all),
      cmocka_unit_test(a_broken_module_is_named_once_and_mending_it_reloads_its_users),
      cmocka_unit_test(a_broken_file_does_not_block_its_neighbour),
      cmocka_unit_test(a_bad_value_from_one_file_does_not_block_the_file_that_uses_it),
      cmocka_unit_test(two_files_that_need_each_other_load_with_the_second_save),
      cmocka_unit_test(a_mod_left_out_at_the_start_loads_once_it_is_mended),
      cmocka_unit_test(handlers_and_modifiers_do_not_pile_up),
      cmocka_unit_test(data_may_change_shape),
      cmocka_unit_test(a_mod_that_is_off_keeps_up_with_its_saves),
      cmocka_unit_test(a_mod_that_another_needs_stays_on),
      cmocka_unit_test(wrong_edits_change_nothing),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
