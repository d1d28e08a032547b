-- What `world:solve` promises to a mod's tests.
local sim = require("pronk.sim")

local PIT = "@" .. (" "):rep(16) .. "G\n###" .. (" "):rep(12) .. "---"

---@param words string
---@param call function
local function assert_fails(words, call, ...)
  local worked, message = pcall(call, ...)
  assert(not worked and tostring(message):find(words, 1, true), tostring(message))
end

local tests = {}

for dimensions = 2, 3 do
  tests[dimensions .. "D: a pit is crossed with the double jump, and not without"] = function()
    local world = sim.new({ map = PIT, dimensions = dimensions, without = "dash", grant = "air_jump" })
    sim.equal(world:play(assert(world:solve())):count("goal"), 1)
    local route, distance = sim.new({ map = PIT, dimensions = dimensions, without = "dash" }):solve({ steps = 20000 })
    assert(route == nil and distance > 1 and distance < 12, distance)
  end
end

tests["it starts from what was played and not rewound, and leaves the world alone"] = function()
  local world = sim.new({ map = "G@                G\n" .. ("#"):rep(19), without = "dash" })
  world:play("110 right; 100 left")
  world:rewind(100)
  local before = world:player()
  local route = assert(world:solve())
  sim.equal(world:player(), before)
  local trace = world:play(route)
  assert(trace:count("goal") == 1 and trace[#trace].x > 17)
end

tests["a route in 3D does not depend on where the camera was left"] = function()
  local world = sim.new({ map = "@   G\n#####", dimensions = 3 })
  world:play("5 yaw=70 pitch=30")
  sim.equal(world:play(assert(world:solve())):count("goal"), 1)
end

tests["a fault is raised with its input"] = function()
  local world = sim.new({ map = "@ G\n###", source = 'pronk.ability("bad"):on("goal", function() error("boom") end)' })
  assert_fails("boom\nThis input leads to it:", world.solve, world)
end

tests["what cannot be searched is refused"] = function()
  local world = sim.new({ map = "@\n#" })
  assert_fails("no goal", world.solve, world)
  assert_fails("steps must be", world.solve, world, { steps = -1 })
  assert_fails('unknown option "step"', world.solve, world, { step = 1 })
  assert_fails("nothing.txt: cannot be read", world.play_file, world, "nothing.txt")
  world:eval("player.x = 3")
  assert_fails("cannot follow world:eval", world.solve, world)
  world = sim.new({ map = "@ G\n###", bots = 1 })
  assert_fails("bots", world.solve, world)
end

return tests
