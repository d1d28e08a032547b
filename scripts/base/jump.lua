-- The jump: as high as the button is held, forgiving a press that is a little early or late.
local pronk = require("pronk")
local look = require("base.look")
local run = require("base.run")

---@class base.Jump: pronk.Self
---@field height number
---@field cut number
---@field coyote_time number
---@field coyote pronk.Timer
---@field may_cut boolean

local ability = pronk.ability("jump", {
  tuning = {
    height = { default = 4, min = 0.5, max = 12, doc = "Height of a held jump" },
    cut = { default = 0.5, min = 0, max = 1, doc = "Upward speed kept on letting go; 1 makes every jump full" },
    coyote_time = { default = 0.1, min = 0, max = 0.3, doc = "How long a jump still works after walking off a ledge" },
    buffer_time = { default = 0.12, min = 0, max = 0.3, doc = "How long a press waits for something to use it" },
  },
  data = { coyote = pronk.timer(), may_cut = false },
})

local jump = {}

---Leaves the ground, ends coyote time, and sets the upward speed that rises by exactly `height`. It emits nothing.
---@param actor pronk.Actor
---@param height number
function jump.launch(actor, height)
  local rise = actor.abilities.gravity.rise
  local lift = 2 * rise * height
  actor.vy = lift < 0 and 0 or math.sqrt(lift)
  -- The state's `update` may be over for this tick, having asked for the gravity of a fall or, on the ground, for none.
  if actor.gravity ~= 0.0 or actor:is("ground") then actor.gravity = rise end
  actor.grounded = false
  actor.abilities.jump.coyote:stop()
end

ability:state("launched", { tags = { "air", "rising" }, update = run.update })

---@param self base.Jump
---@param actor pronk.Actor
local function cut_if_let_go(self, actor)
  if self.may_cut and not actor.input.jump.held then
    actor.vy, self.may_cut = actor.vy * self.cut, false
  end
end

ability:state("jump", {
  tags = { "air", "rising" },
  enter = function(self, actor)
    self.may_cut = true
    cut_if_let_go(self, actor)
  end,
  update = run.update,
})

ability:transition("cut", { from = "jump", release = "jump", priority = 1, action = cut_if_let_go })

ability:transition("start", {
  from = { "ground", "air" },
  to = "jump",
  press = "jump",
  priority = 60,
  ---@param self base.Jump
  when = function(self, actor) return actor.grounded or self.coyote:running() end,
  ---@param self base.Jump
  action = function(self, actor)
    local floor_speed = actor.ground and actor.ground.velocity.y * actor.up or 0
    jump.launch(actor, self.height)
    if floor_speed > 0 then actor.vy = actor.vy + floor_speed end -- A rising lift adds to the jump.
    actor:play(look.jump_sound)
    actor:play(look.dust)
    actor:emit("jump")
  end,
})

ability:transition("ledge", {
  from = "ground",
  to = "fall",
  needs = { "airborne", "falling" },
  priority = 85,
  ---@param self base.Jump
  action = function(self) self.coyote:start(self.coyote_time) end,
})

ability:transition("drop", {
  from = "ground",
  to = "fall",
  press = "jump",
  priority = 65,
  when = function(_, actor) return actor.input.move.y < -0.75 and actor:can_drop_through() end,
  action = function(_, actor) actor:drop_through() end,
})

return jump
