// A command is one file that defines `const command NAME_command`, and one line in command_list.h.
#pragma once

#include "host/setup.h"

/// The shared options that a command takes. Their values arrive in `command_line.options`.
enum {
  OPTIONS_LEVEL = 1 << 0,     ///< `--level`. The first operand is then the level.
  OPTIONS_MODS = 1 << 1,      ///< `--mod` and `--set`.
  OPTIONS_ABILITIES = 1 << 2, ///< `--grant` and `--without`.
  OPTIONS_SEED = 1 << 3,
  OPTIONS_SPAWN = 1 << 4,
  OPTIONS_TRACE = 1 << 5,
  OPTIONS_PLAYING = 1 << 6, ///< `--input`, `--ticks`, `--bots` and `--record`.
  OPTIONS_WORLD = OPTIONS_MODS | OPTIONS_ABILITIES | OPTIONS_SEED,
  OPTIONS_SESSION = OPTIONS_LEVEL | OPTIONS_WORLD | OPTIONS_SPAWN | OPTIONS_TRACE | OPTIONS_PLAYING,
};

typedef struct {
  const char *name;  ///< Without its dashes.
  const char *value; ///< What `--help` calls its value, or NULL when it takes none.
  const char *help;
} command_option;

typedef struct command command;

typedef struct {
  const command *command;
  char **operands; ///< As many as the command allows, then NULL.
  size_t operand_count;
  host_options options;
  GHashTable *values; ///< For command_value().
  GPtrArray *strings; ///< Owns the options' text.
} command_line;

struct command {
  const char *name;
  const char *operands; ///< "" for none; "LEVEL" for one; "[LEVEL]" for one at most; "PATH..." for one or more.
  const char *summary;  ///< One line, for both kinds of `--help`.
  const char *details;  ///< More for the command's own `--help`, or NULL.
  unsigned shared_options;
  const command_option *own_options; ///< Ended by a NULL name; or NULL.
  exit_status (*run)(const command_line *line);
  exit_status (*run_unparsed)(char **arguments); ///< Instead of `run`, for a command that another program carries out.
};

/// The last value given for an option, "" for one that takes none, or NULL when it was not given.
const char *command_value(const command_line *line, const char *option);

/// Leaves `out` alone when the option was not given. Prints why and returns false if its value is out of range.
bool command_number(const command_line *line, const char *option, int64_t least, int64_t most, int64_t *out);

/// Refuses, before the work begins, an output that is being read or that cannot be written. `path` may be NULL.
bool command_can_write(const world_setup *setup, const char *path, pronk_error *error);

/// Writes text to a file, or for "-" to standard output.
bool command_write(const char *path, const char *text, pronk_error *error);

/// Prints the mistake and where to find help, and returns STATUS_BAD_INPUT.
[[gnu::format(printf, 2, 3)]] exit_status command_misuse(const command_line *line, const char *format, ...);

/// Parses a command's arguments, of which the first is its name, and runs it.
exit_status command_run(const command *chosen, char **arguments);

/// Flushes standard output, and says so if it could not be written. Gives the status to exit with.
exit_status command_finish(exit_status status);

#define COMMAND(name) extern const command name##_command;
#include "command_list.h"
#undef COMMAND
