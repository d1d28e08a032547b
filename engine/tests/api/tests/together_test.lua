-- What one mod's state or event gets from others that never heard of it.
local setting = require("setting")
local sim = require("pronk.sim")

local FLOOR = "\n" .. ("#"):rep(40)

local SINK = [[local it = pronk.ability("it")
  it:state("sink", { tags = "air", %s update = function(_, actor) actor.vy = -2 end })
  it:transition("start", { from = "fall", to = "sink" })]]
local HIGH = "@" .. ("\n."):rep(3) .. FLOOR

return setting.in_2d_and_3d({
  ["a handler runs during its states and tags alone"] = function(world)
    local game = world([[pronk.tag("lit")
      local it = pronk.ability("it", { data = { rising = 0, lit = 0 } })
      it:during("jump", function(self) self.rising = self.rising + 1 end)
      it:during({ "lit" }, function(self) self.lit = self.lit + 1 end)
      it:on("land", function(self, actor) actor:tag(self, "lit", { seconds = 0.1 }) end)]])
    local rising = 0
    for _, frame in ipairs(game:play("5; 120 jump")) do
      rising = rising + (frame.state == "jump" and 1 or 0)
    end
    sim.equal({ game:eval("player.abilities.it.rising, player.abilities.it.lit") }, { rising, 5 })
    setting.fails(function() world('pronk.ability("it"):during("jumpp", print)') end, "test.lua:1", '"jump"')
  end,

  ["a release fires on its own tick, once, and only from the states named"] = function(world)
    local game = world([[pronk.ability("it"):transition("loose",
      { from = "ground", release = "attack", action = function(_, actor) actor:emit("loose") end })]])
    local trace = game:play("5; 10 attack; 5; 1 tap=attack; 5; 5 jump attack; 5 jump; 100")
    sim.equal(trace:ticks("loose"), { 16, 21 })
  end,

  ["a new state in the air can land, dash and be hurt"] = function(world)
    sim.equal(world(SINK:format(""), { map = HIGH }):play("120")[120].state, "idle")
    local game = world(SINK:format(""), { map = HIGH })
    sim.equal(game:play("5; 1 dash")[6].state, "dash")
    sim.equal(game:play("15")[15].state, "sink")
    game:eval('require("base.life").hurt(player)')
    sim.equal(game:play("1")[1].state, "hurt")
  end,

  ["a state can lift off from level ground, which is not taken for a slope"] = function(world)
    local game = world([[local it = pronk.ability("it")
      it:state("float", { tags = "air", update = function(_, actor) actor.vy = 2 end })
      it:transition("start", { from = "ground", to = "float", action = function(_, a) a.grounded = false end })]])
    sim.equal(#game:play("30"):during("float"), 30)
  end,

  ["a state blocks an ability or one transition"] = function(world)
    for _, name in ipairs({ "dash", "dash.start" }) do
      local game = world(SINK:format(("blocks = %q,"):format(name)), { map = HIGH })
      sim.equal(game:play("5; 1 dash; 114; 1 dash"):ticks("dash"), { 121 })
    end
  end,

  ["a press goes to the stock jump first, and crystals and enemies refill a mod's move"] = function(world)
    local source = [[local it = pronk.ability("it", { data = { spent = false } })
      it:transition("flap", { press = "jump", when = function(self) return not self.spent end,
        action = function(self, actor) self.spent = true actor:emit("flap") end })
      it:on("refill", function(self) self.spent = false end)]]
    sim.equal(setting.events(world(source):play("2 jump; 1; 2 jump; 1; 2 jump")), "jump flap")
    for _, glyph in ipairs({ "*", "o" }) do
      local trace = world(source, { map = "@\n.\n.\n" .. glyph .. ("\n."):rep(9) .. FLOOR }):play("1 jump; 25; 1 jump")
      sim.equal({ trace:count("refill"), trace:count("flap") }, { 1, 2 })
    end
  end,

  ["handlers run at once and in order, with the event's arguments"] = function(world)
    local game = world([[for _, name in ipairs({ "b", "a" }) do
        pronk.ability(name):on("ping", function(_, actor, word, _, last) actor:emit(name .. word .. last) end)
      end
      pronk.ability("it"):on("jump", function(_, actor) actor:emit("ping", "-", nil, 3) actor:emit("after") end)]])
    sim.equal(setting.events(game:play("1 jump")), "jump ping b-3 a-3 after")
  end,

  ["a tag lasts while any owner holds it"] = function(world)
    local game = world('pronk.tag("wet") pronk.tag("wet") pronk.ability("one") pronk.ability("two")')
    game:eval('player:tag(player.abilities.one, "wet") player:tag(player.abilities.two, "wet", { seconds = 0.5 })')
    game:eval('player:untag(player.abilities.one, "wet")')
    game:play("29")
    sim.equal(game:eval('player:is("wet")'), true)
    game:play("1")
    sim.equal(game:eval('player:is("wet")'), false)
  end,

  ["an action's buffer is a tuning key, and without one a press lasts a tick"] = function(world)
    local source = [[pronk.action("hook", { buffer = %s })
      pronk.ability("it", { tuning = { patience = 0.1 } }):transition("hook", { press = "hook",
        when = function() return pronk.time() >= 0.5 end, action = function(_, actor) actor:emit("hook") end })]]
    local function hooks(buffer, ticks_early)
      return world(source:format(buffer)):play(29 - ticks_early .. "; 20 hook"):count("hook")
    end
    sim.equal({ hooks('"it.patience"', 6), hooks('"it.patience"', 7) }, { 1, 0 })
    sim.equal({ hooks("nil", 0), hooks("nil", 1) }, { 1, 0 })
  end,

  ["a respawn ends what is timed, and keeps grants and data"] = function(world)
    local game = world('pronk.ability("it", { data = { coins = 0, fuse = pronk.timer() } })')
    game:eval([[it = player.abilities.it; it.coins = 3; it.fuse:start(9); player:grant("air_jump")
      player:modify(it, "run.speed", { mul = 2, seconds = 9 }); player:modify(it, "jump.height", { add = 1 })
      require("base.life").kill(player)]])
    game:play("40")
    local asked = 'it.coins, it.fuse:running(), player:has("air_jump")'
    sim.equal({ game:eval(asked) }, { 3, false, true })
    sim.equal({ game:eval('player:tuning("run.speed"), player:tuning("jump.height")') }, { 8, 5 })
  end,
})
