-- A loadout is all that decides which transitions and handlers an actor has: its abilities, its blocks, and those of
-- its tags that one of them names. Actors with the same loadout share its compiled states.
local contacts = require("pronk.runtime.contacts")
local live = require("pronk.runtime.live")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")

local loadouts = {
  ---From the host: true for an ability that players start with, false for one that they never have.
  ---@type table<string, boolean>
  allowed = {},
}

---Mods could go through combinations without end, so the cache starts again at this size.
local MOST_CACHED = 64
local NONE = {}

---@param record runtime.Record
---@param declaration runtime.Declaration
---@return boolean
function loadouts.is_granted(record, declaration)
  local name = declaration.name
  if declaration.is_off or loadouts.allowed[name] == false then return false end
  local granted = record.grants and record.grants[name]
  if granted ~= nil then return granted end
  return loadouts.allowed[name] or not declaration.locked
end

---@param record runtime.Record
---@return string
local function key_of(record)
  if not record.grants and not record.marks then return "" end
  local words = {}
  for name, granted in next, record.grants or NONE do
    words[#words + 1] = (granted and "+" or "-") .. name
  end
  for _, mark in ipairs(record.marks or NONE) do
    local counts = mark.active and (mark.type == "block" or record.kind.listed_tags[mark.name])
    words[#words + 1] = counts and mark.type .. mark.name or nil
  end
  table.sort(words)
  return table.concat(words, "\0")
end

---@param loadout runtime.Loadout
local function add_listeners(loadout)
  for _, handler in ipairs(loadout.kind.handlers) do
    for _, event in ipairs(loadout.granted[handler.owner_name] and handler.events or NONE) do
      loadout.handlers[event] = loadout.handlers[event] or {}
      table.insert(loadout.handlers[event], handler)
    end
  end
  for _, transition in ipairs(loadout.kind.transitions) do
    for _, event in ipairs(transition.on or NONE) do
      loadout.awaited[event] = true
    end
  end
  for bit, event in next, contacts.EVENTS do
    if loadout.handlers[event] or loadout.awaited[event] then loadout.hears = loadout.hears | bit end
  end
  local declaration = loadout.kind.declaration
  if declaration and declaration.entity.players_only then loadout.hears = loadout.hears | contacts.PLAYERS_ONLY end
end

---@param record runtime.Record
---@return runtime.Loadout
local function build(record)
  local kind = record.kind
  local loadout = { kind = kind, granted = {}, blocked = {}, tags = {}, handlers = {}, nodes = {} }
  loadout.awaited, loadout.hears = {}, 0
  for _, declaration in ipairs(kind.members) do
    loadout.granted[declaration.name] = loadouts.is_granted(record, declaration)
    local shows = loadout.granted[declaration.name] or declaration.entity
    if shows and declaration.sprite ~= nil then loadout.sprite = declaration.sprite end
  end
  for _, mark in ipairs(record.marks or NONE) do
    if mark.active and mark.type == "block" then loadout.blocked[mark.name] = true end
    if mark.active and mark.type == "tag" and kind.listed_tags[mark.name] then loadout.tags[mark.name] = true end
  end
  add_listeners(loadout)
  return loadout
end

local show_state = native.show_state

---Shows the actor's state to scripts and to C. `actor:is` reads one table: the state's own, or, while the actor has
---tags, one in front of that.
---@param record runtime.Record
function loadouts.show_state(record)
  local state = record.state
  local answers, sprite = state.answers, state.sprite
  if record.is_tagged then
    record.tag_lookup.__index, answers = answers, record.own_answers
    ---@cast answers -nil
  end
  if sprite == nil then sprite = record.loadout.sprite end
  record.answers = answers
  show_state(
    record.index,
    record.face,
    state.shown_as,
    answers,
    sprite == false and -1 or live.graph.asset_ids[sprite] or 0
  )
end

---Tells C the actor's tint, and whether it cares for contacts.
---@param record runtime.Record
function loadouts.show(record)
  local declaration, tags = record.kind.declaration, live.graph.tags
  local tint = declaration and declaration.entity.color or 0
  local list = record.is_tagged and record.marks or NONE
  for i = 1, #list do
    local mark = list[i]
    tint = mark.active and mark.type == "tag" and tags[mark.name].tint or tint
  end
  native.set_traits(record.index, tint, record.loadout.hears)
end

---Call when anything that the loadout depends on has changed.
---@param record runtime.Record
function loadouts.assign(record)
  local kind, key, before = record.kind, key_of(record), record.loadout
  if not kind.loadouts[key] then
    if kind.loadout_count == MOST_CACHED then
      kind.loadouts, kind.loadout_count = {}, 0
    end
    kind.loadouts[key], kind.loadout_count = build(record), kind.loadout_count + 1
  end
  local loadout = kind.loadouts[key]
  record.loadout = loadout
  for _, declaration in ipairs(kind.members) do
    local granted = loadout.granted[declaration.name]
    if declaration.modify and (not before or before.kind ~= kind or before.granted[declaration.name] ~= granted) then
      modifiers.hold(record, declaration.owner, "ability", declaration.modify, granted)
    end
  end
  loadouts.show_state(record)
  loadouts.show(record)
  live.wake(record)
end

return loadouts
