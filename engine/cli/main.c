#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "host/messages.h"
#include "support/text.h"

static const command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "command_list.h"
#undef COMMAND
};

static void print_overview(FILE *out) {
  (void)fputs("Usage: pronk COMMAND [OPTION...] [ARGUMENT...]\n\n"
              "Play a platformer, edit its Lua, and move differently on the next frame.\n\nCommands:\n",
              out);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *usage = g_strjoin(" ", commands[i]->name, commands[i]->operands, nullptr);
    (void)fprintf(out, "  %-16s %s\n", usage, commands[i]->summary);
  }
  (void)fputs("\nOptions:\n"
              "  --help           Show this help; after a command, show that command's\n"
              "  --version        Show the version\n\n"
              "Exit status: 0 for success; 1 when a script, test, replay or search failed; 2 for bad usage or files.\n",
              out);
}

static exit_status run_named(char **arguments) {
  const command *nearest = commands[0];
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (strcmp(arguments[0], commands[i]->name) == 0) return command_run(commands[i], arguments);
    if (text_distance(arguments[0], commands[i]->name) < text_distance(arguments[0], nearest->name))
      nearest = commands[i];
  }
  print_line("pronk: there is no command \"%s\"; the nearest is \"%s\" (see \"pronk --help\")", arguments[0],
             nearest->name);
  return STATUS_BAD_INPUT;
}

static bool is_either(const char *argument, const char *one, const char *other) {
  return strcmp(argument, one) == 0 || strcmp(argument, other) == 0;
}

static exit_status dispatch(char **arguments) {
  const char *first = arguments[0];
  if (strcmp(first, "help") == 0 && arguments[1]) return run_named((char *[]){arguments[1], "--help", nullptr});
  if (is_either(first, "--help", "-h") || strcmp(first, "help") == 0)
    print_overview(stdout);
  else if (is_either(first, "--version", "-V"))
    printf("pronk %s\n", pronk_version());
  else if (first[0] != '-')
    return run_named(arguments);
  else {
    const bool version = text_distance(first, "--version") < text_distance(first, "--help");
    print_line("pronk: a command must come before \"%s\"; without one, the nearest option is \"%s\"", first,
               version ? "--version" : "--help");
    return STATUS_BAD_INPUT;
  }
  return STATUS_SUCCESS;
}

int main(int count, char **arguments) {
  (void)signal(SIGXFSZ, SIG_IGN); // A file that may grow no more is then reported like a full disk.
  if (count > 1) return (int)command_finish(dispatch(arguments + 1));
  print_overview(stderr);
  return STATUS_BAD_INPUT;
}
