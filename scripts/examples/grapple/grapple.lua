-- Grappling hook: hold the button to hook what you aim at and swing from it; let go to fly on.
local pronk = require("pronk")

pronk.action("grapple", { bindings = { "key:g", "mouse:right", "pad:rightshoulder" }, buffer = "grapple.buffer_time" })

local grapple = pronk.ability("grapple", {
  tuning = {
    range = { default = 10, min = 2, max = 30, doc = "How far the hook flies" },
    pump = { default = 8, min = 0, max = 30, doc = "How hard the stick pushes the swing" },
    buffer_time = { default = 0.2, min = 0, max = 0.5, doc = "How long a press waits for something to hook" },
  },
  data = { anchor = { x = 0, y = 0, z = 0 }, length = 0 },
})

---Without an aim above the horizon, the hook goes up and ahead.
---@param actor pronk.Actor
---@return pronk.Hit?
local function find_anchor(self, actor)
  local aim, facing = actor.aim, actor.facing
  local way = aim.y * actor.up > 0.2 and aim or { x = facing.x, y = actor.up, z = facing.z }
  return actor:raycast(way, self.range, { layers = "solid" })
end

---A taut rope takes away the part of the motion that would stretch it, which is all that a pendulum is.
---@param actor pronk.Actor
local function swing(self, actor)
  local dt, anchor, up = pronk.dt, self.anchor, actor.up
  local vx, vy, vz = actor.vx + actor.wish.x * self.pump * dt, actor.vy * up, actor.vz + actor.wish.z * self.pump * dt
  local x, y, z = actor.x - anchor.x, actor.y + actor.height / 2 - anchor.y, actor.z - anchor.z
  local next_x, next_y, next_z = x + vx * dt, y + vy * dt, z + vz * dt
  local stretch = math.sqrt(next_x * next_x + next_y * next_y + next_z * next_z) / self.length
  if stretch > 1 then
    vx, vy, vz = (next_x / stretch - x) / dt, (next_y / stretch - y) / dt, (next_z / stretch - z) / dt
  end
  actor.vx, actor.vy, actor.vz = vx, vy * up, vz
  -- One gravity both ways, unlike `gravity.apply`, or each swing would end higher than it began.
  actor.gravity, actor.max_fall = actor:tuning("gravity.fall"), actor:tuning("gravity.max_fall")
  actor:line(anchor, { color = "#e8d5b0" })
end

grapple:state("swing", { tags = "air", blocks = "wall.slide", update = swing })

grapple:transition("hook", {
  from = "air",
  except = "swing",
  to = "swing",
  press = "grapple",
  when = find_anchor,
  ---@param hit pronk.Hit
  action = function(self, actor, hit)
    self.anchor, self.length = hit.point, math.max(hit.distance, 0.5)
    actor:emit("hook")
  end,
})

grapple:transition("release", {
  from = "swing",
  to = "fall",
  when = function(_, actor) return not actor.input.grapple.held end,
})
