-- An enemy that walks to and fro, turning at walls and ledges.
local pronk = require("pronk")
local models = require("base.models")
local bounce = require("base.bounce")
local gravity = require("base.gravity")

---@class base.Walker: pronk.Self
---@field speed number
---@field sure_for number How much further it walks until it looks for the ground again.

local STRIDE = 0.3
local DOWN = { x = 0, y = -1, z = 0 }
local ahead = { x = 0, y = 0, z = 0 }
local PROBE = { from = ahead, layers = { "solid", "pushable" } }

local walker = pronk.entity("walker", {
  glyph = "e",
  body = "character",
  layer = "enemy",
  shape = { width = 0.8, height = 0.8 },
  sprite = pronk.sprite({ file = "art/walker.svg", squash = true, parts = models.walker }),
  tuning = { speed = { default = 2, min = 0, max = 10, doc = "Walking speed" } },
  data = { sure_for = 0 },
})

---@param self base.Walker
---@param actor pronk.Actor
---@return boolean
local function must_turn(self, actor)
  local facing, wall = actor.facing, actor.wall
  if wall and wall.normal.x * facing.x + wall.normal.z * facing.z < 0 then return true end
  self.sure_for = self.sure_for - self.speed * pronk.dt
  if self.sure_for > 0 or not actor.grounded then return false end
  -- The probe is long enough to find a slope that leads down.
  self.sure_for, ahead.x, ahead.y, ahead.z = STRIDE, actor.x + facing.x * 0.45, actor.y + 0.7, actor.z + facing.z * 0.45
  return not actor:distance(DOWN, 1.65, PROBE)
end

walker:on("tick", function(self, actor)
  local facing = actor.facing
  if must_turn(self, actor) then
    facing.x, facing.z = -facing.x, -facing.z
  end
  actor.vx, actor.vz = facing.x * self.speed, facing.z * self.speed
  gravity.apply(actor)
end)

walker:on("touching", bounce.meet)
walker:on({ "crush", "fall_out" }, function(_, actor) actor:remove() end)
