-- Checking and copying what a mod says about its abilities, entities, states and transitions. Names that refer to
-- other things are left for linking.
local assets = require("pronk.runtime.assets")
local definitions = require("pronk.runtime.definitions")
local eligibility = require("pronk.runtime.eligibility")
local mistakes = require("pronk.runtime.mistakes")
local owners = require("pronk.runtime.owners")
local sandbox = require("pronk.runtime.sandbox")
local selves = require("pronk.runtime.selves")
local tuning = require("pronk.runtime.tuning")

local declarations = {}

local NAMES, SPRITE = "string or table", "table or boolean"

---@param own table<string, string>
---@return table<string, string>
local function with_shared_keys(own)
  own.tuning, own.data, own.replaces, own.replaceable, own.sprite = "table", "table", NAMES, "boolean", SPRITE
  return own
end

local ABILITY_KEYS = with_shared_keys({ locked = "boolean", modify = "table" })
-- stylua: ignore
local ENTITY_KEYS = with_shared_keys({
  glyph = "string", body = "string", shape = "table", merge = "boolean", stretch = "boolean", one_way = "boolean",
  layer = "string", material = "string", color = "string", gives = NAMES, players_only = "boolean",
})
-- stylua: ignore
local STATE_KEYS = {
  tags = NAMES, blocks = NAMES, modify = "table", next = "string", initial = "boolean", interruptible = "boolean",
  enter = "function", update = "function", after_move = "function", exit = "function", task = "function",
  sprite = SPRITE,
}
-- stylua: ignore
local TRANSITION_TYPES = {
  from = NAMES, except = NAMES, on = NAMES, needs = NAMES, to = "string", press = "string", held = "string",
  release = "string",
  when = "function", action = "function", priority = "number",
}
local SHAPE_KEYS = { width = "number", height = "number", depth = "number" }
local BODIES = mistakes.set_of({ "trigger", "solid", "character", "pushable" })

---@param what string
---@param name string
---@param options pronk.AbilityOptions|pronk.EntityOptions
---@return runtime.Declaration
local function declare(what, name, options)
  mistakes.check_name(name, what)
  if name:find(".", 1, true) or name == "player" then
    mistakes.raise('%s cannot be called %s: a name has no dot, and is not "player"', what, mistakes.quote(name))
  end
  local entries, data = tuning.read_entries(name, options.tuning or {}), selves.copy(options.data or {})
  for _, entry in ipairs(entries) do
    if rawget(data, entry.name) ~= nil then mistakes.raise('"%s" is in both tuning and data', entry.name) end
  end
  local declaration = definitions.add("declaration", {
    name = name,
    tuning = entries,
    data = setmetatable(data, nil),
    replaces = mistakes.names(options.replaces, "what it replaces"),
    replaceable = options.replaceable,
    sprite = assets.sprite_or_none(options.sprite),
  })
  declaration.owner = owners.named(name)
  declaration.blame = declaration.owner
  owners.locate(declaration.owner, declaration.file, declaration.place)
  return declaration
end

---@param name string
---@param options pronk.AbilityOptions
---@return runtime.Declaration
function declarations.ability(name, options)
  mistakes.check_options(options, "ability", ABILITY_KEYS)
  local declaration = declare("an ability", name, options)
  declaration.locked, declaration.modify = options.locked or false, tuning.read_changes(options.modify)
  return declaration
end

---@param width any
---@param height any
---@param depth any
---@return runtime.Shape
function declarations.shape(width, height, depth)
  for _, size in ipairs({ width or false, height or false, depth or width }) do
    if type(size) ~= "number" or not (size >= 0.01 and size <= 10000) then -- luacheck: ignore 581
      mistakes.raise("a width, height or depth is a number from 0.01 to 10000, not %s", mistakes.quote(size or nil))
    end
  end
  return { width = width, height = height, depth = depth or width }
end

