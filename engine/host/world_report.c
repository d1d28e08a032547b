#include "host/world_report.h"

json_t *world_report(pronk_world *world, const char *topic, pronk_actor_id actor) {
  char *text = pronk_world_report(world, topic, actor, nullptr);
  json_t *report = text ? json_loads(text, JSON_ALLOW_NUL, nullptr) : nullptr;
  pronk_free(text);
  return report;
}
