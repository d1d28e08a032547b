// Real files and a real world, on a clock that the test moves.
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/watch/reloader.h"
#include "app/watch/watcher.h"
#include "bench_top.h"
#include "level/level.h"

enum { POLL = 4000 };

typedef struct {
  host_options options;
  world_setup setup;
  pronk_world *world;
  reloader *saves;
  gint64 now;
} game;

static void ignore(void *context) { (void)context; }

static void start(game *playing, bench_top *top, const char *mod) {
  *playing = (game){.options = host_options_new(), .now = 1};
  write_text("level.txt", "@\n###\n");
  playing->options.level = "level.txt";
  g_ptr_array_add(playing->options.mods, (char *)mod);
  assert_true(setup_read(&playing->setup, &playing->options, SETUP_WITH_LEVEL, nullptr));
  pronk_world_def def = playing->setup.def;
  def.on_create = nullptr;
  def.on_message = top->messages.on_message;
  def.context = top;
  playing->world = pronk_world_create(&def, nullptr);
  assert_non_null(playing->world);
  playing->saves = reloader_open(&(reloader_def){playing->world, &playing->setup, nullptr, top->messages, ignore});
  top->reloads = 0;
}

static void stop(game *playing) {
  reloader_close(playing->saves);
  pronk_world_destroy(playing->world);
  setup_clear(&playing->setup);
  host_options_clear(&playing->options);
}

static void pass(game *playing, gint64 microseconds) {
  for (const gint64 end = playing->now + microseconds; playing->now < end; playing->now += POLL)
    reloader_poll(playing->saves, playing->now);
}

static void settle(game *playing) { pass(playing, 2 * POLL); }

// The text of a file as the world has it, or "absent".
static void assert_loaded(const game *playing, const char *mod, const char *path, const char *expected) {
  size_t size = 0;
  const pronk_mod *loaded = pronk_world_mod(playing->world, mod);
  const char *bytes = loaded ? pronk_mod_file(loaded, path, &size) : nullptr;
  g_autofree char *text = bytes ? g_strndup(bytes, size) : g_strdup("absent");
  assert_string_equal(text, expected);
}

static void each_way_of_saving_gives_one_reload(void **state) {
  bench_top *top = *state;
  game playing;
  write_text("pack/x.lua", "return 0");
  start(&playing, top, "pack");
  for (int save = 1; save <= 60; save++) {
    g_autofree char *text = g_strdup_printf("return %d", save), *old = g_strdup_printf("return %d", save - 1);
    if (save % 3 == 1) {
      write_text("pack/.x.lua.tmp", text);
      settle(&playing);
      assert_int_equal(g_rename("pack/.x.lua.tmp", "pack/x.lua"), 0);
    } else {
      if (save % 3 == 2) assert_int_equal(g_rename("pack/x.lua", "pack/x.lua~"), 0);
      settle(&playing);
      write_text("pack/x.lua", "");
      settle(&playing);
      assert_loaded(&playing, "pack", "x.lua", old);
      write_text("pack/x.lua", text);
    }
    settle(&playing);
    assert_loaded(&playing, "pack", "x.lua", text);
    assert_loaded(&playing, "pack", "x.lua~", "absent");
    assert_int_equal(top->reloads, save);
  }
  pass(&playing, 2 * WATCH_GRACE);
  assert_int_equal(top->reloads, 60);
  stop(&playing);
}

static void a_renamed_script_never_meets_its_old_self(void **state) {
  static const char source[] = "require('pronk').ability('once')";
  game playing;
  write_text("pack/a.lua", source);
  start(&playing, *state, "pack");
  assert_int_equal(g_rename("pack/a.lua", "pack/b.lua"), 0);
  settle(&playing);
  assert_loaded(&playing, "pack", "a.lua", "absent");
  assert_loaded(&playing, "pack", "b.lua", source);
  assert_int_equal(g_rename("pack/b.lua", "pack/b.lua.bak"), 0);
  settle(&playing);
  assert_loaded(&playing, "pack", "b.lua", source);
  assert_int_equal(pronk_world_fault_count(playing.world), 0);
  stop(&playing);
}

