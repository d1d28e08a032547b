#include "files.h"
#include "level/words.h"

static void glyphs_can_be_entities_materials_or_nothing(void **) {
  put("a.txt", "@1xP\n#Ii~");
  put("a.level.lua",
      "return { glyphs = { ['1'] = { 'sign', text = 'Hold Space', size = 1.5, lit = true },"
      "x = 'ignored', P = 'spawn', I = { 'solid', material = 'ice' }, i = 'One-Way', ['~'] = 'deadly' } }");
  const pronk_level *level = load("a.txt");
  assert_grid(level, "##-");
  assert_string_equal(level->materials[level->grid.materials[1]].name, "ice");
  assert_int_equal(level->spawn_count, 2);
  assert_int_equal(level->object_count, 2);
  assert_string_equal(level->objects[0].type, "sign");
  assert_string_equal(property_of(level, 0, "text"), "Hold Space");
  assert_string_equal(property_of(level, 0, "size"), "1.5");
  assert_string_equal(property_of(level, 0, "lit"), "true");
  assert_string_equal(level->objects[1].type, LEVEL_HAZARD);
  assert_int_equal(level->warning_count, 0);
}

static void it_adds_objects_and_a_spawn(void **) {
  put("a.txt", "####");
  put("a.level.lua",
      "local objects = {}\n"
      "for i = 1, 12 do table.insert(objects, { 'lift', x = i, y = 2, width = 3, name = ('n%%d'):format(i) }) end\n"
      "return { spawn = { 1, 5 }, objects = objects }");
  const pronk_level *level = load("a.txt");
  assert_vector(level->spawns[0], 1, 5, 0);
  assert_vector(level->objects[10].position, 11, 2, 0);
  assert_vector(level->objects[10].size, 3, 0, 0);
  assert_string_equal(property_of(level, 10, "name"), "n11");
  assert_int_equal(level->objects[10].property_count, 1);
}

static void it_is_watched_before_it_exists(void **) {
  put("maps/a.b.txt", "@\n#");
  assert_true(watches(load("maps/a.b.txt"), "maps/a.b.level.lua"));
}

static void assert_mistakes(const char *const (*cases)[2], size_t count) {
  put("a.txt", "@\n#");
  for (size_t i = 0; i < count; i++) {
    put("a.level.lua", "%s", cases[i][0]);
    assert_refused("a.txt", cases[i][1]);
  }
}

static void mistakes_get_a_line_and_the_nearest_word(void **) {
  static const char *const cases[][2] = {
      {"return {\n  -- layer\n  layer = {} }", "a.level.lua:3: 'layer' is not known; did you mean 'layers'?"},
      {"return { glyphs = {\n x = 'soild' } }", "a.level.lua:2: 'soild' is not a meaning; did you mean 'solid'?"},
      {"return { glyphs = { x = { 'solid', materail = 'ice' } } }", "did you mean 'material'?"},
      {"return { glyphs = {\n\n x = solid } }", "a.level.lua:3: there is no 'solid' here"},
      {"return { glyphs = { ab = 'solid' } }", "one character"},
      {"return { glyphs = { x = true } }", "needs a meaning"},
      {"return {\n scale = 0 }", "a.level.lua:2: 'scale'"},
      {"return { objects = { { 'crate', x = 1 } } }", "'crate' needs a number for 'y'"},
      {"return { spawn = { x = 0/0, y = 0 } }", "finite"},
      {"return {\n\n ,}", "a.level.lua:3: unexpected symbol"},
      {"local x = {}", "must return a table"},
  };
  assert_mistakes(cases, G_N_ELEMENTS(cases));
}

static void it_reaches_nothing_and_always_ends(void **) {
  static const char *const cases[][2] = {
      {"io.open('x')", "no 'io'"},
      {"require('x')", "no 'require'"},
      {"load('return 1')", "no 'load'"},
      {"return ('x'):rep(1e9)", "nil value"},
      {"\x1bLua", "binary chunk"},
      {"\nwhile true do end", "a.level.lua:2: the file runs for too long"},
      {"local s = 'x' while true do s = s .. s end", "more memory"},
      {"local t = {} t.t = t return t", "nested too deeply"},
  };
  assert_mistakes(cases, G_N_ELEMENTS(cases));
}

static void names_are_seen_as_words(void **) {
  assert_true(words_have("mainPlayer", "player") && words_have("BGLayer", "bg$") && words_have("KILL_ZONE 2", "kill"));
  assert_false(words_have("background", "ground") || words_have("skill", "kill") || words_have("Forest", "fore$"));
  assert_true(words_say_one_way("One Way") && words_say_one_way("isOneWay") && words_say_one_way("oneway.001"));
  assert_false(words_say_one_way("stone way"));
  assert_true(name_has_stem("Spawn.001", "spawn") && !name_has_stem("spawner", "spawn"));
}

int main() {
  const struct CMUnitTest tests[] = {
      LEVEL_TEST(glyphs_can_be_entities_materials_or_nothing),
      LEVEL_TEST(it_adds_objects_and_a_spawn),
      LEVEL_TEST(it_is_watched_before_it_exists),
      LEVEL_TEST(mistakes_get_a_line_and_the_nearest_word),
      LEVEL_TEST(it_reaches_nothing_and_always_ends),
      LEVEL_TEST(names_are_seen_as_words),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
