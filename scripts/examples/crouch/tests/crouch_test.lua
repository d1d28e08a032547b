local sim = require("pronk.sim")

local ROOFS = { [2] = ".\n@....TTTT\n", [3] = ".....####\n@\n" }
local tests = {}

for dimensions = 2, 3 do
  local function at_the_roof() return sim.new({ map = ROOFS[dimensions] .. ("#"):rep(40), dimensions = dimensions }) end

  tests[dimensions .. "D: standing does not fit, and a slide goes through faster than a run"] = function()
    assert(at_the_roof():play("90 right"):highest("x") < 5)
    local world = at_the_roof()
    local trace = world:play("25 right; 45 right crouch; 20 right")
    assert(trace:highest("vx") > 11 and world:player().x > 9.5)
    sim.equal(world:player().state, "run")
  end

  tests[dimensions .. "D: it stays down until there is room"] = function()
    local world = at_the_roof()
    local full = world:eval("player.height")
    world:play("150 right crouch; 30")
    sim.equal({ world:player().state, world:eval("player.height") }, { "crouch", full / 2 })
    world:play("120 right")
    sim.equal({ world:player().state, world:eval("player.height") }, { "run", full })
  end
end

return tests
