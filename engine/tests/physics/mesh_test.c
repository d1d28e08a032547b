// The 3D backend on whole levels.
#include "mesh_scenes.h"
#include "physics/mesh/mesh.h"

static const probe RAY = {.shape = {.kind = PRONK_SHAPE_POINT}};
static const probe BOX = {.shape = {PRONK_SHAPE_BOX, {0.5, 0.9, 0.5}}};
static const probe BALL = {.shape = {PRONK_SHAPE_SPHERE, {0.9, 0.9, 0.9}}};
static const probe CAPSULE = {.shape = {PRONK_SHAPE_CAPSULE, {0.35, 0.9, 0.35}}};
static const probe *const PROBES[] = {&BOX, &BALL, &CAPSULE, &RAY};
enum { SOLID_PROBES = 3, ALL_PROBES = 4 };

static mesh *build_claiming(level_draft *scene, const bool *claimed) {
  pronk_level *level = finish_scene(scene);
  mesh *made = mesh_backend.create(level, claimed, nullptr);
  assert_non_null(made);
  pronk_level_release(level);
  return made;
}

static mesh *build(level_draft *scene) { return build_claiming(scene, nullptr); }

/// A miss has a fraction of 2.
static space_hit cast_near(const mesh *level, const nearby *near, const probe *asker, vec3 from, vec3 delta) {
  space_hit hit = {.fraction = 2};
  mesh_backend.cast(level, near, asker, &from, &delta, &hit);
  return hit;
}

static space_hit cast(const mesh *level, const probe *asker, vec3 from, vec3 delta) {
  return cast_near(level, nullptr, asker, from, delta);
}

static touch_list touches(const mesh *level, const probe *asker, vec3 at) {
  touch_list list = {};
  mesh_backend.touches(level, nullptr, asker, &at, &list);
  return list;
}

/// Every triangle, as lists that claim to cover all of space.
static GArray *list_everything(const mesh *level) {
  GArray *lists = g_array_new(false, true, sizeof(nearby));
  GArray *nodes = g_array_new(false, true, sizeof(uint32_t));
  g_array_set_size(nodes, 1);
  for (guint next = 0; next < nodes->len; next++) {
    const tree_node *node = &level->index.nodes[g_array_index(nodes, uint32_t, next)];
    nearby near = {.bounds = {{-1e9, -1e9, -1e9}, {1e9, 1e9, 1e9}}, .complete = true};
    for (int i = 0; i < TREE_WIDTH && node->bounds[i] < INFINITY; i++) {
      if (node->children[i] < TREE_LEAF) {
        g_array_append_val(nodes, node->children[i]);
        continue;
      }
      const uint32_t leaf = node->children[i] - TREE_LEAF;
      for (int j = 0; mesh_leaf_at(level, leaf)->present >> j; j++) near.items[near.count++] = leaf * TREE_WIDTH + j;
    }
    g_array_append_val(lists, near);
  }
  g_array_unref(nodes);
  return lists;
}

static void check_against(const mesh *level, const GArray *everything, const probe *asker, vec3 from, vec3 delta) {
  double first = 2;
  bool overlaps = false;
  for (guint i = 0; i < everything->len; i++) {
    const nearby *list = &g_array_index(everything, nearby, i);
    first = lesser(first, cast_near(level, list, asker, from, delta).fraction);
    overlaps |= mesh_backend.overlaps(level, list, &asker->shape, &from);
  }
  const space_hit hit = cast(level, asker, from, delta);
  assert_near(hit.fraction, first, 1e-9);
  assert_int_equal(mesh_backend.overlaps(level, nullptr, &asker->shape, &from), overlaps);

  mesh narrow = *level;
  narrow.queries = &narrow_queries;
  const space_hit again = cast(&narrow, asker, from, delta);
  assert_memory_equal(&again, &hit, offsetof(space_hit, material));

  nearby near;
  mesh_backend.gather(level, &(pronk_bounds){vec3_sub(from, (vec3){2, 2, 2}), vec3_add(from, (vec3){2, 2, 2})}, &delta,
                      &(known_region){}, &near);
  assert_near(cast_near(level, &near, asker, from, delta).fraction, first, 1e-9);
  assert_int_equal(mesh_backend.overlaps(level, &near, &asker->shape, &from), overlaps);
}

