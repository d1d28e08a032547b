-- Scripts' writes to actors reach the bodies, whoever makes them and whenever.
local setting = require("setting")
local sim = require("pronk.sim")

return setting.in_2d_and_3d({
  ["an entity with no callback of its own obeys a handle to it"] = function(world)
    local source = 'pronk.entity("coin", { glyph = "C", body = "trigger" })\n'
      .. setting.on_press('pronk.actors("coin")[1].vx = 6')
    local game = world(source, { map = "@...C\n######" })
    game:play("5; 10 interact")
    sim.near(game:actors("coin")[1].x, 5.5, 1e-9)
  end,

  ["an entity for players only hears nothing of others, even as they go"] = function(world)
    local game = world(
      [[
      local mat = pronk.entity("mat", { glyph = "M", shape = { width = 3 }, players_only = true, data = { log = "" } })
      mat:on({ "touch", "leave" }, function(self, _, other) self.log = self.log .. other.kind .. " " end)
    ]],
      { map = "@....Mo.......\n##############" }
    )
    game:play("2")
    game:eval('pronk.actors("hoverer")[1]:remove()')
    game:play("70 right")
    sim.equal(game:eval('pronk.actors("mat")[1].abilities.mat.log'), "player player ")
  end,

  ["a speed that is set and taken back within a tick leaves a solid still"] = function(world)
    local game = world(
      [[
      local slab = pronk.entity("slab", { glyph = "S", body = "solid" })
      slab:state("on", { update = function(_, it) it.vx = 5.0 end, after_move = function(_, it) it.vx = 0.0 end })
    ]],
      { map = "@...S\n######" }
    )
    game:play("10")
    sim.equal(game:actors("slab")[1].x, 4.5)
  end,

  ["a mod that clears the fields of a button or a surface stops nothing"] = function(world)
    local clear = "actor.input.jump.held, actor.input.jump.pressed = nil, nil; actor.ground.material = nil"
    local trace = world(setting.on_press(clear)):play("2; 1 interact; 80 jump; 2; 80 jump")
    sim.equal({ trace:count("jump"), trace:count("land") }, { 2, 2 })
  end,

  ["a fastest fall below zero is no fall"] = function(world)
    local game = world(setting.on_press('actor:modify(self, "gravity.max_fall", { add = -100 })'))
    game:play("1 interact; 120 jump")
    sim.near(game:player().y, 5, 0.01)
  end,

  ["upward speed on the ground meets gravity at once"] = function(world)
    local game = world(setting.on_press("actor.vy = 14"))
    game:play("2; 1 interact; 33")
    sim.near(game:player().y, 5, 0.01)
  end,

  ["a launch after the state's update still rises exactly, from the ground or from a fall"] = function(world)
    local source = [[pronk.ability("it"):on("tick", function(_, actor)
      if actor.input.interact.pressed then require("base.jump").launch(actor, 3) end end)]]
    for _, before in ipairs({ "5", "5 right", "50 jump" }) do
      local game = world(source)
      game:play(before)
      local from = game:player().y
      game:play("30 interact")
      sim.near(game:player().y - from, 3, 0.002)
    end
  end,

  ["a state has neither the gravity nor the fastest fall of the one before"] = function(world)
    local game = world([[local it = pronk.ability("it")
      it:state("float", { update = function(_, actor) actor.max_fall = 1 end })
      it:state("drop", { update = function(_, actor) actor.gravity = 600 end })
      it:transition("up", { from = "idle", to = "float", press = "interact",
        action = function(_, actor) require("base.jump").launch(actor, 4) end })
      it:transition("down", { from = "float", to = "drop", press = "attack" })]])
    game:play("5; 30 interact")
    sim.near(game:player().vy, 14, 1e-9)
    game:play("3 attack")
    sim.near(game:player().vy, -16, 1e-9)
  end,

  ["a carrier lifts a standing actor off the ground, however slowly"] = function(world)
    for _, speed in ipairs({ 0.2, 6 }) do
      local game = world([[pronk.entity("balloon")
        pronk.ability("it"):state("hang", { update = function(_, actor) actor.vy = 0 end })]])
      game:play("5")
      game:eval(('balloon = pronk.spawn("balloon", 0, 9); balloon.vy = %s; player:attach(balloon)'):format(speed))
      game:eval('player:go("hang")')
      sim.near(game:play("60")[60].y, 1 + speed, 0.01)
    end
  end,
})
