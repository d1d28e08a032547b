local sim = require("pronk.sim")

local tests = {}

for dimensions = 2, 3 do
  local function on(glyph)
    return sim.new({ map = "....................@\n" .. glyph:rep(60) .. "\n#", dimensions = dimensions })
  end

  tests[dimensions .. "D: ice is slow to start on and slow to stop on"] = function()
    local world = on("_")
    assert(world:play("5; 15 right")[20].vx < 2)
    world:play("90 right")
    assert(world:play("20")[20].vx > 5)
    sim.equal(world:eval("player.ground.material"), "ice")
  end

  tests[dimensions .. "D: belts carry one who stands still"] = function()
    for glyph, speed in pairs({ [">"] = 4, ["<"] = -4 }) do
      local trace = on(glyph):play("70")
      sim.near(trace[70].x - trace[10].x, speed)
      sim.equal({ trace[70].state, trace[70].grounded }, { "idle", true })
    end
  end
end

return tests
