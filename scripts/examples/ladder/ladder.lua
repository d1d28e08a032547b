-- Ladders: push up or down in front of one to climb it. Jump lets go.
local pronk = require("pronk")
local jump = require("base.jump")
local run = require("base.run")

pronk.entity("ladder", {
  glyph = "H",
  merge = true,
  gives = "at_ladder",
  sprite = pronk.sprite({ file = "ladder.svg", tiled = true, model = "box", color = "#c08a4e80" }),
})

local climbing = pronk.ability("climbing", {
  tuning = { speed = { default = 5, min = 1, max = 12, doc = "Speed up and down a ladder" } },
})

climbing:state("on_ladder", {
  modify = { ["run.speed"] = { mul = 0.3 } },
  enter = function(_, actor)
    actor.vx, actor.vz = 0, 0
    actor:emit("refill")
  end,
  update = function(self, actor)
    run.steer(actor)
    actor.vy = actor.input.move.y * self.speed
  end,
})

climbing:transition("grab", {
  from = "at_ladder",
  except = { "rising", "dash", "hurt", "dead" },
  to = "on_ladder",
  when = function(_, actor) return actor.input.move.y > 0.5 or (actor.input.move.y < -0.5 and actor.vy < 0) end,
})

climbing:transition("jump", {
  from = "on_ladder",
  to = "jump",
  press = "jump",
  action = function(_, actor) jump.launch(actor, actor:tuning("jump.height") / 2) end,
})

climbing:transition("step_off", {
  from = "on_ladder",
  to = "idle",
  needs = "grounded",
  when = function(_, actor) return actor.input.move.y <= 0 end,
})

-- Its upward speed carries the climber over the top.
climbing:transition("run_out", { from = "on_ladder", except = "at_ladder", to = "launched" })
