#include "app/scene/camera.h"

#include "support/vec3.h"

// The window shows this many tiles, whatever its shape: 28.4 by 16 at 16:9.
static constexpr double TILES_IN_VIEW = 16 * 16 * 16 / 9.0;

// Distances are in half-heights or half-widths of the view, and rates are for one tick.
static constexpr double LEAD = 0.3;
static constexpr double LEAD_RATE = 0.035;
static constexpr double EYE_LINE = 0.22;
static constexpr double HEADROOM = 0.55;
static constexpr double ROAM = 0.8;
static constexpr double GOAL_RATE = 0.2;
static constexpr double FOCUS_RATE = 0.2;
static constexpr double CLIMB_RATE = 0.085;

static constexpr double MOST_FIT = 1.6;

static double usual_scale(const camera *self) { return sqrt(self->width * self->height / TILES_IN_VIEW); }

static double pixels_per_unit(const camera *self, const camera_wishes *lens) {
  return usual_scale(self) * self->fit * lens->zoom;
}

// Art that would not fill the window is enlarged, within reason, so that what lies beyond its edges does not show.
static double fit_to(const camera *self) {
  const vec3 size = vec3_scale(vec3_sub(self->limits.high, self->limits.low), usual_scale(self));
  return self->has_art
             ? clamped(greater(self->width / greater(size.x, 1), self->height / greater(size.y, 1)), 1, MOST_FIT)
             : 1;
}

// A level smaller than the view is centred in it.
static double keep_within(double middle, double half, double low, double high) {
  return high - low < 2 * half ? (low + high) / 2 : clamped(middle, low + half, high - half);
}

// The level's edges hold the view back until the player goes beyond them. Its sky is open unless it has art.
// The foothold counts as the player does, or a jump from a thin floor would lift the view and hide that floor.
static vec3 keep_to_level(const camera *self, vec3 middle, vec3 half, vec3 player) {
  const vec3 margin = {0.1 * half.x, 0.3 * half.y, 0};
  const vec3 foothold = {player.x, self->floor, 0};
  const vec3 low = vec3_min(self->limits.low, vec3_sub(vec3_min(player, foothold), margin));
  const vec3 high = vec3_max(self->limits.high, vec3_add(vec3_max(player, foothold), margin));
  return (vec3){keep_within(middle.x, half.x, low.x, high.x),
                self->has_art ? keep_within(middle.y, half.y, low.y, high.y) : greater(middle.y, low.y + half.y), 0};
}

// The height of the last foothold is framed, so that an ordinary jump leaves the view still.
static void find_floor(camera *self, const pronk_actor *player, double height, double half_height) {
  const double above = (height - self->floor) * player->up;
  if (player->grounded || above < 0 || !self->placed)
    self->floor = height;
  else if (above > HEADROOM * half_height)
    self->floor = height - HEADROOM * half_height * player->up;
  else if (player->wall.touching && player->velocity.y * player->up < 0)
    self->floor += (height - self->floor) * 0.05;
}

void camera_follow_2d(camera *self, const pronk_actor *player) {
  self->fit = fit_to(self);
  const double scale = pixels_per_unit(self, &self->after.lens);
  const vec3 half = {self->width / 2 / scale, self->height / 2 / scale, 0};
  const vec3 middle = {player->position.x, player->position.y + player->size.y / 2, 0};
  vec3 *focus = &self->after.focus;
  // A player who turns up far away is cut to; a nearer one is panned to.
  if (fabs(middle.x - self->before.head.x) > half.x || fabs(middle.y - self->before.head.y) > half.y)
    self->placed = false;
  self->after.head = middle;

  const double haste = clamped(player->velocity.x / 8, -1, 1);
  self->lead = self->placed ? self->lead + (copysign(LEAD, haste) - self->lead) * LEAD_RATE * fabs(haste) : 0;
  find_floor(self, player, middle.y, half.y);
  const bool dropping = !player->grounded && self->floor == middle.y;
  const double look_down = dropping ? clamped(player->velocity.y * 0.3, -half.y, half.y) : 0;

  vec3 wanted = {middle.x + self->lead * half.x, self->floor + EYE_LINE * half.y * player->up + look_down, 0};
  wanted = keep_to_level(self, wanted, half, middle);
  wanted = vec3_add(wanted, self->after.lens.offset);
  if (!self->placed) *focus = self->goal = wanted;
  self->goal.x += (wanted.x - self->goal.x) * GOAL_RATE;
  self->goal.y += (wanted.y - self->goal.y) * (dropping ? GOAL_RATE : CLIMB_RATE);
  *focus = vec3_add_scaled(*focus, vec3_sub(self->goal, *focus), FOCUS_RATE);

  // However fast the player goes, it stays in the window.
  const vec3 framed = vec3_add(middle, self->after.lens.offset), roam = {0.9 * half.x, ROAM * half.y, 0};
  *focus = vec3_min(vec3_max(*focus, vec3_sub(framed, roam)), vec3_add(framed, roam));
}

view camera_view_2d(const camera *self, const camera_shot *shot) {
  return (view){.dimensions = 2,
                .width = self->width,
                .height = self->height,
                .eye = {shot->focus.x, shot->focus.y, 0},
                .scale = pixels_per_unit(self, &shot->lens)};
}
