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

return events
