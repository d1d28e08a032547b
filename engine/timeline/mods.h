// Making mods from files, wherever those came from.
#pragma once

#include "script/mod.h"

enum { MOD_MAX_FILES = 10000, MOD_MAX_BYTES = 128 << 20, MOD_MAX_DEPTH = 32 };

/// Copies the paths and shares the bytes. The files may be in any order, and a `hash` of 0 is filled in.
pronk_mod *mod_from_files(const char *name, bool single, const mod_file *files, size_t count);

uint64_t mod_hash_bytes(GBytes *bytes);

/// Takes another share, from any thread.
pronk_mod *mod_retain(const pronk_mod *mod);

/// The file at this path inside the mod, or NULL.
const mod_file *mod_find_file(const pronk_mod *mod, const char *path);

/// Whether a path inside a mod is no part of it: hidden, an editor's backup, or in `tests/`.
bool mod_leaves_out(const char *path);

/// Gathers files for one mod, and counts them against the limits.
typedef struct {
  const char *source; ///< The folder or zip, for messages.
  GArray *files;      ///< Of mod_file, whose `bytes` the reader fills in once all have been counted.
  uint64_t bytes;
} mod_draft;

mod_draft mod_draft_start(const char *source);
bool mod_draft_add(mod_draft *draft, const char *path, uint64_t size, pronk_error *error);
void mod_draft_clear(mod_draft *draft);

/// The last part of a path, without a `.lua` or `.zip` ending. Free it with g_free().
char *mod_name_of(const char *path);

pronk_mod *mod_read_folder(const char *path, pronk_error *error);
pronk_mod *mod_read_zip(const char *path, GBytes *bytes, pronk_error *error);
