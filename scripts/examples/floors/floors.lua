-- Ice and conveyor belts: floors that act on whoever stands on them.
local pronk = require("pronk")

local BLOCK = { depth = 4 }

local ice = pronk.entity("ice", {
  glyph = "_",
  body = "solid",
  merge = true,
  shape = BLOCK,
  material = "ice",
  color = "#bfeaff",
  tuning = { grip = { default = 0.08, min = 0, max = 1, doc = "The share of the usual speeding up and braking" } },
})

ice:on("touching", function(self, actor, other)
  if not other.ground or other.ground.actor ~= actor then return end
  local slippery = { mul = self.grip, seconds = 2 * pronk.dt } -- Through the next tick, which renews it.
  other:modify(self, "run.accel", slippery)
  other:modify(self, "run.decel", slippery)
end)

---@param name string
---@param glyph string
---@param speed number
local function define_belt(name, glyph, speed)
  local belt = pronk.entity(name, {
    glyph = glyph,
    body = "solid",
    merge = true,
    shape = BLOCK,
    sprite = pronk.sprite({ file = name .. ".svg", frames = 2, fps = 8, tiled = true, model = "box" }),
    tuning = { speed = { default = speed, min = -12, max = 12, doc = "How fast it carries along x" } },
  })
  belt:on("touching", function(self, actor, other)
    if other.ground and other.ground.actor == actor then other:move(self.speed * pronk.dt, 0) end
  end)
end

define_belt("belt_right", ">", 4)
define_belt("belt_left", "<", -4)
