-- The dash: a short, straight burst, once for each stay in the air.
local pronk = require("pronk")

---@class base.Dash: pronk.Self
---@field speed number
---@field duration number
---@field cooldown number
---@field invincible boolean
---@field going pronk.Timer
---@field cooling pronk.Timer
---@field spent boolean
---@field x number
---@field y number
---@field z number

local streak = pronk.particles({ count = 12, seconds = 0.3, speed = 7, spread = 20, size = 0.18, color = "#ffe9a8" })
local whoosh = pronk.sound({ wave = "noise", pitch = 2400, to_pitch = 500, seconds = 0.14, volume = 0.35 })

local dash = pronk.ability("dash", {
  tuning = {
    speed = { default = 24, min = 8, max = 60, doc = "Speed of the burst" },
    duration = { default = 0.12, min = 0.02, max = 0.5, doc = "How long it lasts" },
    cooldown = { default = 0.6, min = 0, max = 3, doc = "From the start of one dash to the next" },
    invincible = { default = true, doc = "Enemies do no harm during a dash" },
  },
  data = { going = pronk.timer(), cooling = pronk.timer(), spent = false, x = 0, y = 0, z = 0 },
})

---@param self base.Dash
---@param actor pronk.Actor
local function set_off(self, actor)
  local way = actor.wish
  if way.x == 0 and way.y == 0 and way.z == 0 then way = actor.facing end
  local length = math.sqrt(way.x * way.x + way.y * way.y + way.z * way.z)
  if length == 0 then length = 1 end
  self.x, self.y, self.z, self.spent = way.x / length, way.y / length, way.z / length, true
  self.going:start(self.duration)
  self.cooling:start(self.cooldown)
  if self.invincible then actor:tag(self, "invincible") end
  actor:play(streak, { direction = { x = -self.x, y = -self.y, z = -self.z } })
  actor:play(whoosh)
  actor:emit("dash")
end

---@param self base.Dash
---@param actor pronk.Actor
local function slow_down(self, actor)
  local speed, most = math.sqrt(actor.vx * actor.vx + actor.vz * actor.vz), actor.abilities.run.speed
  if speed > most and speed > 0 then
    actor.vx, actor.vz = actor.vx / speed * most, actor.vz / speed * most
  end
  if actor.grounded then self.spent = false end
  actor:untag(self, "invincible")
end

dash:state("dash", {
  enter = set_off,
  ---@param self base.Dash
  update = function(self, actor)
    local speed = self.speed
    actor.vx, actor.vy, actor.vz = self.x * speed, self.y * speed * actor.up, self.z * speed
  end,
  exit = slow_down,
})

dash:transition("start", {
  from = "any",
  to = "dash",
  press = "dash",
  priority = 70,
  ---@param self base.Dash
  when = function(self, actor) return (actor.grounded or not self.spent) and not self.cooling:running() end,
})

dash:transition("finish", {
  from = "dash",
  to = "fall",
  priority = 75,
  ---@param self base.Dash
  when = function(self) return not self.going:running() end,
  action = function(_, actor)
    if actor.vy > 0 then actor.vy = 0 end
  end,
})

dash:on("land", function(self) self.spent = false end)

dash:on("refill", function(self)
  self.spent = false
  self.cooling:stop()
end)
