-- A pick-up that unlocks an ability for good.
local pronk = require("pronk")

local glitter = pronk.particles({ count = 36, seconds = 0.8, speed = 7, spread = 180, size = 0.2, color = "#ffe27a" })
local fanfare = pronk.sound({ wave = "triangle", pitch = 392, to_pitch = 1568, seconds = 0.5, volume = 0.55 })

local upgrade = pronk.entity("upgrade", {
  glyph = "J",
  body = "trigger",
  players_only = true,
  shape = { width = 0.8, height = 0.8 },
  sprite = pronk.sprite({ file = "art/upgrade.svg", bob = 0.1, model = "gem", color = "#ffd24d" }),
  tuning = { ability = { default = "air_jump", doc = "The ability that it grants" } },
})

upgrade:on("touch", function(self, actor, other)
  if not other:grant(self.ability) then return end
  actor:play(glitter)
  actor:play(fanfare)
  other:emit("unlock", self.ability)
  for _, player in ipairs(pronk.actors("player")) do
    if not player:has(self.ability) then return end
  end
  actor:remove()
end)
