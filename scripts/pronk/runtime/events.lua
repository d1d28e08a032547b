-- Running the handlers of an event.
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")

local now, report_event = native.now, native.event

local events = {}

---For events that traces leave out.
---@param record runtime.Record
---@param name string
---@param ... any
local function deliver(record, name, ...)
  local loadout = record.loadout
  if loadout.awaited[name] then
    record.heard = record.heard or {}
    record.heard[name] = true
    live.wake(record)
  end
  local handlers = loadout.handlers[name]
  if not handlers then return end
  local actor, selves, caller = record.actor, record.abilities, now.owner
  for i = 1, #handlers do
    local handler = handlers[i]
    now.owner = handler.blame
    handler.run(selves[handler.owner_name], actor, ...)
    if record.gone then break end
  end
  now.owner = caller
end
events.deliver = deliver

local UNREPORTED = { tick = true, touch = true, touching = true, leave = true }

---@param record runtime.Record
---@param name string
---@param ... any
function events.emit(record, name, ...)
  if not UNREPORTED[name] then report_event(record.index, name) end
  return deliver(record, name, ...)
end

local DEEPEST = 2000

---How often each event is under way, counted from a mark for the tick, so that one cut short by an error is forgotten.
---@type table<string, integer>
local depths = {}

---For scripts, whose handlers may emit what they handle. Left to overflow the stack, that would end in whichever
---handler came last, and take the blame there.
---@param record runtime.Record
---@param name string
---@param ... any
function events.emit_from_script(record, name, ...)
  if not record.loadout.handlers[name] then return events.emit(record, name, ...) end
  local outermost, depth = now.tick * DEEPEST * 2, depths[name] or 0
  if depth < outermost then depth = outermost end
  if depth == outermost + DEEPEST then
    error(('the event "%s" is emitted by its own handlers without end'):format(name), 0)
  end
  depths[name] = depth + 1
  events.emit(record, name, ...)
  depths[name] = depth
end

return events
