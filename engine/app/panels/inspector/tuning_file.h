// Changed tuning, saved as a mod. Its first line holds a checksum of the rest, which is how a file that the inspector
// wrote is told from one that a person wrote or has since edited.
#pragma once

#include "app/report.h"

/// How many rows of a "tuning" report have been changed.
size_t tuning_changes(const json_t *tuning);

/// Whether the file is just as tuning_file_save() left it.
bool tuning_file_is_untouched(const char *path);

/// Saves into `earlier` if that is untouched, and otherwise into a new file. With `add`, the keys of `earlier` that are
/// not changed now are kept. Gives the path, which the caller frees, or NULL. `earlier` may be NULL.
char *tuning_file_save(const json_t *tuning, const char *earlier, bool add, pronk_error *error);