static void a_half_written_file_is_not_read(void **state) {
  game playing;
  write_text("pack/a.lua", "return 1");
  start(&playing, *state, "pack");
  FILE *file = fopen("pack/a.lua", "w");
  if (!file) abort();
  assert_true(fputs("return {", file) >= 0 && fflush(file) == 0);
  write_text("pack/b.lua", "return 2");
  pass(&playing, WATCH_GRACE / 2);
  assert_true(fputs("}", file) >= 0 && fclose(file) == 0);
  settle(&playing);
  assert_loaded(&playing, "pack", "a.lua", "return {}");
  assert_int_equal(pronk_world_fault_count(playing.world), 0);
  stop(&playing);
}

static void a_missing_file_outlasts_a_save_of_its_neighbour_by_half_a_second(void **state) {
  game playing;
  write_text("pack/a.lua", "return 1");
  write_text("pack/b.lua", "return 2");
  start(&playing, *state, "pack");
  assert_int_equal(g_remove("pack/a.lua"), 0);
  pass(&playing, WATCH_GRACE / 2);
  write_text("pack/b.lua", "return 3");
  settle(&playing);
  assert_loaded(&playing, "pack", "a.lua", "return 1");
  assert_loaded(&playing, "pack", "b.lua", "return 3");
  pass(&playing, WATCH_GRACE / 2 + 2 * POLL);
  assert_loaded(&playing, "pack", "a.lua", "absent");
  stop(&playing);
}

static void new_and_replaced_folders_are_watched(void **state) {
  game playing;
  write_text("mods/pack/a.lua", "return 1");
  start(&playing, *state, "mods/pack/");
  for (int round = 0; round < 2; round++) {
    write_text("mods/pack/art/deep/note.txt", round ? "second" : "first");
    settle(&playing);
    assert_loaded(&playing, "pack", "art/deep/note.txt", round ? "second" : "first");
  }
  assert_int_equal(g_rename("mods", "old"), 0);
  pass(&playing, 2 * WATCH_GRACE);
  assert_loaded(&playing, "pack", "a.lua", "absent");
  for (int round = 0; round < 2; round++) {
    write_text("mods/pack/a.lua", round ? "return 3" : "return 2");
    settle(&playing);
    assert_loaded(&playing, "pack", "a.lua", round ? "return 3" : "return 2");
  }
  stop(&playing);
}

static void a_lone_file_is_watched_through_a_link_and_may_come_back(void **state) {
  game playing;
  write_text("real/one.lua", "return 1");
  assert_int_equal(symlink("real/one.lua", "one.lua"), 0);
  start(&playing, *state, "one.lua");
  write_text("real/one.lua", "return 2");
  settle(&playing);
  assert_loaded(&playing, "one", "one.lua", "return 2");
  assert_int_equal(g_remove("real/one.lua"), 0);
  pass(&playing, 2 * WATCH_GRACE);
  assert_loaded(&playing, "one", "one.lua", "absent");
  write_text("real/one.lua", "return 3");
  settle(&playing);
  assert_loaded(&playing, "one", "one.lua", "return 3");
  stop(&playing);
}

static void a_bad_level_keeps_the_last_good_one(void **state) {
  game playing;
  write_text("one.lua", "return 1");
  start(&playing, *state, "one.lua");
  write_text("level.txt", "");
  pass(&playing, WATCH_GRACE / 2);
  assert_int_equal(times_said(*state, "level.txt"), 0);
  write_text("level.txt", "#####\n");
  pass(&playing, 2 * WATCH_GRACE);
  assert_int_equal(times_said(*state, "level.txt"), 1);
  assert_int_equal(pronk_world_level(playing.world)->grid.width, 3);
  write_text("level.txt", "@\n######\n");
  settle(&playing);
  assert_int_equal(pronk_world_level(playing.world)->grid.width, 6);
  assert_int_equal(times_said(*state, "reloaded level.txt"), 1);
  stop(&playing);
}

int main() {
  const struct CMUnitTest tests[] = {
      BENCH_TEST(each_way_of_saving_gives_one_reload),
      BENCH_TEST(a_renamed_script_never_meets_its_old_self),
      BENCH_TEST(a_half_written_file_is_not_read),
      BENCH_TEST(a_missing_file_outlasts_a_save_of_its_neighbour_by_half_a_second),
      BENCH_TEST(new_and_replaced_folders_are_watched),
      BENCH_TEST(a_lone_file_is_watched_through_a_link_and_may_come_back),
      BENCH_TEST(a_bad_level_keeps_the_last_good_one),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
