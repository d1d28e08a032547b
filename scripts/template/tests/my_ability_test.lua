local sim = require("pronk.sim")

local FLOOR = [[
@
########################
]]

return {
  ["interact leaps forward and lands"] = function()
    local world = sim.new({ map = FLOOR, set = { ["my_ability.height"] = 3 } })
    local trace = world:play("5; 90 interact")
    sim.equal(trace:count("leap"), 1)
    sim.near(trace:highest(), 1 + 3)
    assert(world:player().grounded and world:player().x > 2)
  end,
}
