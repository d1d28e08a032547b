// `pronk report`: what the loaded mods define, for editors, scripts and the manual's own tables.
#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "host/messages.h"
#include "host/setup.h"

static exit_status print_report(pronk_world *world, const char *topic) {
  pronk_error error;
  char *json = pronk_world_report(world, topic, pronk_world_player(world, 0), &error);
  if (!json) return report_bad_input(&error);
  (void)puts(json);
  free(json);
  return pronk_world_fault_count(world) ? STATUS_FAILED : STATUS_SUCCESS;
}

static exit_status report(const command_line *line) {
  world_setup setup;
  pronk_error error;
  const bool is_read = setup_read(&setup, &line->options, SETUP_WITHOUT_LEVEL, &error);
  pronk_level *level = setup.def.level = is_read ? pronk_level_from_text("report", "@", 1, &error) : nullptr;
  pronk_world *world = level ? pronk_world_create(&setup.def, &error) : nullptr;
  const exit_status status = world ? print_report(world, line->operands[0]) : report_bad_input(&error);
  if (world) pronk_world_destroy(world);
  if (level) pronk_level_release(level);
  setup_clear(&setup);
  return status;
}

const command report_command = {
    .name = "report",
    .operands = "TOPIC",
    .summary = "Print what the loaded mods define, as JSON",
    .details = "TOPIC is tuning, graph, actions, assets, mods or actor. The mods are loaded for a 2D level.",
    .shared_options = OPTIONS_MODS,
    .run = report,
};
