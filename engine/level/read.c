// Reads a level's file with the reader of its format.
#include "level/read.h"

#include <string.h>

#include "level/ldtk/ldtk.h"
#include "level/mesh/mesh.h"
#include "level/sources.h"
#include "level/text_level.h"
#include "level/tiled/tiled.h"
#include "support/files.h"

typedef struct {
  const char *extension;
  int dimensions;
  void (*read)(level_draft *draft, mapping *told, text_span file);
} format;

// Both editors can save under this extension, and only LDtk has `defs`.
static void json_read(level_draft *draft, mapping *told, text_span file) {
  const bool is_ldtk =
      memmem(file.start, file.size, "\"defs\"", 6) && memmem(file.start, file.size, "\"jsonVersion\"", 13);
  (is_ldtk ? ldtk_read : tiled_read)(draft, told, file);
}

static const format FORMATS[] = {
    {".txt", 2, text_level_read}, {".tmx", 2, tiled_read}, {".tmj", 2, tiled_read},
    {".xml", 2, tiled_read},      {".json", 2, json_read}, {".ldtk", 2, ldtk_read},
    {".obj", 3, obj_read},        {".gltf", 3, gltf_read}, {".glb", 3, gltf_read},
};

static const format *format_of(level_draft *draft) {
  if (path_has_extension(draft->name, ".ldtkl"))
    draft_fail(draft, 0, "this is one level of an LDtk project; open the project's .ldtk file");
  g_autoptr(GString) known = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    if (path_has_extension(draft->name, FORMATS[i].extension)) return &FORMATS[i];
    g_string_append_printf(known, " %s", FORMATS[i].extension);
  }
  draft_fail(draft, 0, "not a kind of level that Pronk reads; its name must end with one of%s", known->str);
  return nullptr;
}

static void read_into(level_draft *draft, text_span bytes, const char *start) {
  const format *kind = format_of(draft);
  if (!kind) return;
  draft->dimensions = kind->dimensions;
  draft->start = start;
  mapping *told = mapping_read(draft, !start);
  if (!draft->failed) kind->read(draft, told, bytes);
  if (draft->start) draft_fail(draft, 0, "there is no level '%s' to start in: only LDtk projects have several", start);
  mapping_finish(told);
  if (draft->spawns->len == 0)
    draft_note(draft, LEVEL_NOTE_GUESSED, "with no spawn, the player starts on a floor with headroom");
}

pronk_level *level_read_bytes(const char *path, text_span bytes, const char *start, pronk_error *error) {
  level_draft *draft = draft_create(path, 2, error);
  read_into(draft, bytes, start);
  return draft_finish(draft);
}

pronk_level *pronk_level_read(const char *path, const char *start, pronk_error *error) {
  level_draft *draft = draft_create(path, 2, error);
  pronk_error cause;
  g_autoptr(GBytes) bytes = source_try(draft, path, &cause);
  if (bytes)
    read_into(draft, source_text(bytes), start);
  else
    draft_adopt(draft, &cause);
  return draft_finish(draft);
}
