local sim = require("pronk.sim")

local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: it hangs, drops straight down and lands with a bang"] = function()
    local world = sim.new({ map = "@\n" .. ("#"):rep(30), dimensions = dimensions })
    world:play("20 right jump")
    local x, trace = world:player().x, world:play("40 right attack")
    sim.equal({ #trace:during("wind_up"), trace:lowest("vy"), trace:count("pound") }, { 9, -28, 1 })
    sim.near(trace:during("pound"):highest("x"), x)
  end

  tests[dimensions .. "D: an ordinary landing is quiet"] = function()
    sim.equal(sim.new({ map = "@\n###", dimensions = dimensions }):play("90 jump"):count("pound"), 0)
  end
end

return tests
