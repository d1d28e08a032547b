#include "mischief.h"

#define PICK(seed, list) (list)[(size_t)random_between(seed, 0, (int)G_N_ELEMENTS(list))]

static const char *const sources[] = {
    LUA(SPEED(5)),
    LUA(CHAOS),
    LUA("pronk.action('hook', {}) " CHAOS),
    LUA(SPEED(3) "syntax error"),
    LUA(EACH_TICK("bad", "error('at once')")),
    LUA(EACH_TICK("bad", "if self.n % 70 == 69 then actor.vx = 0 / 0 end")),
    "",
};

static const char *const lines[] = {"player:teleport(80, 6)", "player.vx = math.random(9)", "player:grant('air_jump')",
                                    "error('no')"};

static const char *const heights[] = {"2", "5.5", nullptr, "tall"};

static void do_something(rig *game, uint64_t *seed) {
  pronk_world *world = game->world;
  const int64_t tick = pronk_world_tick(world), back = (int64_t)random_between(seed, 0, 150);
  const int64_t earlier = MAX(tick - back, pronk_world_first_tick(world));
  pronk_level *level = nullptr;
  size_t count;
  switch ((int)random_between(seed, 0, 12)) {
  case 0: pronk_world_console(world, PICK(seed, lines), nullptr); break;
  case 1: pronk_world_tune(world, "jump.height", PICK(seed, heights), nullptr); break;
  case 2: assert_true(pronk_world_rewind(world, earlier)); break;
  case 3: assert_true(pronk_world_seek(world, earlier)); break;
  case 4: pronk_free(pronk_world_trail(world, earlier, tick, back % 2, &count)); break;
  case 5: pronk_world_enable_mod(world, "mine", back % 4); break;
  case 6: assert_true(pronk_world_set_level(world, level = floor_level(150 + (int)back), nullptr)); break;
  case 7: save(game, one_file("other", back % 2 ? "" : LUA(EACH_TICK("late", "assert(self.n < 200)")))); break;
  default: save(game, one_file("mine", PICK(seed, sources))); break;
  }
  if (level) pronk_level_release(level);
}

void make_mischief(rig *game, uint64_t *seed, int most_ticks, GArray *digests) {
  do_something(game, seed);
  pronk_input input = {};
  for (int ticks = (int)random_between(seed, -most_ticks / 4.0, most_ticks); ticks > 0; ticks--) {
    if (ticks % 12 == 0) input = random_input(game->world, seed);
    assert_true(pronk_world_step(game->world, &input));
    if (!digests) continue;
    const guint tick = (guint)pronk_world_tick(game->world);
    g_array_set_size(digests, tick + 1);
    g_array_index(digests, uint64_t, tick) = pronk_world_digest(game->world);
  }
}
