#include "level_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return read_as_level(".tmx", data, size); }
