-- What the API's tests share.
local sim = require("pronk.sim")

local setting = {}

-- The player stands at (10.5, 1).
setting.FLAT = ("."):rep(10) .. "@\n" .. ("#"):rep(400)

function setting.world(source, options)
  options = options or {}
  options.map, options.source = options.map or setting.FLAT, source
  return sim.new(options)
end

-- The source of an ability whose second line runs `body` on a press of interact.
function setting.on_press(body, options)
  local source = 'local it = pronk.ability("probe", %s)\n'
    .. 'it:transition("go", { press = "interact", action = function(self, actor) %s end })\n'
  return source:format(options or "{}", body)
end

-- The call must fail with a message that has each piece of text.
function setting.fails(call, ...)
  local passed, message = pcall(call)
  assert(not passed, "it did not fail")
  for _, text in ipairs({ ... }) do
    assert(message:find(text, 1, true), ("%q is not in: %s"):format(text, message))
  end
end

-- The names of all events, in order.
function setting.events(trace)
  local names = {}
  for _, frame in ipairs(trace) do
    table.move(frame.events, 1, #frame.events, #names + 1, names)
  end
  return table.concat(names, " ")
end

-- Makes two tests of each. It is given a `world` like the one above, and the number of dimensions.
function setting.in_2d_and_3d(tests)
  local both = {}
  for name, test in pairs(tests) do
    for dimensions = 2, 3 do
      local function world(source, options)
        options = options or {}
        options.dimensions = dimensions
        return setting.world(source, options)
      end
      both[("%dD: %s"):format(dimensions, name)] = function() test(world, dimensions) end
    end
  end
  return both
end

return setting
