local sim = require("pronk.sim")

local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: it throws its full height with jump not held"] = function()
    local trace = sim.new({ map = "@.S\n" .. ("#"):rep(30), dimensions = dimensions }):play("100 right")
    sim.near(trace:highest(), 8, 0.05)
    sim.equal(trace:count("refill"), 1)
  end
end

return tests
