local maps = require("maps")
local sim = require("pronk.sim")

local LEDGE = "@\n##\n" .. (".\n"):rep(30) .. ("#"):rep(40)

-- On how many ticks of a range a press leads to a ground jump.
local function presses_that_jump(world, held)
  local count = 0
  for wait = 5, 40 do
    count = count + world:play(("%d %s; 20 jump %s"):format(wait, held, held)):count("jump")
    world:rewind(wait + 20)
  end
  return count
end

return maps.in_both({
  ["a held jump rises exactly its height, whatever the gravity"] = function(new)
    for height, rise in pairs({ [1] = 24.5, [4] = 80, [7.5] = 12 }) do
      local trace = new(maps.FLAT, { set = { ["jump.height"] = height, ["gravity.rise"] = rise } }):play("200 jump")
      sim.near(trace:highest(), 1 + height, 0.005)
      sim.equal({ trace:ticks("jump"), trace:count("land") }, { { 1 }, 1 })
    end
  end,

  ["falling is faster than rising, up to a top speed"] = function(new)
    local trace = new(maps.drop(60)):play("90")
    sim.near(trace[30].vy, -34.3 / 2, 1e-9)
    sim.equal(trace:lowest("vy"), -30)
  end,

  ["a buffered tap is cut once, like any tap"] = function(new)
    local tap = new(maps.FLAT):play("1 jump; 60"):highest()
    local world = new(maps.drop(4))
    local landing = world:play("60"):ticks("land")[1]
    world:rewind(60)
    world:play(landing - 4 .. "; 1 jump; 3")
    local trace = world:play("60")
    sim.equal(trace:count("jump"), 1)
    sim.near(trace:highest(), tap, 0.25)
    assert(tap < 2.5)
  end,

  ["the coyote and buffer windows add exactly their ticks"] = function(new)
    local function window(map, key, held)
      local with, without = new(map, { set = { [key] = 0.15 } }), new(map, { set = { [key] = 0 } })
      return presses_that_jump(with, held) - presses_that_jump(without, held)
    end
    sim.equal({ window(LEDGE, "jump.coyote_time", "right"), window(maps.drop(3), "jump.buffer_time", "") }, { 9, 9 })
  end,

  ["neither a jump nor a start in the air gives coyote time"] = function(new)
    sim.equal(new(maps.FLAT):play("1 jump; 1; 20 jump"):count("jump"), 1)
    sim.equal(new(maps.drop(20)):play("1; 20 jump"):count("jump"), 0)
  end,

  ["a one-way platform is jumped through, stood on and dropped from"] = function(new)
    local world = new("-----\n.\n..@\n#####")
    sim.near(world:play("90 jump")[90].y, 4)
    local trace = world:play("1; 1 down jump; 60")
    sim.equal(trace:count("jump"), 0)
    sim.near(trace[62].y, 1)
  end,

  ["half inside a one-way platform, nothing blocks or ejects"] = function(new)
    local world = new("---------\n.\n.\n.\n....@\n#########", { set = { ["jump.height"] = 4.1 } })
    local trace = world:play("25 jump; 8 jump left; 12 jump right; 10 jump left")
    for tick = 2, #trace do
      assert(math.abs(trace[tick].x - trace[tick - 1].x) <= 8 / 60 + 1e-9)
    end
    sim.equal(trace:count("land"), 0)
    sim.near(world:play("40")[40].y, 1)
  end,

  ["air jumps are locked, counted, the same from any fall, and refilled by landing"] = function(new)
    local mash = ("6 jump; 2;"):rep(5)
    sim.equal(new(maps.FLAT):play(mash):count("air_jump"), 0)
    local trace = new(maps.FLAT, { grant = "air_jump", set = { ["air_jump.count"] = 2 } }):play(mash .. "150;" .. mash)
    sim.equal({ trace:count("jump"), trace:count("air_jump") }, { 2, 4 })
    local world = new(maps.drop(60), { grant = "air_jump" })
    local y = world:play("70")[70].y
    sim.near(world:play("60 jump"):highest(), y + 3)
  end,

  ["a wall is slid down while leant on, and kicked off with steering locked"] = function(new)
    local world = new("....@#\n" .. (".....#\n"):rep(30) .. "######", { grant = "air_jump" })
    local sliding = world:play("40 right")[40]
    sim.equal({ sliding.state, sliding.vy, sliding.grounded }, { "wall_slide", -2, false })
    local trace = world:play("12 right jump")
    sim.equal({ trace[1].events, trace[9].vx, trace[10].vx }, { { "wall_jump" }, -12, -11 })
    world:rewind(12)
    sim.equal(world:play("2")[2].state, "fall")
  end,
})
