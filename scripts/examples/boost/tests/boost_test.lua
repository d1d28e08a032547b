local sim = require("pronk.sim")

local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: two in a row do not stack, and the speed then comes back exactly"] = function()
    local trace = sim.new({ map = "@.+..+\n" .. ("#"):rep(90), dimensions = dimensions }):play("260 right")
    sim.equal({ trace:count("boost"), trace:highest("vx"), trace[260].vx }, { 2, 8 * 1.6, 8 })
  end
end

return tests
