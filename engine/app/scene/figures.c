#include "app/scene/figures.h"

#include "support/vec3.h"

// Rates are for one tick.
static constexpr double SPRING = 0.17;
static constexpr double DAMPING = 0.7;
static constexpr double TURN_RATE = 0.32;
static constexpr double LEAN_RATE = 0.2;
static constexpr double RUNNING = 6;
static constexpr double MOST_STRETCH = 0.33;
static constexpr double MOST_STAIR_LAG = 0.3;

figures figures_open() { return (figures){g_array_new(FALSE, TRUE, sizeof(figure)), 1}; }

void figures_close(figures *self) { g_array_unref(self->by_index); }

const figure *figures_at(const figures *self, guint index) {
  const figure *one = &g_array_index(self->by_index, figure, index);
  return one->round == self->round ? one : nullptr;
}

const figure *figures_find(const figures *self, pronk_actor_id id) {
  const figure *one = id.index < self->by_index->len ? figures_at(self, id.index) : nullptr;
  return one && one->id.generation == id.generation ? one : nullptr;
}

static bool walks(const pronk_actor *actor) {
  return actor->body == PRONK_BODY_PLAYER || actor->body == PRONK_BODY_CHARACTER;
}

pose pose_at_rest(const pronk_actor *actor, int dimensions) {
  const bool by_facing = actor->body != PRONK_BODY_SOLID && actor->body != PRONK_BODY_PUSHABLE && actor->yaw == 0;
  double heading = actor->yaw * G_PI / 180;
  if (dimensions == 2)
    heading = by_facing && actor->facing.x < 0 ? -G_PI_2 : G_PI_2;
  else if (by_facing && walks(actor))
    heading = atan2(actor->facing.x, actor->facing.z);
  return (pose){.position = actor->position, .heading = heading, .upright = actor->up < 0 ? -1 : 1};
}

// Follows the height by its trend, so that stairs become a ramp while a real ramp is followed with no lag.
static double smooth_height(figure *one, const pronk_actor *actor, double walked) {
  const double height = actor->position.y;
  if (!actor->grounded || !one->grounded || walked < 1e-3) {
    one->climb = 0;
    return height + 0.6 * (one->before.position.y - one->position.y);
  }
  const double expected = one->before.position.y + one->climb, surprise = height - expected;
  one->climb += 0.06 * surprise;
  return clamped(expected + 0.3 * surprise, height - MOST_STAIR_LAG, height + MOST_STAIR_LAG);
}

static void spring(figure *one, const pronk_actor *actor) {
  const double rising = actor->velocity.y * actor->up, was_rising = one->velocity.y * actor->up;
  const double sideways = hypot(actor->velocity.x, actor->velocity.z);
  if (actor->grounded && !one->grounded) one->stretch_rate -= clamped(-was_rising * 0.018, 0.05, 0.32);
  if (!actor->grounded && rising > 0 && rising - was_rising > 4) one->stretch_rate += 0.13;
  const double wanted =
      (actor->grounded ? 0 : lesser(fabs(rising) * 0.007, 0.16)) - clamped((sideways - 12) * 0.025, 0, 0.3);
  one->stretch_rate = (one->stretch_rate + (wanted - one->after.stretch) * SPRING) * DAMPING;
  one->after.stretch = clamped(one->after.stretch + one->stretch_rate, -MOST_STRETCH, MOST_STRETCH);
}

static double wanted_lean(const pronk_actor *actor, double heading) {
  const vec3 ahead = {sin(heading), 0, cos(heading)};
  const double speed = clamped(vec3_dot(actor->velocity, ahead) / RUNNING, -1, 1);
  if (actor->grounded) return 0.06 * speed + 0.6 * asin(clamped(vec3_dot(actor->ground.normal, ahead), -1, 1));
  if (actor->wall.touching && vec3_dot(actor->wall.normal, ahead) < -0.5) return -0.3;
  return -clamped(actor->velocity.y * actor->up * 0.025, -0.3, 0.3) * (0.3 + 0.7 * fabs(speed));
}

static void advance(figure *one, const pronk_actor *actor, int dimensions) {
  const pose rest = pose_at_rest(actor, dimensions);
  pose *now = &one->after;
  one->before = *now;
  now->position = actor->position;
  now->upright += (rest.upright - now->upright) * TURN_RATE;
  const double turn = dimensions == 2 ? rest.heading - now->heading : remainder(rest.heading - now->heading, 2 * G_PI);
  now->heading += turn * (!walks(actor) ? 1 : dimensions == 2 ? 1.5 * TURN_RATE : TURN_RATE);
  if (!walks(actor)) return;

  const double walked = hypot(actor->velocity.x, actor->velocity.z) / PRONK_TICKS_PER_SECOND;
  if (dimensions == 3) now->position.y = smooth_height(one, actor, walked);
  // Slow walkers take shorter steps.
  if (actor->grounded) now->stride += sqrt(walked * RUNNING / PRONK_TICKS_PER_SECOND);
  now->pace += ((actor->grounded ? lesser(sqrt(walked * PRONK_TICKS_PER_SECOND / RUNNING), 1) : 0) - now->pace) * 0.4;
  now->lean += (wanted_lean(actor, rest.heading) - now->lean) * LEAN_RATE;
  spring(one, actor);
}

static double reach_of(const pronk_actor *actor) {
  double reach = actor->size.x + actor->size.y + actor->size.z;
  for (size_t i = 0; i < actor->part_count; i++)
    reach = greater(reach, greater(vec3_length(actor->parts[i].low), vec3_length(actor->parts[i].high)));
  return reach;
}

void figures_follow(figures *self, const pronk_world *world, bool tick) {
  const int dimensions = pronk_world_dimensions(world);
  for (pronk_actor actor = {}; pronk_world_next_actor(world, &actor);) {
    if (actor.id.index >= self->by_index->len) g_array_set_size(self->by_index, actor.id.index + 1);
    const bool known = figures_find(self, actor.id) != nullptr;
    figure *one = &g_array_index(self->by_index, figure, actor.id.index);
    if (known && tick && !actor.teleported) {
      advance(one, &actor, dimensions);
      one->previous = one->position;
    } else if (!known || tick || !vec3_equal(one->position, actor.position)) {
      const pose rest = pose_at_rest(&actor, dimensions);
      *one = (figure){.id = actor.id, .before = rest, .after = rest, .previous = actor.position};
    }
    one->position = actor.position;
    one->velocity = actor.velocity;
    one->grounded = actor.grounded;
    one->reach = reach_of(&actor);
    one->round = self->round + 1;
  }
  self->round++;
}

static double between(double from, double to, double blend) { return from + (to - from) * blend; }

pose figure_pose(const figure *one, double blend) {
  const pose *a = &one->before, *b = &one->after;
  return (pose){vec3_add_scaled(a->position, vec3_sub(b->position, a->position), blend),
                between(a->stretch, b->stretch, blend),
                between(a->lean, b->lean, blend),
                between(a->heading, b->heading, blend),
                between(a->upright, b->upright, blend),
                between(a->stride, b->stride, blend),
                between(a->pace, b->pace, blend)};
}
