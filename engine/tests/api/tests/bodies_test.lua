local setting = require("setting")
local sim = require("pronk.sim")

local FLOOR = "\n" .. ("#"):rep(40)
local HALL = ("#"):rep(40) .. ("\n#"):rep(9) .. "\n#....@" .. FLOOR

return setting.in_2d_and_3d({
  ["the player has its size, and wish is the stick turned by the camera"] = function(world, dimensions)
    local game, is_3d = world(""), dimensions == 3
    sim.equal({ game:eval("pronk.dimensions, player.height") }, { dimensions, is_3d and 1.8 or 0.9 })
    game:play("1 up yaw=90")
    local x, y, stick = game:eval("player.wish.x, player.wish.y, player.input.move.y")
    sim.near(x, is_3d and -1 or 0, 1e-9)
    sim.equal({ y, stick }, { is_3d and 0 or 1, 1 })
    game:play("3 left yaw=0; 30")
    sim.near(game:eval("player.facing.x"), -1, 1e-9)
  end,

  ["a still actor knows what it touches"] = function(world)
    local game = world("", { map = HALL })
    game:play("60 left; 30")
    local asked = "player.ground.normal.y, player.ground.material, player.ground.actor, player.ground.velocity.x"
    sim.equal({ game:eval(asked) }, { 1, "default", false, 0 })
    sim.equal({ game:eval("player.wall.normal.x, player.ceiling") }, { 1, false })
  end,

  ["land comes in the tick of the landing, with its impact, and the state changes in the next"] = function(world)
    local trace = world([[pronk.ability("it"):on("land", function(_, actor)
      actor:emit(actor.state .. math.floor(actor.ground.impact)) end)]]):play("90 jump")
    local tick = trace:ticks("land")[1]
    sim.equal({ trace[tick].grounded, trace[tick].events }, { true, { "land", "fall16" } })
    sim.equal(trace[tick + 1].state, "idle")
  end,

  ["gravity acts only in a tick that asks for it"] = function(world)
    local game = world('pronk.ability("it"):state("float")')
    game:eval('player:teleport(10, 5) player:go("float")')
    sim.equal(game:play("30"):lowest(), 5)
  end,

  ["launch rises exactly, ends coyote time and emits nothing, and only jump is cut"] = function(world)
    for state, height in pairs({ launched = 2, jump = 0.5 }) do
      local game = world("")
      game:eval(('require("base.jump").launch(player, 2) player:go("%s")'):format(state))
      local trace = game:play("60")
      sim.near(trace:highest(), 1 + height)
      sim.equal(setting.events(trace), "land")
    end
    local game = world("", { map = "@\n#" })
    while game:play("1 right")[1].state ~= "fall" do
    end
    game:eval('require("base.jump").launch(player, 1)')
    sim.equal(game:play("1 jump"):count("jump"), 0)
  end,

  ["upside down, a jump is the same and the trace is in world axes"] = function(world)
    local game = world("", { map = HALL })
    game:eval("player.up = -1")
    game:play("90")
    local rest, trace = game:player(), game:play("90 jump")
    assert(rest.grounded and rest.y > 9 and trace[1].vy < 0)
    sim.near(trace:lowest(), rest.y - 4)
    sim.equal(game:eval("player.ground.normal.y"), -1)
  end,

  ["no_steer leaves the level speed alone, and invincible stops hurt but not kill"] = function(world)
    local game = world('pronk.ability("it")')
    game:eval('for _, tag in ipairs({ "no_steer", "invincible" }) do player:tag(player.abilities.it, tag) end')
    game:eval('player.vx = 3; require("base.life").hurt(player)')
    sim.equal(game:play("30 left"):lowest("vx"), 3)
    game:eval('require("base.life").kill(player)')
    sim.equal(game:play("40"):count("respawn"), 1)
  end,

  ["a solid carries its rider through anything, and crushes what has no room"] = function(world)
    local source = [[pronk.entity("slab", { glyph = "L", body = "solid", material = "steel",
      tuning = { vx = 0, vy = 0 } }):on("tick", function(self, actor) actor.vx, actor.vy = self.vx, self.vy end)]]
    local game = world(source, { map = "@\nL.#" .. FLOOR, set = { ["slab.vx"] = 1 } })
    game:play("61")
    sim.near(game:player().x, 1.5)
    local asked = "player.vx, player.ground.velocity.x, player.ground.material, player.ground.actor.kind"
    sim.equal({ game:eval(asked) }, { 0, 1, "steel", "slab" })
    game:play("180")
    sim.near(game:actors("slab")[1].x, 4.5)
    game = world(source, { map = "L\n.\n.\n@" .. FLOOR, set = { ["slab.vy"] = -4 } })
    sim.equal(game:play("55"):count("die"), 1)
  end,

  ["a character stops at a wall, a trigger does not, and a pushable is pushed"] = function(world)
    local game = world(
      [[local function drift(_, actor) actor.vx = 6 end
      pronk.entity("ball", { glyph = "B", body = "character" }):on("tick", drift)
      pronk.entity("ghost", { glyph = "H" }):on("tick", drift)
      pronk.entity("box", { glyph = "X", body = "pushable" })]],
      { map = "HB.#\n####\n.\n.\n@X" .. FLOOR }
    )
    game:play("60 right")
    sim.near(game:actors("ball")[1].x, 2.5)
    sim.near(game:actors("ghost")[1].x, 6.5)
    assert(game:actors("box")[1].x > 4)
  end,

  ["touching comes from the first tick until leave"] = function(world)
    local trace = world(
      [[local zone = pronk.entity("zone", { glyph = "Z" })
      for _, event in ipairs({ "touch", "touching", "leave" }) do
        zone:on(event, function(_, _, other) other:emit("zone_" .. event) end)
      end]],
      { map = "@..Z" .. FLOOR }
    ):play("60 right")
    local ticks = trace:ticks("zone_touching")
    sim.equal({ trace:ticks("zone_touch"), trace:ticks("zone_leave") }, { { ticks[1] }, { ticks[1] + #ticks } })
  end,

  ["an entity gives its tags for exactly as long as one is touched"] = function(world)
    local trace = world(
      [[pronk.entity("mist", { glyph = "Z", gives = "damp" }):on("touching", function(_, _, other) other:emit("in") end)
      pronk.ability("it"):transition("feel", { from = "damp", action = function(_, actor) actor:emit("felt") end })]],
      { map = "@..ZZZ" .. FLOOR }
    ):play("70 right")
    local inside, felt = trace:ticks("in"), trace:ticks("felt")
    sim.equal({ felt[1], felt[#felt], #felt }, { inside[1] + 1, inside[#inside] + 1, inside[#inside] - inside[1] + 1 })
  end,

  ["casts take boxes, balls and capsules, from anywhere"] = function(world)
    local game = world("", { map = HALL })
    for shape, distance in pairs({
      ["{ width = 2, height = 1 }"] = 3,
      ["{ radius = 0.25 }"] = 3.75,
      ["{ radius = 0.5, height = 3 }"] = 3.5,
    }) do
      game:eval(("hit = player:cast({ x = -1 }, 9, { from = { x = 5, y = 5 }, shape = %s })"):format(shape))
      sim.near(game:eval("hit.distance"), distance)
      sim.near(game:eval("hit.point.x"), 1)
      sim.near(game:eval("hit.normal.x"), 1)
    end
  end,
})
