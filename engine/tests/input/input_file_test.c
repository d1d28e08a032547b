#include "testing.h"

#include <string.h>

#include "input/input_file.h"

static const action_names actions = {{"leap", nullptr, "Hook", [200] = "far"}};

static input_file *bound(const char *text) {
  input_file *file = input_file_from_text("keys.txt", text, strlen(text), nullptr);
  assert_non_null(file);
  assert_int_equal(input_file_bind(file, &actions, nullptr), INPUT_BOUND);
  return file;
}

static void lines_hold_their_words_for_their_ticks(void **) {
  input_file *file = bound("\xEF\xBB\xBF# start\r\n2 RIGHT up right\tLeap # go\r\n\r\n0 yaw=90\r1 left right hook\n"
                           "3\xC2\xA0move=0.5,-1 tap=far");
  assert_int_equal(input_file_ticks(file), 6);
  const pronk_input second = input_file_at(file, 2), third = input_file_at(file, 3);
  assert_true(second.move_x == 1 && second.move_y == 1 && second.yaw == 0 && second.held.bits[0] == 1);
  assert_true(third.move_x == 0 && third.yaw == 90 && third.held.bits[0] == 4);
  const pronk_input fourth = input_file_at(file, 4), fifth = input_file_at(file, 5), past = input_file_at(file, 7);
  assert_true(pronk_actions_has(&fourth.tapped, 200) && !pronk_actions_has(&fifth.tapped, 200));
  assert_true(fifth.move_x == 0.5 && past.move_x == 0 && past.yaw == 90);
  assert_true(input_file_at(file, 6).move_y == -1 && input_file_at(file, 1).yaw == 0);
  input_file_free(file);
}

static void a_huge_count_costs_nothing(void **) {
  input_file *file = bound("999999999999999 left\n1 right");
  assert_true(input_file_at(file, INPUT_FILE_MAX_TICKS).move_x == 1);
  input_file_free(file);
}

static void mistakes_name_the_line_and_the_word(void **) {
  const char *const words[] = {"right",     "-5",       "1.5",   "99999999999999999999", "1 move=1", "1 move=nan,0",
                               "1 yaw=far", "1 roll=3", "1 tap="};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    g_autofree char *text = g_strconcat("1\n", words[i], nullptr);
    pronk_error error;
    assert_null(input_file_from_text("keys.txt", text, strlen(text), &error));
    assert_true(g_str_has_prefix(error.message, "keys.txt:2: "));
    assert_non_null(strstr(error.message, words[i] + (words[i][1] == ' ' ? 2 : 0)));
  }
}

static void an_unknown_action_waits_to_be_declared(void **) {
  const char *text = "1 swing\n1 laep";
  input_file *file = input_file_from_text("keys.txt", text, strlen(text), nullptr);
  pronk_error error;
  assert_int_equal(input_file_bind(file, &actions, &error), INPUT_MISSPELT);
  assert_true(strstr(error.message, "keys.txt:2") && strstr(error.message, "\"leap\""));
  assert_int_equal(input_file_bind(file, &(action_names){{"laep"}}, nullptr), INPUT_UNKNOWN_ACTION);
  assert_int_equal(input_file_at(file, 1).held.bits[0], 0);
  assert_int_equal(input_file_bind(file, &(action_names){{"laep", "swing"}}, nullptr), INPUT_BOUND);
  assert_int_equal(input_file_at(file, 1).held.bits[0], 2);
  input_file_free(file);
}

static void written_inputs_read_back(void **) {
  enum { TICKS = 500 };
  static pronk_input inputs[TICKS];
  uint64_t seed = 3;
  for (int i = 1; i < TICKS; i++) {
    pronk_input *input = &inputs[i];
    *input = inputs[i - 1];
    input->tapped.bits[0] = 0;
    switch ((int)random_between(&seed, 0, 12)) {
    case 0: input->move_x = (int)random_between(&seed, -2, 2); break;
    case 1: input->move_y = random_between(&seed, -1, 1); break;
    case 2: input->yaw = random_between(&seed, -180, 180); break;
    case 3: input->aim_x = random_between(&seed, -9, 9); break;
    case 4: input->held.bits[0] ^= 1; break;
    case 5: input->tapped.bits[0] = 4; break;
    default: break;
    }
  }
  g_autofree char *text = input_file_format(inputs, TICKS, &actions);
  input_file *file = bound(text);
  assert_int_equal(input_file_ticks(file), TICKS);
  for (int i = 0; i < TICKS; i++) {
    const pronk_input read = input_file_at(file, i + 1);
    assert_memory_equal(&read, &inputs[i], sizeof read);
  }
  input_file_free(file);

  const pronk_input running = {.move_x = 1, .held = {{1}}};
  g_autofree char *plain = input_file_format((pronk_input[3]){running, running}, 3, &actions);
  assert_string_equal(plain, "2 right leap\n1\n");
}

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_hold_their_words_for_their_ticks),
      cmocka_unit_test(a_huge_count_costs_nothing),
      cmocka_unit_test(mistakes_name_the_line_and_the_word),
      cmocka_unit_test(an_unknown_action_waits_to_be_declared),
      cmocka_unit_test(written_inputs_read_back),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
