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
  local normal, half, over, up = actor.wall.normal, actor.height / 2, actor.width / 2 + 0.15, actor.up
  local hands = { x = actor.x, y = actor.y + half + up * (half + self.reach), z = actor.z }
  if actor:distance({ y = up }, half + self.reach, { layers = "level" }) then return nil end
  if actor:distance({ x = -normal.x, z = -normal.z }, over, { from = hands, layers = "level" }) then return nil end
  hands.x, hands.z = hands.x - normal.x * over, hands.z - normal.z * over
  local depth = actor:distance({ y = -up }, 1.5 * self.reach, { from = hands, layers = "level" })
  return depth and self.reach - depth
end

ledge:state("hang", { enter = function(_, actor) actor:emit("grab") end })

ledge:state("climb", {
  tags = { "air", "rising" },
  enter = function(_, actor) jump.launch(actor, actor.height + 0.4) end,
  update = function(self, actor)
    actor.vx, actor.vz = actor.facing.x * self.climb_speed, actor.facing.z * self.climb_speed
    gravity.apply(actor)
  end,
})

ledge:transition("grab", {
  from = { "fall", "wall_slide" },
  to = "hang",
  needs = { "wall", "falling" },
  priority = 25,
  when = find_edge,
  action = function(_, actor, rise)
    actor:move(0, rise * actor.up)
    actor.vx, actor.vy, actor.vz = 0, 0, 0
  end,
})

ledge:transition("climb", { from = "hang", to = "climb", press = "jump" })
ledge:transition("drop", { from = "hang", to = "fall", when = function(_, actor) return lean(actor) < -0.3 end })
