-- What a body can walk on and past. The mover reads these keys, with each actor's modifiers.
local pronk = require("pronk")
local look = require("base.look")

pronk.ability("body", {
  sprite = look.player,
  tuning = {
    max_slope = { default = 45, min = 0, max = 80, doc = "Steepest walkable ground, in degrees" },
    step_height = { default = 0.35, min = 0, max = 1, doc = "Highest step that is walked up" },
    corner_nudge = { default = 0.3, min = 0, max = 0.5, doc = "How far a rising head is helped round a corner" },
    ledge_nudge = { default = 0.2, min = 0, max = 0.5, doc = "How far up a barely missed ledge is helped" },
    push_speed = { default = 4, min = 0, max = 12, doc = "Fastest push of a crate" },
  },
})
