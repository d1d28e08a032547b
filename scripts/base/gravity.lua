-- Falling. Gravity acts only in a tick in which a state calls `gravity.apply`.
local pronk = require("pronk")

---@class base.Gravity: pronk.Self
---@field rise number
---@field fall number
---@field max_fall number

local ability = pronk.ability("gravity", {
  tuning = {
    rise = { default = 24.5, min = 5, max = 120, doc = "Gravity going up; lower floats, at the same jump height" },
    fall = { default = 34.3, min = 5, max = 120, doc = "Gravity coming down; higher feels heavier" },
    max_fall = { default = 30, min = 5, max = 60, doc = "Fastest fall" },
  },
})

local gravity = {}

---Pulls the actor down for this tick.
---@param actor pronk.Actor
function gravity.apply(actor)
  local self = actor.abilities.gravity --[[@as base.Gravity]]
  if actor.vy > 0.0 then
    actor.gravity = self.rise
  else
    actor.gravity, actor.max_fall = self.fall, self.max_fall
  end
end

-- States with this tag turn into a fall at the top of their arc.
pronk.tag("rising")

ability:transition("fall", { from = "ground", to = "fall", needs = "airborne", priority = 80 })
ability:transition("lift_off", { from = "ground", to = "fall", needs = "rising", priority = 80 })
ability:transition("peak", { from = "rising", to = "fall", needs = "falling", priority = 80 })

return gravity
