-- Air strafing as in Quake: the air never brakes, and turning the camera into a sideways lean builds speed.
-- It does nothing in 2D, where there is no sideways to lean to.
local pronk = require("pronk")

if pronk.dimensions == 2 then return end

local strafe = pronk.ability("strafe", {
  tuning = {
    accel = { default = 80, min = 10, max = 200, doc = "How hard the stick pushes in the air" },
    cap = { default = 1, min = 0.2, max = 8, doc = "The speed along the stick up to which it pushes" },
  },
  modify = { ["run.air_accel"] = { set = 0 }, ["run.air_decel"] = { set = 0 } },
})

-- Only the speed along the stick is capped. Leaning across the motion therefore always adds some.
strafe:on("tick", function(self, actor)
  local wish = actor.wish
  local lean = math.sqrt(wish.x * wish.x + wish.z * wish.z)
  if lean == 0 or not actor:is("air") or actor:is("no_steer") then return end
  local x, z = wish.x / lean, wish.z / lean
  local push = math.min(self.cap * lean - (actor.vx * x + actor.vz * z), self.accel * pronk.dt)
  if push > 0 then
    actor.vx, actor.vz = actor.vx + x * push, actor.vz + z * push
  end
end)
