// Lists of mods, and the differences between two of them, file by file.
#pragma once

#include "timeline/mods.h"

enum { MAX_MODS = 1000 };

/// Of `pronk_mod *`, each with a name of its own. Never changed once it is shared.
typedef GPtrArray mod_set;

mod_set *mod_set_new();
pronk_mod *mod_set_find(const mod_set *set, const char *name);

/// A new set in which these mods replace their namesakes, or else come last.
mod_set *mod_set_with(const mod_set *set, pronk_mod *const *mods, size_t count);

/// Refuses two mods of one name, and too many.
bool mods_are_distinct(pronk_mod *const *mods, size_t count, pronk_error *error);

/// One file, or one whole mod, that differs. It borrows from the two sets that were compared.
typedef struct {
  const char *name;
  const char *path;           ///< NULL for a whole mod that comes or goes.
  const char *label;          ///< Of that file.
  const pronk_mod *from, *to; ///< NULL where the mod is absent.
} mod_change;

/// An array of mod_change.
GArray *mod_set_compare(const mod_set *from, const mod_set *to);

/// A new set with the changes made. Unchanged files share their bytes with `set`. `order` names every mod in turn.
mod_set *mod_set_patch(const mod_set *set, const GArray *changes, const mod_set *order);

/// The file whose label starts a `file:line:` message, and that line's number; or NULL.
const mod_file *mod_set_locate(const mod_set *set, const char *message, int *line);
