#include "app/scene/particles.h"

#include "app/draw/palette.h"
#include "app/draw/shapes.h"
#include "app/scene/chance.h"
#include "support/vec3.h"

// `turn` goes once around the direction; in 2D it picks a side.
static vec3 heading(const particles_asset *kind, vec3 direction, int dimensions, double turn, double spread) {
  const double away = kind->ring ? G_PI_2 : kind->spread * (dimensions == 3 ? sqrt(spread) : spread);
  const vec3 across = vec3_unit(vec3_cross(direction, fabs(direction.z) > 0.9 ? (vec3){1, 0, 0} : (vec3){0, 0, 1}));
  const vec3 beside = vec3_cross(direction, across);
  const double angle = 2 * G_PI * turn;
  // A ring seen from the side is a flat ellipse.
  if (dimensions == 2 && kind->ring)
    return vec3_add_scaled(vec3_scale(across, cos(angle)), direction, 0.3 * sin(angle));
  const vec3 outward = dimensions == 2 ? vec3_scale(across, turn < 0.5 ? 1 : -1)
                                       : vec3_add_scaled(vec3_scale(across, cos(angle)), beside, sin(angle));
  return vec3_add_scaled(vec3_scale(direction, cos(away)), outward, sin(away));
}

void particles_throw(particles *self, const particles_asset *kind, const pronk_cue *cue, int dimensions, double time) {
  const vec3 direction = vec3_is_zero(cue->to) ? (vec3){0, 1, 0} : vec3_unit(cue->to);
  const double first_turn = chance(self->next, 0), variety = kind->ring ? 0.15 : 0.6;
  for (int i = 0; i < kind->count; i++) {
    const int64_t number = self->next++;
    const double turn = fmod(first_turn + (double)i / kind->count, 1);
    self->ring[number % MAX_PARTICLES] =
        (particle){cue->at,
                   vec3_scale(heading(kind, direction, dimensions, turn, chance(number, 1)),
                              kind->speed * (1 + variety * (0.4 - chance(number, 2)))),
                   time,
                   kind->seconds * (1 - variety * 0.6 * chance(number, 3)),
                   kind->size * (1 + variety * (0.5 - chance(number, 4))),
                   cue->asset};
  }
  self->first = MAX(self->first, self->next - MAX_PARTICLES);
}

static void draw_one(const particle *one, const particles_asset *kind, frame *picture, double age) {
  // It slows to a stop as its life ends, swelling quickly and then shrinking away.
  const double life = age / one->seconds, swell = lesser(0.6 + 4 * life, 1) * (1 - life * life);
  vec3 place = vec3_add_scaled(one->from, one->velocity, age * (1 - life / 2));
  place.y -= kind->gravity * age * age / 2;
  view_point at;
  if (!view_project(&picture->view, place, &at)) return;
  const float size = (float)(one->size * swell * at.scale);
  const uint32_t color = color_fade(kind->color, 4 * (1 - life));
  if (!kind->image) {
    shape_disc(picture, at, size / 2, (brush){.color = color});
    return;
  }
  const image_part part = whole_image(kind->image, color);
  shape_upright_image(picture, at, size * (float)kind->image->width / (float)kind->image->height, size, &part);
}

void particles_draw(particles *self, frame *picture, const assets *kinds, double time) {
  for (int64_t number = self->first; number < self->next; number++) {
    const particle *one = &self->ring[number % MAX_PARTICLES];
    const asset *kind = assets_find(kinds, one->asset);
    const double age = greater(time - one->born, 0);
    if (age < one->seconds && kind->kind == ASSET_PARTICLES)
      draw_one(one, &kind->particles, picture, age);
    else if (number == self->first)
      self->first++;
  }
}
