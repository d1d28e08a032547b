#include "command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "host/messages.h"
#include "support/decimal.h"
#include "support/files.h"

static const struct {
  unsigned set;
  command_option option;
} shared[] = {
    {OPTIONS_LEVEL, {"level", "NAME", "Start in this level of an LDtk project"}},
    {OPTIONS_MODS, {"mod", "PATH", "Load a mod (a .lua file, a folder or a zip); repeatable"}},
    {OPTIONS_MODS, {"set", "KEY=VALUE", "Set a base tuning value, over any mod's; repeatable"}},
    {OPTIONS_ABILITIES, {"grant", "NAME", "Start with an ability; repeatable"}},
    {OPTIONS_ABILITIES, {"without", "NAME", "Never have an ability; repeatable"}},
    {OPTIONS_PLAYING, {"input", "FILE", "Drive the player from an input file, and stop at its end"}},
    {OPTIONS_PLAYING, {"ticks", "N", "Stop after N ticks (60 to a second)"}},
    {OPTIONS_TRACE, {"trace", "FILE", "Write a line of JSON for each tick; - is standard output"}},
    {OPTIONS_SPAWN, {"spawn", "X,Y[,Z]", "Start the player's feet here"}},
    {OPTIONS_SEED, {"seed", "N", "Seed math.random (default 1)"}},
    {OPTIONS_PLAYING, {"bots", "N", "Add N players on random input"}},
    {OPTIONS_PLAYING, {"record", "FILE", "Write a recording as the game goes"}},
};

static const command_option help_option = {"help", nullptr, "Show this help"};

const char *command_value(const command_line *line, const char *option) {
  return g_hash_table_lookup(line->values, option);
}

exit_status command_misuse(const command_line *line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *mistake = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  print_line("pronk %s: %s (see \"pronk %s --help\")", line->command->name, mistake, line->command->name);
  return STATUS_BAD_INPUT;
}

bool command_number(const command_line *line, const char *option, int64_t least, int64_t most, int64_t *out) {
  const char *text = command_value(line, option);
  if (!text || g_ascii_string_to_signed(text, 10, least, most, out, nullptr)) return true;
  command_misuse(line, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", option, least, most,
                 text);
  return false;
}

bool command_can_write(const world_setup *setup, const char *path, pronk_error *error) {
  return !path || strcmp(path, "-") == 0 || (setup_spares(setup, path, error) && file_is_writable(path, error));
}

bool command_write(const char *path, const char *text, pronk_error *error) {
  if (strcmp(path, "-") != 0) return file_write(path, text, strlen(text), error);
  (void)fputs(text, stdout);
  return true;
}

exit_status command_finish(exit_status status) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  print_line("standard output: cannot be written: %s", g_strerror(errno));
  return STATUS_BAD_INPUT;
}

// ---- Options ----

static GArray *list_options(const command *chosen) {
  GArray *options = g_array_new(TRUE, FALSE, sizeof(command_option));
  for (const command_option *own = chosen->own_options; own && own->name; own++) g_array_append_val(options, *own);
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
    if (chosen->shared_options & shared[i].set) g_array_append_val(options, shared[i].option);
  return g_array_append_val(options, help_option);
}

static void print_help(const command *chosen, const command_option *options) {
  printf("Usage: pronk %s [OPTION...]%s%s\n\n%s.\n", chosen->name, *chosen->operands ? " " : "", chosen->operands,
         chosen->summary);
  if (chosen->details) printf("%s\n", chosen->details);
  printf("\nOptions:\n");
  for (const command_option *option = options; option->name; option++) {
    g_autofree char *usage = g_strjoin(" ", option->name, option->value, nullptr);
    printf("  --%-20s %s\n", usage, option->help);
  }
}

static GPtrArray *list_for(const host_options *options, const char *name) {
  if (strcmp(name, "mod") == 0) return options->mods;
  if (strcmp(name, "set") == 0) return options->settings;
  if (strcmp(name, "grant") == 0) return options->granted;
  return strcmp(name, "without") == 0 ? options->withheld : nullptr;
}

static gboolean take_option(const char *spelling, const char *value, void *context, GError **) {
  command_line *line = context;
  const char *name = strcmp(spelling, "-h") == 0 ? help_option.name : spelling + 2;
  char *kept = g_strdup(value ? value : "");
  g_ptr_array_add(line->strings, kept);
  g_hash_table_insert(line->values, g_strdup(name), kept);
  GPtrArray *list = list_for(&line->options, name);
  if (list) g_ptr_array_add(list, kept);
  return TRUE;
}

