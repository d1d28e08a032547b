-- What the stock moveset's tests share.
local sim = require("pronk.sim")

local maps = {}

-- The player stands at (30.5, 1).
maps.FLAT = ("."):rep(30) .. "@\n" .. ("#"):rep(200)

-- The player starts at x = 2.5, `height` above the given rows, or above a floor.
function maps.drop(height, below) return "..@\n" .. (".\n"):rep(height) .. (below or ("#"):rep(60)) end

-- Makes two tests of each, one for each number of dimensions. They get a function that starts a world.
function maps.in_both(tests)
  local both = {}
  for name, test in pairs(tests) do
    for dimensions = 2, 3 do
      both[dimensions .. "D: " .. name] = function()
        test(function(map, options)
          options = options or {}
          options.map, options.dimensions = map, dimensions
          return sim.new(options)
        end, dimensions)
      end
    end
  end
  return both
end

return maps