---@param name string
---@param options pronk.EntityOptions
---@return runtime.Declaration
function declarations.entity(name, options)
  mistakes.check_options(options, "entity", ENTITY_KEYS)
  local glyph, body, given = options.glyph, options.body or "trigger", options.shape or {}
  if glyph and (utf8.len(glyph) ~= 1 or glyph:find("^[%c#%-/\\. @;]")) then
    mistakes.raise("a glyph is one character that is not # - / \\ . @ ; or a space, not %s", mistakes.quote(glyph))
  end
  if not BODIES[body] then mistakes.unknown("body", body, BODIES) end
  if options.merge and body ~= "solid" and body ~= "trigger" then error("only a solid or a trigger can merge", 0) end
  mistakes.check_options(given, "shape", SHAPE_KEYS)
  local shape = declarations.shape(given.width or 1, given.height or 1, given.depth)
  local declaration = declare("an entity", name, options)
  local entity = { glyph = glyph, body = body, shape = shape, layer = options.layer, material = options.material }
  entity.merge, entity.one_way = options.merge or false, options.one_way or false
  entity.stretch = options.stretch or (entity.merge and options.stretch == nil)
  entity.color, entity.players_only = options.color and mistakes.color(options.color), options.players_only
  -- Where this differs after a save, the entity is placed anew.
  local parts = { name, glyph or "", body, shape.width, shape.height, shape.depth }
  for _, flag in ipairs({ entity.merge, entity.stretch, entity.one_way }) do
    parts[#parts + 1] = tostring(flag)
  end
  for _, entry in ipairs(declaration.tuning) do
    parts[#parts + 1] = entry.name
  end
  entity.signature, declaration.entity = table.concat(parts, " "), entity
  return declaration
end

---@generic T: table
---@param kind string
---@param declaration runtime.Declaration
---@param member T
---@return T
local function add_member(kind, declaration, member)
  local added = definitions.add(kind, member) --[[@as runtime.Member]]
  added.declaration = declaration
  -- What one mod adds to another's ability is the adder's to answer for.
  if added.file.mod == declaration.file.mod then added.blame = declaration.owner end
  if added.file ~= declaration.file then added.file.requires[declaration.file] = true end
  return member
end

---@param declaration runtime.Declaration
---@param name string
---@param options pronk.StateOptions
function declarations.state(declaration, name, options)
  mistakes.check_name(name, "a state")
  if name == "any" then error('a state cannot be called "any", which means every state', 0) end
  mistakes.check_options(options, "state", STATE_KEYS)
  if options.next and not options.task then error('"next" is where a task leads, and this state has no task', 0) end
  local state = sandbox.copy(options) --[[@as runtime.StateDefinition]]
  state.name, state.interruptible = name, options.interruptible ~= false
  state.tags, state.blocks = mistakes.names(options.tags, "a tag"), mistakes.names(options.blocks, "what it blocks")
  state.modify, state.sprite = tuning.read_changes(options.modify), assets.sprite_or_none(options.sprite)
  add_member("state", declaration, state)
end

---@param options table
---@return table
function declarations.transition_keys(options)
  mistakes.expect(options, "the options of a transition", "table")
  local keys, present = sandbox.copy(options), {}
  for key, value in next, keys do
    if value ~= false or not TRANSITION_TYPES[key] then present[key] = value end
  end
  mistakes.check_options(present, "transition", TRANSITION_TYPES)
  for _, key in ipairs({ "from", "except", "on", "needs" }) do
    if keys[key] then keys[key] = mistakes.names(keys[key], mistakes.quote(key)) end
  end
  if keys.on and #keys.on == 0 then error('"on" names no event', 0) end
  for _, need in ipairs(keys.needs or {}) do
    if not eligibility.NEEDS[need] then mistakes.unknown("need", need, eligibility.NEEDS) end
  end
  return keys
end

---@param declaration runtime.Declaration
---@param name string
---@param options pronk.TransitionOptions
function declarations.transition(declaration, name, options)
  mistakes.check_name(name, "a transition")
  add_member("transition", declaration, { name = name, keys = declarations.transition_keys(options) })
end

---@param declaration runtime.Declaration
---@param events string|string[]
---@param handler function
---@param during? string[]
function declarations.handler(declaration, events, handler, during)
  mistakes.expect(events, "the event", NAMES)
  mistakes.expect(handler, "a handler", "function")
  add_member("handler", declaration, { events = mistakes.names(events, "an event"), run = handler, during = during })
end

return declarations
