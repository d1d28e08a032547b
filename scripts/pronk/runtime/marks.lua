-- Tags and blocks on an actor. Each is held by an owner, so that no mod ends another's.
local calendar = require("pronk.runtime.calendar")
local loadouts = require("pronk.runtime.loadouts")
local native = require("pronk.runtime.native")

local marks = {}

local NONE = {}

---@param record runtime.Record
local function recount_tags(record)
  local tags, list, any = record.own_answers, record.marks or NONE, false
  if not tags then
    record.tag_lookup = {}
    tags = setmetatable({}, record.tag_lookup)
    record.own_answers = tags
  end
  for i = 1, #list do
    if list[i].type == "tag" then tags[list[i].name] = nil end
  end
  for i = 1, #list do
    local mark = list[i]
    if mark.active and mark.type == "tag" then
      tags[mark.name], any = true, true
    end
  end
  record.is_tagged = any
end

---@param mark runtime.Mark
---@param active boolean
local function switch(mark, active)
  if mark.active == active then return end
  local record = mark.record
  mark.active = active
  if mark.type == "tag" then
    recount_tags(record)
    loadouts.show_state(record)
  end
  if mark.type == "block" or record.kind.listed_tags[mark.name] then return loadouts.assign(record) end
  loadouts.show(record)
end

---@param mark runtime.Mark
local function deactivate(mark)
  mark.due = false
  switch(mark, false)
end

---@param record runtime.Record
---@param owner runtime.Owner
---@param kind "tag"|"block"
---@param name string
---@return runtime.Mark?
local function find(record, owner, kind, name)
  local list = record.marks or NONE
  for i = 1, #list do
    local mark = list[i]
    if mark.owner == owner and mark.name == name and mark.type == kind then return mark end
  end
end

---@param record runtime.Record
---@param owner runtime.Owner
---@param kind "tag"|"block"
---@param name string
---@param seconds number?
function marks.set(record, owner, kind, name, seconds)
  local mark = find(record, owner, kind, name)
  if not mark then
    mark = { record = record, owner = owner, type = kind, name = name, active = false, ring = deactivate }
    record.marks = record.marks or {}
    table.insert(record.marks, mark)
  end
  calendar.set(mark, seconds and native.now.tick + native.ticks_in(seconds))
  switch(mark, true)
end

---@param record runtime.Record
---@param owner runtime.Owner
---@param kind "tag"|"block"
---@param name string
function marks.clear(record, owner, kind, name)
  local mark = find(record, owner, kind, name)
  if mark then deactivate(mark) end
end

---@param record runtime.Record
---@param doomed fun(mark: runtime.Mark): any
function marks.clear_where(record, doomed)
  for _, mark in ipairs(record.marks or NONE) do
    if doomed(mark) then deactivate(mark) end
  end
end

---The same while definitions are changing, when the caller assigns the loadout afterwards.
---@param record runtime.Record
---@param doomed fun(mark: runtime.Mark): any
function marks.refresh(record, doomed)
  if not record.marks then return end
  for _, mark in ipairs(record.marks) do
    if doomed(mark) then
      mark.active, mark.due = false, false
    end
  end
  recount_tags(record)
end

return marks