static void the_tree_finds_what_brute_force_does(void **) {
  uint64_t seed = 1;
  const vec3 places[] = {{0, 0, 0}, {10000, -300, -10000}, {-9e6, 0, 9e6}};
  for (const vec3 *place = places; place < places + 3; place++) {
    level_draft *scene = begin_scene();
    add_terrain(scene, &seed, 8, 1);
    for (int i = 0; i < 30; i++) {
      const vec3 low = random_vec3(&seed, -8, 6);
      add_box(scene, low, vec3_add(low, random_vec3(&seed, 0.01, 3)));
    }
    add_sheet(scene, (vec3){0, 2, 0}, (vec3){2, 0.5, 0}, (vec3){0, 0, 2}, 14, 14); // More than one gather can hold.
    move_scene(scene, *place);
    add_triangle(scene, (vec3){50, 0, 0}, (vec3){51, 0, 0}, (vec3){50, 0, 1}); // Keeps the tree's origin far away.
    mesh *level = build(scene);
    GArray *everything = list_everything(level);
    for (int i = 0; i < 800; i++) {
      const vec3 from = vec3_add(*place, random_vec3(&seed, -6, 6));
      vec3 delta = vec3_scale(random_vec3(&seed, -1, 1), i % 3 == 0 ? 1 : 12);
      if (i % 5 == 0) delta.x = 0;
      if (i % 7 == 0) delta.y = -0.0;
      check_against(level, everything, PROBES[i % ALL_PROBES], from, delta);
    }
    g_array_unref(everything);
    mesh_destroy(level);
  }
}

static void what_is_known_from_earlier_moves_changes_no_hit(void **) {
  uint64_t seed = 4;
  mesh *levels[2];
  for (int i = 0; i < 2; i++) {
    level_draft *scene = begin_scene();
    add_terrain(scene, &seed, 9 - 4 * i, 1);
    add_sheet(scene, (vec3){2, 1, 2}, (vec3){1, 0.5, 0}, (vec3){0, 0, 1}, 12, 12);
    levels[i] = build(scene);
  }
  known_region known = {};
  int hits = 0;
  for (int tick = 0; tick < 3000; tick++) {
    const mesh *level = levels[tick / 37 % 2];
    const vec3 from = {4 * sin(tick * 0.031), 2 + sin(tick * 0.05), 4 * cos(tick * 0.017)};
    const vec3 delta = random_vec3(&seed, -0.2, 0.2), reach = {0.6, 1.2, 0.6};
    nearby near;
    mesh_backend.gather(level, &(pronk_bounds){vec3_sub(from, reach), vec3_add(from, reach)}, &delta, &known, &near);
    const double fraction = cast(level, &CAPSULE, from, delta).fraction;
    assert_near(cast_near(level, &near, &CAPSULE, from, delta).fraction, fraction, 1e-12);
    hits += fraction <= 1;
  }
  assert_true(hits > 300);
  for (int i = 0; i < 2; i++) mesh_destroy(levels[i]);
}

static void no_ray_slips_between_triangles(void **) {
  uint64_t seed = 2;
  level_draft *scene = begin_scene();
  add_terrain(scene, &seed, 6, 0.3);
  pronk_level *source = finish_scene(scene);
  mesh *level = mesh_create(source, nullptr, nullptr);
  for (const vec3 *corners = source->vertices; corners < source->vertices + source->vertex_count; corners += 3) {
    for (int i = 0; i < 8; i++) {
      const vec3 aim = vec3_add_scaled(corners[0], vec3_sub(corners[1], corners[0]), i % 2 / 3.0);
      const vec3 from = vec3_add(aim, vec3_add(random_vec3(&seed, -3, 3), (vec3){0, i < 4 ? 9 : -9, 0}));
      assert_near(cast(level, &RAY, from, vec3_scale(vec3_sub(aim, from), 1e6)).fraction, 1e-6, 1e-12);
    }
  }
  pronk_level_release(source);
  mesh_destroy(level);
}

