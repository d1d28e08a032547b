#include <math.h>

#include "app/controls/controls.h"
#include "app/controls/source_names.h"
#include "bench_top.h"

enum { JUMP, DASH, HOOK };

static const char ACTIONS[] =
    "[{\"name\": \"jump\", \"number\": 0, \"bindings\": [\"key:space\", \"pad:a\"]},"
    " {\"name\": \"dash\", \"number\": 1, \"bindings\": [\"KEY:Shift\", \"pad:righttrigger\"]},"
    " {\"name\": \"hook\", \"number\": 2, \"bindings\": [\"key:g\", \"key:lshift\", \"key:nope\", \"mouse:right\"],"
    "  \"place\": \"hook.lua:3\"}]";

static void declare_actions(controls *input) {
  g_autoptr(json_t) actions = json_loads(ACTIONS, 0, nullptr);
  controls_set_actions(input, actions);
}

static controls open_controls(const bench_top *top) {
  controls input;
  controls_open(&input, "pronk/bindings.txt", top->messages);
  declare_actions(&input);
  return input;
}

static void key(controls *input, SDL_Scancode code, bool down) {
  controls_handle(
      input, &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .timestamp = 500, .keysym.scancode = code}},
      false);
}

static void focus(controls *input, bool gained) {
  const Uint8 change = gained ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
  controls_handle(input, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .timestamp = 500, .event = change}}, false);
}

static pronk_input next_tick(controls *input) {
  for (SDL_Event event; SDL_PollEvent(&event);) controls_handle(input, &event, false);
  return controls_sample(input);
}

static bool held(pronk_input input, int action) { return pronk_actions_has(&input.held, action); }
static bool tapped(pronk_input input, int action) { return pronk_actions_has(&input.tapped, action); }

static SDL_Joystick *plug_in(controls *input) {
  SDL_Joystick *pad =
      SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0));
  assert_non_null(pad);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
  next_tick(input);
  return pad;
}

static void unplug(SDL_Joystick *pad) {
  for (int index = 0; index < SDL_NumJoysticks(); index++)
    if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad)) SDL_JoystickDetachVirtual(index);
  SDL_JoystickClose(pad);
}

static pronk_input with_stick(controls *input, double x, double y) {
  devices_set_pad_axis(&input->state, 7, SDL_CONTROLLER_AXIS_LEFTX, x);
  devices_set_pad_axis(&input->state, 7, SDL_CONTROLLER_AXIS_LEFTY, -y);
  return controls_sample(input);
}

static void a_tap_within_a_tick_is_one_press(void **state) {
  controls input = open_controls(*state);
  key(&input, SDL_SCANCODE_SPACE, true);
  key(&input, SDL_SCANCODE_SPACE, false);
  key(&input, SDL_SCANCODE_A, true);
  key(&input, SDL_SCANCODE_A, false);
  const pronk_input first = controls_sample(&input);
  assert_true(tapped(first, JUMP) && !held(first, JUMP) && first.move_x == -1);
  for (int tick = 0; tick < 4; tick++) {
    const pronk_input later = controls_sample(&input);
    assert_true(!tapped(later, JUMP) && later.move_x == 0);
  }
  controls_close(&input);
}

static void unplugging_releases_all_that_no_key_holds(void **state) {
  controls input = open_controls(*state);
  for (int round = 0; round < 2; round++) {
    SDL_Joystick *pad = plug_in(&input);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    key(&input, SDL_SCANCODE_SPACE, round == 1);
    pronk_input now = next_tick(&input);
    assert_true(now.move_x == 1 && held(now, JUMP) && held(now, DASH));
    unplug(pad);
    now = next_tick(&input);
    assert_true(now.move_x == 0 && held(now, JUMP) == (round == 1) && !held(now, DASH));
  }
  controls_close(&input);
}

