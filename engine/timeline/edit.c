#include "timeline/edit.h"

#include <string.h>

edit *edit_of_text(edit_kind kind, const char *subject, const char *detail) {
  edit *change = g_rc_box_new(edit);
  *change = (edit){.kind = kind, .subject = g_strdup(subject), .detail = g_strdup(detail), .weight = 2 * sizeof(edit)};
  change->weight += (subject ? strlen(subject) : 0) + (detail ? strlen(detail) : 0);
  return change;
}

edit *edit_of_mods(mod_set *mods) {
  edit *change = edit_of_text(EDIT_MODS, nullptr, nullptr);
  change->mods = g_ptr_array_ref(mods);
  change->weight += mods->len * sizeof(void *);
  return change;
}

edit *edit_of_level(level_version *level) {
  edit *change = edit_of_text(EDIT_LEVEL, nullptr, nullptr);
  change->level = level_version_retain(level);
  return change;
}

static void clear_edit(void *item) {
  edit *change = item;
  g_clear_pointer(&change->mods, g_ptr_array_unref);
  level_version_release(change->level);
  g_free(change->subject);
  g_free(change->detail);
}

static void release_item(void *change) { g_rc_box_release_full(change, clear_edit); }

edit *edit_retain(edit *change) { return g_rc_box_acquire(change); }

void edit_release(edit *change) { release_item(change); }

GPtrArray *edit_list_new() { return g_ptr_array_new_with_free_func(release_item); }

static bool set_level(level_version *version, script *simulation, script_fault *fault) {
  pronk_error error;
  if (level_version_level(version, &error)) return script_set_level(simulation, level_version_number(version), fault);
  *fault = (script_fault){.kind = FAULT_ERROR, .mod = -1};
  g_strlcpy(fault->message, error.message, sizeof fault->message);
  return false;
}

bool edit_perform(const edit *change, script *simulation, script_fault *fault) {
  switch (change->kind) {
  case EDIT_MODS: return script_load(simulation, (pronk_mod *const *)change->mods->pdata, change->mods->len, fault);
  case EDIT_LEVEL: return set_level(change->level, simulation, fault);
  case EDIT_TUNE: return script_tune(simulation, change->subject, change->detail, fault);
  case EDIT_CONSOLE: return script_console(simulation, change->subject, fault);
  case EDIT_SUSPEND:
  case EDIT_EVICT: return script_suspend(simulation, change->subject, change->kind == EDIT_EVICT, fault);
  default: return true;
  }
}

// ---- Loadouts ----

static loadout *assemble(mod_set *mods, level_version *level, GPtrArray *settings) {
  loadout *kit = g_rc_box_new(loadout);
  *kit = (loadout){g_ptr_array_ref(mods), level_version_retain(level), settings};
  return kit;
}

loadout *loadout_new(mod_set *mods, level_version *level) { return assemble(mods, level, edit_list_new()); }

static GPtrArray *settings_after(GPtrArray *settings, edit *change) {
  if (change->kind != EDIT_TUNE) return g_ptr_array_ref(settings);
  GPtrArray *after = edit_list_new();
  for (guint i = 0; i < settings->len; i++) {
    edit *setting = settings->pdata[i];
    if (strcmp(setting->subject, change->subject) != 0) g_ptr_array_add(after, edit_retain(setting));
  }
  if (change->detail) g_ptr_array_add(after, edit_retain(change));
  return after;
}

loadout *loadout_after(const loadout *before, edit *change) {
  return assemble(change->mods ? change->mods : before->mods, change->level ? change->level : before->level,
                  settings_after(before->settings, change));
}

static void clear_loadout(void *item) {
  loadout *kit = item;
  g_ptr_array_unref(kit->mods);
  level_version_release(kit->level);
  g_ptr_array_unref(kit->settings);
}

loadout *loadout_retain(loadout *kit) { return g_rc_box_acquire(kit); }

void loadout_release(loadout *kit) {
  if (kit) g_rc_box_release_full(kit, clear_loadout);
}

void loadout_replace(loadout **slot, loadout *kit) {
  loadout_release(*slot);
  *slot = kit;
}

const char *loadout_setting(const loadout *kit, const char *key) {
  for (guint i = 0; i < kit->settings->len; i++) {
    const edit *setting = kit->settings->pdata[i];
    if (strcmp(setting->subject, key) == 0) return setting->detail;
  }
  return nullptr;
}

// Settings are taken back while their keys still exist, and made once theirs do.
GPtrArray *loadout_bridge(const loadout *from, const loadout *to) {
  GPtrArray *edits = edit_list_new();
  for (guint i = 0; i < from->settings->len; i++) {
    const edit *setting = from->settings->pdata[i];
    if (!loadout_setting(to, setting->subject))
      g_ptr_array_add(edits, edit_of_text(EDIT_TUNE, setting->subject, nullptr));
  }
  if (from->mods != to->mods) g_ptr_array_add(edits, edit_of_mods(to->mods));
  if (from->level != to->level) g_ptr_array_add(edits, edit_of_level(to->level));
  for (guint i = 0; i < to->settings->len; i++) {
    const edit *setting = to->settings->pdata[i];
    if (g_strcmp0(loadout_setting(from, setting->subject), setting->detail) != 0)
      g_ptr_array_add(edits, edit_of_text(EDIT_TUNE, setting->subject, setting->detail));
  }
  return edits;
}