static void seams_are_neither_hit_nor_touched(void **) {
  uint64_t seed = 3;
  level_draft *scene = begin_scene();
  for (int x = -4; x < 4; x++) {
    for (int z = -4; z < 4; z++) add_box(scene, (vec3){x, -1, z}, (vec3){x + 1, 0, z + 1});
  }
  mesh *level = build(scene);
  for (int i = 0; i < 1500; i++) {
    const probe *asker = PROBES[i % SOLID_PROBES];
    vec3 at = random_vec3(&seed, -3, 3);
    at.y = 0.9;
    if (i % 2 == 0) at.x = round(at.x * 2) / 2 + random_between(&seed, -1, 1) * TOUCH_REACH;
    const vec3 path = {random_between(&seed, -3, 3), 0, random_between(&seed, -3, 3)};
    assert_true(cast(level, asker, at, path).fraction == 2);
    const touch_list list = touches(level, asker, at);
    assert_int_equal(list.count, 1);
    assert_true(vec3_equal(list.items[0].normal, (vec3){0, 1, 0}) && list.items[0].point.y == 0);
    const space_hit down = cast(level, asker, at, (vec3){path.x, -1, path.z});
    assert_true(down.fraction < 1e-12 && vec3_equal(down.normal, (vec3){0, 1, 0}));
  }
  mesh_destroy(level);
}

static void a_corner_is_touched_on_each_side(void **) {
  level_draft *scene = begin_scene();
  add_sheet(scene, (vec3){-4, 0, -4}, (vec3){0, 0, 8}, (vec3){8, 0, 0}, 40, 40);
  add_sheet(scene, (vec3){1, 0, -4}, (vec3){0, 0, 8}, (vec3){0, 4, 0}, 40, 40);
  add_box(scene, (vec3){-4, 1.8, -4}, (vec3){4, 2, 4});
  mesh *level = build(scene);
  for (int i = 0; i < SOLID_PROBES; i++) {
    const touch_list list = touches(level, PROBES[i], (vec3){1 - PROBES[i]->shape.half.x, 0.9, 0.21});
    assert_int_equal(list.count, 3);
    const vec3 sum = vec3_add(list.items[0].normal, vec3_add(list.items[1].normal, list.items[2].normal));
    assert_near(vec3_length(vec3_sub(sum, (vec3){-1, 0, 0})), 0, 1e-9);
  }
  mesh_destroy(level);
}

static void the_nose_of_a_step_counts_as_its_top(void **) {
  level_draft *scene = begin_scene();
  add_box(scene, (vec3){0, -1, -5}, (vec3){5, 0.3, 5});
  mesh *level = build(scene);
  const space_hit hit = cast(level, &CAPSULE, (vec3){-1, 0.9, 0}, (vec3){1, 0, 0});
  assert_near(hit.normal.y, 0.05 / 0.35, 1e-5);
  assert_near(hit.point.y, 0.3, 1e-5);
  assert_true(vec3_equal(hit.face_normal, (vec3){0, 1, 0}));
  const touch_list list = touches(level, &CAPSULE, (vec3){hit.fraction - 1, 0.9, 0});
  assert_true(list.count == 1 && vec3_equal(list.items[0].face_normal, (vec3){0, 1, 0}));
  assert_true(vec3_equal(cast(level, &CAPSULE, (vec3){-1, 0.8, 0}, (vec3){1, 0, 0}).face_normal, (vec3){-1, 0, 0}));
  mesh_destroy(level);
}

