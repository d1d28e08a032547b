local maps = require("maps")
local sim = require("pronk.sim")

return maps.in_both({
  ["landing on an enemy bounces uncut and refills, and the enemy lives"] = function(new)
    local world = new(maps.drop(5, "..o\n" .. (".\n"):rep(9) .. "###"))
    local trace = world:play("80")
    local frame = trace[trace:ticks("bounce")[1]]
    sim.equal({ frame.events, trace:count("hurt"), #world:actors("hoverer") }, { { "refill", "bounce" }, 0, 1 })
    sim.near(trace:during("launched"):highest() - frame.y, 3)
  end,

  ["a slanting fall on the seam of two enemies does no harm"] = function(new)
    for step = 0, 15 do
      for _, way in ipairs({ -1, 1 }) do
        local world = new("@\n" .. (".\n"):rep(4) .. ("o"):rep(20) .. "\n.\n" .. ("#"):rep(20))
        world:eval(("player:teleport(%s, 7)"):format(10 + step / 16))
        local trace = world:play(way > 0 and "34 right" or "34 left")
        sim.equal({ trace:count("bounce"), trace:count("hurt") }, { 1, 0 })
      end
    end
  end,

  ["two enemies landed on at once make one bounce and no harm"] = function(new)
    local world = new("@\n.\n.\n.\n.\noo\n.\n.\n##", { spawn = { x = 1, y = 9 } })
    local trace = world:play("50")
    sim.equal({ trace:count("bounce"), trace:count("hurt") }, { 1, 0 })
  end,

  ["a side touch knocks back, takes the controls, and then spares for a second"] = function(new)
    local trace = new("......@.o#\n##########"):play("150 right")
    local hurts = trace:ticks("hurt")
    sim.equal({ trace[hurts[1] + 1].state, trace[hurts[1] + 18].state }, { "hurt", "hurt" })
    assert(trace[hurts[1] + 19].state ~= "hurt" and trace[hurts[1] + 5].vx < 0)
    sim.equal(hurts[2] - hurts[1], 60)
  end,

  ["spikes kill even the invincible, once, and a respawn resets what is timed"] = function(new)
    local world = new("@.J..^^\n#########", {
      source = [[pronk.ability("charm", { data = { kept = 0, fuse = pronk.timer("bang") } })
      :on("unlock", function(self, actor)
        self.kept = 7
        self.fuse:start(3)
        actor:tag(self, "invincible", { seconds = 60 })
        actor:modify(self, "jump.height", { add = 1, seconds = 60 })
        actor:modify(self, "dash.speed", { add = 1 })
      end)]],
    })
    local trace = world:play("45 right; 200")
    sim.equal(
      { trace:count("die"), trace:count("respawn"), trace:count("bang"), #trace:during("dead") },
      { 1, 1, 0, 30 }
    )
    sim.equal({ trace[245].x, trace[245].state }, { 0.5, "idle" })
    local asked = 'player:is"invincible", player:tuning"jump.height", player:tuning"dash.speed", player:has"air_jump"'
    sim.equal({ world:eval(asked .. ", player.abilities.charm.kept") }, { false, 4, 25, true, 7 })
  end,

  ["a state asked for in the tick of a death does not undo it"] = function(new)
    local world = new(maps.FLAT)
    world:eval('require("base.life").kill(player); player:go("launched")')
    local trace = world:play("60")
    sim.equal({ #trace:during("dead"), trace:count("respawn") }, { 30, 1 })
  end,

  ["a pit kills, and a checkpoint is where the player comes back"] = function(new)
    local trace = new("@.!\n####"):play("45 right; 200")
    sim.equal({ trace:count("die"), trace[245].x, trace[245].state }, { 1, 2.5, "idle" })
  end,
})