static void name_unknown_option(const command_line *line, const command_option *options, const char *argument) {
  g_autofree char *given = g_strndup(argument, strcspn(argument, "="));
  const char *word = given + strspn(given, "-");
  const command_option *nearest = options;
  for (const command_option *option = options; option->name; option++)
    if (text_distance(word, option->name) < text_distance(word, nearest->name)) nearest = option;
  command_misuse(line, "there is no option \"%s\"; the nearest is \"--%s\"", given, nearest->name);
}

static bool parse_options(command_line *line, const command_option *options, char ***arguments) {
  g_autoptr(GOptionContext) parser = g_option_context_new(nullptr);
  g_option_context_set_help_enabled(parser, FALSE);
  g_option_context_set_ignore_unknown_options(parser, TRUE);
  GOptionGroup *group = g_option_group_new("", "", "", line, nullptr);
  g_option_context_set_main_group(parser, group);
  for (const command_option *option = options; option->name; option++) {
    const GOptionEntry entries[2] = {{.long_name = option->name,
                                      .short_name = option->name == help_option.name ? 'h' : 0,
                                      .flags = option->value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
                                      .arg = G_OPTION_ARG_CALLBACK,
                                      .arg_data = (void *)take_option}};
    g_option_group_add_entries(group, entries);
  }
  g_autoptr(GError) error = nullptr;
  if (g_option_context_parse_strv(parser, arguments, &error)) return true;
  error->message[0] = g_ascii_tolower(error->message[0]);
  command_misuse(line, "%s", error->message);
  return false;
}

// What the parser left is operands, unknown options, and perhaps the `--` that ends options.
static bool take_operands(command_line *line, const command_option *options, char **rest) {
  line->operands = g_new0(char *, g_strv_length(rest) + 1);
  for (bool options_ended = false; *rest; rest++) {
    if (options_ended || (*rest)[0] != '-' || !(*rest)[1])
      line->operands[line->operand_count++] = *rest;
    else if (strcmp(*rest, "--") == 0)
      options_ended = true;
    else {
      name_unknown_option(line, options, *rest);
      return false;
    }
  }
  return true;
}

static bool count_operands(const command_line *line) {
  const char *wanted = line->command->operands;
  const size_t most = strstr(wanted, "...") ? SIZE_MAX : *wanted != '\0';
  if (line->operand_count > most)
    command_misuse(line, "\"%s\" is one argument too many", line->operands[most]);
  else if (line->operand_count == 0 && *wanted && *wanted != '[')
    command_misuse(line, "%s is missing", wanted);
  else
    return true;
  return false;
}

static bool read_spawn(command_line *line) {
  const char *text = command_value(line, "spawn");
  if (!text) return true;
  double at[3] = {};
  line->options.spawn_axes = decimal_read_list((text_span){text, strlen(text)}, at, 3);
  line->options.spawn = (pronk_vec3){at[0], at[1], at[2]};
  if (line->options.spawn_axes < 2) command_misuse(line, "--spawn takes X,Y or X,Y,Z, not \"%s\"", text);
  return line->options.spawn_axes >= 2;
}

static bool read_shared_options(command_line *line) {
  host_options *options = &line->options;
  const unsigned sets = line->command->shared_options;
  if (sets & OPTIONS_LEVEL) {
    options->level = line->operands[0];
    options->level_start = command_value(line, "level");
  }
  options->input = command_value(line, "input");
  options->trace = command_value(line, "trace");
  options->record = command_value(line, "record");
  int64_t seed = (int64_t)options->seed, bots = 0;
  const bool sound = command_number(line, "ticks", 0, INT64_MAX, &options->ticks) &&
                     command_number(line, "seed", INT64_MIN, INT64_MAX, &seed) &&
                     command_number(line, "bots", 0, PRONK_MAX_BOTS, &bots) && read_spawn(line);
  options->seed = (uint64_t)seed;
  options->bots = (int)bots;
  return sound;
}

exit_status command_run(const command *chosen, char **arguments) {
  if (chosen->run_unparsed) return chosen->run_unparsed(arguments);
  g_autoptr(GArray) list = list_options(chosen);
  const command_option *options = &g_array_index(list, command_option, 0);
  g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) rest = g_strdupv(arguments);
  command_line line = {.command = chosen, .options = host_options_new(), .values = values, .strings = strings};

  exit_status status = STATUS_BAD_INPUT;
  const bool parsed = parse_options(&line, options, &rest);
  if (parsed && command_value(&line, "help")) {
    print_help(chosen, options);
    status = STATUS_SUCCESS;
  } else if (parsed && take_operands(&line, options, rest + 1) && count_operands(&line) && read_shared_options(&line)) {
    status = chosen->run(&line);
  }
  g_free(line.operands);
  host_options_clear(&line.options);
  return status;
}
