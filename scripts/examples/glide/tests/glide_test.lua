local sim = require("pronk.sim")

local DROP = "@\n" .. (".\n"):rep(12) .. ("#"):rep(60)
local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: holding jump slows the fall, and letting go ends that"] = function()
    local world = sim.new({ map = DROP, dimensions = dimensions, set = { ["glide.fall_speed"] = 1 } })
    world:play("30 jump right")
    sim.equal({ world:player().state, world:player().vy, world:player().vx }, { "glide", -1, 8 })
    world:play("10")
    assert(world:player().state == "fall" and world:player().vy < -5)
  end

  tests[dimensions .. "D: a glide lands"] = function()
    local trace = sim.new({ map = DROP, dimensions = dimensions }):play("400 jump")
    sim.equal({ trace:count("glide"), trace:count("land"), trace[400].state }, { 1, 1, "idle" })
  end
end

return tests
