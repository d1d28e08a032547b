#include "files.h"

#define DEFS                                                                                                           \
  "`jsonVersion`:`1.5.3`,`defs`:{`tilesets`:[{`uid`:9,`relPath`:`t.gif`,`tileGridSize`:8}],`layers`:[{`uid`:1,`"       \
  "intGridValues`:[{`value`:3,`identifier`:`lava`},{`value`:1,`identifier`:`stone`},{`value`:2,`identifier`:null}]}]}"
#define GRID(cells, more)                                                                                              \
  "{`__identifier`:`Walls`,`__type`:`IntGrid`,`layerDefUid`:1,`__gridSize`:8,`__cWid`:2,`__cHei`:2," more              \
  "`intGridCsv`:[" cells "]}"
#define ENTITIES(list) "{`__type`:`Entities`,`__gridSize`:8,`entityInstances`:[" list "]}"
#define PLAYER "{`__identifier`:`Player`,`px`:[4,8],`__pivot`:[0.5,1],`width`:8,`height`:8}"
#define LEVEL(name, x, y, layers)                                                                                      \
  "{`identifier`:`" name "`,`worldX`:" #x ",`worldY`:" #y ",`pxWid`:16,`pxHei`:16,`layerInstances`:[" layers "]}"

static void neighbours_join_and_values_go_by_their_names(void **) {
  put("a.ldtk", "{" DEFS ",`levels`:[" LEVEL("A", 80, 80, GRID("0,0,1,2", "")) "," LEVEL(
                    "B", 96, 72, ENTITIES(PLAYER) "," GRID("0,0,1,3", "")) "]}");
  const pronk_level *level = load("a.ldtk");
  assert_grid(level, "..#|##.");
  assert_true(level->grid.left == 0 && level->grid.bottom == 0);
  assert_string_equal(level->materials[level->grid.materials[0]].name, "stone");
  assert_string_equal(level->objects[0].type, LEVEL_HAZARD);
  assert_vector(level->spawns[0], 2.5, 2, 0);
  assert_string_equal(fact_of(level, "int_cells"), "4");
  assert_true(level->shows_geometry);

  level = load_at("a.ldtk", "a");
  assert_true(level->spawn_count == 0 && level->object_count == 1);
  assert_vector(level->start_area.high, 2, 2, 0);
  pronk_error error;
  assert_null(pronk_level_read("a.ldtk", "Bb", &error));
  assert_contains(error.message, "did you mean 'B'?");

  put("a.level.lua", "return { values = { [2] = 'one_way', lava = 'solid' } }");
  assert_grid(load("a.ldtk"), "..##|#-..");
}

static void only_one_world_is_played_and_a_linear_one_is_laid_out(void **) {
  put("a.json",
      "{" DEFS ",`levels`:[],`worlds`:[{`identifier`:`One`,`worldLayout`:`LinearHorizontal`,`levels`:[" LEVEL(
          "A", -1, -1,
          GRID("0,0,1,0", "")) "," LEVEL("B", -1, -1,
                                         GRID("0,0,1,1",
                                              "")) "]},"
                                                   "{`identifier`:`Two`,`levels`:[{`identifier`:`C`,`pxHei`:16,`"
                                                   "layerInstances`:null,`externalRelPath`:`a/c.ldtkl`}]}]}");
  assert_refused("a.json", "its level a/c.ldtkl: cannot be read");
  put("a/c.ldtkl", LEVEL("C", 0, 0, GRID("1,0,0,1", "")));
  assert_grid(load("a.json"), "#.##");
  assert_grid(load_at("a.json", "Two"), "#.|.#");
  assert_string_equal(fact_of(load_at("a.json", "Two/C"), "int_cells"), "5");
  assert_refused("a/c.ldtkl", ".ldtk file");
}

static void entities_keep_their_box_and_fields(void **) {
  put("a.ldtk", "{" DEFS ",`levels`:[" LEVEL(
                    "A", 0, 0,
                    ENTITIES("{`__identifier`:`Lift`,`px`:[16,0],`__pivot`:[1,0],`width`:16,`height`:4,"
                             "`fieldInstances`:[{`__identifier`:`speed`,`__value`:3},{`__identifier`:`to`,`__value`:{`"
                             "cx`:1,`cy`:2}},{`__identifier`:`none`,`__value`:null}]}") "," GRID("0,0,1,1", "")) "]}");
  const pronk_level *level = load("a.ldtk");
  assert_string_equal(level->objects[0].type, "Lift");
  assert_vector(level->objects[0].position, 1, 1.5, 0);
  assert_vector(level->objects[0].size, 2, 0.5, 0);
  assert_string_equal(property_of(level, 0, "speed"), "3");
  assert_string_equal(property_of(level, 0, "to.cy"), "2");
  assert_true(level->objects[0].property_count == 3 && level->outline_count == 0);
}

