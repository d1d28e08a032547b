local setting = require("setting")
local sim = require("pronk.sim")

local world = setting.world

local function with_data(data) return ('pronk.ability("it", { data = { %s } })'):format(data) end

return {
  ["after a hundred saves a handler still runs once and a modifier counts once"] = function()
    local source = [[local it = pronk.ability("it", { data = { landings = 0 } })
      it:on("land", function(self) self.landings = self.landings + 1 end)
      it:on("tick", function(self, actor) actor:modify(self, "run.speed", { mul = 1.5 }) end) -- ]]
    local game = world(source)
    for save = 1, 100 do
      game:save(source .. save)
      game:play("1")
    end
    sim.equal(game:play("90 right jump")[90].vx, 12)
    sim.equal(game:eval("player.abilities.it.landings"), 1)
  end,

  ["data keeps its values, and a key takes a new default only when its type changes"] = function()
    local game = world(with_data("kept = 1, gone = 1"), { bots = 1 })
    game:eval('it, other = player.abilities.it, pronk.actors("player")[2].abilities.it; it.kept = 5')
    game:save(with_data("kept = 2, bag = {}"))
    sim.equal({ game:eval("it.kept, it.bag ~= other.bag, (pcall(function() return it.gone end))") }, { 5, true, false })
    game:save(with_data("kept = 2, bag = 7"))
    sim.equal({ game:eval("it.kept, it.bag") }, { 5, 7 })
  end,

  ["a running timer goes on, under its new event"] = function()
    local game = world(with_data('fuse = pronk.timer("old")'))
    game:eval("player.abilities.it.fuse:start(0.5)")
    game:play("10")
    game:save(with_data('fuse = pronk.timer("new")'))
    local trace = game:play("60")
    sim.equal({ trace:ticks("old"), trace:ticks("new") }, { {}, { 30 } })
  end,

  ["an actor stays in a state that is saved, and drops out of one that is gone, with what that held"] = function()
    local source = [[pronk.ability("it"):state("%s", {
      enter = function(self, actor) actor:tag(self, "no_steer") end, update = function(_, actor) actor.vx = %d end })]]
    local game = world(source:format("drift", 1))
    game:eval('player:go("drift")')
    game:play("1")
    game:save(source:format("drift", 2))
    sim.equal(game:play("1")[1].vx, 2)
    game:save(source:format("other", 2))
    sim.equal(game:play("30 right")[30].vx, 8)
  end,

  ["a task under way keeps the data that a save takes away"] = function()
    local source = 'pronk.ability("it", { data = { %s = "done" } }):state("a", { next = "idle",'
      .. " task = function(self, actor) pronk.wait(0.5) actor:emit(self.%s) end })"
    local game = world(source:format("word", "word"))
    game:eval('player:go("a")')
    game:play("1")
    game:save(source:format("name", "name"))
    sim.equal(setting.events(game:play("40")), "done")
  end,

  ["a task finishes on its old code, and is named if that takes long"] = function()
    local source =
      'pronk.ability("it"):state("a", { next = "idle", task = function(_, actor) pronk.wait(3) actor:emit("%s") end })'
    local game = world(source:format("old"))
    game:eval('player:go("a")')
    game:play("1")
    game:save(source:format("new"))
    sim.equal({ setting.events(game:play("200")), game:player().state }, { "old", "idle" })
    assert(#game.warnings == 1 and game.warnings[1]:find('test.lua:1: the task of "a"', 1, true))
  end,

  ["entities come, are placed anew when their shape changes, and go, while the rest play on"] = function()
    local game = world("", { map = "@..Z...e\n" .. ("#"):rep(20) })
    game:play("30")
    local walker = game:actors("walker")[1].x
    game:save('pronk.entity("zone", { glyph = "Z" })')
    game:eval('pronk.actors("zone")[1].y = 5')
    game:save('pronk.entity("zone", { glyph = "Z" }) -- edited')
    sim.equal(game:actors("zone")[1].y, 5)
    game:save('pronk.entity("zone", { glyph = "Z", shape = { width = 2 } })')
    sim.equal({ game:eval('#pronk.actors("zone"), pronk.actors("zone")[1].width') }, { 1, 2 })
    game:save("")
    sim.equal({ #game:actors("zone"), game:actors("walker")[1].x }, { 0, walker })
  end,

  ["a suspended ability loses its states, tags, modifiers and data, and comes back with its next save"] = function()
    local source = [[local it = pronk.ability("it", { data = { ticks = 0 } })
      it:on("tick", function(self, actor)
        self.ticks = self.ticks + 1
        actor:modify(self, "run.speed", { mul = 2 })
        assert(self.ticks ~= %d)
      end)]]
    local game = world(source:format(20))
    setting.fails(function() game:play("60 right") end, "test.lua:5")
    sim.equal(game:player().vx, 8)
    game:save(source:format(0))
    sim.equal({ game:play("30 right")[30].vx, game:eval("player.abilities.it.ticks") }, { 16, 30 })
  end,
}
