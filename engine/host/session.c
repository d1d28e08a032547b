#include "host/session.h"

#include <string.h>

#include "host/messages.h"
#include "support/error.h"

static void show_message(void *context, const pronk_message *message) {
  const session *game = context;
  print_message(nullptr, message);
  if (game->def.on_message) game->def.on_message(game->def.context, message);
}

static bool spares_inputs(const session *game, const host_options *options, const char *output, pronk_error *error) {
  return output_spares(output, options->input, error) && setup_spares(&game->setup, output, error);
}

static input_binding bind_input(session *game, pronk_error *error) {
  const action_names actions = declared_actions(game->world);
  game->input_revision = pronk_world_revision(game->world);
  return input_file_bind(game->input, &actions, error);
}

// An action may belong to a mod that was left out, or one that a later save brings.
static bool check_input(session *game, pronk_error *error) {
  const input_binding binding = bind_input(game, error);
  if (binding == INPUT_BOUND) return true;
  if (binding == INPUT_MISSPELT || !(game->def.live || pronk_world_fault_count(game->world))) return false;
  show_message(game, &(pronk_message){PRONK_MESSAGE_WARNING, error->message, "", "",
                                      "It does nothing until a mod declares it."});
  return true;
}

static bool create_world(session *game, const char *recording, pronk_error *error) {
  pronk_world_def def = game->setup.def;
  def.on_message = show_message;
  def.context = game;
  def.cues = game->def.live;
  if (game->def.live || game->def.history) def.history_bytes = pronk_default_world_def().history_bytes;
  game->world = recording ? pronk_world_open(recording, &def, error) : pronk_world_create(&def, error);
  return game->world != nullptr;
}

static bool start(session *game, const char *recording, const host_options *options, pronk_error *error) {
  if (!setup_read(&game->setup, options, recording ? SETUP_OVERRIDES : SETUP_WITH_LEVEL, error)) return false;
  if (!output_spares(options->trace, recording, error) || !output_spares(options->record, recording, error))
    return false;
  if (!spares_inputs(game, options, options->trace, error) || !spares_inputs(game, options, options->record, error))
    return false;
  if (options->trace && options->record && strcmp(options->trace, options->record) == 0)
    return error_set(error, "%s: the trace and the recording each need a file of their own", options->trace);
  if (options->input) {
    game->input = input_file_read(options->input, error);
    if (!game->input) return false;
    if (game->last_tick < 0 && input_file_ticks(game->input) == 0)
      return error_set(error,
                       "%s: the file has no ticks to play; a line is a number and what is held, as in \"30 right\"",
                       options->input);
    if (game->last_tick < 0) game->last_tick = input_file_ticks(game->input);
  }
  if (!create_world(game, recording, error) || (game->input && !check_input(game, error))) return false;
  if (options->trace) {
    game->trace = trace_open(options->trace, game->def.live, error);
    if (!game->trace) return false;
  }
  return !options->record || pronk_world_record(game->world, options->record, true, error);
}

session *session_watch(const char *path, const host_options *options, const session_def *def) {
  session *game = g_new(session, 1);
  *game = (session){.def = *def, .last_tick = options->ticks};
  pronk_error error;
  if (start(game, path, options, &error)) return game;
  report_bad_input(&error);
  game->broken = true;
  session_close(game);
  return nullptr;
}

session *session_open(const host_options *options, const session_def *def) {
  return session_watch(nullptr, options, def);
}

bool session_finished(const session *game) {
  return game->broken || (game->last_tick >= 0 && pronk_world_tick(game->world) >= game->last_tick);
}

// The tick has run either way, so this gives true.
static bool trace_tick(session *game) {
  pronk_error error;
  if (game->trace && !trace_write(game->trace, game->world, &error)) {
    report_bad_input(&error);
    game->broken = true;
  }
  return true;
}

bool session_step(session *game, const pronk_input *input) {
  pronk_input held = input ? *input : (pronk_input){};
  if (game->input) {
    if (game->input_revision != pronk_world_revision(game->world)) bind_input(game, nullptr);
    held = input_file_at(game->input, pronk_world_tick(game->world) + 1);
  }
  return pronk_world_step(game->world, &held) && trace_tick(game);
}

bool session_seek_next(session *game) {
  return pronk_world_seek(game->world, pronk_world_tick(game->world) + 1) && trace_tick(game);
}

exit_status session_close(session *game) {
  exit_status status = game->world && pronk_world_fault_count(game->world) ? STATUS_FAILED : STATUS_SUCCESS;
  pronk_error error;
  if (game->broken) g_clear_pointer(&game->trace, trace_discard);
  if (!trace_close(game->trace, &error)) status = report_bad_input(&error);
  // The world has said so if its recording failed.
  if (game->broken || (game->world && !pronk_world_stop_recording(game->world))) status = STATUS_BAD_INPUT;
  pronk_world_destroy(game->world);
  input_file_free(game->input);
  setup_clear(&game->setup);
  g_free(game);
  return status;
}
