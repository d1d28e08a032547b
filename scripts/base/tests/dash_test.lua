local maps = require("maps")
local sim = require("pronk.sim")

return maps.in_both({
  ["it is straight, of fixed length, and ends at running speed"] = function(new)
    local world = new(maps.drop(40))
    local before, trace = world:play("20")[20], world:play("8 right dash")
    sim.equal(#trace:during("dash"), 7)
    sim.near(trace[7].x - before.x, 2.8, 1e-9)
    sim.equal({ trace[7].y, trace[8].vx }, { before.y, 8 })
  end,

  ["with the stick centred it goes the way the player faces"] = function(new)
    sim.equal(new(maps.FLAT):play("5 left; 20; 2 dash")[27].vx, -24)
  end,

  ["there is one for each stay in the air, and a refill gives it back at once"] = function(new)
    local world = new(maps.drop(200))
    sim.equal(world:play(("1 dash; 9;"):rep(10)):count("dash"), 1)
    world:eval('player:emit("refill")')
    sim.equal(world:play("1 dash; 1"):count("dash"), 1)
  end,

  ["a dash off a ledge is that stay's one"] = function(new)
    sim.equal(new(maps.drop(0, "###\n" .. (".\n"):rep(90) .. "#")):play(("1 right dash; 9;"):rep(8)):count("dash"), 1)
  end,

  ["the cooldown runs from the start, and a press is not kept"] = function(new)
    sim.equal(new(maps.FLAT):play(("1 dash; 1;"):rep(40)):ticks("dash"), { 1, 37, 73 })
    sim.equal(new(maps.FLAT):play("1 dash; 33; 20 dash"):count("dash"), 1)
  end,

  ["no speed gets through a wall"] = function(new)
    local trace = new("@.........#\n" .. ("#"):rep(20), { set = { ["dash.speed"] = 5000 } }):play("10 right dash")
    assert(trace:highest("x") < 10)
  end,

  ["it passes through enemies unless tuned not to"] = function(new)
    local map = "@o\n" .. ("#"):rep(20)
    sim.equal(new(map):play("20 right dash"):count("hurt"), 0)
    sim.equal(new(map, { set = { ["dash.invincible"] = false } }):play("20 right dash"):count("hurt"), 1)
  end,
})
