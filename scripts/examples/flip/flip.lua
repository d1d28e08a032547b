-- Gravity flip: fall upward. Every other ability works upside down as it is, because `vy` goes along `up`.
local pronk = require("pronk")

local warp = pronk.sound({ wave = "sine", pitch = 900, to_pitch = 300, seconds = 0.2, volume = 0.4 })

pronk.action("flip", { bindings = { "key:q", "pad:lefttrigger" }, buffer = 0.1 })

pronk.ability("flip"):transition("flip", {
  from = "ground",
  to = "fall",
  press = "flip",
  action = function(_, actor)
    actor.up, actor.grounded = -actor.up, false
    actor:play(warp)
    actor:emit("flip")
  end,
})
