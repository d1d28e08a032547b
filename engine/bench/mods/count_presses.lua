-- Turns presses into events, so that they can be counted and set beside the peers' counts.
local pronk = require("pronk")

pronk.ability("count_presses", {}):on("tick", function(_, actor)
  if actor.input.jump.pressed then actor:emit("jump_press") end
  if actor.input.dash.pressed then actor:emit("dash_press") end
end)
