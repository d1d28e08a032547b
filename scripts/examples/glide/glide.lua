-- Glide: hold jump while falling to sink slowly.
local pronk = require("pronk")
local run = require("base.run")

local wing = pronk.sprite({ file = "wing.svg", width = 1.5, height = 1.6 })
local VIEW = { zoom = 0.8 } -- Shows more of where it will come down.

local glide = pronk.ability("glide", {
  tuning = { fall_speed = { default = 2, min = 0, max = 10, doc = "Sinking speed while gliding" } },
})

-- The air tag lets the stock landing, dash, wall and hurt transitions end the glide.
glide:state("glide", {
  tags = "air",
  enter = function(_, actor) actor:emit("glide") end,
  update = function(self, actor)
    run.steer(actor)
    actor.vy = -self.fall_speed
    actor:draw(wing, actor.height - 0.9)
    actor:camera(VIEW)
  end,
})

glide:transition("open", { from = "fall", to = "glide", held = "jump", needs = "falling" })

glide:transition("close", {
  from = "glide",
  to = "fall",
  when = function(_, actor) return not actor.input.jump.held end,
})
