// Makes a mod's folder: a small working ability, or a copy of the stock moveset.
#include <errno.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "host/data.h"
#include "host/messages.h"
#include "script/mod.h"
#include "support/error.h"
#include "support/files.h"

/// The template's own name, which gives way to the new mod's.
static const char PLACEHOLDER[] = "my_ability";

typedef struct {
  const char *folder;
  GPtrArray *made; ///< Paths, oldest first, to take away again if the rest cannot be written.
} new_mod;

static bool make_folder(new_mod *mod, const char *path, pronk_error *error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) return true;
  g_autofree char *parent = g_path_get_dirname(path);
  if (strcmp(parent, path) != 0 && !make_folder(mod, parent, error)) return false;
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) return true;
  if (g_mkdir(path, 0777) != 0) return error_set(error, "%s: cannot be made: %s", path, g_strerror(errno));
  g_ptr_array_add(mod->made, g_strdup(path));
  return true;
}

static bool add_file(new_mod *mod, const char *relative, const void *bytes, size_t size, pronk_error *error) {
  g_autofree char *path = g_build_filename(mod->folder, relative, nullptr), *parent = g_path_get_dirname(path);
  if (!make_folder(mod, parent, error) || !file_write(path, bytes, size, error)) return false;
  g_ptr_array_add(mod->made, g_steal_pointer(&path));
  return true;
}

// With a `name`, the files are the template's, and take that name.
static bool copy_files(new_mod *mod, const char *from, const char *name, pronk_error *error) {
  for (const embedded_file *file = embedded_scripts; file->path; file++) {
    if (!g_str_has_prefix(file->path, from)) continue;
    g_autoptr(GString) path = g_string_new(file->path + strlen(from));
    g_autoptr(GString) text = g_string_new_len((const char *)file->bytes, (gssize)file->size);
    if (name) {
      g_string_replace(path, PLACEHOLDER, name, 0);
      g_string_replace(text, PLACEHOLDER, name, 0);
    }
    if (!add_file(mod, path->str, text->str, text->len, error)) return false;
  }
  return true;
}

static bool add_editor_settings(new_mod *mod, pronk_error *error) {
  g_autofree char *found = data_path("scripts");
  g_autofree char *library = found ? g_canonicalize_filename(found, nullptr) : nullptr;
  json_t *settings =
      json_pack("{s:s, s:[s*], s:b, s:{s:s, s:s, s:s}}", "runtime.version", "Lua 5.4", "workspace.library",
                library && g_utf8_validate(library, -1, nullptr) ? library : nullptr, "workspace.checkThirdParty",
                false, "runtime.builtin", "io", "disable", "os", "disable", "debug", "disable");
  char *text = json_dumps(settings, JSON_INDENT(2));
  g_autofree char *line = g_strconcat(text, "\n", nullptr);
  free(text);
  json_decref(settings);
  return add_file(mod, ".luarc.json", line, strlen(line), error);
}

static void ignore_message(void *context, const pronk_message *message) { (void)context, (void)message; }

// Stock names are found by trying, so that this file needs no list of them.
static bool is_free(const char *name) {
  g_autofree char *source = g_strdup_printf("require('pronk').ability('%s'):state('%s')", name, name);
  pronk_mod *trial = pronk_mod_from_text("trial", source, strlen(source), nullptr);
  pronk_world_def def = pronk_default_world_def();
  def.level = pronk_level_from_text("trial", "@", 1, nullptr);
  def.mods = &trial;
  def.mod_count = 1;
  def.on_message = ignore_message;
  pronk_world *world = pronk_world_create(&def, nullptr);
  const bool loads = world && pronk_world_fault_count(world) == 0;
  pronk_world_destroy(world);
  pronk_level_release(def.level);
  pronk_mod_release(trial);
  return loads;
}

static char *ability_name(const char *folder_name) {
  char *name =
      g_strcanon(g_ascii_strdown(folder_name, (gssize)strnlen(folder_name, 40)), G_CSET_a_2_z G_CSET_DIGITS, '_');
  if (g_ascii_isalpha(name[0]) && strcmp(name, "mod") != 0 && is_free(name)) return name;
  char *prefixed = g_strconcat("my_", name, nullptr);
  g_free(name);
  return prefixed;
}

static bool check_folder(const char *path, const char *name, bool copies_base, pronk_error *error) {
  g_autoptr(GDir) listing = g_dir_open(path, 0, nullptr);
  if (listing ? g_dir_read_name(listing) != nullptr : g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return error_set(error, "%s: is already there and is not an empty folder; nothing was written", path);
  if (copies_base && strcmp(name, "base") != 0)
    return error_set(error, "%s: the copy's folder must be called \"base\", which makes it replace the stock one",
                     path);
  if (!copies_base && (strcmp(name, "base") == 0 || strcmp(name, "pronk") == 0))
    return error_set(error, "%s: a new mod cannot be called \"%s\"; --base copies the stock moveset", path, name);
  return *path || error_set(error, "the path is empty");
}

static exit_status create(const command_line *line) {
  const char *path = line->operands[0];
  const bool copies_base = command_value(line, "base") != nullptr;
  g_autofree char *whole = g_canonicalize_filename(path, nullptr), *folder_name = g_path_get_basename(whole);
  pronk_error error;
  if (!check_folder(path, folder_name, copies_base, &error)) return report_bad_input(&error);

  g_autofree char *name = copies_base ? nullptr : ability_name(folder_name);
  g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
  new_mod mod = {path, made};
  if (!copy_files(&mod, copies_base ? "base/" : "template/", name, &error) || !add_editor_settings(&mod, &error)) {
    for (guint i = made->len; i > 0; i--) (void)g_remove(made->pdata[i - 1]);
    return report_bad_input(&error);
  }
  g_autofree char *word = strspn(path, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./") == strlen(path)
                              ? g_strdup(path)
                              : g_shell_quote(path);
  printf("Made %s. Play it, and edit %s.lua as you do:\n\n  pronk play --mod %s\n", word, name ? name : "jump", word);
  if (name) printf("  pronk test %s\n  pronk check %s\n", word, word);
  return STATUS_SUCCESS;
}

static const command_option new_options[] = {
    {"base", nullptr, "Copy the stock moveset instead, to edit it; PATH must end in base"},
    {0},
};

const command new_command = {
    .name = "new",
    .operands = "PATH",
    .summary = "Make a working mod, with a test and editor completion",
    .details = "PATH must be a new or empty folder. Nothing is ever written over.",
    .own_options = new_options,
    .run = create,
};
