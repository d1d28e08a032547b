local setting = require("setting")
local sim = require("pronk.sim")

local world, events = setting.world, setting.events

local FLOOR = "\n" .. ("#"):rep(40)

local ZONE = [[local zone = pronk.entity("zone", { glyph = "Z", merge = true })
  for _, event in ipairs({ "touch", "leave" }) do
    zone:on(event, function(_, _, other) other:emit("zone_" .. event) end)
  end
  pronk.ability("it"):on({ "touch", "leave" }, function(_, actor, other) actor:emit(other.kind) end)]]

return {
  ["contacts come to both actors, once for a merged region of any shape"] = function()
    local game = world(ZONE, { map = "...Z.Z\n@..ZZZ...Z" .. FLOOR })
    sim.equal(#game:actors("zone"), 2)
    sim.equal(events(game:play("60 right")), "zone zone_touch zone zone_leave")
  end,

  ["no speed skips a trigger"] = function()
    local game =
      world(ZONE, { map = "@.........Z" .. FLOOR, set = { ["dash.speed"] = 1500, ["dash.duration"] = 0.02 } })
    sim.equal(game:play("5 right dash"):count("zone_touch"), 1)
  end,

  ["those who touch an entity get leave when it is removed"] = function()
    local game = world(ZONE, { map = "@Z" .. FLOOR })
    game:play("10 right")
    game:eval('pronk.actors("zone")[1]:remove()')
    sim.equal(game:eval('#pronk.actors("zone")'), 0)
    game:save(
      ZONE
        .. ' pronk.ability("count", { data = { left = 0 } }):on("leave", function(self) self.left = self.left + 1 end)'
    )
    game:eval('zone = pronk.spawn("zone", player.x, player.y)')
    game:play("2")
    game:eval("zone:remove()")
    sim.equal({ game:eval("player.abilities.count.left, pronk.exists(zone)") }, { 1, false })
  end,

  ["an entity that removes itself on a touch can still be looked at by the other"] = function()
    local game = world(
      [[pronk.entity("coin", { glyph = "$" }):on("touch", function(_, actor) actor:remove() end)
      pronk.ability("it"):on("touch", function(_, actor, other) actor:emit(other.kind .. other.x) end)]],
      { map = "@.$$" .. FLOOR }
    )
    sim.equal(events(game:play("60 right")), "coin2.5 coin3.5")
    sim.equal(#game:actors("coin"), 0)
  end,

  ["a spawned entity has its own tuning, gets spawn, and has states of its own"] = function()
    local game = world([[local shot = pronk.entity("shot", { tuning = { speed = 1 } })
      shot:state("fall", { task = function() pronk.wait(1) end, next = "idle" })
      shot:state("idle", { enter = function(_, actor) actor:remove() end })
      shot:on("spawn", function(self, actor) actor.vx = self.speed end)]])
    game:eval('pronk.spawn("shot", 0, 9, 0, { speed = 6 }); pronk.spawn("shot", 0, 20)')
    game:play("30")
    local shots = game:actors("shot")
    sim.near(shots[1].x, 3, 1e-9)
    sim.near(shots[2].x, 0.5, 1e-9)
    game:play("40")
    sim.equal(#game:actors("shot"), 0)
  end,

  ["spawn hands over data, and an entity answers to its layer in any state"] = function()
    local game = world([[local shot = pronk.entity("shot", { layer = "enemy", data = { by = false } })
      shot:state("flying")
      shot:on("spawn", function(self) self.by:emit("mine") end)
      pronk.ability("it"):on("jump", function(_, actor) pronk.spawn("shot", 0, 9, 0, { by = actor }) end)]])
    sim.equal(events(game:play("2 jump")), "jump mine")
    game:eval('pronk.spawn("walker", 3, 1)')
    sim.equal({ game:eval('#pronk.actors("enemy"), player:is("enemy")') }, { 2, false })
    setting.fails(function() game:eval('pronk.spawn("shot", 0, 9, 0, { bye = 1 })') end, '"by"')
  end,

  ["an attached actor is carried until it lets go"] = function()
    local game = world('pronk.entity("balloon")')
    game:eval('balloon = pronk.spawn("balloon", 0, 9); balloon:attach(player)')
    game:play("60 right; 20")
    local x = game:actors("balloon")[1].x
    sim.near(x, game:player().x - 10.5, 1e-6)
    game:eval("balloon:attach()")
    game:play("60 right")
    sim.equal(game:actors("balloon")[1].x, x)
  end,

  ["a later glyph wins, a stock lift gives up its name, and an unclaimed glyph is a warning"] = function()
    local game = world('pronk.entity("lift", { glyph = "c" })', { map = "@c\n#?#" })
    sim.equal({ #game:actors("lift"), #game:actors("crate") }, { 1, 0 })
    sim.equal(game.warnings, { 'map:2: no entity has the glyph "?"' })
  end,

  ["queries leave out the asker and triggers, and layers choose"] = function()
    for dimensions = 2, 3 do
      local game = world("", { map = "..........#\n@.*..o..c.#" .. FLOOR, dimensions = dimensions })
      game:eval([[function look(layers)
        local hit = player:raycast({ x = 5 }, 30, { from = { x = player.x, y = 1.4 }, layers = layers })
        return hit.actor and hit.actor.kind or hit.material, math.floor(hit.distance + 0.5), hit.normal.x
      end]])
      sim.equal({ game:eval("look()") }, { "hoverer", 5, -1 })
      sim.equal({ game:eval('look("trigger")') }, { "crystal", 2, -1 })
      sim.equal({ game:eval('look({ "crate", "level" })') }, { "crate", 8, -1 })
      sim.equal({ game:eval('look("solid")') }, { "default", 10, -1 })
      sim.equal(game:eval("player:raycast({ y = 1 }, 30)"), nil)
      sim.near(game:eval('player:cast({ x = 1 }, 30, { layers = "level" }).distance'), dimensions == 2 and 9.1 or 9.15)
      sim.equal(game:eval("#player:overlap()"), 0)
      sim.equal(game:eval('player:overlap({ shape = { radius = 6 }, layers = "enemy" })[1]:is("hoverer")'), true)
    end
  end,

  ["move is swept, teleport is not, and resize fails where it would not fit"] = function()
    local game = world("", { map = "#....#\n@....#" .. FLOOR })
    sim.equal({ game:eval("player:resize(0.8, 1.5), player.height") }, { false, 0.9 })
    sim.near(game:eval("player:move(20, 0).distance"), 4.1)
    sim.equal(
      { game:eval("player.wall.normal.x, player:resize(0.8, 1.5), player.height, player.y") },
      { -1, true, 1.5, 1 }
    )
    game:eval("player:teleport(20, 5)")
    sim.equal({ game:player().x, game:player().grounded }, { 20, false })
  end,
}
