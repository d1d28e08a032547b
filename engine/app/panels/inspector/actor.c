// The Actor tab: the first player, at the tick on show.
#include "app/panels/state.h"

static void draw_vector(panels *self, ui_list *list, const char *name, vec3 value) {
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_printf(text, "%7.2f %7.2f", value.x + 0.0, value.y + 0.0);
  if (pronk_world_dimensions(self->world) == 3) g_string_append_printf(text, " %7.2f", value.z + 0.0);
  ui_list_pair(&self->surface, list, name, text->str, COLOR_DIM);
}

static void draw_motion(panels *self, ui_list *list, const pronk_actor *player) {
  ui_list_heading(&self->surface, list, player->kind, "");
  ui_list_pair(&self->surface, list, "state", player->state, COLOR_ACCENT);
  draw_vector(self, list, "position", player->position);
  draw_vector(self, list, "velocity", player->velocity);
  g_autofree char *touched = g_strconcat(player->ground.touching ? " ground" : "", player->wall.touching ? " wall" : "",
                                         player->ceiling.touching ? " ceiling" : "", nullptr);
  ui_list_pair(&self->surface, list, "touches", *touched ? touched : "nothing", COLOR_DIM);
}

static void draw_owned(ui *surface, ui_list *list, const json_t *actor, const char *kind) {
  const json_t *items = json_object_get(actor, kind);
  if (json_array_size(items)) ui_list_heading(surface, list, kind, "owner");
  for (size_t i = 0; i < json_array_size(items); i++) {
    const json_t *item = json_array_get(items, i);
    const double seconds = report_number(item, "seconds", -1);
    g_autofree char *timed = g_strdup_printf("%.2f s, %s", seconds, report_text(item, "owner"));
    ui_list_pair(surface, list, report_text(item, "name"), seconds < 0 ? report_text(item, "owner") : timed, COLOR_DIM);
  }
}

static void draw_ability(ui *surface, ui_list *list, const json_t *ability) {
  const json_t *data = json_object_get(ability, "data");
  const bool granted = json_is_true(json_object_get(ability, "granted"));
  if (json_array_size(data) || !granted)
    ui_list_heading(surface, list, report_text(ability, "name"), granted ? "" : "locked");
  for (size_t i = 0; granted && i < json_array_size(data); i++) {
    const json_t *field = json_array_get(data, i);
    const char *key = report_text(field, "key"), *value = report_text(field, "value");
    const double left = report_number(field, "timer", -1);
    g_autofree char *running = g_strdup_printf("%.2f s left", left);
    if (left >= 0) value = left > 0 ? running : "timer stopped";
    const bool fits = canvas_text_width(surface->on, key) + canvas_text_width(surface->on, value) < list->box.width;
    ui_list_pair(surface, list, key, fits ? value : "", left > 0 ? COLOR_GOOD : left == 0 ? COLOR_FAINT : COLOR_DIM);
    if (!fits) ui_list_note(surface, list, 2, value, COLOR_DIM);
  }
}

void actor_draw(panels *self, ui_list *list, rect box) {
  ui *surface = &self->surface;
  const json_t *actor = self->side.actor, *tasks = json_object_get(actor, "tasks");
  const json_t *abilities = json_object_get(actor, "abilities");
  pronk_actor player;
  ui_list_begin(surface, list, box);
  if (pronk_world_actor(self->world, pronk_world_player(self->world, 0), &player)) draw_motion(self, list, &player);
  for (size_t i = 0; i < json_array_size(tasks); i++)
    ui_list_pair(surface, list, "task", report_text(json_array_get(tasks, i), "place"), COLOR_DIM);
  draw_owned(surface, list, actor, "tags");
  draw_owned(surface, list, actor, "blocks");
  for (size_t i = 0; i < json_array_size(abilities); i++) draw_ability(surface, list, json_array_get(abilities, i));
  ui_list_end(surface, list);
}
