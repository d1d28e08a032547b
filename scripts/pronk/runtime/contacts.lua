-- What actors touch: each other, and their ground, wall and ceiling.
local events = require("pronk.runtime.events")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local ordered = require("pronk.runtime.ordered")

local by_index, deliver = live.by_index, events.deliver

local contacts = {
  ---While true, a removed actor stays until the tick ends, so that everyone who is told of it can still look at it.
  delivering = false,
}

local normal = setmetatable(
  { x = 0.0, y = 0.0, z = 0.0 },
  mistakes.refilled("vector field", { x = true, y = true, z = true }, { __tostring = live.vector_text })
)

---@param event string
---@param record runtime.Record
---@param other runtime.Record
---@param x number
---@param y number
---@param z number
local function tell(event, record, other, x, y, z)
  if not record.loadout.hears[event] then return end
  normal.x, normal.y, normal.z = x, y, z
  deliver(record, event, other.actor, normal)
end

---An actor's list of who touches it and would want to know when it is gone.
---@param record runtime.Record
---@param other runtime.Record
---@param touches true?
local function note(record, other, touches)
  if touches and not other.loadout.hears.leave then return end
  record.touched_by = record.touched_by or (touches and {})
  if record.touched_by then record.touched_by[other.index] = touches and other end
end

---@param first_index integer
---@param second_index integer
---@param began boolean
---@param ended boolean
---@param x number The normal, from the second toward the first.
---@param y number
---@param z number
function contacts.deliver(first_index, second_index, began, ended, x, y, z)
  local first, second = by_index[first_index], by_index[second_index]
  if not first or not second or first.removed or second.removed then return end
  contacts.delivering = true
  if began or ended then
    local event = began and "touch" or "leave"
    note(first, second, began or nil)
    note(second, first, began or nil)
    tell(event, first, second, x, y, z)
    tell(event, second, first, 0 - x, 0 - y, 0 - z)
  end
  if not ended then
    tell("touching", first, second, x, y, z)
    tell("touching", second, first, 0 - x, 0 - y, 0 - z)
  end
  contacts.delivering = false
end

---Gives `leave` to those who touch an actor that is about to go.
---@param record runtime.Record
function contacts.part(record)
  local touched_by, outer = record.touched_by, contacts.delivering
  if not touched_by then return end
  record.touched_by, contacts.delivering = nil, true
  for _, other in ordered.pairs(touched_by) do
    if not other.removed then
      note(other, record, nil)
      tell("leave", other, record, 0.0, 0.0, 0.0)
    end
  end
  contacts.delivering = outer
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
