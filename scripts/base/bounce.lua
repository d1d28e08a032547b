-- Meeting an enemy: landing on it bounces, and anything else hurts.
local pronk = require("pronk")
local jump = require("base.jump")
local life = require("base.life")
local look = require("base.look")

local boing = pronk.sound({ wave = "sine", pitch = 220, to_pitch = 760, seconds = 0.18, volume = 0.6 })

---Long enough to rise clear of a neighbour that the feet had sunk beside.
local GRACE = 0.07

pronk.ability("bounce", {
  tuning = { height = { default = 3, min = 0.5, max = 12, doc = "Rise after landing on an enemy" } },
  data = { rising_clear = pronk.timer() },
})

---@param enemy pronk.Actor
---@param player pronk.Actor
---@return boolean
local function began_tick_above(enemy, player)
  local clearance = player.up > 0 and player.y - enemy.y - enemy.height or enemy.y - player.y - player.height
  return player.vy < 0 and clearance - player.vy * pronk.dt >= 0
end

local bounce = {}

---An enemy's `touching` handler.
---@param _ pronk.Self
---@param enemy pronk.Actor
---@param other pronk.Actor
---@param normal pronk.Vector Toward the enemy, as the two first met.
function bounce.meet(_, enemy, other, normal)
  if not other:is("player") or other:is("dead") then return end
  local self = other.abilities.bounce
  if self.rising_clear:running() then return end
  local from_above = normal.y * other.up < -0.5 or began_tick_above(enemy, other)
  if not from_above or not other:has("bounce") then return life.hurt(other, enemy) end
  if other.vy > 0 then return end
  jump.launch(other, self.height)
  self.rising_clear:start(GRACE)
  other:go("launched")
  other:play(boing)
  other:play(look.dust)
  other:emit("refill")
  other:emit("bounce", enemy)
end

return bounce
