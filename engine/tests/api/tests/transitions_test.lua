local setting = require("setting")
local sim = require("pronk.sim")

local world, events = setting.world, setting.events

local SAY = "local function say(word) return function(_, actor) actor:emit(word) end end "

return {
  ["exit, action and enter run in that order, and the action gets what when returned"] = function()
    local trace = world(SAY .. [[local it = pronk.ability("it")
      it:state("a", { exit = say("exit") })
      it:state("b", { enter = say("enter"), update = say("update"), after_move = say("after") })
      it:transition("in", { from = "idle", to = "a", press = "interact" })
      it:transition("on", { from = "a", to = "b", when = function() return "x", "y" end,
        action = function(_, actor, first, second) actor:emit(first .. second) end })
      it:on("tick", function(_, actor) if actor:is("b") then actor:emit("ticked") end end)]]):play("1; 1 interact")
    sim.equal(events(trace), "exit xy enter update ticked after")
  end,

  ["priority wins, then order of definition, and one press has one effect"] = function()
    local source = SAY
      .. [[local it = pronk.ability("it")
      it:transition("first", { press = "interact", action = say("first") })
      it:transition("second", { press = "interact", action = say("second"), priority = %d })]]
    sim.equal(events(world(source:format(0)):play("9 interact")), "first")
    sim.equal(events(world(source:format(1)):play("9 interact")), "second")
  end,

  ["in one tick no transition fires twice and no state is entered twice"] = function()
    local trace = world(SAY .. [[local it = pronk.ability("it")
      it:state("a", { enter = say("a") })
      it:state("b", { enter = say("b") })
      it:transition("in", { from = "idle", to = "a" })
      it:transition("there", { from = "a", to = "b" })
      it:transition("back", { from = "b", to = "a" })
      it:transition("always", { action = say("-") })]]):play("2")
    sim.equal(events(trace), "a b - a b -")
  end,

  ["an event reaches transitions once, even after others have fired in that tick"] = function()
    local source = SAY
      .. 'pronk.ability("it"):transition("roll", { from = "ground", on = "land", action = say("roll") })'
    local trace = world(source):play("90 jump")
    sim.equal(trace:ticks("roll"), { trace:ticks("land")[1] + 1 })
  end,

  ["from and except also see the tags that an actor was given"] = function()
    local game = world(SAY .. setting.on_press('actor:tag(self, "lit", { seconds = 0.05 })') .. [[pronk.tag("lit")
      it:transition("glow", { from = "lit", except = "air", action = say("glow") })]])
    sim.equal(game:play("1; 9 interact"):ticks("glow"), { 2, 3, 4 })
    sim.equal(game:play("2 jump; 5 jump interact"):count("glow"), 0)
  end,

  ["any leaves out the states that cannot be interrupted, and go does not"] = function()
    local game = world(setting.on_press('actor:emit("pressed")'))
    game:eval('require("base.life").hurt(player)')
    sim.equal(game:play("3; 1 interact"):count("pressed"), 0)
    game:eval('player:go("fall")')
    sim.equal(game:play("1")[1].state, "fall")
  end,

  ["a patch replaces keys, and its function gets the one that it replaces"] = function()
    local game = world(
      [[pronk.patch("jump.start", { action = function(stock, self, actor) stock(self, actor) actor:emit("one") end })
      pronk.patch("jump.start", { press = "interact",
        action = function(last, self, actor) last(self, actor) actor:emit("two") end })
      pronk.patch("wall.jump", { when = function(none) return none() end })]]
    )
    sim.equal(events(game:play("5 jump; 5 interact")), "jump one two")
  end,

  ["disabling, replacing and patching end when the file stops saying so"] = function()
    for _, source in ipairs({
      'pronk.disable("dash.start")',
      'pronk.ability("blink", { replaces = "dash" })',
      'pronk.patch("dash.start", { from = "air" })',
    }) do
      local game = world(source)
      sim.equal(game:play("5 dash; 1"):count("dash"), 0)
      game:save("")
      sim.equal(game:play("5 dash"):count("dash"), 1)
    end
  end,

  ["a replacement may take the names of what it replaces"] = function()
    for _, name in ipairs({ "blink", "dash" }) do
      local game = world(([[local it = pronk.ability("%s", { replaces = "dash" })
        it:state("dash", { update = function(_, actor) actor.vx = 1 end })
        it:transition("start", { to = "dash", press = "dash" })]]):format(name))
      sim.equal(game:play("30 dash")[30].vx, 1)
    end
  end,

  ["two owners' blocks never undo each other"] = function()
    local game = world('pronk.ability("one") pronk.ability("two")')
    game:eval(
      'player:block(player.abilities.one, "dash"); player:block(player.abilities.two, "dash.start", { seconds = 1 })'
    )
    game:eval('player:unblock(player.abilities.one, "dash")')
    sim.equal(game:play(("1 dash; 9;"):rep(8)):ticks("dash"), { 61 })
  end,

  ["a task waits whole ticks, leads on, and is closed when cancelled"] = function()
    local source = [[local it = pronk.ability("it")
      it:state("pose", { next = "idle", task = function(_, actor)
        local _ <close> = setmetatable({}, { __close = function() actor:emit("closed") end })
        pronk.wait(0.25) actor:emit("half") pronk.wait(0.25) actor:emit("whole") end })
      it:transition("start", { from = "idle", to = "pose", press = "interact" })]]
    local trace = world(source):play("1; 40 interact")
    sim.equal({ trace:ticks("half"), trace:ticks("whole"), #trace:during("pose") }, { { 17 }, { 32 }, 30 })
    sim.equal(events(world(source):play("1; 20 interact; 30 dash")), "half closed dash")
  end,

  ["revoking an ability takes its state, tags and modifiers along"] = function()
    local game = world([[local it = pronk.ability("it", { locked = true, modify = { ["jump.height"] = { add = 1 } } })
      it:state("stuck", { enter = function(self, actor) actor:tag(self, "invincible") end })
      it:transition("start", { from = "idle", to = "stuck" })]])
    local asked = 'player.state, player:is("invincible"), player:tuning("jump.height")'
    sim.equal({ game:eval('player:grant("it"), player:grant("it")') }, { true, false })
    game:play("2")
    sim.equal({ game:eval(asked) }, { "stuck", true, 5 })
    game:eval('player:revoke("it")')
    game:play("2")
    sim.equal({ game:eval(asked) }, { "idle", false, 4 })
  end,

  ["buttons say when they were pressed and released, and for how long they were held"] = function()
    local trace = world([[pronk.ability("it"):on("tick", function(_, actor)
      local button = actor.input.attack
      if button.pressed then actor:emit("down") end
      if button.released then actor:emit("up" .. button.held_for) end end)]]):play("2; 30 attack; 5")
    sim.equal({ trace:ticks("down"), trace:ticks("up0.5") }, { { 3 }, { 33 } })
  end,

  ["a hundred actions each keep their own presses"] = function()
    local game = world([[local it = pronk.ability("it")
      for i = 1, 100 do
        pronk.action("a" .. i)
        it:transition("t" .. i, { press = "a" .. i, action = function(_, actor) actor:emit("e" .. i) end })
      end]])
    sim.equal(events(game:play("1 a3; 1 a99; 1 a70 a100")), "e3 e99 e70 e100")
  end,
}
