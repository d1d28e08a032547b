local sim = require("pronk.sim")

local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: it climbs until the tank is empty, and landing fills it"] = function()
    local world = sim.new({ map = "@\n###", dimensions = dimensions, set = { ["jetpack.fuel"] = 1 } })
    local trace = world:play("100 thrust")
    sim.near(#trace:during("jet"), 60, 1)
    assert(trace:highest() > 9 and trace:highest("vy") == 9)
    world:play("120")
    sim.equal(#world:play("30 thrust"):during("jet"), 30)
  end
end

return tests
