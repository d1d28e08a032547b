-- A platform that goes to and fro, and in 3D may turn. A level sets each one's path through its properties.
local pronk = require("pronk")
local models = require("base.models")

local dt, time = pronk.dt, pronk.time

---@class base.Lift: pronk.Self
---@field dx number
---@field dy number
---@field dz number
---@field period number
---@field spin number

local lift = pronk.entity("lift", {
  glyph = "=",
  body = "solid",
  merge = true,
  replaceable = true,
  shape = { width = 3, height = 0.5 },
  sprite = pronk.sprite({ file = "art/lift.svg", tiled = true, parts = models.lift }),
  tuning = {
    dx = { default = 0, min = -20, max = 20, doc = "How far it travels to the right" },
    dy = { default = 4, min = -20, max = 20, doc = "How far it travels up" },
    dz = { default = 0, min = -20, max = 20, doc = "How far it travels along z" },
    period = { default = 4, min = 1, max = 20, doc = "Seconds to go there and back" },
    spin = { default = 0, min = -180, max = 180, doc = "Degrees a second that it turns, in 3D" },
  },
})

-- It aims at where the clock says it should be next, so that it never drifts off its path.
---@param self base.Lift
lift:on("tick", function(self, actor)
  local period, start = self.period, actor.start
  local phase = 2 * (time() / (period > dt and period or dt) % 1)
  local there = phase < 1 and phase or 2 - phase
  local eased = there * there * (3 - 2 * there)
  actor.vx = (start.x + self.dx * eased - actor.x) / dt
  actor.vy = (start.y + self.dy * eased - actor.y) / dt
  actor.vz = (start.z + self.dz * eased - actor.z) / dt
  actor.spin = self.spin
end)
