// What the command line asked for. The strings live as long as the command runs.
#pragma once

#include <glib.h>

#include "pronk.h"

typedef enum {
  STATUS_SUCCESS = 0,
  STATUS_FAILED = 1,    ///< A script faulted, a test failed, a replay differed or no route was found.
  STATUS_BAD_INPUT = 2, ///< Bad usage, or a file that cannot be read or written.
} exit_status;

typedef struct {
  const char *level;                               ///< The LEVEL operand, or NULL for the playground.
  const char *level_start;                         ///< From `--level`.
  GPtrArray *mods, *settings, *granted, *withheld; ///< Of `char *`.
  const char *input, *trace, *record;              ///< Paths, or NULL.
  int64_t ticks;                                   ///< -1 when not given.
  pronk_vec3 spawn;
  int spawn_axes; ///< How many numbers `--spawn` gave: 0, 2 or 3.
  uint64_t seed;
  int bots;
} host_options;

/// As when nothing is given.
host_options host_options_new();
void host_options_clear(host_options *options);
