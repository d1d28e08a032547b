local sim = require("pronk.sim")

local FLAT = "@\n" .. ("#"):rep(60)
local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: a held jump keeps its speed for a fifth of a second, and a tap does not"] = function()
    local held = sim.new({ map = FLAT, dimensions = dimensions }):play("60 jump")
    sim.near(held[12].vy, 13.125)
    assert(held[13].vy < 12)
    sim.near(held:highest() - 1, 3.5, 0.1)
    sim.near(sim.new({ map = FLAT, dimensions = dimensions }):play("1 jump; 40"):highest() - 1, 1, 0.05)
  end

  tests[dimensions .. "D: it runs and dashes at Celeste's speeds"] = function()
    local world = sim.new({ map = FLAT, dimensions = dimensions })
    sim.equal(world:play("20 right")[20].vx, 11.25)
    local dash = world:play("20 right dash"):during("dash")
    sim.equal({ #dash, dash:highest("vx") }, { 9, 30 })
  end
end

return tests
