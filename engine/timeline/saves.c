// Saves: getting as much of what is wanted into force as will load.
//
// A file that does not load stays wanted, and is tried again with each later save, since that may be what it lacked.
#include <string.h>

#include "timeline/state.h"

static mod_set *share(mod_set *set) { return set ? g_ptr_array_ref(set) : nullptr; }

static void replace(mod_set **slot, mod_set *set) {
  if (*slot) g_ptr_array_unref(*slot);
  *slot = set;
}

mod_wishes wishes_share(const mod_wishes *wishes) {
  return (mod_wishes){share(wishes->latest), share(wishes->wanted), share(wishes->switched_off),
                      share(wishes->before_save)};
}

void wishes_clear(mod_wishes *wishes) {
  replace(&wishes->latest, nullptr);
  replace(&wishes->wanted, nullptr);
  replace(&wishes->switched_off, nullptr);
  replace(&wishes->before_save, nullptr);
}

static void change_wanted(mod_wishes *wishes, const GArray *changes) {
  replace(&wishes->wanted, mod_set_patch(wishes->wanted, changes, wishes->latest));
}

static mod_change *change_at(const GArray *changes, guint index) { return &g_array_index(changes, mod_change, index); }

static bool is_among(const GArray *changes, const mod_change *change) {
  for (guint i = 0; i < changes->len; i++) {
    const mod_change *other = change_at(changes, i);
    if (strcmp(other->name, change->name) == 0 && (!other->path || !change->path || !strcmp(other->path, change->path)))
      return true;
  }
  return false;
}

// ---- Narrowing down what does not load ----

typedef struct {
  pronk_world *world;
  const GArray *fresh; ///< What this save changed.
  GArray *pending;     ///< What is being tried: those, and what earlier saves still want.
  mod_set *tried;
  script_fault fault;
} attempt;

static guint count_fresh(const attempt *trial, const GArray *changes) {
  guint count = 0;
  for (guint i = 0; i < changes->len; i++) count += is_among(trial->fresh, change_at(changes, i));
  return count;
}

static bool try_pending(attempt *trial) {
  pronk_world *world = trial->world;
  replace(&trial->tried, mod_set_patch(world->loadout->mods, trial->pending, world->wishes.latest));
  g_autoptr(edit) load = edit_of_mods(trial->tried);
  return commit(world, load, &trial->fault);
}

typedef enum { BY_MESSAGE, BY_TRACEBACK, BY_MOD, BY_NOTHING } evidence;

static bool is_in_message(const attempt *trial, const mod_change *change) {
  int line;
  const mod_file *named = mod_set_locate(trial->tried, trial->fault.message, &line);
  const mod_file *file =
      named && change->to ? mod_find_file(change->to, change->path ? change->path : named->path) : nullptr;
  return file && strcmp(file->label, named->label) == 0;
}

static bool points_to(const attempt *trial, evidence kind, const mod_change *change) {
  const int mod = trial->fault.mod;
  switch (kind) {
  case BY_MESSAGE: return is_in_message(trial, change);
  case BY_TRACEBACK: return change->label && strstr(trial->fault.traceback, change->label);
  case BY_MOD: return mod >= 0 && strcmp(pronk_mod_name(trial->tried->pdata[mod]), change->name) == 0;
  default: return true;
  }
}

// The pending changes that the best evidence points to.
static GArray *find_suspects(const attempt *trial) {
  GArray *suspects = g_array_new(FALSE, FALSE, sizeof(mod_change));
  for (evidence kind = BY_MESSAGE; !suspects->len; kind++)
    for (guint i = 0; i < trial->pending->len; i++)
      if (points_to(trial, kind, change_at(trial->pending, i)))
        g_array_append_val(suspects, *change_at(trial->pending, i));
  return suspects;
}

static void keep_pending(attempt *trial, const GArray *changes, bool those) {
  for (guint i = trial->pending->len; i-- > 0;)
    if (is_among(changes, change_at(trial->pending, i)) != those) g_array_remove_index(trial->pending, i);
}

// Trying a hang again would hold up every later save, so it waits for its file to change.
static void shelve_if_slow(attempt *trial, const GArray *suspects) {
  if (trial->fault.kind != FAULT_HANG && trial->fault.kind != FAULT_MEMORY) return;
  g_autoptr(GArray) undone = g_array_copy((GArray *)suspects);
  for (guint i = 0; i < undone->len; i++) change_at(undone, i)->to = change_at(undone, i)->from;
  change_wanted(&trial->world->wishes, undone);
}

static void complain(pronk_world *world, const script_fault *fault, const mod_set *sources, bool even_again) {
  if (g_hash_table_add(world->complaints, g_strdup(fault->message)) || even_again)
    say_fault(world, fault, sources, "The change was not loaded, and the code from before it plays on.");
}

