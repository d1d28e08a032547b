// The file STEM.level.lua beside a level, which says what the level's names mean. docs/levels.md describes it.
// Every function accepts NULL for a level that has none.
#pragma once

#include "level/document.h"

typedef struct mapping mapping;

typedef enum { ROLE_UNTOLD, ROLE_SOLID, ROLE_ONE_WAY, ROLE_DEADLY, ROLE_IGNORED, ROLE_SPAWN, ROLE_ENTITY } meaning_role;

typedef struct {
  meaning_role role;
  const char *type;   ///< Of the object that it makes, for an entity or something deadly; or NULL.
  uint32_t material;  ///< In the draft; 0 when none is told.
  json_t *properties; ///< Text by key, or NULL.
} meaning;

typedef enum { MAPPED_LAYERS, MAPPED_VALUES, MAPPED_TYPES, MAPPED_MATERIALS, MAPPED_GLYPHS, MAPPED_KINDS } mapped_kind;

/// Reads the file beside the draft's level, if there is one. With `use_spawn`, its spawn becomes the first.
mapping *mapping_read(level_draft *draft, bool use_spawn);

/// Adds the file's objects, warns of its names that the level lacks, and frees it.
void mapping_finish(mapping *told);

/// How many of the file's units (pixels in a map) make one world unit, or 0 when it does not say.
double mapping_scale(const mapping *told);

/// Never NULL: a name that the file does not mention means all zeros. Only glyphs are told apart by letter case,
/// and a type also matches with a suffix such as `.001`.
const meaning *mapping_find(mapping *told, mapped_kind kind, const char *name);

/// `first`, with what it leaves untold taken from `second`.
meaning meaning_over(const meaning *first, const meaning *second);

/// Gives an object that was just begun its type, and its properties: those told, and its `own` (or NULL) over them.
void meaning_describe(level_draft *draft, const meaning *meant, const json_t *own, level_object *object);

/// Such as "solid".
const char *role_name(meaning_role role);
