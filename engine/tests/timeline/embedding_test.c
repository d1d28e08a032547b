// What a game that embeds Pronk does, through pronk.h alone.
#include "rig.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static pronk_world *world_on(pronk_level *level, int players, const char *source) {
  pronk_mod *mods[] = {pronk_mod_stock(), one_file("mine", source)};
  pronk_world_def def = pronk_default_world_def();
  def.level = level;
  def.mods = mods;
  def.mod_count = 2;
  def.players = players;
  def.cues = true;
  pronk_world *world = pronk_world_create(&def, nullptr);
  assert_non_null(world);
  pronk_level_release(level);
  for (int i = 0; i < 2; i++) pronk_mod_release(mods[i]);
  return world;
}

static pronk_level *tiles() {
  uint8_t cells[2][20] = {[1][15] = PRONK_TILE_SOLID};
  memset(cells[0], PRONK_TILE_SOLID, sizeof cells[0]);
  return pronk_level_from_tiles(&cells[0][0], 20, 2, (pronk_vec3){10, 1, 0}, nullptr);
}

static pronk_level *triangles() {
  const pronk_vec3 corners[] = {{0, 1, -9}, {0, 1, 9}, {20, 1, 0}, {15, 0, -9}, {15, 0, 9}, {15, 9, 0}};
  return pronk_level_from_triangles(corners, 6, (uint32_t[]){0, 1, 2, 3, 4, 5}, 2, (pronk_vec3){10, 1, 0}, nullptr);
}

static pronk_actor player(const pronk_world *world, int number) {
  pronk_actor actor;
  assert_true(pronk_world_actor(world, pronk_world_player(world, number), &actor));
  return actor;
}

static void each_player_follows_its_own_input_on_the_games_own_geometry(void **) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    pronk_world *world = world_on(dimensions == 2 ? tiles() : triangles(), 2, "");
    assert_true(pronk_world_dimensions(world) == dimensions && pronk_world_players(world) == 2);
    pronk_input inputs[2] = {{.move_x = 1}, {.move_x = NAN}};
    pronk_actions_add(&inputs[1].held, pronk_world_action(world, "no such action"));
    for (int i = 0; i < 60; i++) assert_true(pronk_world_step(world, inputs));
    assert_near(player(world, 0).position.x, 15 - player(world, 0).size.x / 2, 0.02);
    assert_true(player(world, 0).wall.touching);
    assert_near(player(world, 1).position.x, 10, 0);

    pronk_actions_add(&inputs[1].held, pronk_world_action(world, "jump"));
    pronk_world_step(world, inputs);
    size_t count;
    const pronk_event *events = pronk_world_events(world, &count);
    assert_true(count == 1 && events->actor.index == pronk_world_player(world, 1).index);
    assert_string_equal(events->name, "jump");
    pronk_world_destroy(world);
  }
}

static void queries_meet_the_layers_that_are_asked_for(void **) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    pronk_world *world = world_on(dimensions == 2 ? tiles() : triangles(), 1, "");
    const pronk_shape ray = {PRONK_SHAPE_POINT, {0, 0, 0}}, ball = {PRONK_SHAPE_SPHERE, {0.25, 0.25, 0.25}};
    const pronk_vec3 from = {5, 1.5, 0}, path = {20, 0, 0};
    pronk_hit hit;
    assert_true(pronk_world_cast(world, ray, from, path, PRONK_LAYER_BLOCKING, &hit));
    assert_near(hit.point.x, 15, 0.01);
    assert_near(hit.normal.x, -1, 1e-6);
    assert_true(pronk_world_cast(world, ball, from, path, PRONK_LAYER_BLOCKING | PRONK_LAYER_PLAYER, &hit));
    assert_near(5 + 20 * hit.fraction, 10 - player(world, 0).size.x / 2 - 0.25, 0.02);
    assert_int_equal(hit.actor.generation, pronk_world_player(world, 0).generation);
    assert_true(pronk_world_overlaps(world, ball, (pronk_vec3){10, 1.5, 0}, PRONK_LAYER_PLAYER));
    assert_false(pronk_world_overlaps(world, ball, (pronk_vec3){10, 1.5, 0}, PRONK_LAYER_BLOCKING));

    const double wild[] = {NAN, INFINITY, -1e300};
    for (int i = 0; i < 3; i++) {
      const pronk_vec3 v = {wild[i], wild[i], wild[i]};
      assert_false(pronk_world_cast(world, ball, v, path, ~0U, &hit) || pronk_world_overlaps(world, ball, v, ~0U));
      assert_false(pronk_world_cast(world, ray, from, v, ~0U, &hit));
      assert_false(pronk_world_cast(world, (pronk_shape){PRONK_SHAPE_BOX, v}, from, path, ~0U, &hit));
    }
    pronk_world_destroy(world);
  }
}

