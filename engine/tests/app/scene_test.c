// Frames are plain data, so the cameras and the culling are tested with no window.
#include "app/scene/scene.h"
#include "app/scene/sound.h"
#include "bench_top.h"
#include "level/level.h"

typedef struct {
  pronk_world *world;
  scene *stage;
  frame *picture;
} showing;

// Takes over the level.
static showing show(bench_top *top, pronk_level *level, const char *mod_path) {
  assert_non_null(level);
  pronk_mod *mod = mod_path ? pronk_mod_read(mod_path, nullptr) : nullptr;
  pronk_world_def def = pronk_default_world_def();
  def.level = level;
  def.mods = &mod;
  def.mod_count = mod != nullptr;
  def.cues = true;
  showing made = {pronk_world_create(&def, nullptr), nullptr, frame_create()};
  assert_non_null(made.world);
  assert_int_equal(pronk_world_fault_count(made.world), 0);
  made.stage = scene_create(made.world, true, top->messages);
  scene_resize(made.stage, 1280, 720);
  scene_refresh(made.stage);
  scene_catch_up(made.stage, true);
  pronk_level_release(level);
  if (mod) pronk_mod_release(mod);
  return made;
}

static void stop(showing *shown) {
  scene_destroy(shown->stage);
  frame_destroy(shown->picture);
  pronk_world_destroy(shown->world);
}

static const view *run(showing *shown, int ticks, double move_x, double move_y, bool jump) {
  pronk_input input = {.move_x = move_x, .move_y = move_y};
  if (jump) pronk_actions_add(&input.held, pronk_world_action(shown->world, "jump"));
  for (int tick = 0; tick < ticks; tick++) {
    assert_true(pronk_world_step(shown->world, &input));
    scene_follow_tick(shown->stage);
  }
  const view seen = scene_view(shown->stage, 1);
  scene_draw(shown->stage, shown->picture, &seen);
  return &shown->picture->view;
}

static vec3 player_at(const showing *shown) {
  pronk_actor player;
  assert_true(pronk_world_actor(shown->world, pronk_world_player(shown->world, 0), &player));
  return player.position;
}

// Solid up to half its height, with the player on top in the middle.
static pronk_level *field(int side) {
  static uint8_t tiles[1000 * 1000];
  memset(tiles, PRONK_TILE_EMPTY, sizeof tiles);
  memset(tiles, PRONK_TILE_SOLID, (size_t)side * (size_t)side / 2);
  return pronk_level_from_tiles(tiles, side, side, (vec3){side / 2.0, side / 2.0, 0}, nullptr);
}

static void a_large_map_costs_what_is_on_screen(void **state) {
  uint32_t quads[2];
  for (int i = 0; i < 2; i++) {
    showing shown = show(*state, field(i ? 1000 : 100), nullptr);
    run(&shown, 5, 0, 0, false);
    quads[i] = shown.picture->quad_count;
    stop(&shown);
  }
  assert_true(quads[0] > 200);
  assert_near(quads[1], quads[0], 0.1 * quads[0]);
}

static void the_flat_camera_leads_ignores_jumps_and_keeps_to_the_level(void **state) {
  showing shown = show(*state, field(100), nullptr);
  const double height = run(&shown, 30, 0, 0, false)->eye.y;
  for (int tick = 0; tick < 80; tick++) assert_near(run(&shown, 1, 0, 0, true)->eye.y, height, 0.01);
  assert_true(run(&shown, 120, 1, 0, false)->eye.x > player_at(&shown).x + 2);
  while (player_at(&shown).x < 97) assert_true(view_bounds(run(&shown, 5, 1, 0, false)).high.x <= 100.01);
  stop(&shown);
}

