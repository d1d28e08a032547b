-- An enemy that walks to and fro, turning at walls and ledges.
local pronk = require("pronk")
local models = require("base.models")
local bounce = require("base.bounce")
local gravity = require("base.gravity")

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
})

---@param actor pronk.Actor
---@return boolean
local function must_turn(actor)
  local facing, wall = actor.facing, actor.wall
  if wall and wall.normal.x * facing.x + wall.normal.z * facing.z < 0 then return true end
  if not actor.grounded then return false end
  -- The probe is long enough to find a slope that leads down.
  ahead.x, ahead.y, ahead.z = actor.x + facing.x * 0.45, actor.y + 0.7, actor.z + facing.z * 0.45
  return not actor:distance(DOWN, 1.65, PROBE)
end

walker:on("tick", function(self, actor)
  local facing = actor.facing
  if must_turn(actor) then
    facing.x, facing.z = -facing.x, -facing.z
  end
  actor.vx, actor.vz = facing.x * self.speed, facing.z * self.speed
  gravity.apply(actor)
end)

walker:on("touching", bounce.meet)
walker:on({ "crush", "fall_out" }, function(_, actor) actor:remove() end)
