local sim = require("pronk.sim")

local TOWER = ("..........H###\n"):rep(8) .. ".........@H###\n" .. ("#"):rep(14)
local tests = {}

for dimensions = 2, 3 do
  -- In 3D, up is forward, so the camera looks at the tower.
  local camera = dimensions == 3 and " yaw=-90" or ""
  local function half_way_up()
    local world = sim.new({ map = TOWER, dimensions = dimensions })
    world:play("20 right; 45 up" .. camera)
    sim.equal({ world:player().state, world:player().vy }, { "on_ladder", 5 })
    return world
  end

  tests[dimensions .. "D: it holds still, and climbs down to the floor"] = function()
    local world = half_way_up()
    local y = world:player().y
    sim.near(world:play("30")[30].y, y)
    sim.equal(world:play("12 down")[12].vy, -5)
    sim.equal(world:play("60 down; 20")[80].state, "idle")
  end

  tests[dimensions .. "D: it gets over the top"] = function()
    local last = half_way_up():play((dimensions == 2 and "85 up right" or "85 up") .. "; 30")[115]
    assert(last.grounded)
    sim.near(last.y, 10)
  end

  tests[dimensions .. "D: jump lets go"] = function() sim.equal(half_way_up():play("5 jump up")[5].state, "jump") end
end

return tests