static void two_pads_work_at_once(void **state) {
  controls input = open_controls(*state);
  SDL_Joystick *first = plug_in(&input), *second = plug_in(&input);
  SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
  SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
  pronk_input now = next_tick(&input);
  assert_true(now.move_x == -1 && held(now, JUMP));
  unplug(first);
  now = next_tick(&input);
  assert_true(now.move_x == 0 && held(now, JUMP));
  unplug(second);
  next_tick(&input);
  controls_close(&input);
}

static void the_dead_zone_is_round_and_rescaled(void **state) {
  controls input = open_controls(*state);
  pronk_input now = with_stick(&input, 0.1, 0.1);
  assert_true(now.move_x == 0 && now.move_y == 0);
  now = with_stick(&input, 0.1, 0.9);
  assert_near(atan2(now.move_y, now.move_x), atan2(0.9, 0.1), G_PI / 180);
  for (int degrees = 0; degrees < 360; degrees += 5) {
    double before = 0;
    for (int push = 0; push <= 142; push++) {
      now = with_stick(&input, push / 100.0 * cos(degrees * G_PI / 180), push / 100.0 * sin(degrees * G_PI / 180));
      const double length = hypot(now.move_x, now.move_y);
      assert_near(length, before, 0.03);
      assert_true(length <= 1 && now.move_x * 256 == round(now.move_x * 256));
      before = length;
    }
    assert_near(before, 1, 0.012);
  }
  controls_close(&input);
}

static void losing_the_focus_releases_and_regaining_it_presses_nothing(void **state) {
  controls input = open_controls(*state);
  key(&input, SDL_SCANCODE_D, true);
  key(&input, SDL_SCANCODE_SPACE, true);
  assert_true(held(controls_sample(&input), JUMP));
  focus(&input, false);
  pronk_input now = controls_sample(&input);
  assert_memory_equal(&now, &(pronk_input){}, sizeof now);
  focus(&input, true);
  key(&input, SDL_SCANCODE_LSHIFT, true);
  now = controls_sample(&input);
  assert_memory_equal(&now, &(pronk_input){}, sizeof now);
  controls_close(&input);
}

static void one_key_reaches_two_actions(void **state) {
  controls input = open_controls(*state);
  key(&input, SDL_SCANCODE_LSHIFT, true);
  pronk_input now = controls_sample(&input);
  assert_true(tapped(now, DASH) && tapped(now, HOOK));
  key(&input, SDL_SCANCODE_LSHIFT, false);
  key(&input, SDL_SCANCODE_RSHIFT, true);
  now = controls_sample(&input);
  assert_true(held(now, DASH) && !held(now, HOOK));
  controls_close(&input);
}

static void an_unknown_default_is_named_once(void **state) {
  controls input = open_controls(*state);
  declare_actions(&input);
  assert_int_equal(times_said(*state, "hook.lua:3: 'key:nope'"), 1);
  assert_int_equal(bindings_row(input.table, BINDING_FIRST_ACTION + HOOK)->sources.count, 3);
  controls_close(&input);
}

static void every_source_has_a_word_that_reads_back(void **) {
  for (int source = 1; source < SOURCE_COUNT; source++) {
    g_autofree char *word = SDL_SOURCE_WORDS.format(source), *label = source_label(source);
    source_list list = {};
    assert_true(SDL_SOURCE_WORDS.parse(word, &list) && !strpbrk(word, " ,#") && *label);
    assert_true(list.count == 1 && list.items[0] == source);
  }
}