// Returns whether all that is fresh was loaded.
static bool load_what_will(attempt *trial) {
  attempt first = {}; // How it failed with the older changes in, which is how the files really are.
  bool whole = true;
  while (count_fresh(trial, trial->pending) && !try_pending(trial)) {
    g_autoptr(GArray) suspects = find_suspects(trial);
    const bool is_fresh = count_fresh(trial, suspects) > 0;
    if (is_fresh && count_fresh(trial, trial->pending) < trial->pending->len) {
      first = (attempt){.tried = share(trial->tried), .fault = trial->fault};
      keep_pending(trial, trial->fresh, true);
      continue;
    }
    const attempt *shown = first.tried ? &first : trial;
    complain(trial->world, &shown->fault, shown->tried, is_fresh);
    replace(&first.tried, nullptr);
    shelve_if_slow(trial, suspects);
    keep_pending(trial, suspects, false);
    whole &= !is_fresh;
  }
  replace(&first.tried, nullptr);
  return whole;
}

static bool pursue_wishes(pronk_world *world, const GArray *fresh, bool is_save) {
  g_autoptr(moment) before = moment_retain(present(world));
  g_autoptr(GPtrArray) wanted = share(world->wishes.wanted);
  g_autoptr(GArray) pending = mod_set_compare(before->loadout->mods, wanted);
  attempt trial = {.world = world, .fresh = fresh, .pending = pending};
  if (is_save && !count_fresh(&trial, pending)) {
    g_autofree char *text = g_strdup_printf("%s is saved as it was last loaded", change_at(fresh, 0)->name);
    say(world, PRONK_MESSAGE_RELOAD, text, "");
  }
  if (count_fresh(&trial, pending) == pending->len) g_hash_table_remove_all(world->complaints);
  const bool whole = load_what_will(&trial);
  replace(&trial.tried, nullptr);
  if (world->loadout == before->loadout) return whole;

  say_notes(world);
  replace(&world->wishes.before_save, is_save ? share(before->loadout->mods) : nullptr);
  if (is_save) world->unsaved = moment_retain(before);
  return whole;
}

// ---- What hosts ask for ----

bool pronk_world_load_mods(pronk_world *world, pronk_mod *const *mods, size_t count) {
  mod_wishes *wishes = &world->wishes;
  g_autoptr(GPtrArray) given = share(wishes->latest);
  g_autoptr(GPtrArray) latest = mod_set_with(given, mods, count);
  pronk_error error;
  if (!mods_are_distinct(mods, count, &error) ||
      (latest->len > given->len && !mods_are_distinct((pronk_mod **)latest->pdata, latest->len, &error))) {
    say(world, PRONK_MESSAGE_FAULT, error.message, "Nothing was loaded.");
    return false;
  }
  g_autoptr(GArray) fresh = mod_set_compare(given, latest);
  if (!fresh->len) return true;
  replace(&wishes->latest, share(latest));
  for (guint i = fresh->len; i-- > 0;)
    if (mod_set_find(wishes->switched_off, change_at(fresh, i)->name)) g_array_remove_index(fresh, i);
  if (!fresh->len) return true;

  resume(world);
  change_wanted(wishes, fresh);
  return pursue_wishes(world, fresh, true);
}

bool pronk_world_enable_mod(pronk_world *world, const char *name, bool enabled) {
  mod_wishes *wishes = &world->wishes;
  pronk_mod *mod = mod_set_find(wishes->latest, name);
  if (!mod) return false;
  resume(world);
  mod_wishes before = wishes_share(wishes);
  g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(mod_change));
  g_array_append_vals(fresh, &(mod_change){.name = mod->name, .to = enabled ? nullptr : mod}, 1);
  replace(&wishes->switched_off, mod_set_patch(wishes->switched_off, fresh, wishes->latest));
  change_at(fresh, 0)->to = enabled ? mod : nullptr;
  if (!enabled || !mod_set_find(wishes->wanted, name)) change_wanted(wishes, fresh);

  const bool done = pursue_wishes(world, fresh, false);
  if (!done) {
    wishes_clear(wishes);
    *wishes = wishes_share(&before);
  }
  wishes_clear(&before);
  return done;
}

// While no tick has passed, the save can be taken back without a trace: files' own locals and dropped data included.
static bool take_back(pronk_world *world, mod_set *earlier) {
  script_fault fault;
  if (!world->unsaved) {
    g_autoptr(edit) load = edit_of_mods(earlier);
    return commit(world, load, &fault);
  }
  return_to(world, world->unsaved);
  cut_here(world);
  return true;
}

bool roll_back_save(pronk_world *world) {
  g_autoptr(GPtrArray) earlier = g_steal_pointer(&world->wishes.before_save);
  g_autoptr(GPtrArray) saved = share(world->loadout->mods);
  if (!earlier || !take_back(world, earlier)) return false;
  g_autoptr(GArray) changes = mod_set_compare(saved, earlier);
  change_wanted(&world->wishes, changes);
  return true;
}

void restore_innocent_saves(pronk_world *world, const mod_set *saved, const char *culprit) {
  g_autoptr(GPtrArray) earlier = share(world->loadout->mods);
  g_autoptr(GArray) changes = mod_set_compare(earlier, saved);
  const guint all = changes->len;
  for (guint i = all; i-- > 0;)
    if (strcmp(change_at(changes, i)->name, culprit) == 0) g_array_remove_index(changes, i);
  if (!changes->len || changes->len == all) return;
  change_wanted(&world->wishes, changes);
  pursue_wishes(world, changes, true);
}
