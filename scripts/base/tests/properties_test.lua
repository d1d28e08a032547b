local maps = require("maps")
local sim = require("pronk.sim")

local WIDTH, HEIGHT = 24, 14

local function random_map()
  local rows = { ("#"):rep(WIDTH) }
  for row = 2, HEIGHT - 1 do
    local cells = {}
    for column = 1, WIDTH - 2 do
      local is_clear = column <= 2 and row >= HEIGHT - 2
      local pick = is_clear and 99 or math.random(60)
      cells[column] = ("######--//\\\\c*oe"):sub(pick, pick):match(".") or "."
    end
    if row == HEIGHT - 1 then cells[1] = "@" end
    rows[row] = "#" .. table.concat(cells) .. "#"
  end
  return table.concat(rows, "\n") .. "\n" .. rows[1]
end

local function random_input(lines)
  local words = { "left", "right", "right", "up", "down", "jump", "jump", "dash" }
  local text = {}
  for line = 1, lines do
    local stick = words[math.random(5)]
    text[line] = ("%d %s %s"):format(math.random(14), stick, math.random(3) > 1 and words[math.random(6, 8)] or "")
  end
  return table.concat(text, ";")
end

local WATCH = [[pronk.ability("watch"):on("tick", function(_, actor)
  local shrunk = pronk.dimensions == 2 and { width = actor.width - 0.004, height = actor.height - 0.004 }
    or { radius = actor.width / 2 - 0.002, height = actor.height - 0.004 }
  assert(#actor:overlap({ shape = shrunk, layers = "level" }) == 0, "the player is inside a solid")
end)]]

return maps.in_both({
  ["no input leaves the player inside a solid or outside the walls"] = function(new)
    for _ = 1, 6 do
      local set = { ["dash.speed"] = math.random(24, 300), ["dash.cooldown"] = 0, ["air_jump.count"] = 5 }
      local trace = new(random_map(), { source = WATCH, grant = "air_jump", set = set }):play(random_input(120))
      for _, frame in ipairs(trace) do
        if math.abs(frame.z) > 19 then break end -- In 3D the level is open at both ends.
        assert(frame.x > 1 and frame.x < WIDTH - 1 and frame.y > 0.99 and frame.y < HEIGHT - 1)
      end
    end
  end,

  ["a rewind and the same input give the same frames"] = function(new)
    local world, input = new(random_map(), { bots = 3 }), random_input(60)
    world:play(random_input(10))
    local first = world:play(input)
    world:rewind(#first)
    sim.equal(world:play(input), first)
  end,
})
