#include <string.h>
#include <sys/stat.h>

#include "files.h"

#define TRIANGLE "v 0 0 0\nv 2 0 0\nv 0 1 2\nf -3 -2 -1\n"

// The same triangle, which faces down, as the only mesh.
static char *gltf_text(const char *buffer, const char *rest) {
  return g_strdelimit(
      g_strdup_printf(
          "{`asset`:{`version`:`2.0`},`buffers`:[{`byteLength`:36%s}],`bufferViews`:[{`buffer`:0,`byteLength`:36}],"
          "`accessors`:[{`bufferView`:0,`componentType`:5126,`count`:3,`type`:`VEC3`}],`meshes`:[{`primitives`:[{`"
          "attributes`:{`POSITION`:0},`material`:0}]}],"
          "`materials`:[{`name`:`moss`,`pbrMetallicRoughness`:{`baseColorFactor`:[0,0.2159,1,1]}}],%s}",
          buffer, rest),
      "`", '"');
}

static const float CORNERS[] = {0, 0, 0, 2, 0, 0, 0, 1, 2};

static void put_gltf(const char *rest) {
  g_autofree char *text = gltf_text(",`uri`:`the%20data.bin`", rest);
  put_bytes("the data.bin", CORNERS, sizeof CORNERS);
  put("a.gltf", "%s", text);
}

static void named_objects_own_their_triangles_and_a_spawn_is_not_solid(void **) {
  put("a.obj", "\xEF\xBB\xBF# start\r\n" TRIANGLE "o crate\n" TRIANGLE "g crate_wood\n" TRIANGLE "o crate\n" TRIANGLE
               "o Spawn.001\n" TRIANGLE "o goal\nv 7 8 9\n");
  const pronk_level *level = load("a.obj");
  assert_int_equal(level->triangle_count, 4);
  assert_string_equal(fact_of(level, "triangles"), "5");
  assert_vector(level->spawns[0], 1, 0, 1);
  assert_int_equal(level->object_count, 3);
  assert_true(level->objects[0].first_shape == 1 && level->objects[0].shape_count == 2 && level->objects[0].line == 6);
  assert_vector(level->objects[1].size, 2, 1, 2);
  assert_vector(level->objects[2].position, 7, 8, 9);
}

static void numbers_arrive_as_typed_and_faces_may_be_concave_or_flat(void **) {
  put("a.obj", "v 10000.35 .35 0\nv 0 0 0\nv 4 0 0\nv 4 0 4\nv 2 0 1\nv 0 0 4\nf 1 1 1\nf 3 4 \\\n 5 6 2 # a notch\n");
  const pronk_level *level = load("a.obj");
  assert_near(level->bounds.high.x, 10000.35, 0);
  assert_near(level->bounds.high.y, 0.35, 0);
  double area = 0;
  for (size_t i = 0; i < level->triangle_count; i++) {
    const uint32_t *corners = level->triangles[i].corners;
    const vec3 first = level->vertices[corners[0]];
    area += vec3_length(vec3_cross(vec3_sub(level->vertices[corners[1]], first),
                                   vec3_sub(level->vertices[corners[2]], first))) /
            2;
  }
  assert_near(area, 10, 1e-9);
}

static void materials_give_colour_texture_and_one_way(void **) {
  put_image("maps/grass.gif", 4, 4);
  put("maps/a.mtl", "newmtl grass\nKd 1 0.2 0\nmap_Kd grass.gif\nnewmtl OneWay\n");
  put("maps/a.obj", "mtllib a.mtl\nusemtl grass\nv 0 0 0\nv 2 0 0\nv 0 1 2\nvt 0.5 0.25\nf 1/1 2/1 3/1\no deck\nusemtl "
                    "OneWay\n" TRIANGLE "o one_way_ledge\nusemtl grass\n" TRIANGLE);
  const pronk_level *level = load("maps/a.obj");
  const level_material *grass = &level->materials[level->triangles[0].material];
  assert_true(grass->color == 0xFF3300FF && grass->image == 0 && !grass->one_way);
  assert_near(level->texture_points[0][1], 0.75, 0);
  assert_true(level->materials[level->triangles[1].material].one_way &&
              level->materials[level->triangles[2].material].one_way);
  assert_true(watches(level, "maps/a.mtl"));

  put("maps/a.level.lua",
      "return { scale = 2, materials = { OneWay = 'ignored' }, types = { one_way_ledge = { 'lift', speed = 2 } } }");
  level = load("maps/a.obj");
  assert_int_equal(level->triangle_count, 2);
  assert_vector(level->bounds.high, 1, 0.5, 1);
  assert_string_equal(level->objects[1].type, "lift");
  assert_string_equal(property_of(level, 1, "speed"), "2");
}

