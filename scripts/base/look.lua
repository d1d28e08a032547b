-- The player's sprite, and the effects that several abilities share.
local pronk = require("pronk")
local models = require("base.models")

local look = {
  player = pronk.sprite({
    file = "art/player.svg",
    moving = "art/player_run.svg",
    airborne = "art/player_air.svg",
    squash = true,
    parts = models.player,
  }),
  dust = pronk.particles({ count = 7, seconds = 0.3, speed = 2.5, spread = 80, size = 0.3, color = "#fff6e3e0" }),
  jump_sound = pronk.sound({ wave = "square", pitch = 260, to_pitch = 520, seconds = 0.1, volume = 0.25 }),
  land_sound = pronk.sound({ wave = "noise", pitch = 400, to_pitch = 120, seconds = 0.07, volume = 0.3 }),
}

---@param actor pronk.Actor
function look.thud(actor)
  actor:play(look.dust)
  actor:play(look.land_sound)
end

return look
