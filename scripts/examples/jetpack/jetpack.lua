-- Jetpack: hold the button to fly until the fuel runs out. Landing and crystals refill it.
local pronk = require("pronk")
local jump = require("base.jump")
local run = require("base.run")

local flame = pronk.particles({ count = 2, seconds = 0.25, speed = -8, spread = 12, size = 0.22, color = "#ffa53c" })

pronk.action("thrust", { bindings = { "key:f", "pad:righttrigger" } })
pronk.tag("low_on_fuel")

local jetpack = pronk.ability("jetpack", {
  tuning = {
    fuel = { default = 1.2, min = 0.1, max = 5, doc = "Seconds of thrust in a full tank" },
    thrust = { default = 45, min = 10, max = 120, doc = "Upward acceleration" },
    top_speed = { default = 9, min = 2, max = 20, doc = "Fastest climb" },
  },
  data = { burnt = 0 },
})

---@param actor pronk.Actor
---@return boolean
local function can_burn(self, actor) return actor.input.thrust.held and self.burnt < self.fuel end

jetpack:state("jet", {
  tags = "air",
  enter = function(self, actor) actor:tag(self, "low_on_fuel") end,
  blocks = { "wall.slide", "slide" },
  update = function(self, actor)
    run.steer(actor)
    actor.vy = math.min(actor.vy + self.thrust * pronk.dt, self.top_speed)
    self.burnt = self.burnt + pronk.dt
    actor:play(flame)
  end,
})

jetpack:transition("ignite", {
  from = { "ground", "air" },
  to = "jet",
  held = "thrust",
  when = can_burn,
  action = function(_, actor)
    if actor.grounded then jump.launch(actor, 0.1) end
  end,
})

jetpack:transition("cut_out", {
  from = "jet",
  to = "launched",
  when = function(self, actor) return not can_burn(self, actor) end,
})

jetpack:on({ "land", "refill" }, function(self, actor)
  self.burnt = 0
  if not actor:is("jet") then actor:untag(self, "low_on_fuel") end
end)

jetpack:during("low_on_fuel", function(self, actor) actor:meter("Fuel", 1 - self.burnt / self.fuel, "#ffa53c") end)
