// What the fuzzers of level formats share.
#pragma once

#include <stdlib.h>

#include "level/read.h"

/// Any level that is accepted must survive a recording. Takes the level, which may be NULL.
static inline int check_round_trip(pronk_level *level) {
  if (!level) return 0;
  g_autoptr(GBytes) packed = level_pack(level);
  pronk_level *again = level_unpack("again", g_bytes_get_data(packed, nullptr), g_bytes_get_size(packed), nullptr);
  if (!again) abort();
  pronk_level_release(again);
  pronk_level_release(level);
  return 0;
}

/// The input stands in the folder of the seeds, so that it finds the image, tileset and template that they use.
static inline int read_as_level(const char *extension, const uint8_t *data, size_t size) {
  g_autofree char *path = g_strconcat(PRONK_SOURCE_DIR "/engine/tests/fuzz/seeds/tiled/input", extension, nullptr);
  return check_round_trip(level_read_bytes(path, (text_span){(const char *)data, size}, nullptr, &(pronk_error){}));
}
