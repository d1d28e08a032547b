#include "rig.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "input/input_file.h"
#include "timeline/mods.h"

pronk_level *floor_level(int wall) {
  g_autofree char *air = g_strnfill(400, '.');
  g_autofree char *ground = g_strnfill(400, '#');
  air[0] = air[399] = air[wall] = '#';
  g_autofree char *upper = g_strdup(air);
  air[100] = '@';
  g_autofree char *text = g_strjoin("\n", upper, air, ground, nullptr);
  return pronk_level_from_text("floor.txt", text, strlen(text), nullptr);
}

static void collect(void *context, const pronk_message *message) {
  rig *game = context;
  game->counts[message->kind]++;
  if (game->said->len < 1 << 16) g_string_append_printf(game->said, "%s|%s\n", message->text, message->source_line);
}

pronk_world_def rig_def(rig *game) {
  *game = (rig){.said = g_string_new(nullptr)};
  pronk_world_def def = pronk_default_world_def();
  def.on_message = collect;
  def.context = game;
  return def;
}

void rig_start_from(rig *game, pronk_world_def def, pronk_mod **mods) {
  def.level = floor_level(0);
  def.mods = mods;
  while (mods[def.mod_count]) def.mod_count++;
  pronk_error error;
  game->world = pronk_world_create(&def, &error);
  if (!game->world) fail_msg("%s", error.message);
  pronk_level_release(def.level);
  while (*mods) pronk_mod_release(*mods++);
}

void rig_stop(rig *game) {
  pronk_world_destroy(game->world);
  g_string_free(game->said, TRUE);
}

pronk_mod *one_file(const char *name, const char *source) {
  return pronk_mod_from_text(name, source, strlen(source), nullptr);
}

pronk_mod *folder_from(const char *name, const char *const *files) {
  mod_draft draft = mod_draft_start(name);
  for (guint i = 0; *files; files += 2, i++) {
    mod_draft_add(&draft, files[0], 0, nullptr);
    g_array_index(draft.files, mod_file, i).bytes = g_bytes_new(files[1], strlen(files[1]));
  }
  pronk_mod *mod = mod_from_files(name, false, (mod_file *)draft.files->data, draft.files->len);
  mod_draft_clear(&draft);
  return mod;
}

bool save(rig *game, pronk_mod *mod) {
  const bool loaded = pronk_world_load_mods(game->world, &mod, 1);
  pronk_mod_release(mod);
  return loaded;
}

void play(rig *game, const char *keys) {
  action_names actions;
  for (int i = 0; i < PRONK_MAX_ACTIONS; i++) actions.names[i] = pronk_world_action_name(game->world, i);
  input_file *file = input_file_from_text("keys", keys, strlen(keys), nullptr);
  assert_int_equal(input_file_bind(file, &actions, nullptr), INPUT_BOUND);
  for (int64_t tick = 1; tick <= input_file_ticks(file); tick++) {
    const pronk_input input = input_file_at(file, tick);
    if (!pronk_world_step(game->world, &input)) fail_msg("%s", game->said->str);
  }
  input_file_free(file);
}

pronk_input random_input(const pronk_world *world, uint64_t *seed) {
  pronk_input input = {.move_x = (int)random_between(seed, -2, 2)};
  if (random_between(seed, 0, 2) < 1) pronk_actions_add(&input.held, pronk_world_action(world, "jump"));
  if (random_between(seed, 0, 8) < 1) pronk_actions_add(&input.held, pronk_world_action(world, "dash"));
  return input;
}

pronk_actor player_of(const rig *game) {
  pronk_actor player;
  assert_true(pronk_world_actor(game->world, pronk_world_player(game->world, 0), &player));
  return player;
}

bool has_event(const rig *game, const char *name) {
  size_t count;
  const pronk_event *events = pronk_world_events(game->world, &count);
  for (size_t i = 0; i < count; i++)
    if (strcmp(events[i].name, name) == 0) return true;
  return false;
}

static char *scratch;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

static void remove_scratch() { nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

char *scratch_path(const char *name) {
  if (!scratch) {
    scratch = g_dir_make_tmp("pronk-test-XXXXXX", nullptr);
    assert_int_equal(atexit(remove_scratch), 0);
  }
  return g_build_filename(scratch, name, nullptr);
}
