-- Turns bytes into calls of the API. It learns the functions, fields and types from their annotations, so that it
-- misses none, and so that most arguments are right and a wrong one gets past the checks of the others.
local pronk = require("pronk")

local caller = {}

local bytes, at = "", 1
local calls, declarations, classes, aliases = {}, {}, {}, {}
local actors, selves, handles = {}, {}, {}

local function has_more() return at <= #bytes end

---Gives 1 to `count`; 1 once the bytes have run out.
local function choose(count)
  at = at + 1
  return (bytes:byte(at - 1) or 0) % count + 1
end

local function pick(list) return list[choose(math.max(#list, 1))] end

local function split(text, pattern)
  local found = {}
  for word in text:gmatch(pattern or "%S+") do
    found[#found + 1] = word
  end
  return found
end

-- stylua: ignore
local NUMBERS = { 1, 0, -1, 0.5, 2, 3.5, 1 / 60, -0.25, 7, 45, 1e-9, 5e-324, 1e4, 1e6, -1e9, 2 ^ 31, 2 ^ 53, 1e154,
  1e308, -1e308, math.maxinteger, math.mininteger }
local STATES, TAGS, EVENTS = "idle fall jump dash dead a b", "air ground invincible no_steer", "land jump tick touch a"
local TRANSITIONS, KEYS = "dash.start jump.start a.a", "run.speed body.max_slope body.step_height jump.buffer_time a.a"
local COLORS, ENTITIES = "#ff8800 #00000000", "lifter crate walker crystal hoverer a b"
-- stylua: ignore
local WORDS = {
  name = "a b idle air player dash " .. ENTITIES, state = STATES, to = STATES, next = STATES, tag = TAGS, tags = TAGS,
  from = "any air " .. STATES, except = STATES, event = EVENTS, events = EVENTS .. " leave spawn", on = EVENTS,
  ability = "dash air_jump run gravity caller a", replaces = "dash gravity crate", blocks = TRANSITIONS,
  transition = TRANSITIONS, key = KEYS, modify = KEYS, values = KEYS, buffer = KEYS, color = COLORS, tint = COLORS,
  press = "jump dash a", held = "jump a", layers = "level solid trigger player " .. ENTITIES, glyph = "c e @ # é",
  bindings = "key:g pad:y mouse:left", file = "a.png ../a.png /a.wav",
}
for hint, text in pairs(WORDS) do
  WORDS[hint] = split(text)
end

local SPRITE, EFFECTS = pronk.sprite({ color = "#ffffff" }), { pronk.sound({ wave = "saw" }), pronk.particles({}) }
local value_of, make_call

-- Makes a call of its own whenever the API looks into it.
local SLY = { __index = function() return has_more() and make_call(calls) or nil end }

-- stylua: ignore
local WRONG = {
  function() end, function() return false end, function() return true end, function() return 0 / 0 end,
  function() return math.huge end, function() return -math.huge end, function() return pick(NUMBERS) end,
  function() return pick({ "", "1", "\0", "\xff", "%s%n", "a.b.c", ("x"):rep(300) }) end,
  function() return pick(WORDS.name) end, function() return {} end, function() return { 0 / 0, {}, x = "1" } end,
  function() local loop = {} loop[1], loop.x, loop[loop] = loop, loop, loop return loop end,
  function() return setmetatable({}, SLY) end, function() return error end, function() return coroutine.running() end,
  function() return pick(actors) end, function() return pick(selves) end, function() return pronk.timer("a") end,
  function() return SPRITE end, function() return pronk end, function() return pick(handles) end,
}

local function callback(self, actor)
  selves[2], actors[2] = self, actor
  return has_more() and make_call(calls)
end

local function list_of(type, hint)
  local list = {}
  for i = 1, choose(3) do
    list[i] = value_of(type, hint)
  end
  return list
end

local function record_of(fields)
  local record = {}
  for _ = 1, choose(4) do
    local field = pick(fields)
    record[field.name] = value_of(field.type, field.name)
  end
  return record
end

local function number() return pick(NUMBERS) end
local function actor() return pick(actors) end
local function vector() return { x = value_of("number"), y = value_of("number"), z = value_of("number") } end

-- stylua: ignore
local MAKERS = {
  number = number, integer = number, boolean = function() return choose(2) == 1 end,
  string = function(hint) return pick(WORDS[hint] or WORDS.name) end,
  any = function() return pick(WRONG)() end, table = function() return { a = pick(WRONG)(), t = pronk.timer("a") } end,
  ["true"] = function() return true end, ["false"] = function() return false end,
  ["pronk.Actor"] = actor, ["pronk.Vector"] = vector, ["pronk.Self"] = function() return pick(selves) end,
  ["pronk.Sprite"] = function() return SPRITE end, ["pronk.Effect"] = function() return pick(EFFECTS) end,
}

function value_of(type, hint)
  if choose(12) == 12 then return pick(WRONG)() end
  if type:find("fun(", 1, true) then return callback end
  local held = type:match("^table<string, (.*)>")
  if held then return { [value_of("string", hint) or 1] = value_of(held, hint) } end
  if type:find("^{") then return { width = value_of("number"), height = value_of("number") } end
  type = pick(split(type, "[^|]+"))
  if MAKERS[type] then return MAKERS[type](hint) end
  if aliases[type] then return value_of(aliases[type], hint) end
  if classes[type] then return record_of(classes[type]) end
  if type:find("%[%]$") then return list_of(type:sub(1, -3), hint) end
  return type:match('^"(.*)"$') or tonumber(type)
end

local RECEIVERS = {
  Actor = actor,
  Ability = function() return pick(handles) end,
  Timer = function() return selves[1].timer end,
}

local function invoke(call)
  local arguments = {}
  for i, parameter in ipairs(call.parameters) do
    if not parameter.optional or choose(3) > 1 then arguments[i] = value_of(parameter.type, parameter.name) end
  end
  if call.owner == "pronk" then return pronk[call.name](table.unpack(arguments, 1, #call.parameters)) end
  local receiver = RECEIVERS[call.owner]()
  local method = receiver[call.name]
  return method(choose(32) == 32 and pick(WRONG)() or receiver, table.unpack(arguments, 1, #call.parameters))
end

local function assign()
  local target, field = actor(), pick(classes["pronk.Actor"])
  if choose(4) == 4 then
    target, field = target[field.name], pick(classes[pick({ "pronk.Vector", "pronk.Surface" })])
  end
  local before, value = target[field.name], value_of(field.type, field.name)
  target[field.name] = value
  if choose(64) == 64 or field.name:find("^v?[xyz]$") and math.type(value) and math.abs(value) < 3e8 then return end
  -- Anything else is likely to end the tick, so it is mostly taken back once one call has seen it.
  make_call(calls)
  target[field.name] = before
end

local function keep(call, result)
  if call.name == "spawn" then actors[#actors + 1] = result end
  if call.name == "ability" or call.name == "entity" then table.insert(handles, 1, result) end
end

-- Most mistakes are caught here, so that one input tries many. The rest are faults.
function make_call(list)
  local call = choose(8) == 8 and { name = "assign" } or pick(list)
  local worked, result = pcall(call.owner and invoke or assign, call)
  if worked then keep(call, result) end
  print(call.name, worked or result)
  if not worked and choose(256) == 256 then error(result, 0) end
  return result
end

local function type_in(text)
  return text:match("^table%b<>") or text:match("^%b{}") or text:match("^.*fun%(") or text:match("^%S+")
end

local DECLARES = "ability entity action tag tune patch disable sprite sound particles"

function caller.study(annotations)
  local parameters, class = {}, nil
  for line in annotations:gmatch("[^\n]+") do
    local tag, name, optional, rest = line:match("^%-%-%-@(%a+) ([%w_.]+)(%??) ?(.*)")
    local entry = tag and { name = name, optional = optional == "?", type = type_in(rest) }
    if tag == "class" then class = name end
    if tag == "alias" then aliases[name] = entry.type end
    if tag == "param" then parameters[#parameters + 1] = entry end
    if tag == "field" then
      classes[class] = classes[class] or {}
      table.insert(classes[class], entry)
    end
    local owner, method = line:match("^function (%a+)[.:]([%w_]+)")
    if owner then
      local call = { owner = owner, name = method, parameters = parameters }
      calls[#calls + 1] = call
      if owner == "Ability" or owner == "pronk" and DECLARES:find(method) then table.insert(declarations, call) end
    end
    if not line:find("^%-%-%-") then parameters = {} end
  end
  classes["pronk.PatchOptions"] = classes["pronk.TransitionOptions"]
  assert(#calls > 50 and #declarations > 10, "the annotations were not understood")
end

function caller.feed(text)
  bytes, at = text, 1
end

function caller.declare(text)
  caller.feed(text)
  handles[1], handles[2] = pronk.ability("a", { tuning = { a = 1 } }), pronk.entity("b", { body = "character" })
  while has_more() do
    make_call(declarations)
  end
end

pronk.entity("lifter", { body = "solid" })
pronk.ability("caller", { data = { timer = pronk.timer("a") } }):on({ "tick", "a", "touch" }, function(self, player)
  if #actors == 0 then
    pronk.spawn("lifter", 4.5, 2)
    pronk.spawn("crate", 2.5, 1)
    actors = pronk.actors()
    table.insert(actors, 1, player)
  end
  selves[1] = self
  for _ = 1, 24 do
    if has_more() then make_call(calls) end
  end
end)

return caller
