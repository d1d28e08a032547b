-- Ledge grab: fall past an edge while leaning on the wall to hang from it. Jump climbs up; leaning away lets go.
local pronk = require("pronk")
local gravity = require("base.gravity")
local jump = require("base.jump")

local ledge = pronk.ability("ledge", {
  tuning = {
    reach = { default = 0.5, min = 0.1, max = 1, doc = "How far above or below the head an edge can be caught" },
    climb_speed = { default = 4, min = 1, max = 10, doc = "Forward speed while getting over the edge" },
  },
})

---@param actor pronk.Actor
---@return number lean From -1, away from the wall, to 1.
local function lean(actor)
  return actor.wall and -(actor.wish.x * actor.wall.normal.x + actor.wish.z * actor.wall.normal.z) or -1
end

---An edge is where the way is open above the head, with ground just beyond and below.
---@param actor pronk.Actor
---@return number? rise How far above the head it is.
local function find_edge(self, actor)
  if lean(actor) < 0.3 then return nil end
  local ahead, over = { x = -actor.wall.normal.x, z = -actor.wall.normal.z }, actor.width / 2 + 0.15
  local hands =
    { x = actor.x, y = actor.y + actor.height / 2 + actor.up * (actor.height / 2 + self.reach), z = actor.z }
  local query = { from = hands, layers = "level" }
  if actor:distance({ y = actor.up }, actor.height / 2 + self.reach, { layers = "level" }) then return nil end
  if actor:distance(ahead, over, query) then return nil end
  hands.x, hands.z = hands.x + ahead.x * over, hands.z + ahead.z * over
  local depth = actor:distance({ y = -actor.up }, 1.5 * self.reach, query)
  return depth and self.reach - depth
end

ledge:state("hang", {
  update = function(_, actor)
    actor.vx, actor.vy, actor.vz = 0, 0, 0
  end,
})

ledge:state("climb", {
  ---@param actor pronk.Actor
  update = function(self, actor)
    actor.vx, actor.vz = actor.facing.x * self.climb_speed, actor.facing.z * self.climb_speed
    gravity.apply(actor)
  end,
  tags = { "air", "rising" },
})

ledge:transition("grab", {
  from = { "fall", "wall_slide" },
  to = "hang",
  needs = { "wall", "falling" },
  priority = 25,
  when = find_edge,
  action = function(_, actor, rise)
    actor:move(0, rise * actor.up)
    actor:emit("grab")
  end,
})

ledge:transition("climb", {
  from = "hang",
  to = "climb",
  press = "jump",
  action = function(_, actor) jump.launch(actor, actor.height + 0.4) end,
})

ledge:transition("drop", { from = "hang", to = "fall", when = function(_, actor) return lean(actor) < -0.3 end })
