local maps = require("maps")
local sim = require("pronk.sim")

return maps.in_both({
  ["speed comes and goes at the tuned rates"] = function(new)
    local trace = new(maps.FLAT):play("20 right; 20")
    sim.near(trace[2].vx, 2 * 80 / 60, 1e-9)
    sim.equal({ trace[20].vx, trace[20].state }, { 8, "run" })
    sim.near(trace[23].vx, 8 - 3 * 100 / 60, 1e-9)
    sim.equal({ trace[40].vx, trace[40].state }, { 0, "idle" })
  end,

  ["the air has rates of its own"] = function(new)
    local trace = new(maps.drop(40)):play("10 right; 4")
    sim.near(trace[3].vx, 3 * 60 / 60, 1e-9)
    sim.near(trace[14].vx, 8 - 4 * 30 / 60, 1e-9)
  end,

  ["left is the mirror of right"] = function(new)
    local keys = "20 %s; 15 %s jump; 5 %s dash; 60"
    local left = new(maps.FLAT):play(keys:gsub("%%s", "left"))
    local right = new(maps.FLAT):play(keys:gsub("%%s", "right"))
    for tick, frame in ipairs(left) do
      sim.near(30.5 - frame.x, right[tick].x - 30.5, 1e-9)
      sim.equal({ frame.y, frame.state }, { right[tick].y, right[tick].state })
    end
  end,

  ["no seam of a low corridor catches, either way up"] = function(new, dimensions)
    for _, up in ipairs({ 1, -1 }) do
      local world = new(("#"):rep(44) .. "\n" .. (dimensions == 3 and ".\n" or "") .. ".@\n" .. ("#"):rep(44))
      world:eval("player.up = " .. up)
      world:play("30; 10 right")
      for _, frame in ipairs(world:play("280 right")) do
        assert(frame.vx == 8 and frame.grounded)
      end
    end
  end,

  ["a landing on the steepest walkable slope stays put"] = function(new)
    for _, hill in ipairs({ ".../\n../#\n./##\n####", ".\\\n.#\\\n.##\\\n####" }) do
      local trace = new(maps.drop(5, hill)):play("660")
      sim.equal({ trace:count("land"), #trace:during("slide"), trace[660].state }, { 1, 0, "idle" })
      sim.near(trace[660].x, trace[60].x, 0.001)
    end
  end,

  ["a slope that is too steep is slid down at the tuned rate, and gives no jump"] = function(new)
    local rows = {}
    for row = 0, 19 do
      rows[#rows + 1] = ("#"):rep(row + 2) .. "\\"
    end
    local map = "..@\n" .. table.concat(rows, "\n") .. "\n" .. ("#"):rep(90)
    local trace = new(map, { set = { ["body.max_slope"] = 30 } }):play("40; 5 jump; 300")
    sim.equal({ trace[30].state, trace[30].grounded, trace:count("jump") }, { "slide", false, 0 })
    sim.near((trace[60].vx - trace[30].vx) * math.sqrt(2), 8 / 2, 0.05)
    sim.equal(trace[345].state, "idle")
  end,
})
