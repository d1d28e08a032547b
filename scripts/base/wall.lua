-- Sliding down walls and jumping off them.
local pronk = require("pronk")
local jump = require("base.jump")
local look = require("base.look")
local run = require("base.run")

---@class base.Wall: pronk.Self
---@field slide_speed number
---@field jump_x number
---@field jump_y number
---@field lock_time number

local wall = pronk.ability("wall", {
  tuning = {
    slide_speed = { default = 2, min = 0, max = 15, doc = "Fastest fall while holding toward a wall" },
    jump_x = { default = 12, min = 0, max = 30, doc = "Speed away from the wall" },
    jump_y = { default = 16, min = 0, max = 30, doc = "Upward speed of a wall jump" },
    lock_time = {
      default = 0.15,
      min = 0,
      max = 0.6,
      doc = "How long steering is ignored; longer stops climbing one wall",
    },
  },
})

---@param _ base.Wall
---@param actor pronk.Actor
---@return boolean
local function leans_on_wall(_, actor)
  local touched, wish = actor.wall, actor.wish
  return touched and wish.x * touched.normal.x + wish.z * touched.normal.z < -0.3
end

---@param self base.Wall
---@param actor pronk.Actor
local function kick_off(self, actor)
  local normal = actor.wall.normal
  local length = math.sqrt(normal.x * normal.x + normal.z * normal.z)
  local away_x, away_z = normal.x / length, normal.z / length
  local speed_away = actor.vx * away_x + actor.vz * away_z
  jump.launch(actor, 0)
  -- Speed along the wall is kept.
  actor.vx = actor.vx - away_x * speed_away + away_x * self.jump_x
  actor.vz = actor.vz - away_z * speed_away + away_z * self.jump_x
  actor.vy, actor.facing.x, actor.facing.z = self.jump_y, away_x, away_z
  actor:tag(self, "no_steer", { seconds = self.lock_time })
  actor:play(look.jump_sound)
  actor:play(look.dust, { direction = normal })
  actor:emit("wall_jump")
end

wall:state("wall_slide", {
  tags = "air",
  ---@param self base.Wall
  update = function(self, actor)
    run.update(self, actor)
    actor.max_fall = self.slide_speed
  end,
})

wall:transition("jump", { from = "air", to = "jump", press = "jump", needs = "wall", priority = 50, action = kick_off })
wall:transition(
  "slide",
  { from = "air", to = "wall_slide", needs = { "wall", "falling" }, priority = 20, when = leans_on_wall }
)
wall:transition("release", {
  from = "wall_slide",
  to = "fall",
  priority = 30,
  when = function(self, actor) return not leans_on_wall(self, actor) end,
})
