// The scripts and levels that come with the program, found from where the executable is.
#pragma once

/// The path of a file or folder such as "levels/playground.txt", in the checkout or under `share/pronk`; relative to
/// the current folder when it is inside that. NULL when there is no such file. Free it with g_free().
char *data_path(const char *relative);

/// Whether the program runs from a checkout's build folder, whose `scripts/base` is then the stock moveset.
bool data_is_checkout();

/// A path taken from the executable's folder, or NULL if the system cannot say where that is. Free it with g_free().
char *data_beside_program(const char *relative);
