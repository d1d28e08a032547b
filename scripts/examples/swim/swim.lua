-- Water: it slows and floats whoever is in it. Jump is a stroke upward. Down dives, or in 3D, looking down.
local pronk = require("pronk")

local splash =
  pronk.particles({ count = 14, seconds = 0.5, speed = 6, spread = 35, gravity = 20, size = 0.16, color = "#bfe6ff" })

pronk.entity("water", {
  glyph = "~",
  merge = true,
  gives = "in_water",
  shape = { height = 0.8, depth = 8 },
  color = "#3f9be080",
})

local swim = pronk.ability("swim", {
  tuning = {
    speed = { default = 5, min = 1, max = 12, doc = "Top speed in the water" },
    drag = { default = 4, min = 1, max = 20, doc = "How quickly the water has its way; lower drifts" },
    sink = { default = 1, min = -3, max = 3, doc = "Speed down with the stick centred; below 0 floats" },
    stroke = { default = 11, min = 0, max = 20, doc = "Upward speed of a stroke, which can leap out" },
  },
})

swim:state("swim", {
  enter = function(_, actor)
    actor:play(splash)
    actor:emit("refill")
  end,
  update = function(self, actor)
    local wish, share = actor.wish, math.min(self.drag * pronk.dt, 1)
    local rise = pronk.dimensions == 2 and wish.y or actor.aim.y * actor.input.move.y
    actor.vx = actor.vx + (wish.x * self.speed - actor.vx) * share
    actor.vz = actor.vz + (wish.z * self.speed - actor.vz) * share
    actor.vy = actor.vy + (rise * actor.up * self.speed - self.sink - actor.vy) * share
  end,
})

swim:transition("enter", { from = "in_water", except = { "dash", "hurt", "dead" }, to = "swim", priority = 110 })
swim:transition("leave", { from = "swim", except = "in_water", to = "launched" })

swim:transition("stroke", {
  from = "swim",
  press = "jump",
  action = function(self, actor)
    actor.vy = self.stroke
    actor:emit("stroke")
  end,
})
