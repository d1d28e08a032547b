local setting = require("setting")
local sim = require("pronk.sim")

local tests = {}

-- Each is on the second line of its file, and runs on a press.
for body, hint in pairs({
  ["local _ = actor.gronded"] = '"grounded"',
  ["actor.sate = 1"] = '"state"',
  ['actor.state = "fall"'] = "actor:go",
  ["actor.grounded = 5"] = "false",
  ["actor.width = 2"] = "actor:resize",
  ["actor.facing = { x = 1 }"] = "set its x",
  ["actor.input = nil"] = "actor.input",
  ["actor.yaw = 90"] = "spin",
  ["actor.wall = {}"] = "actor.wall",
  ["actor.facing.x = 0 / 0"] = "actor.facing.x",
  ['actor.start.y = "high"'] = "actor.start.y",
  ['actor.is("idle")'] = "colon",
  ['actor:modify(self, "run.speed", { mul = 1e308 })'] = "infinite",
  ["actor.up = 0"] = "1 or -1",
  ["actor.vx = 0 / 0"] = "NaN",
  ["actor.y = math.huge"] = "infinity",
  ['actor.vy = "fast"'] = "not a number",
  ["actor.vx = nil"] = "not a number",
  ["actor.vx = (function() return 0 / 0 end)()"] = "NaN",
  ["actor:teleport(0 / 0, 1)"] = "NaN",
  ['actor:go("wall_slid")'] = '"wall_slide"',
  ['return actor:go("idel")'] = '"idle"',
  ['actor.go("idle")'] = "colon",
  ['actor:is("invincable")'] = '"invincible"',
  ['actor:tag(self, "no_stear")'] = '"no_steer"',
  ['actor:tag("no_steer")'] = "self",
  ['actor:tag(self, "no_steer", { second = 1 })'] = '"seconds"',
  ['actor:block(self, "dash.strat")'] = '"dash.start"',
  ['actor:grant("airjump")'] = '"air_jump"',
  ["local _ = actor.input.jmup"] = '"jump"',
  ["local _ = actor.input.jump.hold"] = '"held"',
  ["local _ = actor.wish.w"] = "vector",
  ['actor:modify(self, "run.sped", { mul = 2 })'] = '"run.speed"',
  ['actor:modify(self, "dash.invincible", { mul = 2 })'] = "boolean",
  ['actor:tuning("height")'] = '.height"',
  ["self.power = 2"] = "tuning",
  ["self.cuont = 2"] = '"count"',
  ["local _ = self.powr"] = '"power"',
  ["self.fuse:strat(1)"] = '"start"',
  ["self.fuse:start()"] = "seconds",
  ["counter = 1"] = '"counter"',
  ["prnt(1)"] = '"print"',
  ['pronk.spwan("crate", 1, 1)'] = '"spawn"',
  ['pronk.spawn("create", 1, 1)'] = '"crate"',
  ["pronk.wait(1)"] = "task",
  ['pronk.tune({ ["run.speed"] = 1 })'] = "top level",
  ['actor:raycast({ x = 1 }, 5, { layers = "enemies" })'] = '"enemy"',
  ['require("base.jmup")'] = '"base.jump"',
  ['local crate = pronk.spawn("crate", 1, 5) crate:remove() crate.vx = 1'] = "removed",
  ["error({})"] = "table",
  ["error(404)"] = "404",
  ["actor:raycast({ X = 1 }, 5)"] = '"x"',
  ['actor:go("air")'] = "it may be dash, dead, fall",
  ['require("base.jump").launch(actor)'] = "jump.lua:",
  ['require("base.jump").launch(actor, 0 / 0)'] = "NaN",
  ['require("base.run").steer(self)'] = 'the self of "probe"',
  ['require("base.life").hurt(actor, { x = 1 })'] = "life.hurt takes",
}) do
  tests["in play: " .. body] = function()
    local options = "{ tuning = { power = 1 }, data = { count = 0, fuse = pronk.timer() } }"
    local game = setting.world(setting.on_press(body, options))
    setting.fails(function() game:play("1; 1 interact") end, "test.lua:2: ", hint)
    sim.equal(game:play("30 right interact")[30].vx, 8)
  end
end

