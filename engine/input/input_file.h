// Input files: each line is a number of ticks and what is held during them. The format is in docs/commands.md.
#pragma once

#include <glib.h>

#include "pronk.h"

#define INPUT_FILE_MAX_TICKS INT64_C(1000000000000000)

/// The declared actions by number, with NULL for the rest.
typedef struct {
  const char *names[PRONK_MAX_ACTIONS];
} action_names;

typedef struct input_file input_file;

/// These check every line, but leave the names of actions to input_file_bind().
input_file *input_file_read(const char *path, pronk_error *error);
input_file *input_file_from_text(const char *name, const char *text, size_t size, pronk_error *error);
void input_file_free(input_file *file);

typedef enum {
  INPUT_BOUND,
  INPUT_UNKNOWN_ACTION, ///< A word is like no action.
  INPUT_MISSPELT,       ///< A word is nearly an action or a direction.
} input_binding;

/// Matches the file's words to actions; call it again when those change. A word that matches none holds nothing, and
/// is named in `error` with the nearest valid one.
input_binding input_file_bind(input_file *file, const action_names *actions, pronk_error *error);

int64_t input_file_ticks(const input_file *file);

/// The input of a tick, from 1. Past the end nothing is held. Quickest when ticks are asked for in order.
pronk_input input_file_at(input_file *file, int64_t tick);

/// The text of a file that plays these inputs, one for each tick. Free it with g_free().
char *input_file_format(const pronk_input *inputs, size_t count, const action_names *actions);
