#include "app/draw/canvas.h"

#include "support/vec3.h"

canvas canvas_begin(frame *picture, font *face, double density) {
  const double width = picture->view.width / density, height = picture->view.height / density;
  const double room = lesser(width, height * 16 / 9);
  return (canvas){picture, face, density, width, height, room >= 1000 ? 15 : room >= 600 ? 12 : 10};
}

static view_point pixel(const canvas *on, double x, double y) { return pixel_at(x * on->density, y * on->density); }

static pixel_box snapped(const canvas *on, rect box) {
  const int x = (int)lround(box.x * on->density), y = (int)lround(box.y * on->density);
  return (pixel_box){x, y, (int)MAX(lround((box.x + box.width) * on->density) - x, 0),
                     (int)MAX(lround((box.y + box.height) * on->density) - y, 0)};
}

void canvas_clip(canvas *on, const rect *box) {
  on->picture->clip = snapped(on, box ? *box : (rect){0, 0, on->width, on->height});
}

static void paint_box(canvas *on, rect box, double radius, brush paint) {
  const pixel_box at = snapped(on, box);
  shape_box(on->picture, pixel_at(at.x + at.width / 2.0, at.y + at.height / 2.0), (float)at.width, (float)at.height,
            (float)(radius * on->density), paint);
}

void canvas_box(canvas *on, rect box, double radius, uint32_t color) {
  paint_box(on, box, radius, (brush){.color = color});
}

void canvas_outline(canvas *on, rect box, double radius, double thickness, uint32_t color) {
  paint_box(on, box, radius, (brush){.outline_color = color, .outline = (float)(thickness * on->density)});
}

void canvas_line(canvas *on, double x1, double y1, double x2, double y2, double thickness, uint32_t color) {
  shape_stroke(on->picture, pixel(on, x1, y1), pixel(on, x2, y2), (float)(thickness * on->density),
               (brush){.color = color});
}

void canvas_panel(canvas *on, rect box, double opacity) {
  canvas_box(on, box, on->text_size / 2, color_fade(COLOR_PANEL, opacity));
}

bool canvas_locate(const canvas *on, vec3 place, double *x, double *y) {
  view_point at;
  if (!view_project(&on->picture->view, place, &at)) return false;
  *x = at.x / on->density;
  *y = at.y / on->density;
  return true;
}

void canvas_world_line(canvas *on, vec3 from, vec3 to, double thickness, uint32_t color) {
  view_point ends[2];
  if (!view_sees(&on->picture->view, (pronk_bounds){vec3_min(from, to), vec3_max(from, to)}) ||
      !view_project_line(&on->picture->view, from, to, ends))
    return;
  ends[0].depth = ends[1].depth = VIEW_FRONT;
  shape_stroke(on->picture, ends[0], ends[1], (float)(thickness * on->density), (brush){.color = color});
}

void canvas_world_arrow(canvas *on, vec3 from, vec3 to, double thickness, uint32_t color) {
  canvas_world_line(on, from, to, thickness, color);
  double tail_x, tail_y, x, y;
  if (!canvas_locate(on, from, &tail_x, &tail_y) || !canvas_locate(on, to, &x, &y)) return;
  const double back = atan2(tail_y - y, tail_x - x),
               barb = lesser(4 + 2 * thickness, hypot(tail_x - x, tail_y - y) / 2);
  for (int side = -1; side <= 1; side += 2)
    canvas_line(on, x, y, x + barb * cos(back + side * 0.5), y + barb * sin(back + side * 0.5), thickness, color);
}

static vec3 corner(pronk_bounds box, int bits) {
  return (vec3){bits & 1 ? box.high.x : box.low.x, bits & 2 ? box.high.y : box.low.y,
                bits & 4 ? box.high.z : box.low.z};
}

void canvas_world_box(canvas *on, pronk_bounds box, double thickness, uint32_t color) {
  const int corners = 1 << on->picture->view.dimensions;
  for (int bits = 0; bits < corners; bits++)
    for (int axis = 1; axis < corners; axis *= 2)
      if (!(bits & axis)) canvas_world_line(on, corner(box, bits), corner(box, bits | axis), thickness, color);
}

void canvas_world_mark(canvas *on, vec3 place, double radius, uint32_t color) {
  double x, y;
  if (!canvas_locate(on, place, &x, &y)) return;
  const brush paint = {color, color_fade(COLOR_INK, (color & 0xFF) / 255.0), (float)on->density, 0};
  shape_disc(on->picture, pixel(on, x, y), (float)((radius + 1) * on->density), paint);
}

void canvas_world_label(canvas *on, vec3 place, const char *text, uint32_t color) {
  double x, y;
  const double widest = lesser(44 * canvas_character_width(on), on->width * 0.8), padding = on->text_size / 3;
  if (!*text || !canvas_locate(on, place, &x, &y) ||
      !rect_holds(rect_inset((rect){0, 0, on->width, on->height}, -widest), x, y))
    return;
  rect words = canvas_paragraph(on, (rect){0, 0, widest, 8 * canvas_line_height(on)}, text, 0);
  words.x = x - words.width / 2;
  // One whose place is in the window stays whole.
  if (x >= 0 && x <= on->width)
    words.x = clamped(words.x, 2 * padding, greater(on->width - words.width - 2 * padding, 2 * padding));
  words.y = y - words.height - padding;
  const rect card = {words.x - 1.5 * padding, words.y - padding, words.width + 3 * padding, words.height + 2 * padding};
  canvas_panel(on, card, (color & 0xFF) / 255.0 * 0.9);
  words.width = widest;
  canvas_paragraph(on, words, text, color);
}
