-- Ground pound: press attack in the air to hang for a moment and then drop straight down.
local pronk = require("pronk")

local shockwave =
  pronk.particles({ count = 20, seconds = 0.35, speed = 9, size = 0.25, color = "#fff4e0", ring = true })
local boom = pronk.sound({ wave = "noise", pitch = 300, to_pitch = 40, seconds = 0.25, volume = 0.6 })

local pound = pronk.ability("pound", {
  tuning = {
    wind_up = { default = 0.15, min = 0, max = 0.5, doc = "The pause before the drop" },
    speed = { default = 28, min = 5, max = 60, doc = "Speed of the drop" },
  },
})

pound:state("wind_up", {
  update = function(_, actor)
    actor.vx, actor.vy, actor.vz = 0, 0, 0
  end,
  task = function(self) pronk.wait(self.wind_up) end,
  next = "pound",
})

-- The air tag lets the stock landing, dash and bounce end it.
pound:state("pound", {
  tags = "air",
  blocks = { "wall", "pound" },
  update = function(self, actor)
    actor.vx, actor.vy, actor.vz = 0, -self.speed, 0
  end,
})

pound:transition("start", { from = "air", to = "wind_up", press = "attack" })

pound:on("land", function(_, actor)
  if not actor:is("pound") then return end
  actor:play(shockwave)
  actor:play(boom)
  actor:shake(0.3)
  actor:emit("pound")
end)
