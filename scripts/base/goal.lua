-- The end of a level.
local pronk = require("pronk")
local models = require("base.models")

local confetti =
  pronk.particles({ count = 60, seconds = 1.4, speed = 11, spread = 40, gravity = 14, size = 0.18, color = "#ffd24d" })
local cheer = pronk.sound({ wave = "triangle", pitch = 523, to_pitch = 2093, seconds = 0.7, volume = 0.55 })

local goal = pronk.entity("goal", {
  glyph = "G",
  body = "trigger",
  players_only = true,
  shape = { width = 1, height = 2 },
  sprite = pronk.sprite({ file = "art/goal.svg", parts = models.goal }),
})

goal:on("touch", function(_, actor, other)
  if other:is("dead") then return end
  actor:play(confetti)
  actor:play(cheer)
  other:emit("goal")
end)

goal:on("touching", function(_, actor) actor:label("You made it!") end)
