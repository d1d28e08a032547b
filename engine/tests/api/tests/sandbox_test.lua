local setting = require("setting")
local sim = require("pronk.sim")

local function eval(line) return setting.world(""):eval(line) end

return {
  ["nothing leads outside"] = function()
    local game = setting.world("")
    for _, reach in ipairs({
      "io",
      "os",
      "debug",
      "package",
      "dofile",
      "loadfile",
      "collectgarbage",
      "string.dump(print)",
      '("").dump(print)',
      'require("io")',
      'require("../mod")',
      'require("pronk.runtime.native")',
      'require("pronk.sim")',
      'assert(load("\\27Lua"))',
      'load("return io")()',
      'load("return os", "x", "b")()',
    }) do
      sim.equal({ reach, (game:eval(("pcall(function() return %s end)"):format(reach))) }, { reach, false })
    end
  end,

  ["a mod changes only its own libraries and globals"] = function()
    local game = setting.world([[mine = 1
      math.sqrt, string.upper, table.insert, pronk.ability = nil
      for _, attack in ipairs({
        function() getmetatable("").__index.upper = nil end,
        function() require("base.run").steer = nil end,
        function() rawset(require("base.run"), "steer", print) end,
        function() getmetatable(pronk.timer()).__index.start = nil end,
      }) do assert(not pcall(attack)) end]])
    sim.equal({ game:eval('math.sqrt(4), ("a"):upper(), (pcall(function() return mine end))') }, { 2, "A", false })
    sim.equal(game:eval("(pcall(rawset, player, 'extra', 1)) or (pcall(setmetatable, player, {}))"), false)
    sim.equal(game:play("30 right jump"):count("jump"), 1)
  end,

  ["pairs and next go by number, then by name, then by age"] = function()
    local walk = [[local old, young = {}, function() end
      local bag, seen = { [young] = 8, b = 5, [true] = 6, [2.5] = 3, a = 4, [old] = 7, [2] = 2, [-1] = 1 }, {}
      for _, value in %s do seen[#seen + 1] = value end
      return table.concat(seen)]]
    sim.equal({ eval(walk:format("pairs(bag)")), eval(walk:format("next, bag")) }, { "12345678", "12345678" })
  end,

  ["keys may be cleared during a walk, and a long walk with next is not quadratic"] = function()
    sim.equal(
      eval([[local bag, count = {}, 0
        for i = 1, 8000 do bag["k" .. i] = i end
        for key in next, bag do bag[key], count = nil, count + 1 end
        return count + (next(bag) and 1 or 0)]]),
      8000
    )
  end,

  ["sorting is stable for any list"] = function()
    assert(eval([[for size = 0, 70 do
        local list = {}
        for i = 1, size do list[i] = { key = math.random(4), at = i } end
        table.sort(list, function(a, b) return a.key < b.key end)
        assert(#list == size)
        for i = 2, size do assert(list[i - 1].key * 100 + list[i - 1].at < list[i].key * 100 + list[i].at) end
      end
      return true]]))
  end,

  ["no address shows"] = function()
    sim.equal(
      { eval('tostring({}), ("%s"):format(print), tostring(player), (pcall(string.format, "%5p", {}))') },
      { "table: #1", "function: #2", "player #1", false }
    )
  end,

  ["no table is weak, even if its metatable is changed afterwards"] = function()
    sim.equal(
      { eval('(pcall(setmetatable, {}, { __mode = "v" })), (pcall(setmetatable, {}, { __gc = print }))') },
      { false, false }
    )
    assert(eval([[local mode = {}
      local cache = setmetatable({ {} }, mode)
      mode.__mode = "v"
      for _ = 1, 200 do local _ = ("x"):rep(50000) end
      return cache[1] ~= nil]]))
  end,

  ["chance follows the seed, and one mod's draws do not change another's"] = function()
    local function draw(source, seed) return setting.world(source, { seed = seed }):eval("math.random(1e9)") end
    sim.equal(draw("math.randomseed(5) math.random()", 1), draw("", 1))
    assert(draw("", 2) ~= draw("", 1))
  end,

  ["powers and logarithms that should be exact are"] = function()
    assert(eval([[local two, ten = 2, 10
      for n = 0, 22 do assert(two ^ n == 1 << n and ten ^ n == tonumber("1e" .. n) and math.log(1 << n, 2) == n) end
      return (ten - 1) ^ 0.5 == 3 and (-two) ^ 3 == -8 and math.cos(0) == 1 and math.log(1000, 10) == 3]]))
  end,

  ["an endless loop is stopped wherever it hides"] = function()
    for _, body in ipairs({
      "coroutine.wrap(function() while true do pcall(function() while true do end end) end end)()",
      "local _ <close> = setmetatable({}, { __close = function() while true do end end }) error()",
    }) do
      local game = setting.world(setting.on_press(body))
      setting.fails(function() game:play("1; 1 interact") end, "test.lua:2")
      sim.equal(game:play("30 right")[30].vx, 8)
    end
  end,
}
