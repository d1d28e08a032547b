local maps = require("maps")
local sim = require("pronk.sim")

-- A lift that turns at once every second, as the glyph L.
local function lift(vx, vy, more)
  return ([[pronk.entity("lift", { glyph = "L", body = "solid", shape = { width = 3, height = 1 }, %s }):on("tick",
    function(_, actor)
      local way = pronk.time() %% 2 < 1 and 1 or -1
      actor.vx, actor.vy = %s * way, %s * way
    end)]]):format(more or "", vx, vy)
end

return maps.in_both({
  ["the upgrade unlocks once, unless it is withheld"] = function(new)
    local map, keys = "@.J\n" .. ("#"):rep(40), "40 right; 10 jump; 2; 10 jump"
    local world = new(map)
    local trace = world:play(keys)
    sim.equal({ trace:count("unlock"), trace:count("air_jump"), #world:actors("upgrade") }, { 1, 1, 0 })
    trace = new(map, { without = "air_jump" }):play(keys)
    sim.equal({ trace:count("unlock"), trace:count("air_jump") }, { 0, 0 })
  end,

  ["a crystal refills once and grows back"] = function(new)
    local ticks = new("@*#\n###"):play("200 right"):ticks("refill")
    sim.equal({ #ticks, ticks[2] - ticks[1] }, { 2, 121 })
  end,

  ["the goal is reported and the game goes on"] = function(new)
    local trace = new("@..G\n" .. ("#"):rep(20)):play("90 right")
    sim.equal({ trace:count("goal"), trace[90].vx }, { 1, 8 })
  end,

  ["a walker turns at walls and at ledges"] = function(new)
    local world, least, most = new("@.#..e\n#.######\n.\n.\n##########"), math.huge, 0
    for _ = 1, 60 do
      world:play("10")
      local walker = world:actors("walker")[1]
      least, most = math.min(least, walker.x), math.max(most, walker.x)
      assert(walker.grounded)
    end
    assert(least < 3.8 and most > 7.2 and most < 8)
  end,

  ["a crate stops at a wall, even when dashed at"] = function(new)
    local world = new("@.c....#\n############")
    world:play("300 right; 20 right dash; 20 right")
    local crate = world:actors("crate")[1]
    sim.near(crate.x, 6.5, 0.011)
    sim.near(crate.y, 1, 0.011)
    sim.near(world:player().x, 6 - world:eval("player.width") / 2, 0.011)
  end,

  ["a rider keeps to a lift that turns at once, one-way or not"] = function(new)
    for _, more in ipairs({ "", "one_way = true" }) do
      local world = new("..@\n..L\n.\n#", { source = lift(0, 10, more) })
      for _ = 1, 40 do
        local trace = world:play("7")
        sim.equal({ trace:count("land"), #trace:during("idle") }, { 0, 7 })
        sim.near(trace[7].y, world:actors("lift")[1].y + 1, 0.001)
      end
    end
  end,

  ["a jump from a moving lift lands on the same spot of it"] = function(new)
    local world = new("..@\n..L\n.\n#", { source = lift(4, 0), set = { ["jump.height"] = 2 } })
    world:play("5")
    sim.equal(world:play("50 jump"):count("land"), 1)
    sim.near(world:player().x, world:actors("lift")[1].x, 0.1)
  end,

  ["a lift that comes down, or pushes into a wall, kills once and leaves the player out of the ground"] = function(new)
    for map, source in pairs({ ["..L\n.\n.\n..@\n#####"] = lift(0, -3), ["......#\n.L..@.#\n#######"] = lift(3, 0) }) do
      local trace = new(map, { source = source }):play("120")
      local deaths = trace:ticks("die")
      assert(deaths[1] and (deaths[2] or math.huge) > (trace:ticks("respawn")[1] or 120))
      assert(trace:lowest() > 0.99 and trace:highest("x") < 5.66)
    end
  end,

  ["the stock lift goes there and back with its rider"] = function(new)
    local trace = new(".@\n===\n.\n#"):play("250")
    sim.near(trace:highest(), 2.5 + 4)
    sim.near(trace[241].y, 2.5)
  end,
})
