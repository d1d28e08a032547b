-- The module that mods' tests get from `require("pronk.sim")`. It runs outside the worlds that it drives.

---The functions of engine/cli/test_worlds.c, and the worlds that the test under way has made.
---@type table<string, any>, userdata[]
local host, open_worlds = ...

---@type table<sim.World, userdata>
local handles = {}

---The states and kinds that each world has had, as far as they have been looked up.
---@type table<sim.World, { state: table<string, true>, kind: table<string, true> }>
local known_names = {}

---@type table<sim.Trace, sim.World>
local origins = setmetatable({}, { __mode = "k" })

---@param world sim.World
local function learn_names(world) host.add_names(handles[world], known_names[world].state, known_names[world].kind) end

---A misspelt name matches nothing, so a test that something never happens would pass.
---@param world sim.World
---@param what "state"|"kind"
---@param name any
local function check_name(world, what, name)
  local known, sorted = known_names[world][what], {}
  if not known[name] then learn_names(world) end
  if known[name] then return end
  for each in pairs(known) do
    sorted[#sorted + 1] = each
  end
  table.sort(sorted)
  error(('unknown %s "%s"; there are %s'):format(what, name, table.concat(sorted, ", ")), 0)
end

---@param frame sim.Frame
---@param field? string
---@return number
local function number_in(frame, field)
  local value = frame[field or "y"]
  if math.type(value) then return value end
  error(('a frame has no number "%s"; there are tick, x, y, z, vx, vy and vz'):format(field), 0)
end

---One line of a trace: the first player after a tick, in world axes.
---@class sim.Frame
---@field tick integer
---@field x number
---@field y number
---@field z number
---@field vx number
---@field vy number
---@field vz number
---@field state string
---@field grounded boolean
---@field events string[]

---The frames of one `world:play`, as a list.
---@class sim.Trace
---@field [integer] sim.Frame
local Trace = {}
Trace.__index = Trace

---The ticks in which an event was emitted.
---@param event string
---@return integer[]
function Trace:ticks(event)
  local ticks = {}
  for _, frame in ipairs(self) do
    for _, name in ipairs(frame.events) do
      ticks[#ticks + 1] = name == event and frame.tick or nil
    end
  end
  return ticks
end

---How often an event was emitted.
---@param event string
---@return integer
function Trace:count(event) return #self:ticks(event) end

---The frames that ended in a state.
---@param state string
---@return sim.Trace
function Trace:during(state)
  local frames = setmetatable({}, Trace)
  for _, frame in ipairs(self) do
    frames[#frames + 1] = frame.state == state and frame or nil
  end
  if #frames == 0 then check_name(origins[self], "state", state) end
  origins[frames] = origins[self]
  return frames
end

---The greatest value of a field.
---@param field? string By default `y`.
---@return number
function Trace:highest(field)
  local highest = -math.huge
  for _, frame in ipairs(self) do
    highest = math.max(highest, number_in(frame, field))
  end
  return highest
end

---The least value of a field.
---@param field? string By default `y`.
---@return number
function Trace:lowest(field)
  local lowest = math.huge
  for _, frame in ipairs(self) do
    lowest = math.min(lowest, number_in(frame, field))
  end
  return lowest
end

---A running game. A fault in any of its mods is raised as an error by the call that met it, once that call is done.
---@class sim.World
---@field warnings string[] All so far.
local World = {}
World.__index = World

---@type table<sim.World, true>
local edited = {}

---The last `yaw=` and `pitch=` of each world.
---@type table<sim.World, table<string, string>>
local cameras = {}

---@param world sim.World
---@param keep_last_print? boolean
---@return string? last_print
local function read_messages(world, keep_last_print)
  local faults, last_print = {}, nil
  for _, message in ipairs(host.take_messages(handles[world])) do
    local kind, text = message:sub(1, 1), message:sub(2)
    if kind == "p" and last_print then host.show(last_print) end
    last_print = kind == "p" and text or last_print
    faults[#faults + 1] = kind == "f" and text or nil
    world.warnings[#world.warnings + 1] = kind == "w" and text or nil
  end
  if last_print and not keep_last_print then host.show(last_print) end
  if #faults > 0 then error(table.concat(faults, "\n"), 0) end
  return last_print
end

---Plays the text of an input file, in which `;` may also stand between lines.
---@param input string
---@return sim.Trace
function World:play(input)
  if type(input) ~= "string" then error('play is called as in world:play("30 right")', 0) end
  input = input:gsub("#[^\r\n]*", ""):gsub(";", "\n")
  local camera = cameras[self]
  local lines = input
  for name, degrees in pairs(camera) do
    local first_line = lines:match("[^\r\n]*%d[^\r\n]*") or ""
    if not first_line:lower():find(name .. "=") then lines = lines:gsub("%d+", "%0 " .. name .. "=" .. degrees, 1) end
  end
  for name, degrees in input:lower():gmatch("(%a+)=([-+.%d]+)") do
    if name == "yaw" or name == "pitch" then camera[name] = degrees end
  end
  local frames = host.play(handles[self], lines)
  read_messages(self)
  origins[frames] = self
  return setmetatable(frames, Trace)
end

---Plays an input file.
---@param path string Found as a level is.
---@return sim.Trace
function World:play_file(path)
  local frames = host.play_file(handles[self], path)
  read_messages(self)
  origins[frames] = self
  return setmetatable(frames, Trace)
end

---Searches from here for input that reaches the goal without dying, as `pronk solve` does, and leaves the world as it
---is. Finding none is no proof that there is none. It cannot follow `eval` or `save`.
---@param options? { steps: integer? } How many ticks to try; a search that finds nothing spends them all.
---@return string? route To give to `world:play`.
---@return number distance How near to a goal it came.
function World:solve(options)
  if edited[self] then error("a search starts the world anew, so it cannot follow world:eval or world:save", 0) end
  for key in pairs(options or {}) do
    if key ~= "steps" then error(('unknown option "%s"; there is only steps'):format(key), 0) end
  end
  local steps = options and options.steps
  if steps ~= nil and not (math.type(steps) and math.tointeger(steps) and steps > 0) then
    error(("steps must be a whole number above 0, not %s"):format(steps), 0)
  end
  local route, distance, faulting = host.solve(handles[self], steps)
  local warnings = self.warnings
  self.warnings = {}
  local clean, fault = pcall(read_messages, self)
  self.warnings = warnings
  if not clean then error(("%s\nThis input leads to it:\n%s"):format(fault, faulting or ""), 0) end
  -- A route takes the camera to start at 0, whereas `play` would leave it as it was.
  for _, name in ipairs(next(cameras[self]) and { "yaw", "pitch" } or {}) do
    if route and not route:match("^[^\n]*"):find(name .. "=") then
      route = route:gsub("%d+", "%0 " .. name .. "=0", 1)
    end
  end
  return route, distance
end

---The first player as it is now.
---@return sim.Frame
function World:player() return host.frame(handles[self]) end

---The actors of one kind as they are now, each with the fields of a frame except `tick` and `events`.
---@param kind string
---@return sim.Frame[]
function World:actors(kind)
  local found = {}
  for _, actor in ipairs(host.actors(handles[self])) do
    found[#found + 1] = actor.kind == kind and actor or nil
  end
  if #found == 0 then check_name(self, "kind", kind) end
  return found
end

---Goes back, and forgets what came after.
---@param ticks integer
function World:rewind(ticks)
  local now = self:player().tick
  if
    math.type(ticks) == nil
    or ticks % 1 ~= 0
    or ticks < 0
    or ticks > now
    or not host.rewind(handles[self], now - ticks)
  then
    error(("cannot rewind by %s ticks from tick %d"):format(ticks, now), 0)
  end
  read_messages(self)
end

---Runs a line of Lua inside the world, as the console does, with `player` and `pronk` at hand.
---@param line string
---@return any ... Numbers, booleans and strings as themselves, and anything else as text.
function World:eval(line)
  edited[self] = true
  host.console(handles[self], line)
  local values = {}
  for text in (read_messages(self, true) or ""):gmatch("[^\t]+") do
    local literal = load("return " .. text, "=value", "t", {})
    local is_plain = text:find('^[-%d"]') or text == "true" or text == "false" or text == "nil"
    values.n = (values.n or 0) + 1
    values[values.n] = text
    if literal and is_plain then values[values.n] = literal() end
  end
  return table.unpack(values, 1, values.n)
end

---Replaces the mod given as `source`, as saving its file would.
---@param source string
function World:save(source)
  edited[self] = true
  learn_names(self)
  host.save(handles[self], 'local pronk = require("pronk"); ' .. source)
  read_messages(self)
end

---@class sim.Options
---@field map? string The text of a level.
---@field level? string Or a level's path: in `tests`, in the mod, beside it, or one that comes with Pronk.
---@field dimensions? 2|3 With 3, a text level is drawn out along z, so one map tests both.
---@field mods? string[] Paths of more mods, found in the same way.
---@field source? string One more mod, as the text of its file, with `pronk` already required.
---@field set? table<string, pronk.Value> Base tuning.
---@field grant? pronk.Names Abilities to start with.
---@field without? pronk.Names Abilities never to have.
---@field spawn? { x: number, y: number, z: number? } The player's feet.
---@field seed? integer Of `math.random`; by default 1.
---@field bots? integer More players, on random input.

-- stylua: ignore
local OPTION_TYPES = {
  map = "string", level = "string", dimensions = "number", mods = "table", source = "string", set = "table",
  grant = "string or table", without = "string or table", spawn = "table", seed = "number", bots = "number",
}

---@param options table
local function check_options(options)
  if type(options) ~= "table" then error("sim.new takes a table of options", 0) end
  for key, value in pairs(options) do
    local wanted = OPTION_TYPES[key]
    if not wanted then
      local known = "map, level, dimensions, mods, source, set, grant, without, spawn, seed and bots"
      error(('unknown option "%s"; there are %s'):format(key, known), 0)
    end
    if not wanted:find(type(value), 1, true) then
      error(("%s must be a %s, not a %s"):format(key, wanted, type(value)), 0)
    end
  end
  if (options.map == nil) == (options.level == nil) then error("sim.new needs either a map or a level", 0) end
end

---@param names string|string[]|nil
---@return string[]
local function list_of(names) return type(names) == "table" and names or { names } end

---What `require("pronk.sim")` gives.
---@class sim
local sim = {}

---Starts a world with the stock moveset and the mod under test. It ends with the test.
---@param options sim.Options
---@return sim.World
function sim.new(options)
  check_options(options)
  local settings, spawn = {}, options.spawn or {}
  for key, value in pairs(options.set or {}) do
    settings[#settings + 1] = key .. "=" .. (math.type(value) == "float" and ("%.17g"):format(value) or tostring(value))
  end
  table.sort(settings)
  -- stylua: ignore
  local handle = host.create({
    map = options.map, level = options.level, dimensions = options.dimensions,
    source = options.source and 'local pronk = require("pronk"); ' .. options.source,
    mods = list_of(options.mods), settings = settings,
    grant = list_of(options.grant), without = list_of(options.without),
    seed = (options.seed or 1) % 2 ^ 53, bots = math.min(math.max(options.bots or 0, 0), 1e6),
    spawn_axes = options.spawn and 3, x = spawn.x, y = spawn.y, z = spawn.z,
  })
  local world = setmetatable({ warnings = {} }, World)
  handles[world], cameras[world], open_worlds[#open_worlds + 1] = handle, {}, handle
  known_names[world] = { state = {}, kind = { player = true } }
  read_messages(world)
  return world
end

---@param value any
---@return string
local function show(value)
  if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
  local parts = {}
  for key, inner in pairs(value) do
    parts[#parts + 1] = (math.type(key) and "" or tostring(key) .. " = ") .. show(inner)
  end
  if #value == 0 then table.sort(parts) end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---Fails the test, showing both, unless two values are equal. Tables are compared by what they hold.
---@param value any
---@param expected any
function sim.equal(value, expected)
  if not same(value, expected) then
    error(("expected %s, but got %s"):format(show(expected):sub(1, 300), show(value):sub(1, 300)), 0)
  end
end

---Fails the test unless a number is close to another.
---@param value number
---@param expected number
---@param within? number By default 0.02.
function sim.near(value, expected, within)
  within = within or 0.02
  if type(value) == "number" and math.abs(value - expected) <= within then return end
  error(("expected %s within %s, but got %s"):format(expected, within, show(value)), 0)
end

return sim
