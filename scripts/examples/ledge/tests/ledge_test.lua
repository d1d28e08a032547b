local sim = require("pronk.sim")

-- The top, at 6, is too high for the feet but not for the hands.
local CLIFF = ("..######\n"):rep(4) .. "@.######\n########"
local tests = {}

for dimensions = 2, 3 do
  local function hanging()
    local world = sim.new({ map = CLIFF, dimensions = dimensions, set = { ["body.ledge_nudge"] = 0 } })
    sim.equal(world:play("70 right jump"):count("grab"), 1)
    return world
  end

  tests[dimensions .. "D: it hangs with its head at the edge"] = function()
    local world = hanging()
    sim.equal(#world:play("60"):during("hang"), 60)
    sim.near(world:player().y + world:eval("player.height"), 6)
  end

  tests[dimensions .. "D: jump climbs on top"] = function()
    local last = hanging():play("1; 70 jump")[71]
    assert(last.grounded and last.x > 2)
    sim.near(last.y, 6)
  end

  tests[dimensions .. "D: leaning away lets go"] = function() sim.near(hanging():play("5 left; 60")[65].y, 1) end

  tests[dimensions .. "D: a plain wall gives no hold"] = function()
    local world = sim.new({ map = ("..#\n"):rep(12) .. "@.#\n###", dimensions = dimensions })
    sim.equal(world:play("200 right jump"):count("grab"), 0)
  end
end

return tests
