-- Wall run: jump at a wall with speed along it, and run on it for a moment.
-- It does nothing in 2D, where there is no direction along a wall but up and down.
local pronk = require("pronk")

---Speed into the wall, which keeps the body on it.
local CLING = 1

local wall_run = pronk.ability("wall_run", {
  tuning = {
    least_speed = { default = 4, min = 1, max = 10, doc = "Speed along the wall that it takes" },
    time = { default = 1.2, min = 0.2, max = 4, doc = "How long one lasts" },
    sag = { default = 4, min = 0, max = 20, doc = "Gravity on the wall" },
  },
  data = { left = pronk.timer(), spent = false },
})

---@param actor pronk.Actor
---@return number speed Along the wall, toward its normal's left.
local function along(actor) return actor.vz * actor.wall.normal.x - actor.vx * actor.wall.normal.z end

---@param actor pronk.Actor
---@return boolean
local function can_run(self, actor)
  local wall, wish = actor.wall, actor.wish
  if not wall or (wish.x == 0 and wish.z == 0) then return false end
  return math.abs(along(actor)) >= self.least_speed and wish.x * wall.normal.x + wish.z * wall.normal.z < 0.5
end

-- The air tag brings the stock wall jump and landing with it.
wall_run:state("wall_run", {
  tags = "air",
  blocks = "wall.slide",
  enter = function(self, actor)
    self.spent, actor.vy = true, math.max(0, math.min(actor.vy, 3))
    self.left:start(self.time)
  end,
  update = function(self, actor)
    if not actor.wall then return end
    local normal, speed = actor.wall.normal, math.max(math.abs(along(actor)), actor:tuning("run.speed"))
    if along(actor) < 0 then speed = -speed end
    actor.vx, actor.vz = -normal.z * speed - normal.x * CLING, normal.x * speed - normal.z * CLING
    actor.gravity, actor.max_fall = self.sag, actor:tuning("gravity.max_fall")
  end,
})

wall_run:transition("start", {
  from = "air",
  to = "wall_run",
  needs = "wall",
  priority = 25,
  when = function(self, actor) return not self.spent and actor.vy < 6 and can_run(self, actor) end,
})

wall_run:transition("stop", {
  from = "wall_run",
  to = "fall",
  when = function(self, actor) return not (self.left:running() and can_run(self, actor)) end,
})

wall_run:on({ "land", "refill", "wall_jump" }, function(self) self.spent = false end)
