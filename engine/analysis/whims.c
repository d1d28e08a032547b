#include "analysis/whims.h"

#include "support/exact.h"

enum { YAW_STEP = 5 };

whims whims_start(uint64_t seed, const action_list *actions, int dimensions) {
  static const int resolves[] = {0, 30, 70, 95}, fidgets[] = {15, 45, 45, 70};
  whims self = {.dice = {seed}, .actions = actions, .dimensions = dimensions};
  self.resolve = resolves[chance_below(&self.dice, G_N_ELEMENTS(resolves))];
  self.fidget = fidgets[chance_below(&self.dice, G_N_ELEMENTS(fidgets))];
  return self;
}

static int8_t any_way(whims *self) { return (int8_t)chance_between(&self->dice, -1, 1); }

static int16_t yaw_near(double degrees) {
  const int yaw = (int)floor(degrees / YAW_STEP + 0.5) * YAW_STEP;
  return (int16_t)((yaw + 720 + 175) % 360 - 175);
}

static move head_for(whims *self, move step, vec3 aim) {
  if (self->dimensions == 2) {
    step.x = (int8_t)(fabs(aim.x) < 0.3 ? any_way(self) : aim.x < 0 ? -1 : 1);
    return step;
  }
  const int error = chance_percent(&self->dice, 30) ? chance_between(&self->dice, -30, 30) : 0;
  step.x = 0, step.y = 1;
  step.yaw = yaw_near(exact_atan2(-aim.x, -aim.z) * 180 / G_PI + error);
  return step;
}

// In 3D the camera does the steering, so that abilities which aim with it are tried too.
static move wander(whims *self, move step) {
  const bool rests = chance_percent(&self->dice, 20);
  if (self->dimensions == 2) {
    step.x = (int8_t)(rests ? 0 : chance_percent(&self->dice, 50) ? -1 : 1);
    return step;
  }
  step.x = 0, step.y = (int8_t)(!rests ? 1 : chance_percent(&self->dice, 20) ? -1 : 0);
  if (!rests) step.yaw = yaw_near(chance_below(&self->dice, 24) * 15);
  return step;
}

static move tilt(whims *self, move step, bool presses) {
  if (!chance_percent(&self->dice, presses ? 60 : 15)) return step;
  const int way = chance_percent(&self->dice, 50) ? 0 : chance_percent(&self->dice, 75) ? 1 : -1;
  if (self->dimensions == 2)
    step.y = (int8_t)way;
  else
    step.pitch = (int16_t)(way * chance_between(&self->dice, 1, 5) * 15);
  return step;
}

static int any_action(whims *self) {
  const action_list *actions = self->actions;
  if (!actions->count) return NO_ACTION;
  const bool lively = actions->lively_count && !chance_percent(&self->dice, 10);
  return actions->numbers[chance_below(&self->dice, lively ? actions->lively_count : actions->count)];
}

static int any_length(whims *self) {
  const int kind = chance_below(&self->dice, 100);
  if (kind < 25) return chance_between(&self->dice, 1, 8);
  return kind < 92 ? chance_between(&self->dice, 8, 40) : chance_between(&self->dice, 40, 120);
}

move whims_next(whims *self, move last, vec3 aim) {
  move step = self->waiting;
  self->waiting.ticks = 0;
  if (step.ticks) return step;

  step = last;
  if (chance_percent(&self->dice, self->resolve))
    step = head_for(self, step, aim);
  else if (chance_percent(&self->dice, last.x || last.y ? 35 : 75))
    step = wander(self, step);

  const int pressed = chance_percent(&self->dice, self->fidget) ? any_action(self) : NO_ACTION;
  for (int i = 0; i < MOVE_BUTTONS; i++)
    if (chance_percent(&self->dice, pressed != NO_ACTION ? 70 : 25)) step.buttons[i] = NO_ACTION;
  if (pressed != NO_ACTION) step = move_with(step, pressed);
  step = tilt(self, step, pressed != NO_ACTION);
  step.ticks = any_length(self);
  if (pressed == NO_ACTION || !move_holds(last, pressed)) return step;
  self->waiting = step;
  last.ticks = 1;
  return move_without(last, pressed);
}
