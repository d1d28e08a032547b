#include "app/scene/look.h"

#include "app/draw/palette.h"
#include "support/vec3.h"

enum { MAX_SOLIDS = 1 << 16, MAX_COPIES = 16 };

// Beyond this many times its own size, a part is a pixel or so and is left out.
static constexpr double DETAIL_DISTANCE = 500;

static const model_part EYES[] = {
    {.model = MODEL_SPHERE, .color = COLOR_INK, .at = {-0.18, 0.72, 0.42}, .size = {0.16, 0.12, 0.16}},
    {.model = MODEL_SPHERE, .color = COLOR_INK, .at = {0.18, 0.72, 0.42}, .size = {0.16, 0.12, 0.16}},
};

typedef struct {
  vec3 x, y, z;
} axes;

static vec3 along(const axes *by, vec3 local) {
  return vec3_add_scaled(vec3_add_scaled(vec3_scale(by->x, local.x), by->y, local.y), by->z, local.z);
}

// The top tips toward +z by `pitch`, and toward -x by `roll`.
static axes tipped(const axes *by, double pitch, double roll) {
  if (pitch == 0 && roll == 0) return *by;
  const double c = cos(pitch), s = sin(pitch), rc = cos(roll), rs = sin(roll);
  return (axes){along(by, (vec3){rc, rs * c, rs * s}), along(by, (vec3){-rs, rc * c, rc * s}),
                along(by, (vec3){0, -s, c})};
}

static vec3 times(vec3 a, vec3 b) { return (vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }

static void narrow(vec3 from, float to[3]) {
  to[0] = (float)from.x;
  to[1] = (float)from.y;
  to[2] = (float)from.z;
}

typedef struct {
  const look *how;
  axes turned;
  vec3 feet, size; ///< The feet are measured from the eye.
  texture *image;
} body;

static void add_part(frame *picture, const body *whole, const model_part *part) {
  const vec3 size = times(part->size, whole->size);
  if (picture->stage.solids->len == MAX_SOLIDS || vec3_length(whole->feet) > DETAIL_DISTANCE * vec3_length(size))
    return;
  const pose *held = &whole->how->pose;
  // A limb swings about its top as it walks, and reaches forward in the air.
  const double swing = part->swing == 0 ? 0
                       : whole->how->grounded
                           ? part->swing * held->pace * sin(2 * G_PI * held->stride / STRIDE_LENGTH / 1.5)
                           : part->swing / 2;
  const axes turned = tipped(&whole->turned, part->pitch + swing, part->roll);
  const vec3 shift = {0, size.y / 2 * (1 - cos(swing)), -size.y / 2 * sin(swing)};
  solid one = {.color = part->color,
               .tint = whole->how->tint,
               .model = part->model,
               .shadowless = whole->how->body == PRONK_BODY_PLAYER,
               .image = whole->image};
  narrow(vec3_scale(turned.x, size.x), one.axes[0]);
  narrow(vec3_scale(turned.y, size.y), one.axes[1]);
  narrow(vec3_scale(turned.z, size.z), one.axes[2]);
  narrow(vec3_add(whole->feet, along(&whole->turned, vec3_add(times(part->at, whole->size), shift))), one.centre);
  g_array_append_val(picture->stage.solids, one);
}

static void add_parts(frame *picture, const body *whole) {
  const sprite_asset *sprite = whole->how->sprite;
  const size_t count = sprite ? sprite->part_count : 0;
  for (size_t i = 0; i < count; i++) add_part(picture, whole, &sprite->parts[i]);
  if (count == 0)
    add_part(picture, whole,
             &(model_part){.model = look_has_eyes(whole->how) ? MODEL_CAPSULE : MODEL_BOX,
                           .color = look_color(whole->how),
                           .at = {0, 0.5, 0},
                           .size = {1, 1, 1}});
  if (look_has_eyes(whole->how) && (count == 0 || sprite->lone_model))
    for (size_t i = 0; i < G_N_ELEMENTS(EYES); i++) add_part(picture, whole, &EYES[i]);
}

static void add_tiled(frame *picture, const body *whole) {
  const double cell = whole->how->sprite->width > 0 ? whole->how->sprite->width : 1;
  const int columns = (int)clamped(round(whole->size.x / cell), 1, MAX_COPIES);
  const int rows = (int)clamped(round(whole->size.z / cell), 1, MAX_COPIES);
  body copy = *whole;
  copy.size = (vec3){whole->size.x / columns, whole->size.y, whole->size.z / rows};
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      const vec3 place = {column + 0.5 - columns / 2.0, 0, row + 0.5 - rows / 2.0};
      copy.feet = vec3_add(whole->feet, along(&whole->turned, times(place, copy.size)));
      add_parts(picture, &copy);
    }
  }
}

void look_draw_solid(frame *picture, const look *how) {
  const sprite_asset *sprite = how->sprite;
  const pose *held = &how->pose;
  const double stretch = 1 + 0.7 * (look_stretch(how) - 1), girth = 1 / sqrt(stretch);
  // What floats and has no face turns slowly.
  const double heading = held->heading + (sprite && sprite->bob != 0 && !look_has_eyes(how) ? 1.3 * how->time : 0);
  const axes level = {{cos(heading), 0, -sin(heading)}, {0, 1, 0}, {sin(heading), 0, cos(heading)}};
  const axes rolled = tipped(&level, 0, G_PI_2 * (1 - held->upright));
  const double lean = sprite && sprite->squash ? 0.3 * held->lean + 0.14 * held->pace : 0;
  body whole = {how, tipped(&rolled, lean, 0), vec3_sub(look_base(how), picture->view.eye),
                times(look_size(how), (vec3){girth, stretch, girth}), nullptr};
  whole.feet.y += how->size.y * (1 - held->upright) / 2;
  if (sprite && sprite->lone_model && sprite->parts[0].model == MODEL_BOX && sprite->usual.image) {
    whole.image = sprite->usual.image;
    frame_keep(picture, &whole.image->base);
  }
  // Plain boxes side by side would look the same as one.
  if (sprite && sprite->tiled && sprite->part_count > 0)
    add_tiled(picture, &whole);
  else
    add_parts(picture, &whole);
}
