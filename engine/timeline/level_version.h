// A level as it was at one time. The arena knows it by its number. While only history needs it, it is kept packed.
#pragma once

#include "level/level.h"

typedef struct level_version level_version;

/// A world's living versions. Each removes itself when its last share goes.
typedef struct {
  GPtrArray *versions;
  uint32_t last_number;
} level_shelf;

level_version *level_version_new(level_shelf *shelf, const pronk_level *level);

/// From what level_version_packed() gave. The bytes are not looked at until the level is needed.
level_version *level_version_from_packed(level_shelf *shelf, const char *name, GBytes *packed);
level_version *level_version_retain(level_version *version);
void level_version_release(level_version *version);

uint32_t level_version_number(const level_version *version);
const char *level_version_name(const level_version *version);

/// Both are borrowed. Only bytes from a recording can fail to unpack.
GBytes *level_version_packed(level_version *version);
const pronk_level *level_version_level(level_version *version, pronk_error *error);

level_version *level_shelf_find(const level_shelf *shelf, uint32_t number);

/// Packs every version but these two.
void level_shelf_pack(const level_shelf *shelf, const level_version *spared, const level_version *also_spared);
