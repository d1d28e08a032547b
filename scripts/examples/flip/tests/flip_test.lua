local sim = require("pronk.sim")

local HALL = ("#"):rep(20) .. "\n" .. (".\n"):rep(8) .. "@\n" .. ("#"):rep(20)
local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: it stands on the ceiling, jumps from it, and flips back"] = function()
    local world = sim.new({ map = HALL, dimensions = dimensions })
    local hanging = world:play("60 flip")[60]
    assert(hanging.grounded)
    sim.near(hanging.y + world:eval("player.height"), 10)
    sim.near(world:play("90 jump"):lowest(), hanging.y - 4)
    sim.near(world:play("60 flip")[60].y, 1)
  end

  tests[dimensions .. "D: falling into the sky kills, and the respawn is upright"] = function()
    local world = sim.new({ map = "@\n###", dimensions = dimensions })
    sim.equal(world:play("200 flip"):count("die"), 1)
    sim.equal({ world:eval("player.up"), world:player().state }, { 1, "idle" })
  end
end

return tests