static void put_tiles(const char *tiles, const char *after) {
  put("a.ldtk",
      "{" DEFS ",`levels`:[" LEVEL("A", 0, 0, GRID("0,0,1,1", "`__tilesetDefUid`:9,`autoLayerTiles`:[%s],")) "]%s}",
      tiles, after);
}

static void tiles_read_the_same_however_they_are_laid_out(void **) {
  put_image("t.gif", 32, 32);
  put_tiles("{`px`:[0,8],`src`:[8,16],`f`:1,`t`:9,`d`:[1,2],`a`:1},{`px`:[8,8],`src`:[0,0],`f`:2,`d`:[3],`a`:0.5}", "");
  const pronk_level *usual = load("a.ldtk");
  assert_true(usual->art[0].pictures[0] == (1 | LEVEL_FLIP_X) && usual->art[1].decals[0].opacity == 0.5F);
  static const char *const OTHERS[] = {
      "\n{ `px`: [0,8], `src`: [8,16], `f`: 1, `t`: 9 },\n{ `px`: [8,8], `src`: [0,0], `f`: 2, `a`: 0.5 }\n",
      "\n{`a`:1,`f`:1,`src`:[ 8 , 16 ],`px`:[0.0,8]},\r\n{`px`:[8,8],`src`:[0,0],`a`:5e-1,`f`:2,`note`:`]`}\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++) {
    put_tiles(OTHERS[i], "");
    assert_same_level(load("a.ldtk"), usual);
    put_tiles(OTHERS[i], ",,");
    assert_refused("a.ldtk", "a.ldtk:4: the JSON is broken");
  }
}

static void tiles_stack_flip_and_leave_the_grid(void **) {
  put_image("t.gif", 32, 32);
  put("a.ldtk",
      "{" DEFS ",`levels`:[" LEVEL(
          "A", 0, 0,
          GRID("0,0,1,1", "`__tilesetDefUid`:9,`autoLayerTiles`:[{`px`:[8,8],`src`:[16,0],`f`:2,`d`:[1,2]},"
                          "{ `src` : [ 0, 8 ], `px` : [ 8, 8 ] },{`px`:[-3,0],`src`:[16,0],`a`:0.5}],")) "]}");
  const pronk_level *level = load("a.ldtk");
  assert_int_equal(level->art[0].pictures[1], 1 | LEVEL_FLIP_Y);
  assert_int_equal(level->art[1].pictures[1], 2);
  assert_true(level->pictures[0].x == 16 && level->pictures[1].y == 8);
  assert_near(level->art[2].decals[0].corners[0].x, -0.375, 0);
  assert_near(level->art[2].decals[0].opacity, 0.5, 0);
  assert_false(level->shows_geometry);
}

static void values_that_no_tile_covers_are_shown_as_geometry(void **) {
  put_image("t.gif", 32, 32);
  put("a.ldtk",
      "{" DEFS ",`levels`:[" LEVEL("A", 0, 0, GRID("0,0,1,1", "`__tilesetDefUid`:9,`gridTiles`:[{`px`:[0,0]}],")) "]}");
  const pronk_level *level = load("a.ldtk");
  assert_true(level->art_count == 1 && level->shows_geometry);
}

static void levels_far_apart_load(void **) {
  put("a.ldtk", "{" DEFS ",`levels`:[" LEVEL("A", 0, 0, GRID("0,0,1,1", "")) "," LEVEL(
                    "B", 8000000, 8000000, ENTITIES(PLAYER) "," GRID("0,0,0,1", "")) "]}");
  const pronk_level *level = load("a.ldtk");
  assert_grid(level, "#");
  assert_outline_bounds(level, 0, 0, 0, 2, 1);
}

static void faults_name_their_cause(void **) {
  put("a.ldtk", "{" DEFS ",`levels`:[" LEVEL("A", 0, 0, GRID("0,0,1", "")) "]}");
  assert_refused("a.ldtk", "the layer 'Walls' has 3 cells, where its size needs 4");
  put("a.ldtk", "{`levels`:[]}");
  assert_refused("a.ldtk", "no levels");
  put("a.ldtk", "{}");
  assert_refused("a.ldtk", "not an LDtk project");
}

int main() {
  const struct CMUnitTest tests[] = {
      LEVEL_TEST(neighbours_join_and_values_go_by_their_names),
      LEVEL_TEST(only_one_world_is_played_and_a_linear_one_is_laid_out),
      LEVEL_TEST(entities_keep_their_box_and_fields),
      LEVEL_TEST(tiles_read_the_same_however_they_are_laid_out),
      LEVEL_TEST(tiles_stack_flip_and_leave_the_grid),
      LEVEL_TEST(values_that_no_tile_covers_are_shown_as_geometry),
      LEVEL_TEST(levels_far_apart_load),
      LEVEL_TEST(faults_name_their_cause),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
