// The commands, in the order of `pronk --help`. Included once for each meaning of COMMAND.

// Playing.

COMMAND(play)
COMMAND(run)

// Recordings.

COMMAND(replay)

// Mods.

COMMAND(new)
COMMAND(check)
COMMAND(report)
COMMAND(test)

// Levels.

COMMAND(info)

// Searches.

COMMAND(measure)
COMMAND(solve)
