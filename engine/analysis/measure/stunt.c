#include "analysis/measure/stunt.h"

enum {
  FARTHEST = 200, ///< Units, as are the next two.
  HIGHEST = 100,
  DEEPEST = 4,
  LONGEST_FLIGHT = 2 * LONGEST_TICKS,
  COMING_DOWN_TICKS = LONGEST_TICKS,
  LAST_PRESS_TICKS = 20, ///< What a press or a release starts has left the ground by then.
};

static move aimed(const track *self, move step, press_aim aim) {
  static const struct {
    int8_t x, y;
    int16_t pitch;
  } aims[AIMS] = {{1, 0, 0}, {1, 1, 45}, {0, 1, 85}, {1, -1, -45}};
  if (self->dimensions == 2)
    step.x = aims[aim].x, step.y = aims[aim].y;
  else
    step.pitch = aims[aim].pitch;
  return step;
}

// A press ends a tick before the next one of the same action.
static bool is_down(const stunt *plan, const press *button, int tick) {
  if (tick < button->start || tick >= button->start + button->hold) return false;
  for (const press *other = plan->presses; other < plan->presses + plan->count; other++)
    if (other->action == button->action && other->start > button->start && tick >= other->start - 1) return false;
  return true;
}

static move move_at(const track *self, const stunt *plan, int tick) {
  move step = track_forward(self, 1);
  const int echo_start = plan->echo ? plan->presses[plan->count - 1].start : INT_MAX;
  if (tick >= echo_start) {
    tick = echo_start + (tick - echo_start) % plan->echo;
    if (tick == echo_start + plan->echo - 1) return step;
  }
  const press *latest = nullptr, *earlier = nullptr;
  for (const press *button = plan->presses; button < plan->presses + plan->count; button++) {
    if (!is_down(plan, button, tick)) continue;
    if (!latest || button->start >= latest->start)
      earlier = latest, latest = button;
    else if (!earlier || button->start > earlier->start)
      earlier = button;
  }
  if (earlier) step = move_with(step, earlier->action);
  return latest ? aimed(self, move_with(step, latest->action), latest->aim) : step;
}

typedef struct {
  double farthest, height, wall;
} climb;

// A height counts where the body moves on to new ground, and only once it has come down from there.
static void judge_height(performance *made, climb *best, const pronk_actor *player, vec3 before) {
  const vec3 now = player->position;
  if (now.x > best->farthest + 0.005 && lesser(before.y, now.y) > best->height)
    best->height = lesser(before.y, now.y), best->wall = best->farthest + player->size.x / 2 + 0.002;
  best->farthest = greater(best->farthest, now.x);
  if (now.y < best->height - 0.01) made->score = best->height, made->wall = best->wall;
}

static void judge_length(performance *made, const pronk_actor *player, vec3 before) {
  const vec3 now = player->position;
  if (before.y < -0.005 || now.y >= -0.005 || now.x <= made->shape.edge) return;
  const double x = before.x + (now.x - before.x) * greater(before.y, 0) / (before.y - now.y);
  made->score = greater(made->score, x + player->size.x / 2 - made->shape.edge);
}

static bool is_spent(const performance *made, const pronk_actor *player, bool has_presses_left) {
  if (player->position.y < -DEEPEST || player->position.y > 2 * HIGHEST) return true;
  if (has_presses_left) return false;
  if (!player->grounded) return player->position.y < -0.5 && player->velocity.y < 0;
  return isinf(made->shape.far) && (made->shape.edge == OPEN_GROUND.edge || player->velocity.x <= 0);
}

// A toe on the second floor will do, once the heel has left the first.
static bool is_across(const pronk_actor *player, layout shape) {
  const vec3 feet = player->position;
  const double half = player->size.x / 2;
  if (!player->grounded || player->wall.touching || feet.y <= shape.height - 0.02) return false;
  return feet.x >= shape.far || (feet.x + half > shape.far && (feet.y > 0.02 || feet.x - half > shape.edge));
}

performance stunt_perform(track *self, const stunt *plan, layout shape) {
  const pronk_actor *player = self->player;
  performance made = {.shape = shape};
  const double start = player->position.x;
  climb best = {.farthest = start};
  int last_press = 0, last_release = 0, last_tick = LONGEST_FLIGHT + COMING_DOWN_TICKS;
  for (const press *button = plan->presses; button < plan->presses + plan->count; button++) {
    last_press = MAX(last_press, button->start);
    last_release = MAX(last_release, button->start + (button->hold < HELD_THROUGHOUT ? button->hold : 0));
  }
  for (; made.ticks < last_tick; made.ticks++) {
    const vec3 before = player->position;
    // A round body may catch the lip of the second floor, and must then only walk on.
    const bool is_on_lip = player->grounded && before.x + player->size.x / 2 > shape.far && shape.far > shape.edge;
    if (!track_step(self, made.is_cut_short || is_on_lip ? track_forward(self, 1) : move_at(self, plan, made.ticks)))
      break;
    if (shape.edge == OPEN_GROUND.edge)
      judge_height(&made, &best, player, before);
    else
      judge_length(&made, player, before);
    made.has_arrived = is_across(player, shape);
    const bool echoes = plan->echo && !made.is_cut_short && !player->grounded;
    const bool has_presses_left =
        echoes || made.ticks < (player->grounded ? last_release + LAST_PRESS_TICKS : last_press + 1);
    if (made.has_arrived || player->wall.touching || is_spent(&made, player, has_presses_left)) break;

    const bool is_at_limit =
        made.ticks == LONGEST_FLIGHT || player->position.x > start + FARTHEST || player->position.y > HIGHEST;
    if (is_at_limit && !made.is_cut_short && !player->grounded)
      made.is_cut_short = true, last_press = last_release = 0, last_tick = made.ticks + COMING_DOWN_TICKS;
  }
  return made;
}
