-- Press E on the ground to spring forward. Change anything here and save: the game shows it on the next frame.
local pronk = require("pronk")
local jump = require("base.jump")

local ability = pronk.ability("my_ability", {
  tuning = {
    height = { default = 2, min = 0, max = 10, doc = "Height of the leap" },
    speed = { default = 16, min = 0, max = 40, doc = "Forward speed at take-off" },
  },
  data = { leaps = 0 },
})

ability:transition("leap", {
  from = "ground",
  to = "launched",
  press = "interact",
  action = function(self, actor)
    self.leaps = self.leaps + 1
    jump.launch(actor, self.height)
    actor.vx, actor.vz = actor.facing.x * self.speed, actor.facing.z * self.speed
    actor:emit("leap")
  end,
})
