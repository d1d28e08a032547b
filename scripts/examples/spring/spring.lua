-- A spring, which throws a player to its full height and gives every move back.
local pronk = require("pronk")
local jump = require("base.jump")

local twang = pronk.sound({ wave = "triangle", pitch = 180, to_pitch = 900, seconds = 0.25, volume = 0.5 })

local spring = pronk.entity("spring", {
  glyph = "S",
  shape = { width = 1, height = 0.5 },
  sprite = pronk.sprite({ file = "spring.svg", model = "cylinder", color = "#ff6b6b" }),
  tuning = { height = { default = 7, min = 1, max = 20, doc = "How high it throws" } },
})

spring:on("touch", function(self, actor, other)
  if not other:is("player") or other:is("dead") then return end
  jump.launch(other, self.height)
  other:go("launched") -- The same rise as a jump, without the cut.
  other:emit("refill")
  actor:play(twang)
end)