for source, hint in pairs({
  ['pronk.ability("it", { tunning = {} })'] = '"tuning"',
  ['pronk.ability("it", { tuning = { a = { defualt = 1 } } })'] = 'entry key "defualt"; did you mean "default"',
  ['pronk.ability("it", { tuning = { a = 1 }, data = { a = 1 } })'] = "both",
  ['pronk.ability("dash")'] = "dash.lua:",
  ['pronk.ability("it"):state("fall")'] = "run.lua:",
  ['pronk.ability("it"):state("a", { updat = print })'] = '"update"',
  ['pronk.ability("it"):state("a", { blocks = "dsah" })'] = '"dash"',
  ['pronk.ability("it"):state("a", { modify = { ["run.sped"] = { mul = 1 } } })'] = '"run.speed"',
  ['pronk.ability("it"):transition("t", { from = "gruond" })'] = '"ground"',
  ['pronk.ability("it"):transition("t", { to = "fal" })'] = '"fall"',
  ['pronk.ability("it"):transition("t", { press = "jupm" })'] = '"jump"',
  ['pronk.ability("it"):transition("t", { needs = "grouned" })'] = '"grounded"',
  ['pronk.ability("it"):transition("t", { when = true })'] = "function",
  ['pronk.ability("it").state("a", {})'] = "colon",
  ['pronk.disable("dash.strat")'] = '"dash.start"',
  ['pronk.disable("dash")'] = "dash.finish, dash.start",
  ['pronk.ability("it", { tuning = { a = { default = 1, min = 2, max = 0 } } })'] = "above its max",
  ['pronk.patch("dash.start", { form = "air" })'] = '"from"',
  ['pronk.tune({ ["jump.hieght"] = 1 })'] = '"jump.height"',
  ['pronk.tune({ ["jump.height"] = "tall" })'] = '"tall"',
  ['pronk.action("Jump")'] = "actions.lua:",
  ['pronk.action("left")'] = "input files",
  ['pronk.action("hook", { bindings = { "g" } })'] = "key:g",
  ['pronk.entity("it", { body = "triger" })'] = '"trigger"',
  ['pronk.entity("it", { glyph = "#" })'] = "glyph",
  ['pronk.entity("it", { shape = { width = -1 } })'] = "-1",
  ['pronk.sprite({ file = "../secret.png" })'] = "secret.png",
  ['pronk.particles({ color = "red" })'] = "#rrggbb",
  ["local = 1"] = "near",
}) do
  tests["on loading: " .. source] = function()
    setting.fails(function() setting.world("\n" .. source) end, "test.lua:2: ", hint)
  end
end

tests["a spoilt actor is laid on the mod that spoilt it, not on the one that tripped over it"] = function()
  local game = setting.world(setting.on_press("actor.wish = false"))
  setting.fails(function() game:play("1; 1 interact") end, "test.lua:2: actor.wish")
  sim.equal(game:play("30 right jump"):count("jump"), 1)
end

tests["an unknown name in a table of several lines is found on its own line"] = function()
  for _, mistake in ipairs({ 'to = "fal"', 'form = "air"', "press = 'jupm'" }) do
    local source = 'pronk.ability("it"):transition("t", {\n except = { "dash" },\n %s,\n})'
    setting.fails(function() setting.world(source:format(mistake)) end, "test.lua:3: unknown")
  end
  local computed = 'pronk.ability("it"):transition("t", {\n to = "fa" .. "l",\n})\nlocal _ = "fal"'
  setting.fails(function() setting.world(computed) end, "test.lua:1: unknown")
end

tests["an error in a task names its line"] = function()
  local game = setting.world('pronk.ability("it"):state("a", { task = function()\npronk.wait(0.1) error("boom") end })')
  game:eval('player:go("a")')
  setting.fails(function() game:play("30") end, "test.lua:2: boom")
  sim.equal(game:player().state, "idle")
end

for name, source in pairs({
  ["a handler that emits its own event"] = 'pronk.ability("it"):on({ "jump", "refill" },\n'
    .. 'function(_, actor) actor:emit("refill") end)',
  ["a patch that calls the stock function with nothing"] = 'pronk.patch("jump.start",\n'
    .. "{ action = function(stock) stock() end })",
  ["an error after one that was caught in a stock handler"] = 'pronk.ability("it"):on("jump",\n'
    .. 'function(_, actor) pcall(actor.emit, actor, "hurt", 5) error("mine") end)',
}) do
  tests["the stock moves outlive " .. name] = function()
    local game = setting.world(source)
    setting.fails(function() game:play("1; 1 jump") end, "test.lua:2")
    sim.equal(game:eval('player:has("jump") and player:has("dash") and player:has("hurt")'), true)
  end
end

tests["a stock ability that a mod brought down comes back with the next save"] = function()
  local game = setting.world(setting.on_press("actor.abilities.jump.coyote = false"))
  setting.fails(function() game:play("1 interact; 1 jump") end, "jump.lua")
  sim.equal(game:play("1 interact; 1 jump"):count("jump"), 0)
  game:save("")
  sim.equal(game:play("1; 1 jump"):count("jump"), 1)
end

return tests