static void the_flat_camera_ignores_jumps_from_the_bottom_row(void **state) {
  const uint8_t tiles[1] = {PRONK_TILE_SOLID};
  showing shown = show(*state, pronk_level_from_tiles(tiles, 1, 1, (vec3){0.5, 1, 0}, nullptr), nullptr);
  const double height = run(&shown, 30, 0, 0, false)->eye.y;
  for (int tick = 0; tick < 80; tick++) assert_near(run(&shown, 1, 0, 0, true)->eye.y, height, 0.01);
  stop(&shown);
}

static void the_flat_camera_keeps_a_falling_player_in_view(void **state) {
  const uint8_t tiles[300] = {PRONK_TILE_SOLID};
  showing shown = show(*state, pronk_level_from_tiles(tiles, 1, 300, (vec3){0.5, 299, 0}, nullptr), nullptr);
  while (player_at(&shown).y > 1.1) {
    const view *from = run(&shown, 3, 0, 0, false);
    assert_true(view_sees(from, (pronk_bounds){player_at(&shown), player_at(&shown)}));
  }
  stop(&shown);
}

static void add_quad(GArray *corners, vec3 from, vec3 one, vec3 other) {
  const vec3 far = vec3_add(vec3_add(from, one), other);
  g_array_append_vals(corners, (vec3[]){from, vec3_add(from, one), far, from, far, vec3_add(from, other)}, 6);
}

static pronk_level *mesh_of(GArray *corners) {
  g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (uint32_t i = 0; i < corners->len; i++) g_array_append_val(indices, i);
  return pronk_level_from_triangles((vec3 *)corners->data, corners->len, (uint32_t *)indices->data, corners->len / 3,
                                    (vec3){}, nullptr);
}

static void the_orbiting_camera_stays_inside_a_room(void **state) {
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(vec3));
  const vec3 low = {-3, 0, -3}, sides[3] = {{6, 0, 0}, {0, 3, 0}, {0, 0, 6}};
  for (int face = 0; face < 6; face++)
    add_quad(corners, face < 3 ? low : vec3_add(low, sides[face % 3]), sides[(face + 1) % 3], sides[(face + 2) % 3]);
  showing shown = show(*state, mesh_of(corners), nullptr);
  uint64_t seed = 5;
  for (int round = 0; round < 400; round++) {
    run(&shown, 4, random_between(&seed, -1, 1), round % 100 < 50 ? 1 : -1, round % 7 < 3);
    scene_turn(shown.stage, random_between(&seed, -180, 180), random_between(&seed, -60, 60));
    const view seen = scene_view(shown.stage, random_between(&seed, 0, 1));
    scene_draw(shown.stage, shown.picture, &seen);
    const vec3 eye = shown.picture->view.eye;
    assert_true(fabs(eye.x) < 2.85 && fabs(eye.z) < 2.85 && eye.y > 0.15 && eye.y < 2.85);
  }
  stop(&shown);
}

static void the_camera_starts_where_it_has_room(void **state) {
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(vec3));
  add_quad(corners, (vec3){-20, 0, -20}, (vec3){40, 0, 0}, (vec3){0, 0, 40});
  for (int walled = 0; walled < 2; walled++) {
    if (walled) add_quad(corners, (vec3){-20, 0, 0.6}, (vec3){40, 0, 0}, (vec3){0, 9, 0});
    showing shown = show(*state, mesh_of(corners), nullptr);
    scene_find_room(shown.stage);
    assert_int_equal(scene_angles(shown.stage).yaw != 0, walled);
    assert_true(vec3_length(run(&shown, 2, 0, 0, false)->eye) > 7);
    stop(&shown);
  }
}

static void a_large_mesh_is_culled(void **state) {
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(vec3));
  for (int x = -64; x < 64; x++)
    for (int z = -64; z < 64; z++) add_quad(corners, (vec3){4 * x, 0, 4 * z}, (vec3){4, 0, 0}, (vec3){0, 0, 4});
  showing shown = show(*state, mesh_of(corners), nullptr);
  run(&shown, 2, 0, 0, false);
  uint32_t seen = 0;
  for (guint i = 0; i < shown.picture->stage.seen->len; i++)
    seen += g_array_index(shown.picture->stage.seen, mesh_range, i).count;
  assert_in_range(seen, corners->len / 5, corners->len / 2);
  stop(&shown);
}