static void actors_cues_and_reports_can_be_read_and_come_back_with_a_snapshot(void **) {
  const char *source = LUA(EACH_TICK("sign", "actor:label(self.n) if self.n == 1 then pronk.spawn('crate', 3, 1) end"));
  pronk_world *world = world_on(tiles(), 1, source);
  pronk_world_step(world, nullptr);
  pronk_actor actor = {}, crate = {};
  while (pronk_world_next_actor(world, &actor))
    if (strcmp(actor.kind, "crate") == 0) crate = actor;
  assert_true(crate.body == PRONK_BODY_PUSHABLE && crate.position.x == 3);
  size_t count;
  const pronk_cue *cues = pronk_world_cues(world, &count);
  assert_true(count == 1 && cues->kind == PRONK_CUE_LABEL && strcmp(cues->text, "1") == 0);
  char *report = pronk_world_report(world, "mods", (pronk_actor_id){}, nullptr);
  assert_non_null(strstr(report, "\"mine\""));
  pronk_free(report);

  pronk_snapshot *before = pronk_world_snapshot(world);
  assert_true(pronk_snapshot_bytes(before) > 0 &&
              pronk_world_console(world, "pronk.actors('crate')[1]:remove()", nullptr));
  assert_false(pronk_world_actor(world, crate.id, &actor));
  pronk_world_restore(world, before);
  assert_true(pronk_world_actor(world, crate.id, &actor));
  pronk_snapshot_free(before);
  pronk_world_destroy(world);
}

static void wrong_arguments_are_refused(void **) {
  const pronk_vec3 origin = {}, nowhere = {NAN, 0, 0}, corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, nowhere};
  assert_null(pronk_level_from_tiles((uint8_t[]){1}, -1, 1, origin, nullptr));
  assert_null(pronk_level_from_tiles((uint8_t[]){99}, 1, 1, origin, nullptr));
  assert_null(pronk_level_from_tiles((uint8_t[]){1}, 1, 1, nowhere, nullptr));
  assert_null(pronk_level_from_triangles(corners, 3, (uint32_t[]){0, 1, 3}, 1, origin, nullptr));
  assert_null(pronk_level_from_triangles(corners, 4, (uint32_t[]){0, 1, 3}, 1, origin, nullptr));

  pronk_world_def sound = pronk_default_world_def(), wrong[6];
  sound.level = tiles();
  for (int i = 0; i < 6; i++) wrong[i] = sound;
  wrong[0].level = nullptr;
  wrong[1].players = -1;
  wrong[2].bots = PRONK_MAX_BOTS + 1;
  wrong[3].arena_bytes = 100;
  wrong[4].arena_bytes = SIZE_MAX;
  wrong[5].spawn = &nowhere;
  for (int i = 0; i < 6; i++) {
    pronk_error error = {""};
    assert_null(pronk_world_create(&wrong[i], &error));
    assert_string_not_equal(error.message, "");
  }

  pronk_world *world = world_on(sound.level, 1, "");
  pronk_actor actor;
  for (int number = -1; number <= 999; number += 1000) {
    assert_false(pronk_world_actor(world, pronk_world_player(world, number), &actor));
    assert_false(pronk_world_actor(world, (pronk_actor_id){(uint32_t)number, 1}, &actor));
    assert_false(pronk_world_seek(world, number) || pronk_world_rewind(world, number));
    assert_false(pronk_world_claims_object(world, (size_t)number));
    assert_null(pronk_world_action_name(world, number));
  }
  assert_null(pronk_world_report(world, "gossip", (pronk_actor_id){}, nullptr));
  assert_true(pronk_world_step(world, nullptr) && pronk_world_fault_count(world) == 0);
  pronk_world_destroy(world);
}

