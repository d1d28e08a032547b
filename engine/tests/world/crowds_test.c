// Players who run and jump at random among crates and moving solids.
#include "physics/backend.h"
#include "stage.h"

enum { PLAYERS = 12, CRATES = 10, HALF_WIDTH = 5 };

typedef struct {
  stage set;
  uint64_t seed;
  int dimensions, number;
  vec3 sticks[PLAYERS + CRATES + 1];
} crowd;

#define ROOM                                                                                                           \
  "################\n#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n"       \
  "#..............#\n#..--....#.....#\n#..............#\n#......../#\\...#\n################\n"

static stage room_in_3d(uint64_t *seed, int number) {
  level_draft *scene = begin_scene();
  add_terrain(scene, seed, HALF_WIDTH, number % 3 * 0.2);
  add_box(scene, (vec3){-HALF_WIDTH, -1, -HALF_WIDTH}, (vec3){HALF_WIDTH, 12, HALF_WIDTH});
  for (int i = 0; i < number % 4 * 2; i++) {
    const vec3 low = random_vec3(seed, -HALF_WIDTH, HALF_WIDTH), size = random_vec3(seed, 0.2, 2);
    const double bottom = i % 3 == 2 ? 2.2 : -0.5;
    add_box(scene, (vec3){low.x, bottom, low.z}, (vec3){low.x + size.x, bottom + 0.5 + size.y, low.z + size.z});
  }
  return stage_from_level(finish_scene(scene));
}

static crowd gather_crowd(int dimensions, int number) {
  crowd folk = {.seed = 31 + 104729 * (uint64_t)number, .dimensions = dimensions, .number = number};
  folk.set = dimensions == 2 ? stage_from_map(2, ROOM) : room_in_3d(&folk.seed, number);
  for (int i = 0; i < PLAYERS + CRATES; i++) {
    // The kinds take turns, since the order in which bodies move matters.
    const bool is_crate = i % 2 && i / 2 < CRATES;
    const vec3 place = dimensions == 2 ? (vec3){2 + i % 11 * 1.2, i < 11 ? 6 : 8, 0}
                                       : (vec3){i % 4 * 2 - 3, i < 16 ? 6 : 9, i % 16 >> 2 << 1};
    const vec3 player = dimensions == 2 ? (vec3){0.8, 0.9, 0.8} : (vec3){0.7, 1.8, 0.7};
    stage_add_def(&folk.set, (body_def){.kind = is_crate ? PRONK_BODY_PUSHABLE : PRONK_BODY_PLAYER,
                                        .position = {place.x, place.y, place.z - 3},
                                        .size = is_crate ? (vec3){1, 1, 1} : player,
                                        .limits = is_crate ? (body_limits){.ground_cosine = M_SQRT1_2}
                                                           : (body_limits){M_SQRT1_2, 0.35, 0.3, 0.2, 4}});
  }
  return folk;
}

static void play_a_tick(crowd *folk) {
  for (body_index index = 1; index <= PLAYERS + CRATES; index++) {
    world_body *body = world_body_at(folk->set.bodies, index);
    if (body->kind != PRONK_BODY_PLAYER) continue;
    const double dice = random_between(&folk->seed, 0, 100);
    if (dice < 4) folk->sticks[index] = random_vec3(&folk->seed, dice < 0.5 ? -24 : -8, dice < 0.5 ? 24 : 8);
    if (dice > 98 && body->grounded) body->velocity.y = 11;
    body->velocity = (vec3){folk->sticks[index].x, body->velocity.y, folk->sticks[index].z};
  }
  stage_run(&folk->set, 1, nullptr, 0);
}

static void expect_apart(const crowd *folk, int tick, unsigned kinds) {
  for (body_index index = 1; index <= PLAYERS + CRATES; index++) {
    const world_body *body = world_body_at(folk->set.bodies, index);
    const vec3 at = body->position;
    const bool in_room = folk->dimensions == 2 ? at.x > 1 && at.x < 15 && at.y > 0.99 && at.y < 10
                                               : greater(fabs(at.x), fabs(at.z)) < HALF_WIDTH && at.y > -0.01;
    if (in_room && !stage_overlaps(&folk->set, index, kinds)) continue;
    fail_msg("crowd %d, tick %d: body %u is in something at (%g, %g, %g)", folk->number, tick, index, at.x, at.y, at.z);
  }
}

static void no_one_is_pushed_into_anything(void **state) {
  for (int number = 0; number < 9; number++) {
    crowd folk = gather_crowd(DIMENSIONS, number);
    for (int tick = 0; tick < 900; tick++) {
      play_a_tick(&folk);
      expect_apart(&folk, tick, PRONK_LAYER_BLOCKING);
    }
    stage_close(&folk.set);
  }
}

static void solids_force_no_one_into_the_level(void **state) {
  for (int number = 12; number < 16; number++) {
    crowd folk = gather_crowd(DIMENSIONS, number);
    const vec3 middle = {DIMENSIONS == 2 ? 8 : 0, 1, 0};
    world_body *bar = stage_solid(&folk.set, middle.x, -9, 4, 0.6, number % 4 == 3);
    bool any_crushed = false;
    for (int tick = 0; tick < 900; tick++) {
      if (tick % 50 == 0) {
        const vec3 goal = vec3_add(middle, random_vec3(&folk.seed, -3, 3));
        bar->velocity = vec3_scale(vec3_sub(goal, bar->position), 1.2);
        bar->spin = random_between(&folk.seed, -200, 200);
      }
      play_a_tick(&folk);
      for (body_index index = 1; index <= PLAYERS + CRATES; index++)
        any_crushed |= world_body_at(folk.set.bodies, index)->crushed;
      expect_apart(&folk, tick, PRONK_LAYER_LEVEL | (any_crushed ? 0 : PRONK_LAYER_PUSHABLE));
    }
    stage_close(&folk.set);
  }
}

static bool never_open(const void *, const nearby *, const pronk_shape *, const vec3 *, const vec3 *,
                       const body_surface *) {
  return false;
}

static void assert_same_surface(const body_surface *one, const body_surface *other) {
  assert_true(one->touching == other->touching && one->one_way == other->one_way && one->other == other->other);
  assert_true(vec3_equal(one->normal, other->normal) && one->impact == other->impact);
}

static void the_short_cut_through_open_space_changes_nothing(void **state) {
  for (int number = 0; number < 3; number++) {
    crowd quick = gather_crowd(DIMENSIONS, number), slow = gather_crowd(DIMENSIONS, number);
    backend thorough = *slow.set.geometry->backend;
    thorough.is_open = never_open;
    slow.set.geometry->backend = &thorough;
    for (int tick = 0; tick < 400; tick++) {
      play_a_tick(&quick);
      play_a_tick(&slow);
      for (body_index index = 1; index <= PLAYERS + CRATES; index++) {
        const world_body *one = world_body_at(quick.set.bodies, index), *other = world_body_at(slow.set.bodies, index);
        assert_true(vec3_equal(one->position, other->position) && vec3_equal(one->velocity, other->velocity));
        assert_true(one->grounded == other->grounded && one->landed == other->landed);
        assert_same_surface(&one->ground, &other->ground);
        assert_same_surface(&one->wall, &other->wall);
        assert_same_surface(&one->ceiling, &other->ceiling);
      }
    }
    stage_close(&quick.set);
    stage_close(&slow.set);
  }
}

int main() {
  const struct CMUnitTest tests[] = {
      IN_BOTH(no_one_is_pushed_into_anything),
      IN_BOTH(solids_force_no_one_into_the_level),
      IN_BOTH(the_short_cut_through_open_space_changes_nothing),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
