-- Every level that comes with Pronk can be finished.
local sim = require("pronk.sim")

local ROOT = "../../../../"

---@param trace sim.Trace
local function assert_finished(trace) sim.equal({ trace:count("goal") > 0, trace:count("die") }, { true, 0 }) end

---@param options sim.Options
local function assert_solved(options)
  local world = sim.new(options)
  local route, distance = world:solve()
  assert(route, ("the search came no nearer than %.1f"):format(distance))
  assert_finished(world:play(route))
  sim.equal(world.warnings, {})
end

local tests = {}

for _, level in ipairs({ "meadow.tmx", "burrow.ldtk", "playground.txt", "playground3d.obj" }) do
  tests["a search finishes " .. level] = function() assert_solved({ level = level }) end
end

tests["a search finishes examples.txt with the mods of its rooms"] = function()
  local mods = {}
  for name in ("spring glide pound ledge ladder swim grapple jetpack flip crouch floors boost"):gmatch("%S+") do
    mods[#mods + 1] = ROOT .. "scripts/examples/" .. name
  end
  assert_solved({ level = "examples.txt", mods = mods })
end

for level, route in pairs({ ["playground.txt"] = "playground.txt", ["playground3d.obj"] = "playground3d.txt" }) do
  tests["its route finishes " .. level .. " unhurt, with every move"] = function()
    local trace = sim.new({ level = level }):play_file(ROOT .. "levels/routes/" .. route)
    assert_finished(trace)
    sim.equal(trace:count("hurt"), 0)
    for _, event in ipairs({ "jump", "dash", "unlock", "air_jump", "bounce" }) do
      assert(trace:count(event) > 0, event)
    end
    assert(trace:count("refill") > trace:count("bounce"), "a crystal")
  end
end

-- Each stretch is also searched with all that it needs, to show that nothing else is in the way.
local NO_CRYSTALS = 'pronk.entity("dud", { glyph = "*" })'
for need, stretch in pairs({
  ["the double jump"] = { from = 314, to = 337, lacking = { without = "air_jump" } },
  ["a crystal"] = { from = 338, to = 371, lacking = { grant = "air_jump", source = NO_CRYSTALS } },
  ["a bounce"] = { from = 372, to = 407, lacking = { grant = "air_jump", without = "bounce" } },
}) do
  tests["the playground needs " .. need] = function()
    ---@param options sim.Options
    ---@param steps? integer
    local function can_cross(options, steps)
      options.level, options.spawn = "playground.txt", { x = stretch.from, y = 22 }
      options.source = (options.source or "")
        .. ([[ pronk.ability("finish"):on("spawn", function() pronk.spawn("goal", %d, 22, 0) end)]]):format(stretch.to)
      return sim.new(options):solve({ steps = steps }) ~= nil
    end
    sim.equal({ can_cross({ grant = "air_jump" }), can_cross(stretch.lacking, 30000) }, { true, false })
  end
end

return tests
