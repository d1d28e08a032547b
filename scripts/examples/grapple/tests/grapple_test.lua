local sim = require("pronk.sim")

-- The player starts in the air, 5 to the left of and below where the hook will bite.
local ROOF = ("#"):rep(30) .. "\n" .. (".\n"):rep(4) .. "..........@\n" .. (".\n"):rep(14) .. ("#"):rep(60)
local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: it swings like a pendulum, and letting go keeps the speed"] = function()
    local world = sim.new({ map = ROOF, dimensions = dimensions, set = { ["grapple.pump"] = 0 } })
    local start = world:play("1 move=0.01,0")[1]
    local swing = world:play("90 grapple"):during("swing")
    local x, y, length = world:eval("local g = player.abilities.grapple; return g.anchor.x, g.anchor.y, g.length")
    local half = world:eval("player.height") / 2
    sim.equal(#swing, 90)
    for _, frame in ipairs(swing) do
      sim.near(math.sqrt((frame.x - x) ^ 2 + (frame.y + half - y) ^ 2), length, 0.05)
    end
    sim.near(swing:highest("x") - x, x - start.x, 0.5)
    world:rewind(55)
    local speed = world:player().vx
    sim.near(world:play("1")[1].vx, speed, 0.6)
    assert(speed > 8 and world:player().state == "fall")
  end

  tests[dimensions .. "D: with nothing in range, nothing happens"] = function()
    local world = sim.new({ map = ROOF, dimensions = dimensions, set = { ["grapple.range"] = 3 } })
    sim.equal(world:play("30 grapple"):count("hook"), 0)
  end
end

return tests
