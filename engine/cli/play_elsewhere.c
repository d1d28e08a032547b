#include <errno.h>
#include <unistd.h>

#include "command.h"
#include "host/data.h"
#include "host/messages.h"
#include "play.h"

static exit_status hand_over(char **arguments) {
  g_autofree char *program = data_beside_program("pronk-window");
  if (!program) program = g_strdup("pronk-window");
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, program);
  g_strv_builder_addv(builder, (const char **)arguments);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  execvp(program, words);
  print_line("%s: cannot be started: %s", program, g_strerror(errno));
  return STATUS_BAD_INPUT;
}

const command play_command = {
    .name = "play", .operands = PLAY_OPERANDS, .summary = PLAY_SUMMARY, .run_unparsed = hand_over};
