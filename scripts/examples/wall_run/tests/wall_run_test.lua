local sim = require("pronk.sim")

local WALL = (".#\n"):rep(12) .. "@#\n##"

local function at_the_wall(dimensions)
  return sim.new({ map = WALL, dimensions = dimensions, spawn = { x = 0.5, y = 1, z = 18 } })
end

return {
  ["3D: it runs along the wall for its time, hardly sinking"] = function()
    local running = at_the_wall(3):play("15 up right; 130 up right jump"):during("wall_run")
    sim.equal(#running, 72)
    sim.near(running[72].vz, -8)
    assert(running[72].y > running[1].y)
  end,

  ["3D: a wall jump keeps the speed along the wall"] = function()
    local world = at_the_wall(3)
    world:play("15 up right; 50 up right jump; 1 up right")
    local frame = world:play("1 up jump")[1]
    sim.equal(frame.events, { "wall_jump" })
    sim.near(frame.vx, -12)
    sim.near(frame.vz, -8)
  end,

  ["2D: it never starts"] = function()
    sim.equal(#sim.new({ map = WALL }):play("15 up right; 130 up right jump"):during("wall_run"), 0)
  end,
}
