-- Sliding down ground that is too steep to stand on.
local pronk = require("pronk")
local run = require("base.run")

---@class base.Slide: pronk.Self
---@field accel number

---Speed into the slope, which the mover takes away again. It keeps the body on a slope that bends.
local CLING = 0.5

local slide = pronk.ability("slide", {
  tuning = { accel = { default = 8, min = 0, max = 40, doc = "Acceleration down ground that is too steep" } },
})

---@param self base.Slide
---@param actor pronk.Actor
local function slip(self, actor)
  local ground, wish = actor.ground, actor.wish
  if not ground then return run.update(self, actor) end
  local x, y, z = ground.normal.x, ground.normal.y * actor.up, ground.normal.z
  local steepness = math.sqrt(x * x + z * z)
  if steepness == 0 or wish.x * x + wish.z * z > 0 then return run.update(self, actor) end
  local gain = -actor.vy < actor.abilities.gravity.max_fall and self.accel * pronk.dt or 0
  actor.vx = actor.vx + x * (y / steepness * gain - CLING)
  actor.vz = actor.vz + z * (y / steepness * gain - CLING)
  actor.vy = actor.vy - steepness * gain - y * CLING
end

slide:state("slide", { update = slip })

slide:transition("start", {
  from = "air",
  to = "slide",
  needs = { "steep", "falling" },
  priority = 35,
  -- Walkable ground also counts as steep for the rest of a tick in which a script has left it.
  when = function(_, actor)
    local walkable = math.cos(math.rad(actor.abilities.body.max_slope))
    return math.abs(actor.ground.normal.y) < walkable - 1e-9
  end,
})
slide:transition(
  "leave",
  { from = "slide", to = "fall", priority = 35, when = function(_, actor) return not actor.ground end }
)
