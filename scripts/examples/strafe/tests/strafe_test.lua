local sim = require("pronk.sim")

local FLAT = "..............................@\n" .. ("#"):rep(60)

local function speed_of(frame) return math.sqrt(frame.vx ^ 2 + frame.vz ^ 2) end

return {
  ["3D: the air does not brake, and holding forward adds nothing"] = function()
    local world = sim.new({ map = FLAT, dimensions = 3 })
    sim.near(speed_of(world:play("20 up; 25 jump; 25 up jump")[70]), 8)
  end,

  ["3D: turning into a sideways lean builds speed"] = function()
    local world = sim.new({ map = FLAT, dimensions = 3 })
    world:play("20 up; 1 up jump")
    for turn = 1, 50 do
      world:play(("1 right jump yaw=%d"):format(-5 * turn))
    end
    assert(speed_of(world:player()) > 10)
  end,

  ["2D: steering in the air is as usual"] = function()
    sim.equal(sim.new({ map = FLAT }):play("30 right jump")[30].vx, 8)
  end,
}
