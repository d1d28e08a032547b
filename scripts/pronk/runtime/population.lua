-- Making and removing actors.
local buttons = require("pronk.runtime.buttons")
local contacts = require("pronk.runtime.contacts")
local live = require("pronk.runtime.live")
local loadouts = require("pronk.runtime.loadouts")
local machine = require("pronk.runtime.machine")
local mistakes = require("pronk.runtime.mistakes")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")
local selves = require("pronk.runtime.selves")

local population = {
  ---Filled in by the files of the public API.
  ---@type table<string, function>
  methods = {},
}

local MOST_ENTITIES = 50000
local PLAYER_WIDTH, PLAYER_HEIGHT = 0.8, 0.9
if native.dimensions == 3 then
  PLAYER_WIDTH, PLAYER_HEIGHT = 0.7, 1.8
end

local FIELDS = {}
for name in
  ([[x y z vx vy vz up gravity max_fall spin grounded yaw width height depth ground wall ceiling state kind
  wish facing aim start input abilities]]):gmatch("%S+")
do
  FIELDS[name] = true
end

local ACTOR = mistakes.sealed("actor field", FIELDS, {
  __tostring = function(actor) return ("%s #%d"):format(actor.kind, live.records[actor].index) end,
})
-- `sealed` has no way to see methods that are added later.
ACTOR.__index = setmetatable(population.methods, {
  __index = function(_, key) mistakes.unknown("actor field or method", key, FIELDS, population.methods) end,
})

local function refuse_removed() error("this actor was removed; ask pronk.exists(actor) first", 0) end
local REMOVED = {
  __index = refuse_removed,
  __newindex = refuse_removed,
  __tostring = function() return "a removed actor" end,
  __metatable = "removed",
  [mistakes.SEALED] = true,
}

local idle_input, entity_count = buttons.new_input(), 0

---C writes into these directly, so every actor must be built here.
---@param record runtime.Record
---@param placing runtime.Placing
---@return pronk.Actor
local function new_actor(record, placing)
  local x, y, z, vector =
    placing.x + 0.0, placing.y + 0.0, native.dimensions == 3 and placing.z + 0.0 or 0.0, live.vector
  local ahead = record.player and native.dimensions == 3 and -1.0 or 0.0
  record.vectors =
    { vector(0.0, 0.0, 0.0), vector(1 + ahead, 0.0, ahead), vector(1 + ahead, 0.0, ahead), vector(x, y, z) }
  -- The fields that scripts read most come first, since the first key to want a place in a table is found at once.
  -- stylua: ignore
  return setmetatable({
    abilities = record.abilities, wish = record.vectors[1], vx = 0.0, vy = 0.0, vz = 0.0, gravity = 0.0,
    max_fall = math.huge, grounded = false, _answers = record.answers, input = record.input,
    ground = false, wall = false, ceiling = false, x = x, y = y, z = z, up = 1,
    facing = record.vectors[2], aim = record.vectors[3], start = record.vectors[4], spin = 0.0, yaw = 0.0,
    width = placing.width, height = placing.height, depth = placing.depth, state = "", kind = record.kind.name,
  }, ACTOR)
end

---@param index integer
local function clear_lists(index)
  live.by_index[index], live.after_moves[index], native.actors[index] = false, false, false
  native.steps[index], native.works[index], native.selves[index] = false, false, false
end

---@param record runtime.Record
local function register(record)
  local index = record.index
  for gap = #live.by_index + 1, index do
    clear_lists(gap)
  end
  live.by_index[index], native.actors[index] = record, record.face
  live.records[record.face] = record
end

---Most of a level's spikes and coins are never given to a script, and until one is, C need not look for changes in it.
---Whatever gives an actor away gets it from `record.actor`, so the first reading of that says when to start.
local UNSEEN = {
  __index = function(record, key)
    if key ~= "actor" then return nil end
    native.hand_out(record.index)
    setmetatable(record, nil).actor = record.face
    return record.face
  end,
}

---@param kind runtime.Kind
---@param placing runtime.Placing
---@return runtime.Record
local function create(kind, placing)
  local declaration = kind.declaration
  ---@type runtime.Record
  ---@diagnostic disable-next-line: missing-fields
  local record = {
    kind = kind,
    state = kind.nowhere,
    answers = kind.nowhere.answers,
    player = not declaration and #live.players or nil,
    input = idle_input,
    own = placing.own,
    selves = {},
    surfaces = {},
    wanted = false,
    heard = false,
    is_tagged = false,
    removed = false,
    is_new = true,
  }
  if record.player then
    record.input, record.buttons = buttons.new_input()
  end
  record.abilities = selves.new_list(record)
  record.face = new_actor(record, placing)
  modifiers.refresh(record)
  local entity, layer = declaration and declaration.entity, declaration and declaration.owner.id or 0
  local body, one_way = entity and entity.body or "player", entity and entity.one_way or false
  record.index = native.add_body(record.face, body, layer, one_way, placing.parts, modifiers.body_limits(record))
  register(record)
  native.publish(record.index)
  loadouts.assign(record)
  machine.restart(record)
  return setmetatable(record, UNSEEN)
end

---@param number integer
---@return number, number, number
function population.find_spawn(number) return native.find_spawn(number, PLAYER_WIDTH, PLAYER_HEIGHT) end

---@param x number
---@param y number
---@param z number
---@return runtime.Record
function population.add_player(x, y, z)
  local placing = { x = x, y = y, z = z, width = PLAYER_WIDTH, height = PLAYER_HEIGHT, depth = PLAYER_WIDTH }
  local record = create(live.graph.player, placing)
  native.add_player(record.index, record.vectors[1], record.vectors[2], record.vectors[3], record.input.move)
  record.vectors[5] = record.input.move
  table.insert(live.players, record)
  return record
end

---@param kind runtime.Kind
---@param placing runtime.Placing
---@return runtime.Record
function population.add_entity(kind, placing)
  if entity_count == MOST_ENTITIES then
    mistakes.raise("there are more entities than the limit of %d", MOST_ENTITIES)
  end
  entity_count = entity_count + 1
  return create(kind, placing)
end

---@param record runtime.Record
local function destroy(record)
  contacts.part(record)
  local index, actor = record.index, record.actor
  record.gone, entity_count = true, entity_count - 1
  live.records[actor] = nil
  clear_lists(index)
  selves.release(record)
  native.remove_body(index)
  for key in next, actor do
    actor[key] = nil
  end
  native.set_metatable(actor, REMOVED)
end

---@type runtime.Record[]
local leaving = {}

---An entity that is in the middle of something, such as its own callback, stays readable until the tick ends.
---@param record runtime.Record
---@param at_once? boolean
function population.remove(record, at_once)
  if record.removed then return end
  record.removed, live.after_moves[record.index] = true, false
  native.retire(record.index)
  local is_busy = contacts.delivering or native.now.owner == record.kind.declaration.owner.id
  if is_busy and not at_once then
    leaving[#leaving + 1], native.wanted.end_tick = record, true
  else
    destroy(record)
  end
end

function population.finish_removals()
  local count = 0
  while leaving[count + 1] do
    count = count + 1
    destroy(leaving[count])
  end
  for i = 1, count do
    leaving[i] = nil
  end
end

return population
