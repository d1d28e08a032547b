-- Being hurt, dying and coming back. Other mods call `life.hurt` and `life.kill`.
local pronk = require("pronk")
local gravity = require("base.gravity")

---@class base.Hurt: pronk.Self
---@field time number
---@field knockback number
---@field hop number
---@field mercy_time number

local ouch = pronk.sound({ wave = "saw", pitch = 330, to_pitch = 110, seconds = 0.2, volume = 0.4 })
local pop = pronk.sound({ wave = "square", pitch = 440, to_pitch = 55, seconds = 0.4, volume = 0.35 })
local burst = pronk.particles({ count = 28, seconds = 0.5, speed = 8, spread = 180, size = 0.24, color = "#ffb35c" })

pronk.tag("invincible", { tint = "#ffffff70" })

-- A tag as well as a state, so that `actor:is("dead")` holds from the moment of death, a tick before the state does.
pronk.tag("dead")

local life = {}

---Knocks an actor back, unless it is invincible.
---@param actor pronk.Actor
---@param by? pronk.Actor What to knock it away from; by default it goes backward.
function life.hurt(actor, by)
  assert(not by or by.x and by.z, "life.hurt takes the actor to hurt, and then the actor that does it")
  if not actor:is("invincible") and not actor:is("dead") then actor:emit("hurt", by) end
end

---Kills an actor, even an invincible one. A player comes back; an entity is removed.
---@param actor pronk.Actor
function life.kill(actor)
  if actor:is("dead") or not pronk.exists(actor) then return end
  actor:play(burst)
  actor:emit("die")
  if pronk.exists(actor) and not actor:is("player") then actor:remove() end
end

local hurt = pronk.ability("hurt", {
  tuning = {
    time = { default = 0.3, min = 0, max = 2, doc = "How long the controls are taken away" },
    knockback = { default = 6, min = 0, max = 20, doc = "Speed away from what did the harm" },
    hop = { default = 6, min = 0, max = 20, doc = "Upward speed of the knock" },
    mercy_time = { default = 1, min = 0, max = 5, doc = "How long the player is then invincible" },
  },
})

---@param self base.Hurt
---@param actor pronk.Actor
---@param by pronk.Actor?
hurt:on("hurt", function(self, actor, by)
  local x, z = by and actor.x - by.x or 0, by and actor.z - by.z or 0
  if x == 0 and z == 0 then
    x, z = -actor.facing.x, -actor.facing.z
  end
  local scale = self.knockback / math.max(math.sqrt(x * x + z * z), 1e-9)
  actor.vx, actor.vy, actor.vz = x * scale, self.hop, z * scale
  actor:tag(self, "invincible", { seconds = self.mercy_time })
  actor:play(ouch)
  actor:shake(0.15)
  actor:go("hurt")
end)

hurt:state("hurt", {
  interruptible = false,
  update = function(_, actor) gravity.apply(actor) end,
  task = function(self) pronk.wait(self.time) end,
  next = "fall",
})

local dead = pronk.ability("dead", {
  tuning = { time = { default = 0.5, min = 0, max = 3, doc = "Wait before the respawn" } },
})

dead:on({ "crush", "fall_out" }, function(_, actor) life.kill(actor) end)

dead:on("die", function(self, actor)
  actor:tag(self, "dead")
  actor:play(pop)
  actor:shake(0.3)
  actor:go("dead")
end)

---@param self pronk.Self
---@param actor pronk.Actor
local function respawn(self, actor)
  actor.vx, actor.vy, actor.vz, actor.up = 0, 0, 0, 1
  actor:attach()
  actor:teleport(actor.start.x, actor.start.y, actor.start.z)
  actor:untag(self, "dead")
  actor:reset()
  actor:emit("refill")
  actor:emit("respawn")
end

dead:state("dead", {
  interruptible = false,
  sprite = false,
  update = function(_, actor)
    actor.vx, actor.vy, actor.vz = 0, 0, 0
  end,
  task = function(self) pronk.wait(self.time) end,
  exit = respawn,
  next = "fall",
})

return life
