// Reads a level's file with the reader of its format.
#include "level/text_level.h"
#include "support/error.h"
#include "support/files.h"

pronk_level *pronk_level_read(const char *path, const char *start, pronk_error *error) {
  if (start || !path_has_extension(path, ".txt")) {
    error_set(error, "%s: not a text level", path);
    return NULL;
  }
  g_autoptr(GBytes) bytes = file_read(path, LEVEL_MAX_FILE_BYTES, error);
  if (!bytes) return NULL;
  level_draft *draft = draft_create(path, 2, error);
  g_array_append_val(draft->files, draft->name);
  text_level_read(draft, (text_span){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)});
  return draft_finish(draft);
}
