local setting = require("setting")
local sim = require("pronk.sim")

local world = setting.world

local function modify(game, owner, key, change)
  game:eval(('player:modify(player.abilities.%s, "%s", %s)'):format(owner, key, change))
end

local ORDERS = { 'pronk.ability("one") pronk.ability("two")', 'pronk.ability("two") pronk.ability("one")' }

return {
  ["adds come before muls in either order, and a thousand rounds leave the base exact"] = function()
    for _, source in ipairs(ORDERS) do
      local game = world(source)
      modify(game, "one", "run.speed", "{ mul = 1.5 }")
      modify(game, "two", "run.speed", "{ add = 2 }")
      sim.equal(game:play("30 right")[30].vx, 15)
      game:eval('player:unmodify(player.abilities.two, "run.speed")')
      sim.equal(game:play("30 right")[30].vx, 12)
      game:eval([[local one, two = player.abilities.one, player.abilities.two
        for i = 1, 1000 do
          player:modify(one, "run.speed", { mul = 1 + i / 7 }) player:modify(two, "run.speed", { add = i / 3 })
          player:unmodify(one, "run.speed") player:unmodify(two, "run.speed")
        end]])
      sim.equal(game:play("30 right")[30].vx, 8)
    end
  end,

  ["a timed set wins in either order, and leaves the air jumps there to use"] = function()
    for _, source in ipairs(ORDERS) do
      local game = world(source, { map = "@\n" .. (".\n"):rep(90) .. "#", grant = "air_jump" })
      modify(game, "one", "air_jump.count", "{ add = 1 }")
      modify(game, "two", "air_jump.count", "{ set = 0, seconds = 1 }")
      sim.equal(game:play(("1 jump; 9;"):rep(5) .. "10"):count("air_jump"), 0)
      sim.equal(game:play(("1 jump; 9;"):rep(5)):count("air_jump"), 2)
    end
  end,

  ["of two sets the later ability's wins, and false is a value"] = function()
    local game = world(ORDERS[1])
    modify(game, "two", "dash.invincible", "{ set = false }")
    modify(game, "one", "dash.invincible", "{ set = true }")
    sim.equal(game:eval("player.abilities.dash.invincible"), false)
  end,

  ["a state's modifiers last as long as it does, beside its owner's own"] = function()
    local game = world([[local it = pronk.ability("it")
      it:state("slow", { tags = "ground", modify = { ["run.speed"] = { mul = 0.5 } } })]])
    modify(game, "it", "run.speed", "{ add = 2 }")
    game:eval('player:go("slow")')
    game:play("1")
    sim.equal(game:eval('player:tuning("run.speed")'), 5)
    game:play("1 jump")
    sim.equal(game:eval('player:tuning("run.speed")'), 10)
  end,

  ["a modifier is one actor's alone, and reaches the mover"] = function()
    local game = world(ORDERS[1], { map = "@..#\n########", bots = 1 })
    modify(game, "one", "body.step_height", "{ set = 1 }")
    assert(game:play("40 right"):highest("x") > 3)
    sim.equal(game:eval('pronk.actors("player")[2]:tuning("body.step_height")'), 0.35)
  end,

  ["the host's setting wins over pronk.tune, which wins over the default"] = function()
    local source = 'pronk.tune({ ["run.speed"] = 5, ["jump.height"] = 2 })'
    local game = world(source, { set = { ["run.speed"] = 6 } })
    sim.equal({ game:eval('player:tuning("run.speed"), player:tuning("jump.height")') }, { 6, 2 })
  end,

  ["each actor has its own deep copy of data, and a key may be nil for a while"] = function()
    local game = world('pronk.ability("it", { data = { bag = { coins = {} }, target = false } })', { bots = 1 })
    game:eval(
      "local it = player.abilities.it; it.bag.coins[1] = 5; it.target = nil; assert(it.target == nil); it.target = 3"
    )
    sim.equal(game:eval('#pronk.actors("player")[2].abilities.it.bag.coins'), 0)
  end,

  ["a timer counts whole ticks, can be restarted and stopped, and rings once"] = function()
    local game = world('pronk.ability("it", { data = { fuse = pronk.timer("bang") } })')
    game:eval("fuse = player.abilities.it.fuse; fuse:start(0.5)")
    game:play("15")
    sim.equal({ game:eval("fuse:running(), fuse:left()") }, { true, 0.25 })
    game:eval("fuse:start(0.504)")
    sim.equal(game:play("90"):ticks("bang"), { 45 })
    game:eval("fuse:start(1); fuse:start(0.1)")
    sim.equal(game:play("90"):ticks("bang"), { 111 })
    game:eval("fuse:start(0.1); fuse:stop()")
    sim.equal(game:play("90"):count("bang"), 0)
  end,
}