static void stairs_are_drawn_as_a_ramp(void **state) {
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(vec3));
  add_quad(corners, (vec3){-5, 0, -2}, (vec3){10, 0, 0}, (vec3){0, 0, 20});
  for (int step = 0; step < 40; step++) {
    add_quad(corners, (vec3){-5, 0.3 * step, -2 - 0.7 * step}, (vec3){10, 0, 0}, (vec3){0, 0.3, 0});
    add_quad(corners, (vec3){-5, 0.3 * (step + 1), -2 - 0.7 * step}, (vec3){10, 0, 0}, (vec3){0, 0, -0.7});
  }
  showing shown = show(*state, mesh_of(corners), nullptr);
  double before = run(&shown, 70, 0, 1, false)->eye.y;
  for (int tick = 0; tick < 60; tick++) {
    const double height = run(&shown, 1, 0, 1, false)->eye.y;
    assert_near(height - before, 0.055, 0.025);
    before = height;
  }
  stop(&shown);
}

static void bad_assets_are_each_named_once(void **state) {
  write_text("pack/broken.png", "not a picture");
  write_text("pack/broken.wav", "not a sound");
  write_text("pack/wide.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='900000' height='1'></svg>");
  write_text("pack/main.lua", "local pronk = require('pronk')\n"
                              "local look = pronk.sprite({ file = 'broken.png' })\n"
                              "pronk.sprite({ file = 'wide.svg' })\n"
                              "pronk.sound({ file = 'broken.wav' })\n"
                              "pronk.ability('show', {}):on('tick', function(_, actor) actor:draw(look) end)\n");
  showing shown = show(*state, field(20), "pack");
  scene_refresh(shown.stage);
  run(&shown, 2, 0, 0, false);
  assert_int_equal(times_said(*state, "pack/broken.png: cannot be read as an image"), 1);
  assert_int_equal(times_said(*state, "pack/wide.svg: the image is larger than the limit"), 1);
  assert_int_equal(times_said(*state, "pack/broken.wav: a sound must be"), 1);
  assert_int_equal(times_said(*state, "\n"), 3);
  stop(&shown);
}

static void a_mod_steers_the_camera(void **state) {
  write_text("near.lua", "require('pronk').ability('near', {}):on('tick', function(_, actor)\n"
                         "  if actor.input.jump.held then actor:camera({ zoom = 2 }) end\nend)\n");
  showing shown = show(*state, field(100), "near.lua");
  const double scale = run(&shown, 5, 0, 0, false)->scale;
  assert_near(run(&shown, 90, 0, 0, true)->scale / scale, 2, 0.01);
  assert_near(run(&shown, 90, 0, 0, false)->scale / scale, 1, 0.01);
  stop(&shown);
}

static int open_sound(void **) {
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
  return !sound_open();
}

static int close_sound(void **) {
  sound_close();
  SDL_Quit();
  return 0;
}

int main() {
  const struct CMUnitTest tests[] = {
      BENCH_TEST(a_large_map_costs_what_is_on_screen),
      BENCH_TEST(the_flat_camera_leads_ignores_jumps_and_keeps_to_the_level),
      BENCH_TEST(the_flat_camera_ignores_jumps_from_the_bottom_row),
      BENCH_TEST(the_flat_camera_keeps_a_falling_player_in_view),
      BENCH_TEST(the_orbiting_camera_stays_inside_a_room),
      BENCH_TEST(the_camera_starts_where_it_has_room),
      BENCH_TEST(a_large_mesh_is_culled),
      BENCH_TEST(stairs_are_drawn_as_a_ramp),
      BENCH_TEST(bad_assets_are_each_named_once),
      BENCH_TEST(a_mod_steers_the_camera),
  };
  return cmocka_run_group_tests(tests, open_sound, close_sound);
}
