-- The whole moveset retuned to feel like Celeste, taking one tile for its eight pixels. The body keeps Pronk's size.
local pronk = require("pronk")

local TAKE_OFF, GRAVITY = 13.125, 112.5

pronk.tune({
  ["run.speed"] = 11.25,
  ["run.accel"] = 125,
  ["run.decel"] = 125,
  ["run.air_accel"] = 81.25,
  ["run.air_decel"] = 81.25,
  ["gravity.rise"] = GRAVITY,
  ["gravity.fall"] = GRAVITY,
  ["gravity.max_fall"] = 20,
  ["jump.height"] = TAKE_OFF * TAKE_OFF / (2 * GRAVITY),
  ["jump.cut"] = 1,
  ["jump.coyote_time"] = 0.1,
  ["wall.slide_speed"] = 2.5,
  ["wall.jump_x"] = 16.25,
  ["wall.jump_y"] = TAKE_OFF,
  ["wall.lock_time"] = 0.16,
  ["dash.speed"] = 30,
  ["dash.duration"] = 0.15,
  ["dash.cooldown"] = 0.2,
  ["body.corner_nudge"] = 0.5,
})

-- Its jump is not cut short on letting go. Instead, holding keeps the take-off speed, and then softens the apex.
local celeste = pronk.ability("celeste", {
  tuning = {
    hold_time = { default = 0.2, min = 0, max = 0.5, doc = "How long holding jump keeps the take-off speed" },
    ceiling_grace = { default = 0.05, min = 0, max = 0.2, doc = "A bump this early does not end the held rise" },
    apex_speed = { default = 5, min = 0, max = 10, doc = "Below this vertical speed, holding jump halves gravity" },
  },
  data = { holding = pronk.timer(), speed = 0 },
})

celeste:on({ "jump", "wall_jump" }, function(self, actor)
  self.speed = actor.vy
  self.holding:start(self.hold_time)
end)

celeste:on({ "air_jump", "dash", "bounce", "hurt", "land" }, function(self) self.holding:stop() end)

-- It runs after the state's update, so this has the last word on gravity.
celeste:during("air", function(self, actor)
  if not actor.input.jump.held then
    if self.speed > 0 then self.speed = 0 end
  elseif self.speed > 0 and self.holding:running() then
    if actor.ceiling and self.holding:left() < self.hold_time - self.ceiling_grace then return self.holding:stop() end
    actor.vy, actor.gravity = self.speed, 0
  elseif actor.vy < self.apex_speed and actor.vy > -self.apex_speed then
    actor.gravity = actor.gravity / 2
  end
end)