static struct {
  pronk_world *world;
  pthread_t thread;
  _Atomic uint64_t run;
  atomic_bool done;
} watched;

static void abandon(int) { pronk_world_abandon(watched.world, watched.run); }

// The watchdog that docs/embedding.md describes. Every run that it sees here is stuck.
static void *watch(void *unused) {
  for (int polls = 0; !watched.done; g_usleep(1000)) {
    const uint64_t run = pronk_world_poll(watched.world);
    polls = run && run == watched.run ? polls + 1 : 0;
    watched.run = run;
    if (polls == 150) pronk_world_interrupt(watched.world, run);
    if (polls == 200) pthread_kill(watched.thread, SIGUSR2);
  }
  return unused;
}

static void a_games_own_watchdog_ends_a_stuck_script(void **) {
  const char *const sources[] = {LUA(EACH_TICK("stuck", "while true do end")),
                                 LUA(EACH_TICK("stuck", "('a'):rep(60):find(('a-'):rep(30) .. 'b')"))};
  sigaction(SIGUSR2, &(struct sigaction){.sa_handler = abandon, .sa_flags = SA_NODEFER}, nullptr);
  for (int i = 0; i < 2; i++) {
    watched.world = world_on(tiles(), 1, sources[i]);
    watched.thread = pthread_self();
    watched.done = false;
    pthread_t watchdog;
    pthread_create(&watchdog, nullptr, watch, nullptr);
    const bool stepped = pronk_world_step(watched.world, nullptr);
    watched.done = true;
    pthread_join(watchdog, nullptr);
    assert_true(stepped && pronk_world_tick(watched.world) == 1 && pronk_world_fault_count(watched.world) >= 1);
    pronk_world_destroy(watched.world);
  }
}

static char *threads_and_handlers() {
  g_autofree char *status = nullptr;
  assert_true(g_file_get_contents("/proc/self/status", &status, nullptr, nullptr));
  const char *threads = strstr(status, "Threads:"), *ignored = strstr(status, "SigIgn:");
  return g_strdup_printf("%.*s %.*s", (int)strcspn(threads, "\n"), threads, (int)(strstr(status, "Cap") - ignored),
                         ignored);
}

static void the_library_prints_nothing_and_leaves_threads_and_signals_alone(void **) {
  g_autofree char *before = threads_and_handlers(), *broken = scratch_path("broken.gltf");
  g_file_set_contents(broken, "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 7}]}", -1, nullptr);
  FILE *caught = tmpfile();
  const int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
  fflush(nullptr);
  for (int i = 0; i < 2; i++) dup2(fileno(caught), STDOUT_FILENO + i);

  const bool refused = !pronk_level_read(broken, nullptr, nullptr) && !pronk_mod_read("/nowhere", nullptr);
  pronk_world *world = world_on(triangles(), 1, LUA("print(1) " EACH_TICK("loud", "print(2) error('\\xff')")));
  pronk_world_step(world, nullptr);
  pronk_world_console(world, "warn('@on') warn('aloud')", nullptr);
  pronk_world_record(world, "/nowhere/play.rec", true, nullptr);
  g_autofree char *during = threads_and_handlers();
  const int faults = pronk_world_fault_count(world);
  pronk_world_destroy(world);

  fflush(nullptr);
  for (int i = 0; i < 2; i++) close((dup2(kept[i], STDOUT_FILENO + i), kept[i]));
  assert_true(refused && faults >= 1);
  assert_int_equal(lseek(fileno(caught), 0, SEEK_END), 0);
  assert_string_equal(during, before);
  fclose(caught);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_library_prints_nothing_and_leaves_threads_and_signals_alone),
      cmocka_unit_test(each_player_follows_its_own_input_on_the_games_own_geometry),
      cmocka_unit_test(queries_meet_the_layers_that_are_asked_for),
      cmocka_unit_test(actors_cues_and_reports_can_be_read_and_come_back_with_a_snapshot),
      cmocka_unit_test(wrong_arguments_are_refused),
      cmocka_unit_test(a_games_own_watchdog_ends_a_stuck_script),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
