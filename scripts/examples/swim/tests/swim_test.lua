local sim = require("pronk.sim")

local POOL = "...@\n.\n" .. ("#~~~~~~#\n"):rep(6) .. "########"
local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: water brakes a fall to a slow sinking"] = function()
    local last = sim.new({ map = POOL, dimensions = dimensions }):play("120")[120]
    sim.equal(last.state, "swim")
    sim.near(last.vy, -1, 0.05)
  end

  tests[dimensions .. "D: it dives"] = function()
    local world = sim.new({ map = POOL, dimensions = dimensions })
    world:play("60")
    assert(world:play(dimensions == 2 and "25 down" or "25 up pitch=-80")[25].vy < -4.5)
  end

  tests[dimensions .. "D: strokes lead up and out"] = function()
    local world = sim.new({ map = POOL, dimensions = dimensions })
    world:play("90")
    local trace = world:play(("1 jump; 9;"):rep(8))
    assert(trace:count("stroke") >= 2 and trace:highest() > 7.5 and #trace:during("launched") > 0)
  end
end

return tests
