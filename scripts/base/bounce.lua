-- Meeting an enemy: landing on it bounces, and anything else hurts.
local pronk = require("pronk")
local jump = require("base.jump")
local life = require("base.life")
local look = require("base.look")

local boing = pronk.sound({ wave = "sine", pitch = 220, to_pitch = 760, seconds = 0.18, volume = 0.6 })

pronk.ability("bounce", {
  tuning = { height = { default = 3, min = 0.5, max = 12, doc = "Rise after landing on an enemy" } },
})

local bounce = {}

---An enemy's `touching` handler.
---@param _ pronk.Self
---@param enemy pronk.Actor
---@param other pronk.Actor
---@param normal pronk.Vector Toward the enemy, as the two first met.
function bounce.meet(_, enemy, other, normal)
  if not other:is("player") or other:is("dead") then return end
  local from_above = normal.y * other.up < -0.5
  if not from_above or not other:has("bounce") then return life.hurt(other, enemy) end
  if other.vy > 0 then return end
  jump.launch(other, other.abilities.bounce.height)
  other:go("launched")
  other:play(boing)
  other:play(look.dust)
  other:emit("refill")
  other:emit("bounce", enemy)
end

return bounce
