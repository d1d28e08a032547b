// Random play in awkward 3D levels. Whatever the input, a body stays out of the mesh, gains no speed, never hangs in
// the air and does not tremble.
#include "walker3d.h"

enum { HALF_WIDTH = 6, MOST_BOXES = 24 };

typedef struct {
  pronk_bounds boxes[MOST_BOXES];
  int box_count;
  uint64_t seed;
  int number, tick;
  walker player;
} trial;

#define expect(run, condition)                                                                                         \
  if (!(condition)) fail_msg("trial %d, tick %d: %s", (run)->number, (run)->tick, #condition)

static vec3 random_place(trial *run, double low, double high) {
  const vec3 place = random_vec3(&run->seed, -HALF_WIDTH, HALF_WIDTH);
  return (vec3){place.x, random_between(&run->seed, low, high), place.z};
}

/// Boxes that run into each other, as steps, pillars and low ceilings.
static void add_boxes(trial *run, level_draft *scene) {
  for (; run->box_count < MOST_BOXES; run->box_count++) {
    const vec3 low = run->box_count % 4 == 0 ? random_place(run, 1.7, 2.6) : random_place(run, -1.5, 0);
    const vec3 high = vec3_add(low, random_vec3(&run->seed, 0.05, 2.5));
    run->boxes[run->box_count] = (pronk_bounds){low, high};
    add_box(scene, low, high);
  }
}

/// Sheets at any angle, which meet the ground and each other in sharp wedges.
static void add_shards(trial *run, level_draft *scene) {
  for (int i = 0; i < 14; i++) {
    const vec3 corner = random_place(run, -0.5, 2);
    const vec3 across = random_vec3(&run->seed, -3.5, 3.5);
    add_sheet(scene, corner, across, random_vec3(&run->seed, -3, 3), 2, 1);
  }
}

static void begin_trial(trial *run, int number) {
  *run = (trial){.seed = 77 + 7919 * (uint64_t)number, .number = number};
  const double bumps[] = {0, 0.15, 0.8, 2.5};
  level_draft *scene = begin_scene();
  add_terrain(scene, &run->seed, HALF_WIDTH, bumps[number % 4]);
  add_box(scene, (vec3){-HALF_WIDTH, -5, -HALF_WIDTH}, (vec3){HALF_WIDTH, 12, HALF_WIDTH});
  if (number / 4 % 2) add_boxes(run, scene);
  if (number / 8 % 2) add_shards(run, scene);
  run->player = walker_in(scene, (vec3){0, 9, 0});
  if (number % 5 == 4) walker_become(&run->player, PRONK_BODY_PUSHABLE, (vec3){2, 9, 2}, (vec3){1, 1, 1});
}

static bool is_within(vec3 point, pronk_bounds box) {
  const vec3 room = vec3_min(vec3_sub(point, box.low), vec3_sub(box.high, point));
  return room.x > 0 && room.y > 0 && room.z > 0;
}

static vec3 checked_tick(trial *run, vec3 stick) {
  const world_body *body = run->player.body;
  const double speed = vec3_length(body->velocity) + 2;
  const vec3 moved = steer(&run->player, stick);
  run->tick++;
  const vec3 centre = centre_of(&run->player);
  expect(run, !is_inside_level(&run->player));
  expect(run, is_within(centre, (pronk_bounds){{-HALF_WIDTH, 0, -HALF_WIDTH}, {HALF_WIDTH, 12, HALF_WIDTH}}));
  for (int i = 0; i < run->box_count; i++) expect(run, !is_within(centre, run->boxes[i]));
  expect(run, vec3_length(body->velocity) <= speed);
  expect(run, hypot(moved.x, moved.z) <= speed * TICK + body->limits.corner_nudge);
  return moved;
}

/// Holds one direction for long enough to come to rest against something.
static void lean(trial *run, vec3 stick) {
  for (int tick = 0; tick < 150; tick++) checked_tick(run, stick);
  const vec3 start = run->player.body->position;
  double path = 0;
  int ticks_aloft = 0;
  for (int tick = 0; tick < 20; tick++) {
    path += vec3_length(checked_tick(run, stick));
    ticks_aloft += !run->player.body->grounded;
  }
  if (vec3_length(vec3_sub(run->player.body->position, start)) > 0.002) return;
  expect(run, path < 0.01);
  expect(run, ticks_aloft == 0);
}

static void play(trial *run) {
  for (int turn = 0; turn < 24; turn++) {
    world_body *body = run->player.body;
    const double choice = random_between(&run->seed, 0, 1);
    const vec3 stick = vec3_scale(heading(random_between(&run->seed, 0, 360)), turn % 7 == 0 ? 0 : 1);
    if (choice < 0.25 && body->grounded) leap(&run->player);
    if (choice > 0.7) body->velocity = vec3_scale(stick, 24);
    if (choice > 0.9) body->velocity = random_vec3(&run->seed, -600, 600);
    for (int tick = (int)random_between(&run->seed, 3, 30); tick > 0; tick--) checked_tick(run, stick);
    body->velocity = vec3_scale(body->velocity, 30 / greater(vec3_length(body->velocity), 30));
    if (turn % 6 == 1) lean(run, stick);
  }
}

static void no_input_upsets_a_body(void **) {
  for (int number = 0; number < 80; number++) {
    trial run;
    begin_trial(&run, number);
    play(&run);
    walker_free(&run.player);
  }
}

int main() {
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_input_upsets_a_body)};
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
