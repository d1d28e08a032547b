// A level under construction. Readers add to a draft, and draft_finish() checks it and freezes it.
//
// The first failure sticks: it fills the caller's error, and later ones change nothing. So a reader need not test
// every call, only stop its loops once `failed` is set.
#pragma once

#include <jansson.h>

#include "level/level.h"
#include "level/level_limits.h"

typedef struct cell_map cell_map;

typedef struct {
  const char *name;
  const char *start; ///< The name of the part to start in, until a reader finds it; or NULL.
  int dimensions;
  uint32_t background;
  pronk_bounds start_area;
  bool shows_geometry;
  bool failed;
  pronk_error *error;

  cell_map *cells; ///< Becomes `grid` at the end, unless a reader fills that itself.
  level_grid grid;
  GArray *materials, *points, *outlines, *vertices, *texture_points, *triangles, *spawns, *objects, *properties;
  GArray *vertex_colors, *images, *pictures, *frames, *art, *warnings, *files, *facts, *notes;

  GStringChunk *strings;
  GPtrArray *blocks;          ///< Memory that the level frees with itself.
  GHashTable *said;           ///< Warnings and notes so far, to give each once.
  GHashTable *material_index; ///< From a material's description to 1 + its index.
  GHashTable *image_index;    ///< From a path to its source_image.
  GHashTable *watched;        ///< The paths in `files`.
  size_t file_bytes, image_bytes;
} level_draft;

level_draft *draft_create(const char *name, int dimensions, pronk_error *error);

/// Uses the draft up. Gives NULL if it has failed or fails the last checks.
pronk_level *draft_finish(level_draft *draft);

#define DRAFT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/// Fails with `name:line: ...`, or `name: ...` when the line is 0. Returns false.
bool draft_fail(level_draft *draft, int line, const char *format, ...) DRAFT_PRINTF(3);

/// The same for a fault in a file that the level uses.
bool draft_fail_in(level_draft *draft, const char *file, int line, const char *format, ...) DRAFT_PRINTF(4);

/// The same with a message that is already whole.
bool draft_adopt(level_draft *draft, const pronk_error *cause);

/// Fails unless `count` is within `limit`. `what` is a plural noun.
bool draft_allows(level_draft *draft, double count, int limit, const char *what);

void draft_warn(level_draft *draft, const char *file, int line, const char *format, ...) DRAFT_PRINTF(4);
bool draft_has_warned_enough(const level_draft *draft);
void draft_note(level_draft *draft, level_note_kind kind, const char *format, ...) DRAFT_PRINTF(3);

/// The format gives JSON text, and so must hold nothing that a user typed.
void draft_fact(level_draft *draft, const char *key, const char *format, ...) DRAFT_PRINTF(3);

/// Takes `value`. NULL adds nothing.
void draft_json_fact(level_draft *draft, const char *key, json_t *value);

/// A copy that lives as long as the level, as valid UTF-8. NULL gives "".
const char *draft_string(level_draft *draft, const char *text);

/// Hands memory from g_malloc() to the level, and gives it back.
void *draft_keep(level_draft *draft, void *block);

/// The index of an equal material, which is added if there is none.
uint32_t draft_material(level_draft *draft, level_material material);

/// The same for one with only a name. NULL is the default material.
uint32_t draft_named_material(level_draft *draft, const char *name);

void draft_outline(level_draft *draft, const level_point *points, size_t count, level_outline kind);
void draft_spawn(level_draft *draft, vec3 feet);
void draft_property(level_draft *draft, const char *key, const char *value);

/// How many outlines (2D) or triangles (3D) there are so far.
uint32_t draft_shape_count(const level_draft *draft);

/// An object that will own the properties and shapes added between now and draft_end_object().
level_object draft_begin_object(const level_draft *draft);

/// Adds the object, with copies of its strings, and gives its index.
int32_t draft_end_object(level_draft *draft, level_object object);
