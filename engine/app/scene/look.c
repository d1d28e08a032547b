#include "app/scene/look.h"

#include "app/draw/palette.h"
#include "support/vec3.h"

uint32_t look_color(const look *how) {
  static const uint32_t BY_BODY[] = {[PRONK_BODY_PLAYER] = COLOR_WOOD,
                                     [PRONK_BODY_CHARACTER] = COLOR_BAD,
                                     [PRONK_BODY_PUSHABLE] = COLOR_WOOD,
                                     [PRONK_BODY_SOLID] = COLOR_PLAIN,
                                     [PRONK_BODY_TRIGGER] = COLOR_ACCENT & 0xFFFFFF90U};
  return how->sprite ? how->sprite->color : BY_BODY[how->body];
}

vec3 look_size(const look *how) {
  const sprite_asset *sprite = how->sprite;
  if (!sprite || sprite->tiled) return how->size;
  return (vec3){sprite->width > 0 ? sprite->width : how->size.x, sprite->height > 0 ? sprite->height : how->size.y,
                sprite->width > 0 ? sprite->width : how->size.z};
}

double look_stretch(const look *how) {
  const double breath = 0.015 * sin(how->time * 3.5) * (1 - how->pose.pace);
  return (how->sprite ? how->sprite->squash : look_has_eyes(how)) ? 1 + how->pose.stretch + breath : 1;
}

vec3 look_base(const look *how) {
  vec3 base = how->pose.position;
  if (how->sprite) base.y += how->sprite->bob * sin(how->time * 2.6 + 0.7 * (base.x + base.z));
  return base;
}

bool look_has_eyes(const look *how) { return how->body == PRONK_BODY_PLAYER || how->body == PRONK_BODY_CHARACTER; }

void look_draw(frame *picture, const look *how) {
  const bool billboard = how->sprite && how->sprite->usual.image && how->sprite->part_count == 0;
  (picture->view.dimensions == 2 || billboard ? look_draw_flat : look_draw_solid)(picture, how);
}
