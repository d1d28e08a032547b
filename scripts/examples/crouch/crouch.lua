-- Crouch slide: hold the button to duck. At a run it becomes a slide, which fits under low roofs.
local pronk = require("pronk")
local run = require("base.run")

pronk.action("crouch", { bindings = { "key:c", "pad:leftshoulder" } })
pronk.tag("small")

local crouch = pronk.ability("crouch", {
  tuning = { boost = { default = 1.5, min = 1, max = 3, doc = "What a slide multiplies the running speed by" } },
  data = { full_height = 0 },
})

crouch:state("crouch", {
  tags = "ground",
  modify = { ["run.speed"] = { mul = 0.3 }, ["run.decel"] = { set = 12 } },
  enter = function(self, actor)
    if not actor:is("small") then self.full_height = actor.height end
    actor:resize(actor.width, self.full_height / 2)
    actor:tag(self, "small")
  end,
  update = run.update,
})

crouch:transition("duck", {
  from = { "idle", "run" },
  to = "crouch",
  held = "crouch",
  action = function(self, actor)
    local speed = math.sqrt(actor.vx * actor.vx + actor.vz * actor.vz)
    if speed > actor:tuning("run.speed") or not actor.input.crouch.pressed then return end
    actor.vx, actor.vz = actor.vx * self.boost, actor.vz * self.boost
  end,
})

-- The body grows back wherever it first fits, whichever way the crouch was left.
crouch:transition("grow", {
  from = "small",
  priority = 1,
  when = function(self, actor) return not actor.input.crouch.held and actor:resize(actor.width, self.full_height) end,
  action = function(self, actor) actor:untag(self, "small") end,
})

crouch:transition("stay", { from = "small", to = "crouch", when = function(_, actor) return actor:is("ground") end })
crouch:transition("stand", { from = "crouch", except = "small", to = "idle" })

-- The stock 2D player already fits under a whole tile, so this is a roof over the lower half of one.
local beam = pronk.entity(
  "beam",
  { glyph = "T", body = "solid", merge = true, shape = { height = 0.45, depth = 8 }, color = "#6b5a78" }
)
beam:on("spawn", function(_, actor) actor:teleport(actor.x, actor.y + 0.55, actor.z) end)
