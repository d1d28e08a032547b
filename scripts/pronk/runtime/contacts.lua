-- What actors touch: each other, and their ground, wall and ceiling.
local events = require("pronk.runtime.events")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local ordered = require("pronk.runtime.ordered")

local by_index, deliver = live.by_index, events.deliver

---These are the HEARS_ bits of engine/script/actors.h.
local TOUCH, TOUCHING, LEAVE = 1, 2, 4
local EVENTS = { [TOUCH] = "touch", [TOUCHING] = "touching", [LEAVE] = "leave" }

local contacts = {
  EVENTS = EVENTS,
  PLAYERS_ONLY = 8,
  ---While true, a removed actor stays until the tick ends, so that everyone who is told of it can still look at it.
  delivering = false,
}

local normal = setmetatable(
  { x = 0.0, y = 0.0, z = 0.0 },
  mistakes.refilled("vector field", { x = true, y = true, z = true }, { __tostring = live.vector_text })
)

---@param event integer Its bit.
---@param index integer
---@param other_index integer
---@param x number The normal, from the other actor toward this one.
---@param y number
---@param z number
function contacts.tell(event, index, other_index, x, y, z)
  local outer = contacts.delivering
  normal.x, normal.y, normal.z, contacts.delivering = x, y, z, true
  deliver(by_index[index] --[[@as runtime.Record]], EVENTS[event], by_index[other_index].actor, normal)
  contacts.delivering = outer
end

---Keeps the other actor's list of who touches it and would want to know when it is gone.
---@param index integer
---@param other_index integer
---@param touches boolean
function contacts.note(index, other_index, touches)
  local other = by_index[other_index] --[[@as runtime.Record]]
  other.touched_by = other.touched_by or (touches and {} or nil)
  if other.touched_by then other.touched_by[index] = touches and by_index[index] or nil end
end

---Gives `leave` to those who touch an actor that is about to go.
---@param record runtime.Record
function contacts.part(record)
  local touched_by = record.touched_by
  if not touched_by then return end
  record.touched_by = nil
  for index, other in ordered.pairs(touched_by) do
    if not other.removed then
      contacts.note(record.index, index, false)
      contacts.tell(LEAVE, index, record.index, 0.0, 0.0, 0.0)
    end
  end
end

local NEWS = { "land", "crush", "fall_out" }

---@param news integer[] Four times a body's index, plus the number of what happened to it.
---@param count integer
function contacts.announce(news, count)
  contacts.delivering = true
  for i = 1, count do
    local record, event = by_index[news[i] >> 2], NEWS[news[i] & 3]
    if record and not record.removed then (event == "land" and events.emit or deliver)(record, event) end
  end
  contacts.delivering = false
end

---@param record runtime.Record
---@return string
function contacts.material_of(record)
  local declaration = record.kind.declaration
  return declaration and declaration.entity.material or "default"
end

local SURFACE =
  mistakes.sealed("surface field", mistakes.set_of({ "normal", "material", "velocity", "actor", "impact" }))

---Gives C the table behind `actor.ground`, `wall` or `ceiling`, with its two vectors.
---@param index integer
---@param which integer
---@param other_index integer 0 for the level.
---@param material string? The level's.
---@return pronk.Surface, pronk.Vector, pronk.Vector
function contacts.surface(index, which, other_index, material)
  local record = by_index[index] --[[@as runtime.Record]]
  local other = by_index[other_index]
  local kept, at = record.surfaces, 3 * which - 2
  if not kept[at] or rawget(kept[at], "material") == nil or rawget(kept[at], "actor") == nil then
    kept[at + 1], kept[at + 2] = live.vector(0.0, 0.0, 0.0), live.vector(0.0, 0.0, 0.0)
    -- Every key is there from the start, and `actor` is never nil, since C needs the fields to stay where they are.
    local surface = { normal = kept[at + 1], velocity = kept[at + 2], impact = 0.0, material = "", actor = false }
    kept[at] = setmetatable(surface, SURFACE)
  end
  kept[at].material = other and contacts.material_of(other) or material or "default"
  kept[at].actor = other and other.actor or false
  return kept[at], kept[at + 1], kept[at + 2]
end

return contacts
