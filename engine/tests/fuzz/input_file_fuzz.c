// Any bytes are refused, or give inputs that read back the same once written out.
#include <stdlib.h>
#include <string.h>

#include "input/input_file.h"

static const action_names actions = {{"jump", "dash"}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { TICKS = 64 };
  pronk_error error;
  input_file *file = input_file_from_text("fuzz", (const char *)data, size, &error);
  if (!file) return 0;
  input_file_bind(file, &actions, &error);
  input_file_at(file, input_file_ticks(file) + 1);
  pronk_input inputs[TICKS];
  for (int i = 0; i < TICKS; i++) inputs[i] = input_file_at(file, i + 1);
  input_file_free(file);

  g_autofree char *text = input_file_format(inputs, TICKS, &actions);
  file = input_file_from_text("written", text, strlen(text), &error);
  if (!file || input_file_bind(file, &actions, &error) != INPUT_BOUND) abort();
  for (int i = 0; i < TICKS; i++) {
    const pronk_input read = input_file_at(file, i + 1);
    if (read.move_x != inputs[i].move_x || read.yaw != inputs[i].yaw || read.held.bits[0] != inputs[i].held.bits[0])
      abort();
  }
  input_file_free(file);
  return 0;
}
