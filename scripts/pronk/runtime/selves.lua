-- `self`: one ability's data on one actor. It is made when first needed, so that a crowd pays only for what it uses.
local calendar = require("pronk.runtime.calendar")
local events = require("pronk.runtime.events")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")

local selves = {}

---@param alarm runtime.Alarm
local function ring_alarm(alarm) events.emit(alarm.record, alarm.event) end

local TIMER = mistakes.sealed("timer method", {}, native.timer_metatable)

---@param timer pronk.Timer
---@return string
function TIMER.__tostring(timer) return ("timer (%.2f s left)"):format(timer:left()) end

---@param alarm runtime.Alarm
---@param ends_at integer?
function TIMER.on_set(alarm, ends_at)
  if alarm.record then return calendar.set(alarm, ends_at) end
  if ends_at then error("a timer with an event must be declared in data, so that it knows its actor", 0) end
end

---@param event string?
---@param record runtime.Record?
---@return pronk.Timer
function selves.new_timer(event, record)
  return native.new_timer(event and { event = event, record = record, ring = ring_alarm, due = false, queued = false })
end

---@param timer pronk.Timer
---@return string?
local function event_of(timer)
  local alarm = native.alarm_of(timer)
  return alarm and alarm.event
end

---Copies in a fixed order, since the age of tables decides their order as keys.
---@param value any
---@param record runtime.Record?
---@param copies? table<table, table>
---@return any
function selves.copy(value, record, copies)
  if type(value) == "userdata" then return selves.new_timer(event_of(value), record) end
  if type(value) ~= "table" or mistakes.is_sealed(value) then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy = {}
  copies[value] = copy
  for key, inner in ordered.pairs(value) do
    copy[key] = selves.copy(inner, record, copies)
  end
  return native.set_metatable(copy, native.get_metatable(value))
end

---@param value any
---@param seen table<table, true>
local function stop_timers(value, seen)
  if type(value) == "userdata" then return value:stop() end
  if type(value) ~= "table" or seen[value] or mistakes.is_sealed(value) then return end
  seen[value] = true
  for _, inner in next, value do
    stop_timers(inner, seen)
  end
end

---@param self pronk.Self
function selves.stop_timers(self)
  local seen = {}
  for _, value in next, self do
    stop_timers(value, seen)
  end
end

---@param record runtime.Record
---@param owner runtime.Owner
---@return any
function selves.metatable_for(record, owner) return record.tuned and record.tuned[owner] or owner.metatable end

---@type table<table, runtime.Record>
local records_by_list = {}

local LIST = mistakes.sealed("ability", {}, {
  __index = function(list, name)
    local record, declared = records_by_list[list], live.graph.declared
    if not record then error("this actor was removed; ask pronk.exists(actor) first", 0) end
    local owner = (declared[name] or mistakes.unknown("ability", name, declared)).owner
    local self = record.selves[owner]
    if not self then
      self = {}
      for _, key in ipairs(owner.data_keys) do
        self[key] = selves.copy(owner.defaults[key], record)
      end
      record.selves[owner] = setmetatable(self, selves.metatable_for(record, owner))
    end
    rawset(list, name, self)
    return self
  end,
  __newindex = function() error("actor.abilities cannot be changed; call actor:grant or actor:revoke", 0) end,
})

---Makes `actor.abilities`. Mods can reach it, so it only repeats what the record keeps for itself.
---@param record runtime.Record
---@return table<string, pronk.Self>
function selves.new_list(record)
  local list = setmetatable({}, LIST)
  records_by_list[list] = record
  return list
end

---@param record runtime.Record
function selves.release(record) records_by_list[record.abilities] = nil end

---Has the owner's data start anew.
---@param record runtime.Record
---@param owner runtime.Owner
function selves.drop(record, owner)
  if record.selves[owner] then selves.stop_timers(record.selves[owner]) end
  record.selves[owner] = nil
  rawset(record.abilities, owner.name, nil)
end

---@param self table
---@param record runtime.Record
---@param key any
---@param before any
---@param default any
local function migrate_key(self, record, key, before, default)
  local kept = rawget(self, key)
  if type(default) ~= type(before) then
    stop_timers(kept, {})
    rawset(self, key, selves.copy(default, record))
  elseif type(default) == "userdata" and type(kept) == "userdata" and event_of(default) ~= event_of(kept) then
    local timer = selves.copy(default, record)
    if kept:running() then timer:start(kept:left()) end
    kept:stop()
    rawset(self, key, timer)
  end
end

---Brings data up to date with a saved declaration. A key keeps its value unless its default changed type or went.
---@param record runtime.Record
---@param owner runtime.Owner
---@param before table The defaults that it was made from.
function selves.migrate(record, owner, before)
  local self = record.selves[owner]
  if not self then return end
  -- A task under way finishes on its old code, which may still use the keys that went.
  local has_task = record.task and record.task.thread and record.task.definition.declaration.owner == owner
  for key, default in next, has_task and {} or before do
    if owner.defaults[key] == nil then migrate_key(self, record, key, default, nil) end
  end
  for _, key in ipairs(owner.data_keys) do
    migrate_key(self, record, key, before[key], owner.defaults[key])
  end
end

return selves
