// Input that a tool found, saved with the command that plays it again.
#pragma once

#include "host/options.h"

typedef struct {
  const char *folder, *stem; ///< The files are `folder/stem.txt` and, for a stage, `folder/stem.tmj` or `.obj`.
  const char *input;
  const char *stage; ///< Its text; or NULL to play the options' level.
  int dimensions;
  const pronk_vec3 *spawn;  ///< Or NULL for the options' own.
  const GPtrArray *granted; ///< Besides the options' own; or NULL.
} replay_files;

/// Writes the files and gives a `pronk run` command for a shell, or NULL. Free it with g_free().
char *replay_files_save(const replay_files *files, const host_options *options, pronk_error *error);
