-- Modifiers on an actor's tuning. A value is always worked out anew from the base, so none leaves a trace.
local calendar = require("pronk.runtime.calendar")
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local owners = require("pronk.runtime.owners")
local selves = require("pronk.runtime.selves")
local tuning = require("pronk.runtime.tuning")

local modifiers = {}

local NONE = {}

---@param record runtime.Record
---@param entry runtime.Tuning
---@return pronk.Value
function modifiers.value(record, entry) return selves.metatable_for(record, entry.owner).__index[entry.name] end

---@param record runtime.Record
---@param key string
---@param otherwise number
---@return number
local function number_or(record, key, otherwise)
  local entry = live.graph.tuning[key]
  local value = entry and modifiers.value(record, entry)
  return type(value) == "number" and value == value and value or otherwise
end

---The mover's limits, which are the tuning of whichever ability is called `body`.
---@param record runtime.Record
---@return number, number, number, number, number
function modifiers.body_limits(record)
  return number_or(record, "body.max_slope", 45),
    number_or(record, "body.step_height", 0),
    number_or(record, "body.corner_nudge", 0),
    number_or(record, "body.ledge_nudge", 0),
    number_or(record, "body.push_speed", 0)
end

---@param base pronk.Value
---@param list runtime.Modifier[]
---@return pronk.Value
local function combine(base, list)
  local value, setter = base, nil
  for _, modifier in ipairs(list) do
    if modifier.active and modifier.add then value = value + modifier.add end
  end
  for _, modifier in ipairs(list) do
    if modifier.active and modifier.mul then value = value * modifier.mul end
    local sets = modifier.active and modifier.set ~= nil
    if sets and (not setter or modifier.owner.declaration.order >= setter.owner.declaration.order) then
      setter = modifier
    end
  end
  if setter then return setter.set end
  return value
end

---@param record runtime.Record
---@param entry runtime.Tuning
---@return pronk.Value
function modifiers.base(record, entry)
  local own = record.own and record.own[entry.key]
  if type(own) == type(entry.base) then
    return own --[[@as pronk.Value]]
  end
  return entry.base
end

---Only values that differ from everyone's are kept on the actor.
---@param record runtime.Record
---@param entry runtime.Tuning
local function recompute(record, entry)
  local owner = entry.owner
  local value = combine(modifiers.base(record, entry), (record.modifiers or NONE)[entry.key] or NONE)
  if type(value) == "number" and value - value ~= 0 then
    error("the modifiers on " .. entry.key .. " make it infinite", 0)
  end
  local tuned = record.tuned and record.tuned[owner]
  if not tuned and value ~= entry.base then
    tuned, record.tuned = owners.self_metatable(owner, {}), record.tuned or {}
    record.tuned[owner] = tuned
    if record.selves[owner] then native.set_metatable(record.selves[owner], tuned) end
  end
  if tuned then
    rawset(tuned.__index, entry.name, nil)
    if value ~= entry.base then rawset(tuned.__index, entry.name, value) end
  end
  if owner.name == "body" and record.index then native.set_limits(record.index, modifiers.body_limits(record)) end
end

---@param modifier runtime.Modifier
local function deactivate(modifier)
  if not modifier.active then return end
  modifier.active = false
  calendar.set(modifier, nil)
  recompute(modifier.record, live.graph.tuning[modifier.key])
end

---@param record runtime.Record
---@param owner runtime.Owner
---@param source runtime.ModifierSource
---@param key string
---@return runtime.Modifier?
local function find(record, owner, source, key)
  for _, modifier in ipairs((record.modifiers or NONE)[key] or NONE) do
    if modifier.owner == owner and modifier.source == source then return modifier end
  end
end

---By name, not by mod order, so that sums round the same whichever way the mods are loaded.
---@param a runtime.Modifier
---@param b runtime.Modifier
---@return boolean
local function comes_first(a, b)
  if a.owner ~= b.owner then return a.owner.name < b.owner.name end
  return a.source < b.source
end

---@param record runtime.Record
---@param owner runtime.Owner
---@param source runtime.ModifierSource
---@param entry runtime.Tuning
---@param change pronk.Modifier|runtime.Change
function modifiers.set(record, owner, source, entry, change)
  local modifier = find(record, owner, source, entry.key)
  if not modifier then
    modifier = { record = record, owner = owner, source = source, key = entry.key, ring = deactivate }
    record.modifiers = record.modifiers or {}
    record.modifiers[entry.key] = record.modifiers[entry.key] or {}
    table.insert(record.modifiers[entry.key], modifier)
    ordered.sort(record.modifiers[entry.key], comes_first)
  end
  calendar.set(modifier, change.seconds and native.now.tick + native.ticks_in(change.seconds))
  if modifier.active and modifier.add == change.add and modifier.mul == change.mul and modifier.set == change.set then
    return
  end
  modifier.active, modifier.add, modifier.mul, modifier.set = true, change.add, change.mul, change.set
  recompute(record, entry)
end

---@param record runtime.Record
---@param owner runtime.Owner
---@param source runtime.ModifierSource
---@param key string
function modifiers.clear(record, owner, source, key)
  local modifier = find(record, owner, source, key)
  if modifier then deactivate(modifier) end
end

---Puts the `modify` of a state or an ability in force, or ends it.
---@param record runtime.Record
---@param owner runtime.Owner
---@param source runtime.ModifierSource
---@param changes runtime.Change[]
---@param in_force boolean
function modifiers.hold(record, owner, source, changes, in_force)
  for _, change in ipairs(changes) do
    if in_force then
      modifiers.set(record, owner, source, live.graph.tuning[change.key], change)
    else
      modifiers.clear(record, owner, source, change.key)
    end
  end
end

---@param record runtime.Record
---@param doomed fun(modifier: runtime.Modifier): any
function modifiers.clear_where(record, doomed)
  for _, list in next, record.modifiers or NONE do
    for _, modifier in ipairs(list) do
      if doomed(modifier) then deactivate(modifier) end
    end
  end
end

---Works every value out again, after bases or definitions have changed. Modifiers that no longer fit are dropped.
---@param record runtime.Record
---@param doomed? fun(modifier: runtime.Modifier): any
function modifiers.refresh(record, doomed)
  local entries = live.graph.tuning
  for owner in next, record.tuned or NONE do
    if record.selves[owner] then native.set_metatable(record.selves[owner], owner.metatable) end
  end
  record.tuned = nil
  for key, list in next, record.modifiers or NONE do
    for _, modifier in ipairs(list) do
      if not entries[key] or tuning.misfit(entries[key], modifier) or (doomed and doomed(modifier)) then
        modifier.active, modifier.due = false, false
      end
    end
  end
  for _, keys in ipairs({ record.modifiers or NONE, record.own or NONE }) do
    for key in next, keys do
      if entries[key] then recompute(record, entries[key]) end
    end
  end
  if record.index then native.set_limits(record.index, modifiers.body_limits(record)) end
end

return modifiers
