#include <string.h>

#include "files.h"

#define SEEDS PRONK_SOURCE_DIR "/engine/tests/fuzz/seeds/"

static void levels_come_back_the_same(void **) {
  put("a.obj", "o ramp\nv 0 0 0\nv 2 0 0\nv 0 1 2\nf 1 2 3\n");
  static const char *const paths[] = {"a.obj", PRONK_SOURCE_DIR "/levels/meadow.tmx",
                                      PRONK_SOURCE_DIR "/levels/burrow.ldtk"};
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    const pronk_level *level = load(paths[i]);
    assert_int_equal(level->warning_count, 0);
    g_autoptr(GBytes) packed = level_pack(level);
    pronk_level *again = level_unpack("r", g_bytes_get_data(packed, nullptr), g_bytes_get_size(packed), nullptr);
    assert_non_null(again);
    assert_same_level(level, again);
    assert_memory_equal(&level->bounds, &again->bounds, sizeof level->bounds);
    assert_int_equal(again->file_count, 0);
    pronk_level_release(again);
  }
}

static pronk_level *packed_and_unpacked(const char *path) {
  g_autoptr(GBytes) packed = level_pack(load(path));
  pronk_level *again = level_unpack("r", g_bytes_get_data(packed, nullptr), g_bytes_get_size(packed), nullptr);
  assert_non_null(again);
  return again;
}

static void vertex_colours_and_animations_are_kept(void **) {
  put("a.obj", "v 0 0 0\nv 2 0 0 1 .2 0\nv 0 1 2 1.0\nf 1 2 3\n");
  pronk_level *level = packed_and_unpacked("a.obj");
  assert_memory_equal(level->vertex_colors, ((uint32_t[]){UINT32_MAX, 0xFF3300FF, UINT32_MAX}), 3 * sizeof(uint32_t));
  pronk_level_release(level);

  put_image("t.png", 16, 8);
  put("a.tmj",
      "{`width`:1,`height`:1,`tilewidth`:8,`tileheight`:8,`orientation`:`orthogonal`,`layers`:[{`type`:"
      "`tilelayer`,`width`:1,`height`:1,`data`:[1]}],`tilesets`:[{`firstgid`:1,`image`:`t.png`,`tilewidth`:8,"
      "`tileheight`:8,`tiles`:[{`id`:0,`animation`:[{`tileid`:0,`duration`:50},{`tileid`:1,`duration`:25}]}]}]}");
  level = packed_and_unpacked("a.tmj");
  assert_int_equal(level->frame_count, 2);
  assert_true(level->frames[1].picture == 0 && level->frames[1].until == 75);
  assert_int_equal(level->pictures[level->frames[1].shown].x, 8);
  pronk_level_release(level);
}

// The file is never made anew: it stands for the recordings that people already have.
static void the_first_version_still_opens(void **) {
  g_autofree char *bytes = nullptr;
  size_t size;
  assert_true(g_file_get_contents(SEEDS "packed_level/version_1_map", &bytes, &size, nullptr));
  pronk_error error;
  pronk_level *level = level_unpack("r", bytes, size, &error);
  assert_non_null(level);
  assert_grid(level, "#-");
  assert_vector(level->spawns[0], 0.5, 1, 0);
  assert_outline_bounds(level, 0, 2, 0, 3, 1);
  assert_string_equal(property_of(level, 0, "mass"), "2");
  assert_true(level->art[0].pictures[0] == 1 && level->art[1].decals[0].object == 0 && level->images[0].size == 14);
  pronk_level_release(level);

  for (size_t cut = 0; cut < size; cut++) assert_null(level_unpack("r", bytes, cut, &error));
  assert_contains(error.message, "r: the level in it is damaged");
  bytes[4] = 99;
  assert_null(level_unpack("r", bytes, size, &error));
  assert_contains(error.message, "newer");
}

static void a_damaged_level_is_refused_or_sound(void **) {
  g_autofree char *bytes = nullptr;
  size_t size;
  assert_true(g_file_get_contents(SEEDS "packed_level/version_1_map", &bytes, &size, nullptr));
  uint64_t seed = 7;
  for (size_t at = 0; at < size; at++) {
    g_autofree char *changed = g_memdup2(bytes, size);
    changed[at] = (char)(uint8_t)random_between(&seed, 0, 256);
    pronk_level *level = level_unpack("r", changed, size, nullptr);
    if (!level) continue;
    assert_true(isfinite(vec3_length(vec3_sub(level->bounds.high, level->bounds.low))));
    for (size_t i = 0; i < level->outline_count; i++)
      assert_true(level->outlines[i].first_point + level->outlines[i].point_count <= level->point_count);
    for (size_t i = 0; i < level->picture_count; i++)
      assert_in_range(level->pictures[i].image, 0, level->image_count - 1);
    pronk_level_release(level);
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      LEVEL_TEST(levels_come_back_the_same),
      LEVEL_TEST(vertex_colours_and_animations_are_kept),
      LEVEL_TEST(the_first_version_still_opens),
      LEVEL_TEST(a_damaged_level_is_refused_or_sound),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
