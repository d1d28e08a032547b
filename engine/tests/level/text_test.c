#include <sys/stat.h>

#include "files.h"

static void the_last_row_is_at_zero_and_comments_take_no_row(void **) {
  put("a.txt", "; a title\n @ -\n;\tnote\n#/.\\#\n\n   \n");
  const pronk_level *level = load("a.txt");
  assert_grid(level, "...-.|#/.\\#");
  assert_int_equal(level->grid.bottom, 0);
  assert_vector(level->spawns[0], 1.5, 1, 0);
}

static void other_glyphs_are_objects_of_one_cell(void **) {
  put("a.txt", "@\u00e9\u2764\ufe0fG@\n#\n");
  const pronk_level *level = load("a.txt");
  assert_int_equal(level->object_count, 3);
  assert_string_equal(level->objects[1].glyph, "\u2764");
  assert_vector(level->objects[2].position, 3.5, 1, 0);
  assert_true(level->objects[2].is_cell && level->objects[2].line == 1);
  assert_vector(level->spawns[1], 4.5, 1, 0);
}

static void a_file_from_windows_reads_the_same(void **) {
  put("a.txt", "@ G\n###\n");
  put("B.TXT", "\xEF\xBB\xBF@ G\r\n###\r\n\r\n");
  assert_same_level(load("a.txt"), load("B.TXT"));
}

static void mistakes_are_named_with_their_line(void **) {
  static const char *const cases[][2] = {
      {"", "a.txt:1: the level is empty"},     {"###", "no spawn"},
      {"@\n#\t#", "a.txt:2: a tab"},           {"@\n\n#\x01", "a.txt:3: the control character 0x01 in column 2"},
      {"@\n#\xE9#", "a.txt:2: the byte 0xE9"}, {"\xFF\xFE@", "UTF-16"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    put("a.txt", "%s", cases[i][0]);
    assert_refused("a.txt", cases[i][1]);
  }
}

static void only_plain_files_of_known_kinds_are_read(void **) {
  assert_refused("absent.txt", "absent.txt: cannot be read");
  assert_int_equal(mkfifo("pipe.txt", 0600), 0);
  assert_refused("pipe.txt", "not a plain file");
  put("a.doc", "@\n#");
  assert_refused("a.doc", ".tmx");
  put("a.txt", "@\n#");
  pronk_error error;
  assert_null(pronk_level_read("a.txt", "Cave", &error));
  assert_contains(error.message, "'Cave'");
}

static void one_long_row_and_one_tall_column_need_no_huge_grid(void **) {
  enum { SIDE = 20000 };
  g_autoptr(GString) text = g_string_new("@\n");
  for (int i = 0; i < SIDE; i++) g_string_append(text, "#\n");
  for (int i = 0; i < SIDE; i++) g_string_append_c(text, '#');
  put("a.txt", "%s", text->str);
  const pronk_level *level = load("a.txt");
  assert_true((double)level->grid.width * level->grid.height < 5e6);
  double area = 0;
  for (int i = 0; i < level->grid.width * level->grid.height; i++) area += level->grid.tiles[i];
  for (size_t i = 0; i < level->point_count; i += 4) area += level->points[i + 1].x - level->points[i].x;
  assert_near(area, 2 * SIDE, 0);
}

static void a_games_own_data_is_checked(void **) {
  pronk_error error;
  pronk_level *level = pronk_level_from_tiles((uint8_t[]){1, 1, 0, 3}, 2, 2, (vec3){0.5, 1, 0}, &error);
  assert_grid(level, "./|##");
  pronk_level_release(level_retain(level));
  assert_vector(level->bounds.high, 2, 2, 0);
  pronk_level_release(level);
  assert_null(pronk_level_from_tiles((uint8_t[]){9}, 1, 1, (vec3){}, &error));
  assert_contains(error.message, "9 is not a kind of tile");
  assert_null(pronk_level_from_tiles(nullptr, 100000, 100000, (vec3){}, &error));
  assert_contains(error.message, "limit");

  vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
  assert_null(pronk_level_from_triangles(vertices, 3, (uint32_t[]){0, 1, 3}, 1, (vec3){}, &error));
  assert_contains(error.message, "vertex 3");
  assert_null(pronk_level_from_triangles(vertices, 3, nullptr, 0, (vec3){}, &error));
  assert_contains(error.message, "no triangles");
  vertices[1].y = NAN;
  assert_null(pronk_level_from_triangles(vertices, 3, (uint32_t[]){0, 1, 2}, 1, (vec3){}, &error));
  assert_contains(error.message, "NaN");
}

int main() {
  const struct CMUnitTest tests[] = {
      LEVEL_TEST(the_last_row_is_at_zero_and_comments_take_no_row),
      LEVEL_TEST(other_glyphs_are_objects_of_one_cell),
      LEVEL_TEST(a_file_from_windows_reads_the_same),
      LEVEL_TEST(mistakes_are_named_with_their_line),
      LEVEL_TEST(only_plain_files_of_known_kinds_are_read),
      LEVEL_TEST(one_long_row_and_one_tall_column_need_no_huge_grid),
      LEVEL_TEST(a_games_own_data_is_checked),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
