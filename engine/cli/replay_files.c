#include "replay_files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "analysis/stage.h"
#include "host/setup.h"
#include "support/decimal.h"
#include "support/error.h"
#include "support/files.h"

static void add_word(GString *command, const char *before, const char *word) {
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=.,/:";
  g_autofree char *quoted = *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
  g_string_append_printf(command, "%s %s", before, quoted);
}

static void add_each(GString *command, const char *option, const GPtrArray *values) {
  for (guint i = 0; values && i < values->len; i++) add_word(command, option, values->pdata[i]);
}

static void add_spawn(GString *command, pronk_vec3 feet) {
  const double along[] = {feet.x, feet.y, feet.z};
  for (int axis = 0; axis < (feet.z == 0 ? 2 : 3); axis++) {
    char digits[DECIMAL_ROOM];
    g_string_append(command, axis ? "," : " --spawn=");
    g_string_append_len(command, digits, decimal_write(digits, along[axis]) - digits);
  }
}

static char *save(const replay_files *files, const char *extension, const char *text, const char *level,
                  pronk_error *error) {
  g_autofree char *name = g_strconcat(files->stem, extension, nullptr);
  g_autofree char *path = g_build_filename(files->folder, name, nullptr);
  return output_spares(path, level, error) && file_write(path, text, strlen(text), error) ? g_steal_pointer(&path)
                                                                                          : nullptr;
}

char *replay_files_save(const replay_files *files, const host_options *options, pronk_error *error) {
  if (g_mkdir_with_parents(files->folder, 0777) != 0) {
    error_set(error, "%s: the folder cannot be made: %s", files->folder, g_strerror(errno));
    return nullptr;
  }
  g_autofree char *input = save(files, ".txt", files->input, options->level, error);
  if (!input) return nullptr;
  g_autofree char *level = files->stage ? save(files, stage_extension(files->dimensions), files->stage, nullptr, error)
                                        : g_strdup(options->level);
  if (!level) return nullptr;

  GString *command = g_string_new("pronk run");
  add_word(command, "", level);
  add_word(command, " --input", input);
  if (options->level_start) add_word(command, " --level", options->level_start);
  if (files->spawn || options->spawn_axes) add_spawn(command, files->spawn ? *files->spawn : options->spawn);
  add_each(command, " --mod", options->mods);
  add_each(command, " --set", options->settings);
  add_each(command, " --grant", options->granted);
  add_each(command, " --grant", files->granted);
  add_each(command, " --without", options->withheld);
  if (options->seed != pronk_default_world_def().seed)
    g_string_append_printf(command, " --seed %" PRIu64, options->seed);
  return g_string_free(command, FALSE);
}
