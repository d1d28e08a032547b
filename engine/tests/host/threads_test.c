#include "testing.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

#include "host/watchdog.h"

enum { WORLDS = 8, TICKS = 200 };

typedef struct {
  pronk_world_def def;
  pronk_world *world; ///< Made beforehand on another thread, or NULL.
  uint64_t digest;
  int faults;
} job;

static pronk_mod *mod_with(const char *body) {
  g_autofree char *source = g_strdup_printf("require('pronk').ability('it', { data = { n = 0 } }):on('tick', "
                                            "function(self, actor) self.n = self.n + 1 %s end)",
                                            body);
  return pronk_mod_from_text("mine", source, strlen(source), nullptr);
}

static pronk_world_def def_with(pronk_mod *const *mod) {
  const char *map = "#..@...e..c..*.#\n################";
  pronk_world_def def = pronk_default_world_def();
  def.level = pronk_level_from_text("map", map, strlen(map), nullptr);
  def.mods = mod;
  def.mod_count = 1;
  def.bots = 3;
  watchdog_attach(&def);
  return def;
}

static void *work(void *context) {
  job *task = context;
  if (task->world) watchdog_adopt(task->world);
  pronk_world *world = task->world ? task->world : pronk_world_create(&task->def, nullptr);
  for (int i = 0; i < TICKS; i++) pronk_world_step(world, &(pronk_input){.move_x = i / 50 % 2 ? -1 : 1});
  pronk_world_rewind(world, TICKS - 30);
  task->digest = pronk_world_digest(world);
  task->faults = pronk_world_fault_count(world);
  pronk_world_destroy(world);
  return nullptr;
}

static void work_together(job *tasks, int count) {
  pthread_t threads[WORLDS];
  for (int i = 0; i < count; i++) assert_int_equal(pthread_create(&threads[i], nullptr, work, &tasks[i]), 0);
  for (int i = 0; i < count; i++) pthread_join(threads[i], nullptr);
}

static void eight_worlds_on_eight_threads_match_one_at_a_time(void **) {
  pronk_mod *mod = mod_with("actor.vx = actor.vx + math.random() assert(self.n < 150)");
  pronk_world_def def = def_with(&mod);
  job alone[WORLDS], together[WORLDS];
  for (int i = 0; i < WORLDS; i++) {
    def.seed = (uint64_t)i + 1;
    alone[i] = together[i] = (job){.def = def};
  }
  work_together(together, WORLDS);
  for (int i = 0; i < WORLDS; i++) {
    work(&alone[i]);
    assert_true(together[i].digest == alone[i].digest && together[i].faults == 1);
  }
  assert_true(alone[0].digest != alone[1].digest);
  pronk_level_release(def.level);
  pronk_mod_release(mod);
}

static void a_hang_is_ended_on_its_own_thread_and_no_other(void **) {
  pronk_mod *hangs = mod_with("while self.n == 9 do end"), *idles = mod_with("");
  job tasks[] = {{.def = def_with(&hangs)}, {.def = def_with(&idles)}};
  tasks[0].world = pronk_world_create(&tasks[0].def, nullptr);
  work_together(tasks, 2);
  assert_true(tasks[0].faults == 1 && tasks[1].faults == 0 && tasks[0].digest == tasks[1].digest);
  for (int i = 0; i < 2; i++) pronk_level_release(tasks[i].def.level);
  pronk_mod_release(hangs);
  pronk_mod_release(idles);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(eight_worlds_on_eight_threads_match_one_at_a_time),
      cmocka_unit_test(a_hang_is_ended_on_its_own_thread_and_no_other),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