static void nodes_nest_repeat_and_mirror(void **) {
  put_gltf("`scenes`:[{`nodes`:[0,2,3,4]}],`nodes`:[{`name`:`crate`,`translation`:[10,0,0],`children`:[1],`extras`:{`"
           "mass`:2}},"
           "{`name`:`Cube`,`mesh`:0,`translation`:[0,5,0]},{`mesh`:0,`scale`:[-1,1,1]},{`name`:`spawn`,`translation`:["
           "1,2,3]},"
           "{`name`:`crystal`,`children`:[5]},{`name`:`crystal.001`}]");
  const pronk_level *level = load("a.gltf");
  assert_vector(level->spawns[0], 1, 2, 3);
  assert_int_equal(level->object_count, 3);
  assert_string_equal(level->objects[1].name, "crate");
  assert_vector(level->objects[1].position, 11, 5, 1);
  assert_int_equal(level->objects[1].shape_count, 1);
  assert_string_equal(property_of(level, 1, "mass"), "2");
  const uint32_t *mirrored = level->triangles[1].corners;
  assert_true(vec3_cross(level->vertices[mirrored[1]], level->vertices[mirrored[2]]).y < 0);
  assert_int_equal(level->materials[level->triangles[0].material].color, 0x0080FFFF);
}

static void a_glb_holds_its_own_buffer(void **) {
  g_autofree char *text = gltf_text("", "`scenes`:[{`nodes`:[0]}],`nodes`:[{`name`:`floor`,`mesh`:0}]");
  const uint32_t padded = (uint32_t)(strlen(text) + 3) / 4 * 4;
  g_autoptr(GString) file = g_string_new("glTF");
  g_string_append_len(file, (char *)(uint32_t[]){2, padded + 64, padded}, 12);
  g_string_append_printf(file, "JSON%-*s", (int)padded, text);
  g_string_append_len(g_string_append_len(file, "\x24\0\0\0BIN\0", 8), (const char *)CORNERS, sizeof CORNERS);
  put_bytes("a.GLB", file->str, file->len);
  assert_string_equal(load("a.GLB")->objects[0].name, "floor");
  put_bytes("a.GLB", file->str, file->len - 9);
  assert_refused("a.GLB", "cut short");
}

static void faults_name_their_cause(void **) {
  static const char *const objs[][2] = {{"", "no triangles"},
                                        {"o spawn\n" TRIANGLE, "no triangles"},
                                        {TRIANGLE "v 0 nan 0", "a.obj:5: the coordinate 'nan'"},
                                        {TRIANGLE "v 0 1e99 0\nf 1 2 4", "not a finite number"},
                                        {TRIANGLE "v 0 1e9 0\nf 1 2 4", "past the limit"},
                                        {TRIANGLE "f 1 2 9", "a.obj:5: a face uses vertex 9"},
                                        {TRIANGLE "f 1 2 0", "a.obj:5: '0'"}};
  for (size_t i = 0; i < G_N_ELEMENTS(objs); i++) {
    put("a.obj", "%s", objs[i][0]);
    assert_refused("a.obj", objs[i][1]);
  }
  put_gltf("`scenes`:[{`nodes`:[0]}],`nodes`:[{`mesh`:0,`children`:[0]}]");
  assert_refused("a.gltf", "inside itself");
  put_gltf("`extensionsRequired`:[`KHR_draco_mesh_compression`]");
  assert_refused("a.gltf", "Draco");
  put("a.gltf", "{`asset`:{`version`:`2.0`},`accessors`:[{`count`:4000000000}]}");
  assert_refused("a.gltf", "more triangles than the limit");
  put("a.gltf", "{`asset`:{`version`:`2.0`},`accessors`:[{`sparse`:{`count`:1}}]}");
  assert_refused("a.gltf", "the sparse accessor 0");
  put_gltf("`scenes`:[{`nodes`:[0]}],`nodes`:[{`mesh`:0}]");
  put_bytes("the data.bin", (float[9]){NAN}, sizeof CORNERS);
  assert_refused("a.gltf", "NaN");
  assert_int_equal(remove("the data.bin") || mkfifo("the data.bin", 0600), 0);
  assert_refused("a.gltf", "the data.bin: cannot be read: it is not a plain file");
}

int main() {
  const struct CMUnitTest tests[] = {
      LEVEL_TEST(named_objects_own_their_triangles_and_a_spawn_is_not_solid),
      LEVEL_TEST(numbers_arrive_as_typed_and_faces_may_be_concave_or_flat),
      LEVEL_TEST(materials_give_colour_texture_and_one_way),
      LEVEL_TEST(nodes_nest_repeat_and_mirror),
      LEVEL_TEST(a_glb_holds_its_own_buffer),
      LEVEL_TEST(faults_name_their_cause),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
