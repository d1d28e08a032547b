#include "rig.h"

#include <math.h>

#define NOISY EACH_TICK("noisy", "print('tick', self.n)")

static void a_faulting_tick_is_undone_and_prints_once(void **) {
  const size_t histories[] = {0, 64 << 20};
  for (size_t i = 0; i < G_N_ELEMENTS(histories); i++) {
    rig game, clean;
    pronk_world_def def = rig_def(&game);
    def.history_bytes = histories[i];
    const char *bad = LUA(EACH_TICK("bad", "if self.n == 1300 then actor.x = 5\nerror('boom') end"));
    rig_start_from(&game, def, (pronk_mod *[]){one_file("noisy", LUA(NOISY)), one_file("bad", bad), nullptr});
    rig_start(&clean, one_file("noisy", LUA(NOISY)));
    play(&game, "1250 right\n100 left jump");
    play(&clean, "1250 right\n100 left jump");
    assert_true(player_of(&game).position.x == player_of(&clean).position.x);
    assert_said(&game, "bad.lua:2: boom|error('boom')");
    assert_int_equal(game.counts[PRONK_MESSAGE_FAULT], 1);
    assert_int_equal(game.counts[PRONK_MESSAGE_PRINT], 1350);
    rig_stop(&game);
    rig_stop(&clean);
  }
}

static void a_save_that_faults_at_once_leaves_no_trace(void **) {
  rig game;
  rig_start(&game,
            one_file("mine", LUA("local calls = 0 " EACH_TICK("it", "calls = calls + 1 actor:emit('call' .. calls)"))));
  play(&game, "5");
  assert_true(save(&game, one_file("mine", LUA(SPEED(3) EACH_TICK("it", "error('boom')")))));
  play(&game, "1");
  assert_true(has_event(&game, "call6"));
  assert_runs_at(&game, 8);
  rig_stop(&game);
}

static void a_rolled_back_save_waits_for_its_file_to_change(void **) {
  const char *faulty = LUA(SPEED(3) EACH_TICK("it", "assert(self.n < 30)"));
  rig game;
  rig_start(&game, folder("pack", "a.lua", LUA(SPEED(5)), "b.lua", ""));
  assert_true(save(&game, folder("pack", "a.lua", faulty, "b.lua", "")));
  assert_runs_at(&game, 3);
  assert_runs_at(&game, 5);
  assert_true(save(&game, folder("pack", "a.lua", faulty, "b.lua", "-- saved")));
  assert_runs_at(&game, 5);
  assert_int_equal(pronk_world_fault_count(game.world), 1);
  assert_true(save(&game, folder("pack", "a.lua", LUA(SPEED(6)), "b.lua", "-- saved")));
  assert_runs_at(&game, 6);
  rig_stop(&game);
}

static void a_fault_in_other_code_spares_the_newest_save(void **) {
  rig game;
  rig_start(&game, one_file("old", LUA(EACH_TICK("old", "actor:emit('old') assert(self.n < 10)"))),
            one_file("new", ""));
  assert_true(save(&game, one_file("new", LUA(SPEED(5)))));
  assert_runs_at(&game, 5);
  assert_true(!has_event(&game, "old") && pronk_world_mod(game.world, "old"));
  assert_true(save(&game, one_file("old", LUA(EACH_TICK("old", "actor:emit('old' .. self.n)")))));
  play(&game, "1");
  assert_true(has_event(&game, "old1"));
  rig_stop(&game);
}

static void of_mods_saved_together_only_those_that_fault_are_rolled_back(void **) {
  rig game;
  rig_start(&game, one_file("a", ""), one_file("good", ""), one_file("b", ""));
  play(&game, "5");
  pronk_mod *saved[] = {one_file("a", LUA(EACH_TICK("a", "error('first')"))), one_file("good", LUA(SPEED(5))),
                        one_file("b", LUA(SPEED(3) EACH_TICK("b", "error('second')")))};
  assert_true(pronk_world_load_mods(game.world, saved, G_N_ELEMENTS(saved)));
  for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) pronk_mod_release(saved[i]);
  assert_runs_at(&game, 5);
  assert_int_equal(pronk_world_fault_count(game.world), 2);
  rig_stop(&game);
}

static void a_save_of_a_global_touches_all_of_its_mod(void **) {
  const char *user = LUA(EACH_TICK("it", "helper(actor)"));
  rig game;
  rig_start(&game, folder("pack", "a.lua", "function helper() error('boom') end", "b.lua", user));
  play(&game, "1");
  assert_true(save(&game, folder("pack", "a.lua", "function helper(actor) actor:emit('mended') end", "b.lua", user)));
  play(&game, "1");
  assert_true(save(&game, folder("pack", "a.lua", "function helper() error('again') end", "b.lua", user)));
  play(&game, "1");
  assert_true(has_event(&game, "mended"));
  rig_stop(&game);
}