static void rebinding_is_saved_with_the_lines_of_absent_mods(void **state) {
  write_text("pronk/bindings.txt",
             "\xEF\xBB\xBF# mine\r\n\r\nGLIDE = key:q\r\nMove.Left = key:Left Ctrl  pad:B, # why\r\ndash=\r\n");
  controls input = open_controls(*state);
  controls_rebind(&input, BINDING_FIRST_ACTION + JUMP, &(source_list){{SDL_SCANCODE_COMMA}, 1});
  controls_close(&input);

  input = open_controls(*state);
  key(&input, SDL_SCANCODE_SPACE, true);
  key(&input, SDL_SCANCODE_RSHIFT, true);
  key(&input, SDL_SCANCODE_LCTRL, true);
  const pronk_input now = controls_sample(&input);
  assert_true(!held(now, JUMP) && !held(now, DASH) && now.move_x == -1);
  key(&input, SDL_SCANCODE_COMMA, true);
  assert_true(held(controls_sample(&input), JUMP));
  g_autofree char *text = nullptr;
  assert_true(g_file_get_contents("pronk/bindings.txt", &text, nullptr, nullptr));
  assert_non_null(strstr(text, "\nGLIDE = key:q\njump = key:comma\nMove.Left = key:lctrl, pad:b\n"));

  controls_rebind(&input, BINDING_FIRST_ACTION + DASH, nullptr);
  assert_true(held(controls_sample(&input), DASH));
  controls_close(&input);
}

static void what_is_written_by_hand_meanwhile_is_read_and_kept(void **state) {
  controls input = open_controls(*state);
  write_text("pronk/bindings.txt", "dash = key:x\n");
  focus(&input, true);
  key(&input, SDL_SCANCODE_X, true);
  assert_true(held(controls_sample(&input), DASH));

  write_text("pronk/bindings.txt", "dash = key:x, key:c\n");
  controls_rebind(&input, BINDING_FIRST_ACTION + JUMP, &(source_list){{SDL_SCANCODE_Z}, 1});
  g_autofree char *text = nullptr;
  assert_true(g_file_get_contents("pronk/bindings.txt", &text, nullptr, nullptr));
  assert_non_null(strstr(text, "\ndash = key:x, key:c\njump = key:z\n"));
  controls_close(&input);
}

static void a_broken_file_is_named_and_left_as_it_is(void **state) {
  static const char *const CASES[][2] = {
      {"dash = key:x\njump = key:spcae\n", "pronk/bindings.txt:2: 'key:spcae' is not a key"},
      {"dash = key:x\njump key:z\n", "pronk/bindings.txt:2: 'jump key:z' should read like"},
      {"dash = key:x\nDash = key:z\n", "pronk/bindings.txt:2: 'Dash' is bound twice"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    write_text("pronk/bindings.txt", CASES[i][0]);
    controls input = open_controls(*state);
    assert_int_equal(times_said(*state, CASES[i][1]), 1);
    controls_rebind(&input, BINDING_FIRST_ACTION + JUMP, &(source_list){{SDL_SCANCODE_RSHIFT}, 1});
    key(&input, SDL_SCANCODE_RSHIFT, true);
    const pronk_input now = controls_sample(&input);
    assert_true(held(now, JUMP) && held(now, DASH));
    g_autofree char *text = nullptr;
    assert_true(g_file_get_contents("pronk/bindings.txt", &text, nullptr, nullptr));
    assert_string_equal(text, CASES[i][0]);
    controls_close(&input);
  }
}

int main() {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0) return 1;
  const struct CMUnitTest tests[] = {
      BENCH_TEST(a_tap_within_a_tick_is_one_press),
      BENCH_TEST(unplugging_releases_all_that_no_key_holds),
      BENCH_TEST(two_pads_work_at_once),
      BENCH_TEST(the_dead_zone_is_round_and_rescaled),
      BENCH_TEST(losing_the_focus_releases_and_regaining_it_presses_nothing),
      BENCH_TEST(one_key_reaches_two_actions),
      BENCH_TEST(an_unknown_default_is_named_once),
      BENCH_TEST(every_source_has_a_word_that_reads_back),
      BENCH_TEST(rebinding_is_saved_with_the_lines_of_absent_mods),
      BENCH_TEST(what_is_written_by_hand_meanwhile_is_read_and_kept),
      BENCH_TEST(a_broken_file_is_named_and_left_as_it_is),
  };
  const int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
  SDL_Quit();
  return failed;
}
