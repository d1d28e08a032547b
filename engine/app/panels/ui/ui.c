#include "app/panels/ui/ui.h"

#include "support/vec3.h"

ui ui_open(bool described) {
  return (ui){.x = -1,
              .y = -1,
              .controls = g_array_new(FALSE, FALSE, sizeof(ui_control)),
              .subjects = g_string_chunk_new(1024),
              .description = described ? json_array() : nullptr};
}

void ui_close(ui *self) {
  ui_let_go(self);
  g_array_unref(self->controls);
  g_string_chunk_free(self->subjects);
  json_decref(self->description);
}

void ui_begin(ui *self, canvas *on) {
  self->on = on;
  self->row_height = canvas_line_height(on) + round(on->text_size / 3);
  self->clip = (rect){0, 0, on->width, on->height};
  if (self->controls->len > 0) g_string_chunk_clear(self->subjects);
  g_array_set_size(self->controls, 0);
  json_array_clear(self->description);
}

void ui_clip(ui *self, const rect *box) {
  self->clip = box ? *box : (rect){0, 0, self->on->width, self->on->height};
  canvas_clip(self->on, box);
}

static rect common_part(rect a, rect b) {
  const double x = greater(a.x, b.x), y = greater(a.y, b.y);
  return (rect){x, y, lesser(a.x + a.width, b.x + b.width) - x, lesser(a.y + a.height, b.y + b.height) - y};
}

static void describe(ui *self, rect box, const char *kind, const char *text) {
  if (!self->description || !text || !*text) return;
  const rect seen = common_part(box, self->clip);
  if (seen.width <= 0 || seen.height <= 0) return;
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  const double density = self->on->density;
  json_array_append_new(self->description, json_pack("{ss si si si si}", kind, valid, "x", (int)(seen.x * density), "y",
                                                     (int)(seen.y * density), "width", (int)(seen.width * density),
                                                     "height", (int)(seen.height * density)));
}

void ui_describe(ui *self, rect box, const char *text) { describe(self, box, "text", text); }

bool ui_hovers(const ui *self, rect box) {
  return !self->held.target.run && rect_holds(box, self->x, self->y) && rect_holds(self->clip, self->x, self->y);
}

bool ui_add(ui *self, rect box, const char *name, ui_target target) {
  target.subject = g_string_chunk_insert(self->subjects, target.subject ? target.subject : "");
  g_array_append_vals(self->controls, &(ui_control){box, common_part(box, self->clip), target}, 1);
  describe(self, box, "control", name);
  return ui_hovers(self, box);
}

static const ui_control *under_pointer(const ui *self) {
  for (guint i = self->controls->len; i-- > 0;) {
    const ui_control *control = &g_array_index(self->controls, ui_control, i);
    if (rect_holds(control->reach, self->x, self->y)) return control;
  }
  return nullptr;
}

static void touch(const ui *self, const ui_control *control, ui_phase phase) {
  const ui_target *target = &control->target;
  const rect box = control->box;
  target->run(target->context, &(ui_touch){phase, target->subject, target->number, (self->x - box.x) / box.width,
                                           (self->y - box.y) / box.height});
}

void ui_let_go(ui *self) {
  g_clear_pointer(&self->held_subject, g_free);
  self->held = (ui_control){};
}

static bool press(ui *self, int button) {
  const ui_control *control = under_pointer(self);
  if (!control || !control->target.run || button != SDL_BUTTON_LEFT || self->held.target.run) return control != nullptr;
  if (control->target.drags) {
    self->held = *control;
    self->held.target.subject = self->held_subject = g_strdup(control->target.subject);
  }
  touch(self, control, UI_PRESS);
  return true;
}

bool ui_handle(ui *self, const SDL_Event *event) {
  const bool moves = event->type == SDL_MOUSEMOTION, holding = self->held.target.run != nullptr;
  if (!moves && event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEBUTTONUP) return false;
  // A captured pointer belongs to the camera.
  const bool captured = SDL_GetRelativeMouseMode();
  self->x = captured ? -1 : moves ? event->motion.x : event->button.x;
  self->y = captured ? -1 : moves ? event->motion.y : event->button.y;
  if (event->type == SDL_MOUSEBUTTONDOWN) return press(self, event->button.button);
  if (!holding || (!moves && event->button.button != SDL_BUTTON_LEFT)) return false;
  touch(self, &self->held, moves ? UI_DRAG : UI_RELEASE);
  if (!moves) ui_let_go(self);
  return true;
}