static void after_eight_tries_the_world_is_as_it_was_until_a_save(void **) {
  rig game;
  rig_start(&game, one_file("many", LUA("for i = 1, 9 do pronk.ability('bad' .. i, {}):on('jump', function() "
                                        "error('number ' .. i) end) end")));
  play(&game, "5");
  const uint64_t digest = pronk_world_digest(game.world);
  pronk_input press = {};
  pronk_actions_add(&press.held, pronk_world_action(game.world, "jump"));
  for (int i = 0; i < 3; i++) assert_false(pronk_world_step(game.world, &press));
  assert_true(pronk_world_tick(game.world) == 5 && pronk_world_digest(game.world) == digest);
  assert_int_equal(game.counts[PRONK_MESSAGE_FAULT], 8);
  assert_true(save(&game, one_file("many", "")));
  assert_true(pronk_world_step(game.world, &press));
  assert_true(has_event(&game, "jump"));
  rig_stop(&game);
}

static void a_mod_that_outgrows_the_arena_is_suspended(void **) {
  rig game;
  pronk_world_def def = rig_def(&game);
  def.arena_bytes = 8 << 20;
  const char *hog = LUA("local kept = {} " EACH_TICK("hog", "kept[self.n] = ('x'):rep(300000) .. self.n"));
  rig_start_from(&game, def, (pronk_mod *[]){one_file("hog", hog), nullptr});
  play(&game, "40");
  assert_runs_at(&game, 8);
  assert_int_equal(pronk_world_fault_count(game.world), 1);
  assert_said(&game, "hog.lua");
  rig_stop(&game);
}

static void a_slow_leak_is_laid_on_the_hoarder_and_the_game_gets_the_memory_back(void **) {
  rig game;
  pronk_world_def def = rig_def(&game);
  def.arena_bytes = 8 << 20;
  const char *leak = LUA("local kept = {} " EACH_TICK("leak", "kept[math.min(self.n, 50)] = ('x'):rep(100000)"));
  const char *thrifty = LUA("pronk.ability('thrifty'):on('jump', function(_, actor) "
                            "actor:emit('got' .. #('y'):rep(1500000)) end)");
  rig_start_from(&game, def, (pronk_mod *[]){one_file("leak", leak), one_file("thrifty", thrifty), nullptr});
  play(&game, "60");
  assert_int_equal(pronk_world_fault_count(game.world), 0);
  play(&game, "1 jump");
  assert_true(has_event(&game, "got1500000"));
  assert_int_equal(pronk_world_fault_count(game.world), 1);
  assert_said(&game, "leak.lua:1: out of memory");
  rig_stop(&game);
}

static void wild_input_is_tamed(void **) {
  rig game;
  rig_start(&game, nullptr);
  const pronk_input wild = {.move_x = 50, .move_y = NAN, .yaw = INFINITY, .aim_x = 1e300, .aim_y = 1e300};
  for (int i = 0; i < 30; i++) assert_true(pronk_world_step(game.world, &wild));
  assert_true(player_of(&game).velocity.x == 8);
  assert_int_equal(pronk_world_fault_count(game.world), 0);
  rig_stop(&game);
}

static void count_call(void *context, pronk_world *) { ++*(int *)context; }

static void a_world_that_cannot_be_made_says_why_and_is_let_go(void **) {
  int calls = 0;
  pronk_world_def def = pronk_default_world_def();
  pronk_error error;
  assert_null(pronk_world_create(&def, &error));
  def.level = floor_level(0);
  def.on_create = def.on_destroy = count_call;
  def.context = &calls;
  def.granted = (const char *[]){"air_jmup"};
  def.granted_count = 1;
  assert_null(pronk_world_create(&def, &error));
  assert_non_null(strstr(error.message, "air_jump"));
  assert_int_equal(calls, 2);
  pronk_level_release(def.level);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_faulting_tick_is_undone_and_prints_once),
      cmocka_unit_test(a_save_that_faults_at_once_leaves_no_trace),
      cmocka_unit_test(a_rolled_back_save_waits_for_its_file_to_change),
      cmocka_unit_test(a_fault_in_other_code_spares_the_newest_save),
      cmocka_unit_test(of_mods_saved_together_only_those_that_fault_are_rolled_back),
      cmocka_unit_test(a_save_of_a_global_touches_all_of_its_mod),
      cmocka_unit_test(after_eight_tries_the_world_is_as_it_was_until_a_save),
      cmocka_unit_test(a_mod_that_outgrows_the_arena_is_suspended),
      cmocka_unit_test(a_slow_leak_is_laid_on_the_hoarder_and_the_game_gets_the_memory_back),
      cmocka_unit_test(wild_input_is_tamed),
      cmocka_unit_test(a_world_that_cannot_be_made_says_why_and_is_let_go),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
