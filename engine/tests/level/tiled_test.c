#include <string.h>
#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

#include "files.h"

#define SHEET "<tileset firstgid=`1` tilewidth=`16` tileheight=`16`><image source=`t.gif`/>%s</tileset>"
#define CSV(name, width, cells)                                                                                        \
  "<layer name=`" name "` width=`" #width "` height=`1`><data encoding=`csv`>" cells "</data></layer>"
#define FLAG(name, value) "<properties><property name=`" name "` type=`bool` value=`" value "`/></properties>"

// A map four tiles high, so that the pixel row 64 is at y = 0.
static void put_map(const char *tiles, const char *layers) {
  put_image("t.gif", 64, 32);
  put("a.tmx",
      "<map orientation=`orthogonal` width=`4` height=`4` tilewidth=`16` tileheight=`16`>\n" SHEET "\n%s</map>", tiles,
      layers);
}

static const pronk_level *load_map(const char *tiles, const char *layers) {
  put_map(tiles, layers);
  return load("a.tmx");
}

static char *packed_cells(const char *compression) {
  const uint8_t plain[] = {1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0x80, 6, 0, 0, 0};
  uint8_t packed[128];
  if (!*compression) return g_base64_encode(plain, sizeof plain);
  if (strcmp(compression, "zstd") == 0)
    return g_base64_encode(packed, ZSTD_compress(packed, sizeof packed, plain, sizeof plain, 1));
  z_stream stream = {
      .next_in = (uint8_t *)plain, .avail_in = sizeof plain, .next_out = packed, .avail_out = sizeof packed};
  deflateInit2(&stream, 1, Z_DEFLATED, strcmp(compression, "gzip") == 0 ? 31 : 15, 1, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return g_base64_encode(packed, stream.total_out);
}

static void every_encoding_gives_the_same_level(void **) {
  const pronk_level *csv = load_map("", CSV("a", 4, "\n1,0,\r\n2147483650,6\n"));
  assert_grid(csv, "#.##");
  assert_string_equal(fact_of(csv, "tiles"), "3");
  assert_int_equal(csv->art[0].pictures[2], 2 | LEVEL_FLIP_X);
  assert_true(csv->pictures[2].x == 16 && csv->pictures[2].y == 16);
  assert_same_level(csv, load_map("", "<layer width=`4` height=`1`><data><tile gid=`1`/><tile/><tile gid='2147483650' "
                                      "/><tile gid=`6`/></data></layer>"));

  const char *json = "\xEF\xBB\xBF{`height`:4,`tilewidth`:16,`tileheight`:16,`tilesets`:[{`firstgid`:1,`tilewidth`:16,"
                     "`tileheight`:16,`image`:`t.gif`}],`layers`:[{`type`:`tilelayer`,`width`:4,`height`:1,";
  put("a.tmj", "%s`data` : [1, 0,\n2147483650, 6]}]}", json);
  assert_same_level(csv, load("a.tmj"));
  static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
  for (size_t i = 0; i < G_N_ELEMENTS(compressions); i++) {
    g_autofree char *data = packed_cells(compressions[i]);
    put("a.json", "%s`encoding`:`base64`,`compression`:`%s`,`data`:`%s`}]}", json, compressions[i], data);
    assert_same_level(csv, load("a.json"));
    g_autofree char *layer =
        g_strdup_printf("<layer width=`4` height=`1`><data encoding=`base64` compression=`%s`>\n  %s\n</data></layer>",
                        compressions[i], data);
    assert_same_level(csv, load_map("", layer));
  }
}

static void the_best_named_layers_are_solid(void **) {
  assert_grid(load_map("", CSV("Ground", 3, "1,1,1") CSV("Collisions", 3, "1,0,1")), "#.#");
  assert_grid(load_map("", CSV("Ground", 3, "1,0,1") CSV("Collisions", 3, "0,0,0") CSV("Trees", 3, "1,1,1")), "#.#");
  assert_grid(load_map("", CSV("BackGround", 3, "1,1,1") CSV("Forest", 3, "1,0,1") CSV("No collision", 3, "1,1,1")),
              "#.#");
  assert_grid(load_map("", CSV("Background", 3, "1,0,1")), "#.#");
  assert_grid(load_map("", "<group name=`Solid`>" CSV("a", 3, "1,0,0") "</group>" CSV("One way", 3, "1,0,1")
                               CSV("b", 3, "1,1,1")),
              "#.-");
}

static void tiles_say_what_they_are(void **) {
  const pronk_level *level = load_map(
      "<tile id=`1`>" FLAG(
          "collides", "false") "</tile><tile id=`2` type=`platform`/>"
                               "<tile id=`3`>" FLAG(
                                   "isLethal", "true") "</tile><tile id=`4` class=`Ladder`/><tile id=`5` type=`ice`/>",
      CSV("Ground", 6, "1,2,3,4,5,6") CSV("Water", 6, "0,1,0,0,0,0"));
  assert_grid(level, "#.-..#");
  assert_string_equal(level->materials[level->grid.materials[5]].name, "ice");
  assert_int_equal(level->object_count, 3);
  assert_string_equal(level->objects[0].type, LEVEL_HAZARD);
  assert_true(level->objects[0].is_cell);
  assert_vector(level->objects[0].position, 3.5, 3, 0);
  assert_string_equal(level->objects[1].type, "ladder");
  assert_string_equal(level->objects[2].type, "water");
}

static void collision_shapes_follow_flips_and_become_grid_tiles_where_they_can(void **) {
  const pronk_level *level =
      load_map("<tile id=`0`><objectgroup><object x=`0.3` y=`15.8`><polygon points=`0,0 16,-16 "
               "15.5,0.1`/></object></objectgroup></tile>"
               "<tile id=`1`><objectgroup><object y=`12` width=`16` height=`4`/></objectgroup></tile>",
               CSV("a", 6, "1,2147483649,2,1073741826,536870914,3"));
  assert_grid(level, "/\\");
  assert_int_equal(level->outline_count, 3);
  assert_outline_bounds(level, 0, 2, 3, 3, 3.25);
  assert_outline_bounds(level, 1, 3, 3.75, 4, 4);
  assert_outline_bounds(level, 2, 4.75, 3, 5, 4);
}

static void objects_keep_their_shape_rotation_and_offsets(void **) {
  const pronk_level *level =
      load_map("", "<group offsetx=`16`><objectgroup name=`collision` offsety=`16`>"
                   "<object x=`16` width=`32` height=`16` rotation=`90`/>"
                   "<object type=`platform` y=`32`><polyline points=`0,0 32,0`/></object>"
                   "<object width=`32` height=`16`><ellipse/></object>"
                   "<object gid=`1` y=`48` width=`32` height=`32`/><object x=`5`><point/></object>"
                   "</objectgroup></group>");
  assert_int_equal(level->outline_count, 4);
  assert_outline_bounds(level, 0, 1, 1, 2, 3);
  assert_outline_bounds(level, 1, 1, 1, 3, 1);
  assert_true(level->outlines[1].one_way && !level->outlines[1].closed);
  assert_outline_bounds(level, 2, 1, 2, 3, 3);
  assert_outline_bounds(level, 3, 1, 0, 3, 2);
  assert_true(level->objects[3].first_shape == 3 && level->objects[3].shape_count == 1);
  assert_int_equal(level->art[0].decals[0].object, 3);
}

static void objects_carry_their_names_and_properties(void **) {
  const pronk_level *level = load_map(
      "", CSV("a", 1,
              "1") "<objectgroup>\n<object name=`EnemySpawn`/>"
                   "<object name=`Player 1` x=`16` y=`16` width=`16` height=`32`/>"
                   "<object type=`walker`><properties><property name=`speed` type=`float` value=`2.5`/><property "
                   "name=`say`>a\nb</property>"
                   "<property name=`ai` type=`class`><properties><property name=`range` "
                   "value=`3`/></properties></property></properties></object>"
                   "<object name=`KillZone` y=`48` width=`64` height=`16`/><object type=`wall` width=`16` height=`16`/>"
                   "<object type=`WallTorch` width=`16` height=`16`/></objectgroup>");
  assert_int_equal(level->spawn_count, 1);
  assert_vector(level->spawns[0], 1.5, 1, 0);
  assert_int_equal(level->objects[1].line, 4);
  assert_string_equal(property_of(level, 1, "speed"), "2.5");
  assert_string_equal(property_of(level, 1, "say"), "a\nb");
  assert_string_equal(property_of(level, 1, "ai.range"), "3");
  assert_string_equal(level->objects[2].type, LEVEL_HAZARD);
  assert_vector(level->objects[2].size, 4, 1, 0);
  assert_int_equal(level->outline_count, 1);
}

static void templates_and_tilesets_are_relative_to_their_own_files(void **) {
  put_image("art/big.gif", 32, 48);
  put("art/set.tsj", "{`type`:`tileset`,`objectalignment`:`center`,`tiles`:[{`id`:7,`image`:`big.gif`,`type`:`crate`,"
                     "`properties`:[{`name`:`mass`,`value`:1},{`name`:`grip`,`value`:1}]}]}");
  put("parts/box.tx",
      "<template><tileset firstgid=`3` source=`..\\art\\set.tsj`/><object gid=`10`><properties>"
      "<property name=`mass` value=`2`/><property name=`hue` value=`2`/></properties></object></template>");
  const pronk_level *level = load_map("", "<objectgroup><object template=`parts/box.tx` x=`32` y=`24`><properties>"
                                          "<property name=`hue` value=`3`/></properties></object></objectgroup>");
  assert_string_equal(level->objects[0].type, "crate");
  assert_vector(level->objects[0].position, 2, 1, 0);
  assert_vector(level->objects[0].size, 2, 3, 0);
  assert_string_equal(property_of(level, 0, "grip"), "1");
  assert_string_equal(property_of(level, 0, "mass"), "2");
  assert_string_equal(property_of(level, 0, "hue"), "3");
  assert_true(watches(level, "parts/box.tx") && watches(level, "parts/../art/big.gif"));
}

static void a_tall_player_sets_the_scale_unless_the_mapping_file_does(void **) {
  const char *layers = CSV("Stuff", 2, "1,2")
      CSV("Ground", 2, "1,1") "<objectgroup><object name=`hero` width=`16` height=`64`/></objectgroup>";
  const pronk_level *level = load_map("", layers);
  assert_string_equal(fact_of(level, "scale"), "64");
  assert_outline_bounds(level, 0, 0, 0.75, 0.5, 1);

  put("a.level.lua",
      "return { scale = 8, layers = { stuff = 'solid',\n Grund = 'ignored' }, values = { [2] = 'one_way' } }");
  level = load_map("", layers);
  assert_grid(level, "##--|##..");
  assert_contains(level->warnings[0], "a.level.lua:2: the level has no layer 'Grund'; did you mean 'Ground'?");
}

static void art_keeps_its_order_tint_and_parallax(void **) {
  const pronk_level *level = load_map(
      "", "<group opacity=`0.5` parallaxx=`0.5`><imagelayer repeatx=`1` parallaxx=`0.5` tintcolor=`#ff0000`>"
          "<image source=`t.gif` trans=`ff00ff`/></imagelayer></group>" CSV(
              "Ground", 1,
              "1") "<layer visible=`0` width=`1` height=`1`><data encoding=`csv`>1</data></layer>" CSV("Foreground", 1,
                                                                                                       "1"));
  assert_int_equal(level->art_count, 3);
  assert_int_equal(level->art[0].tint, 0xFF000080);
  assert_near(level->art[0].parallax.x, 0.25, 0);
  assert_true(level->art[0].width > 10 && level->art[0].height == 1);
  assert_int_equal(level->images[0].transparent, 0xFF00FFFF);
  assert_true(!level->art[1].in_front && level->art[2].in_front && !level->shows_geometry);
}

static void a_missing_or_false_image_is_a_warning_and_is_not_kept(void **) {
  put_map("", CSV("a", 1, "1"));
  put("t.gif", "a private letter");
  const pronk_level *level = load("a.tmx");
  assert_true(level->image_count == 0 && level->shows_geometry);
  assert_contains(level->warnings[0], "t.gif");
  assert_int_equal(remove("t.gif") || mkfifo("t.gif", 0600), 0);
  level = load("a.tmx");
  assert_contains(level->warnings[0], "not a plain file");
  assert_grid(level, "#");
}

static void chunks_far_apart_cost_only_their_cells(void **) {
  const pronk_level *level =
      load_map("", "<layer><data encoding=`csv`><chunk x=`-2` y=`0` width=`2` height=`1`>1,1</chunk>"
                   "<chunk x=`900000` y=`-900000` width=`2` height=`1`>1,2</chunk></data></layer>");
  assert_grid(level, "##");
  assert_int_equal(level->grid.left, -2);
  assert_outline_bounds(level, 0, 900000, 900003, 900002, 900004);
  assert_true(level->art_count == 2 && level->art[0].width == 2 && level->art[1].width == 2);
}

static void faults_name_their_file_and_cause(void **) {
  put("loop.tx", "<template><object template=`./loop.tx`/></template>");
  put("cut.tsx", "<tileset>\n<image");
  static const char *const cases[][2] = {
      {CSV("a", 3, "1,1"), "a.tmx:3: the layer 'a' has 2 cells, where its size needs 3"},
      {CSV("a", 2, "1,-4"), "'-4' in the layer 'a'"},
      {"<layer width=`99999` height=`99999`/>", "more cells than the limit"},
      {"<layer width=`1` height=`1`><data encoding=`base64` compression=`lz4`>AAAA</data></layer>", "'lz4'"},
      {"<layer width=`1` height=`1`><data encoding=`base64` compression=`zlib`>AAAA</data></layer>", "damaged"},
      {"<tileset source=`gone.tsx`/>", "a.tmx: its tileset gone.tsx: cannot be read"},
      {"<tileset source=`cut.tsx`/>", "cut.tsx:2: the XML is cut short"},
      {"<tileset source=`a.tmx`/>", "is a map"},
      {"<objectgroup><object template=`loop.tx`/></objectgroup>", "loop"},
      {"<objectgroup><object id=`7` x=`left`/></objectgroup>", "a.tmx:3: the object 7"},
      {"<objectgroup><object x=`1e30`/></objectgroup>", "past the limit"},
      {"<layer>", "a.tmx:3: the XML is broken"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    put_map("", cases[i][0]);
    assert_refused("a.tmx", cases[i][1]);
  }
  put("a.tmx", "<map orientation=`hexagonal` tilewidth=`8` tileheight=`8`/>");
  assert_refused("a.tmx", "hexagonal");
  put("a.tmx", "<!DOCTYPE map [<!ENTITY a `b`>]><map/>");
  assert_refused("a.tmx", "entity");
  put("a.tmj", "{`layers`:[{`data`:[1,\n2,\n3");
  assert_refused("a.tmj", "a.tmj:3: the JSON is cut short");
}

int main() {
  const struct CMUnitTest tests[] = {
      LEVEL_TEST(every_encoding_gives_the_same_level),
      LEVEL_TEST(the_best_named_layers_are_solid),
      LEVEL_TEST(tiles_say_what_they_are),
      LEVEL_TEST(collision_shapes_follow_flips_and_become_grid_tiles_where_they_can),
      LEVEL_TEST(objects_keep_their_shape_rotation_and_offsets),
      LEVEL_TEST(objects_carry_their_names_and_properties),
      LEVEL_TEST(templates_and_tilesets_are_relative_to_their_own_files),
      LEVEL_TEST(a_tall_player_sets_the_scale_unless_the_mapping_file_does),
      LEVEL_TEST(art_keeps_its_order_tint_and_parallax),
      LEVEL_TEST(a_missing_or_false_image_is_a_warning_and_is_not_kept),
      LEVEL_TEST(chunks_far_apart_cost_only_their_cells),
      LEVEL_TEST(faults_name_their_file_and_cause),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