static void a_one_way_box_blocks_only_on_its_top(void **) {
  level_draft *scene = begin_scene();
  add_box(scene, (vec3){-3, -0.5, -3}, (vec3){3, 0, 3});
  make_one_way(scene, 0);
  mesh *level = build(scene);
  for (int i = 0; i < ALL_PROBES; i++) {
    const probe *asker = PROBES[i];
    const double half = asker->shape.half.y;
    const space_hit hit = cast(level, asker, (vec3){1, half + 1, 0}, (vec3){0, -4, 0});
    assert_true(hit.one_way);
    assert_near(hit.fraction, 0.25, 1e-12);
    assert_true(cast(level, &(probe){asker->shape, true}, (vec3){1, half + 1, 0}, (vec3){0, -4, 0}).fraction == 2);
    assert_true(cast(level, asker, (vec3){1, -3, 0}, (vec3){0, 9, 0}).fraction == 2);
    const vec3 inside = {1, half - 0.01, 0};
    assert_true(cast(level, asker, inside, (vec3){0, -4, 0}).fraction == 2);
    assert_true(cast(level, asker, (vec3){-9, inside.y, 1}, (vec3){18, -0.1, 0}).fraction == 2);
    assert_int_equal(touches(level, asker, inside).count, 0);
    assert_false(mesh_backend.overlaps(level, nullptr, &asker->shape, &inside));
  }
  mesh_destroy(level);
}

static void claimed_and_degenerate_triangles_are_left_out(void **) {
  for (int claimed = 0; claimed < 2; claimed++) {
    level_draft *scene = begin_scene();
    add_triangle(scene, (vec3){0, 2, 0}, (vec3){0, 2, 0}, (vec3){0, 2, 0});
    add_triangle(scene, (vec3){-1, 2, 0}, (vec3){0, 2, 0}, (vec3){1, 2, 0});
    const level_object crate = draft_begin_object(scene);
    add_box(scene, (vec3){-1, -1, -1}, (vec3){1, 0.1, 1});
    draft_end_object(scene, crate);
    mesh *level = build_claiming(scene, &(bool){claimed});
    assert_near(cast(level, &CAPSULE, (vec3){0, 5, 0}, (vec3){0, -8, 0}).fraction, claimed ? 2 : 0.5, 1e-12);
    mesh_destroy(level);
  }
}

static void heaps_of_triangles_that_cannot_be_sorted_still_build(void **) {
  level_draft *scene = begin_scene();
  for (int i = 0; i < 3000; i++) {
    const double size = pow(1.008, i) * 1e-4;
    add_triangle(scene, (vec3){-1, 0, -1}, (vec3){-1, 0, 2}, (vec3){2, 0, -1});
    add_triangle(scene, (vec3){size, -size, 0}, (vec3){size, -size, size}, (vec3){2 * size, -size, 0});
  }
  mesh *level = build(scene);
  assert_near(cast(level, &CAPSULE, (vec3){0, 1.9, 0}, (vec3){0, -2, 0}).fraction, 0.5, 1e-12);
  assert_int_equal(touches(level, &CAPSULE, (vec3){-0.5, 0.9, -0.5}).count, 1);
  mesh_destroy(level);
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tree_finds_what_brute_force_does),
      cmocka_unit_test(what_is_known_from_earlier_moves_changes_no_hit),
      cmocka_unit_test(no_ray_slips_between_triangles),
      cmocka_unit_test(seams_are_neither_hit_nor_touched),
      cmocka_unit_test(a_corner_is_touched_on_each_side),
      cmocka_unit_test(the_nose_of_a_step_counts_as_its_top),
      cmocka_unit_test(a_one_way_box_blocks_only_on_its_top),
      cmocka_unit_test(claimed_and_degenerate_triangles_are_left_out),
      cmocka_unit_test(heaps_of_triangles_that_cannot_be_sorted_still_build),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
