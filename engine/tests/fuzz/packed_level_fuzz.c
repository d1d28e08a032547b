#include "level_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return check_round_trip(level_unpack("input", data, size, &(pronk_error){}));
}
