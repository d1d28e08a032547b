#include "timeline/level_version.h"

struct level_version {
  GPtrArray *siblings;
  uint32_t number;
  char *name;
  pronk_level *level; ///< One or both of these two are set.
  GBytes *packed;
};

static level_version *shelve(level_shelf *shelf, const char *name) {
  level_version *version = g_rc_box_new(level_version);
  *version = (level_version){g_ptr_array_ref(shelf->versions), ++shelf->last_number, g_strdup(name), nullptr, nullptr};
  g_ptr_array_add(shelf->versions, version);
  return version;
}

level_version *level_version_new(level_shelf *shelf, const pronk_level *level) {
  level_version *version = shelve(shelf, level->name);
  version->level = level_retain(level);
  return version;
}

level_version *level_version_from_packed(level_shelf *shelf, const char *name, GBytes *packed) {
  level_version *version = shelve(shelf, name);
  version->packed = g_bytes_ref(packed);
  return version;
}

static void clear_version(void *item) {
  level_version *version = item;
  g_ptr_array_remove_fast(version->siblings, version);
  g_ptr_array_unref(version->siblings);
  g_clear_pointer(&version->level, pronk_level_release);
  g_bytes_unref(version->packed);
  g_free(version->name);
}

level_version *level_version_retain(level_version *version) { return g_rc_box_acquire(version); }

void level_version_release(level_version *version) {
  if (version) g_rc_box_release_full(version, clear_version);
}

uint32_t level_version_number(const level_version *version) { return version->number; }

const char *level_version_name(const level_version *version) { return version->name; }

GBytes *level_version_packed(level_version *version) {
  if (!version->packed) version->packed = level_pack(version->level);
  return version->packed;
}

const pronk_level *level_version_level(level_version *version, pronk_error *error) {
  if (!version->level)
    version->level = level_unpack(version->name, g_bytes_get_data(version->packed, nullptr),
                                  g_bytes_get_size(version->packed), error);
  return version->level;
}

level_version *level_shelf_find(const level_shelf *shelf, uint32_t number) {
  for (guint i = shelf->versions->len; i-- > 0;)
    if (level_version_number(shelf->versions->pdata[i]) == number) return shelf->versions->pdata[i];
  return nullptr;
}

void level_shelf_pack(const level_shelf *shelf, const level_version *spared, const level_version *also_spared) {
  for (guint i = 0; i < shelf->versions->len; i++) {
    level_version *version = shelf->versions->pdata[i];
    if (version == spared || version == also_spared || !version->level) continue;
    level_version_packed(version);
    g_clear_pointer(&version->level, pronk_level_release);
  }
}
