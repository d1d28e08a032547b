-- A crystal gives back every move that listens for `refill`, and then grows back.
local pronk = require("pronk")

local sparkle = pronk.particles({ count = 16, seconds = 0.45, speed = 5, spread = 180, size = 0.16, color = "#7ff0e0" })
local chime = pronk.sound({ wave = "sine", pitch = 1046, to_pitch = 1568, seconds = 0.22, volume = 0.45 })

local crystal = pronk.entity("crystal", {
  glyph = "*",
  body = "trigger",
  players_only = true,
  shape = { width = 0.8, height = 0.8 },
  tuning = { regrow_time = { default = 2, min = 0, max = 10, doc = "How long it stays spent" } },
})

crystal:state(
  "ready",
  { sprite = pronk.sprite({ file = "art/crystal.svg", bob = 0.08, model = "gem", color = "#5fe3d0" }) }
)

crystal:state("spent", {
  sprite = pronk.sprite({ file = "art/crystal_spent.svg", model = "gem", color = "#5fe3d040" }),
  task = function(self) pronk.wait(self.regrow_time) end,
  next = "ready",
})

crystal:on("touching", function(_, actor, other)
  if actor:is("spent") or other:is("dead") then return end
  actor:go("spent")
  actor:play(sparkle)
  actor:play(chime)
  other:emit("refill")
end)
