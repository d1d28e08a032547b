-- An enemy that walks to and fro, turning at walls and ledges.
local pronk = require("pronk")
local models = require("base.models")
local bounce = require("base.bounce")
local gravity = require("base.gravity")

---@class base.Walker: pronk.Self
---@field speed number
---@field sure_for number How much further it walks until it looks for the ground again.

local dt = pronk.dt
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
local function is_at_ledge(self, actor)
  local facing = actor.facing
  self.sure_for, ahead.x, ahead.y, ahead.z = STRIDE, actor.x + facing.x * 0.45, actor.y + 0.7, actor.z + facing.z * 0.45
  return not actor:distance(DOWN, 1.65, PROBE) -- Long enough to find a slope that leads down.
end

---@param self base.Walker
walker:on("tick", function(self, actor)
  local facing, wall, speed, grounded = actor.facing, actor.wall, self.speed, actor.grounded
  local x, z, sure_for = facing.x, facing.z, self.sure_for - speed * dt
  self.sure_for = sure_for
  local is_at_wall = wall and wall.normal.x * x + wall.normal.z * z < 0
  if is_at_wall or (sure_for <= 0 and grounded and is_at_ledge(self, actor)) then
    x, z = -x, -z
    facing.x, facing.z = x, z
  end
  actor.vx, actor.vz = x * speed, z * speed
  if not grounded or actor.vy > 0.0 then gravity.apply(actor) end
end)

walker:on("touching", bounce.meet)
walker:on({ "crush", "fall_out" }, function(_, actor) actor:remove() end)
