#include "app/scene/look.h"

#include "app/draw/palette.h"
#include "app/draw/shapes.h"
#include "support/vec3.h"

// The picture's own axes on the screen: `across` spans its width from its middle, `up` its height from its feet.
typedef struct {
  view_point feet;
  double across_x, across_y, up_x, up_y;
} screen_axes;

static view_point on_axes(const screen_axes *axes, double across, double up) {
  view_point at = axes->feet;
  at.x += (float)(across * axes->across_x + up * axes->up_x);
  at.y += (float)(across * axes->across_y + up * axes->up_y);
  return at;
}

static bool find_axes(const view *from, const look *how, screen_axes *axes) {
  const vec3 size = look_size(how);
  const pose *held = &how->pose;
  vec3 feet = look_base(how);
  feet.y += how->size.y * (1 - held->upright) / 2;
  if (!view_project(from, feet, &axes->feet)) return false;

  double side = sin(held->heading);
  if (from->dimensions == 3) {
    // Its depth is that of its near side, or the floor that it stands on would hide its feet.
    view_point nearer;
    if (view_project(from, vec3_add_scaled(feet, from->forward, -size.y / 2), &nearer)) axes->feet.depth = nearer.depth;
    side = look_has_eyes(how) && side * from->right.x + cos(held->heading) * from->right.z < 0 ? -1 : 1;
  }
  side = copysign(0.5 + 0.5 * fabs(side), side);
  const double stretch = look_stretch(how),
               tilt = how->sprite && how->sprite->squash ? held->lean * side * held->upright : 0;
  const double width = size.x * side * (1.7 - 0.7 * stretch) * axes->feet.scale,
               height = size.y * held->upright * stretch * axes->feet.scale;
  *axes = (screen_axes){axes->feet, width * cos(tilt), width * sin(tilt), height * sin(tilt), -height * cos(tilt)};
  return true;
}

static image_part choose_frame(const look *how) {
  const sprite_asset *sprite = how->sprite;
  film_strip strip = sprite->usual;
  double shown = how->time * sprite->fps;
  if (!how->grounded && sprite->airborne.image) {
    strip = sprite->airborne;
  } else if (how->pose.pace > 0.2 && sprite->moving.image) {
    strip = sprite->moving;
    shown = how->pose.stride / STRIDE_LENGTH * strip.frames;
  }
  image_part part = whole_image(strip.image, color_fade(COLOR_WHITE, 1 - how->faded));
  const float width = part.right / (float)strip.frames;
  part.left = width * (float)floor(fmod(greater(shown, 0), strip.frames));
  part.right = part.left + width;
  part.tint = how->tint;
  return part;
}

static void draw_piece(frame *picture, const screen_axes *axes, const image_part *part, pronk_bounds piece) {
  shape_image(picture,
              (view_point[]){on_axes(axes, piece.low.x, piece.low.y), on_axes(axes, piece.high.x, piece.low.y),
                             on_axes(axes, piece.high.x, piece.high.y), on_axes(axes, piece.low.x, piece.high.y)},
              part);
}

// The copies that are in the window, of `count` that run from `start` for `length` pixels.
static void visible_copies(double start, double length, double window, double count, int range[2]) {
  const double a = -start / length * count, b = (window - start) / length * count;
  range[0] = (int)clamped(floor(lesser(a, b)) - 1, 0, count);
  range[1] = (int)clamped(ceil(greater(a, b)) + 1, 0, lesser(count, range[0] + 256));
}

// A whole number of copies, stretched a little to fit.
static void draw_tiled(frame *picture, const look *how, const screen_axes *axes, const image_part *part) {
  const sprite_asset *sprite = how->sprite;
  const double shape = (part->right - part->left) / part->bottom;
  const double height = sprite->height > 0  ? sprite->height
                        : sprite->width > 0 ? sprite->width / shape
                                            : lesser(how->size.y, 1);
  const double columns = clamped(round(how->size.x / (sprite->width > 0 ? sprite->width : height * shape)), 1, 1e6);
  const double rows = clamped(round(how->size.y / height), 1, 1e6);
  int across[2], up[2];
  visible_copies(axes->feet.x - axes->across_x / 2, axes->across_x, picture->view.width, columns, across);
  visible_copies(axes->feet.y, axes->up_y, picture->view.height, rows, up);
  for (int row = up[0]; row < up[1]; row++)
    for (int column = across[0]; column < across[1]; column++)
      draw_piece(
          picture, axes, part,
          (pronk_bounds){{column / columns - 0.5, row / rows, 0}, {(column + 1) / columns - 0.5, (row + 1) / rows, 0}});
}

static void draw_plain(frame *picture, const look *how, const screen_axes *axes) {
  const uint32_t own = look_color(how),
                 color = color_mix(own, (how->tint & ~0xFFU) | (own & 0xFF), (how->tint & 0xFF) / 255.0);
  const float unit = axes->feet.scale, width = (float)fabs(axes->across_x), height = (float)fabs(axes->up_y);
  const uint32_t ink = color_fade(COLOR_INK, 1 - how->faded);
  // What can be seen through is a region, such as water, whose parts should join without a line.
  const bool region = (color & 0xFF) < 0xFF;
  shape_box(picture, on_axes(axes, 0, 0.5), width, height, region ? 0 : unit * (look_has_eyes(how) ? 0.25F : 0.1F),
            (brush){color_fade(color, 1 - how->faded), ink, region ? 0 : MAX(0.04F * unit, 1), 0});
  for (int eye = 0; eye < 2 && look_has_eyes(how); eye++)
    shape_box(picture, on_axes(axes, 0.02 + 0.25 * eye, 0.65), 0.11F * unit, 0.2F * unit, unit, (brush){.color = ink});
}

void look_draw_flat(frame *picture, const look *how) {
  screen_axes axes;
  if (!find_axes(&picture->view, how, &axes)) return;
  if (!how->sprite || !how->sprite->usual.image) {
    draw_plain(picture, how, &axes);
    return;
  }
  const image_part part = choose_frame(how);
  if (how->sprite->tiled)
    draw_tiled(picture, how, &axes, &part);
  else
    draw_piece(picture, &axes, &part, (pronk_bounds){{-0.5, 0, 0}, {0.5, 1, 0}});
}
