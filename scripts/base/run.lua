-- Standing, running and steering through the air.
local pronk = require("pronk")
local gravity = require("base.gravity")
local look = require("base.look")

local dt, sqrt, apply_gravity = pronk.dt, math.sqrt, gravity.apply

---@class base.Run: pronk.Self
---@field speed number
---@field accel number
---@field decel number
---@field air_accel number
---@field air_decel number

local ability = pronk.ability("run", {
  tuning = {
    speed = { default = 8, min = 0, max = 24, doc = "Top speed" },
    accel = { default = 80, min = 1, max = 200, doc = "Speeding up on the ground; lower feels heavy" },
    decel = { default = 100, min = 1, max = 200, doc = "Slowing down on the ground; lower skids" },
    air_accel = { default = 60, min = 0, max = 200, doc = "Speeding up in the air; lower commits to a jump" },
    air_decel = { default = 30, min = 0, max = 200, doc = "Slowing down in the air; lower keeps momentum" },
  },
})

pronk.tag("no_steer")

local run = {}

---@param self base.Run
---@param actor pronk.Actor
local function steer(self, actor)
  local wish, speed, vx, vz = actor.wish, self.speed, actor.vx, actor.vz
  local goal_x, goal_z = wish.x * speed, wish.z * speed
  local gap_x, gap_z = goal_x - vx, goal_z - vz
  local gap = gap_x * gap_x + gap_z * gap_z
  if gap == 0.0 or actor:is("no_steer") then return end

  local most
  if gap_x * goal_x + gap_z * goal_z > 0.0 then
    most = (actor.grounded and self.accel or self.air_accel) * dt
  else
    most = (actor.grounded and self.decel or self.air_decel) * dt
  end
  if gap <= most * most then
    actor.vx, actor.vz = goal_x, goal_z
  else
    gap = sqrt(gap)
    actor.vx, actor.vz = vx + gap_x / gap * most, vz + gap_z / gap * most
  end
end

---Brings the actor's level speed one tick nearer to what the stick asks for.
---@param actor pronk.Actor
function run.steer(actor) steer(actor.abilities.run, actor) end

---@param self base.Run
---@param actor pronk.Actor
local function fall(self, actor)
  steer(self, actor)
  apply_gravity(actor)
end

---The `update` of any state that steers and falls as usual.
---@param _ pronk.Self
---@param actor pronk.Actor
function run.update(_, actor)
  steer(actor.abilities.run, actor)
  apply_gravity(actor)
end

-- The ground bears the weight, so these two need no gravity; and the first sign of motion ends `idle`.
ability:state("idle", { tags = "ground" })
ability:state("run", { tags = "ground", update = steer })
ability:state("fall", { tags = "air", update = fall, initial = true })

ability:transition(
  "land",
  { from = { "air", "slide" }, to = "idle", needs = { "grounded", "falling" }, priority = 100 }
)
ability:transition(
  "land_running",
  { from = "air", to = "run", needs = { "grounded", "falling", "moving" }, priority = 105 }
)
ability:transition("start", { from = "idle", to = "run", needs = "moving", priority = 10 })
ability:transition("stop", { from = "run", to = "idle", needs = "still", priority = 10 })

ability:on("land", function(_, actor)
  if actor.ground and actor.ground.impact > 6 then look.thud(actor) end
end)

return run
