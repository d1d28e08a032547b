// The files that a level is made from. Each is watched, whether or not it exists, and only plain files are opened, so
// a level cannot make Pronk read a device or wait on a pipe.
#pragma once

#include "level/draft.h"
#include "support/text.h"

/// The path of `reference`, which is written in the file `holder`. It is the caller's.
char *source_path(const char *holder, const char *reference);

/// Gives NULL, with the cause in `error`, if the file cannot be read. The draft does not fail.
GBytes *source_try(level_draft *draft, const char *path, pronk_error *error);

/// The same for a file that the level needs, so that the draft fails. `what` is its role, such as "tileset".
GBytes *source_read(level_draft *draft, const char *holder, const char *path, const char *what);

text_span source_text(GBytes *bytes);

typedef struct {
  int index;         ///< In the draft's images; -1 when it is missing, which gave a warning.
  int width, height; ///< In pixels.
} source_image;

source_image source_image_file(level_draft *draft, const char *holder, const char *reference, uint32_t transparent);

/// An image that is inside a level's file. `name` tells it from the others.
source_image source_image_bytes(level_draft *draft, const char *name, const void *bytes, size_t size);
