-- Things that happen at a later tick: timers' events, tasks, and the end of timed tags, blocks and modifiers.
local native = require("pronk.runtime.native")

local now, wanted = native.now, native.wanted

local calendar = {}

---@type table<integer, runtime.Appointment[]>
local days = {}
local day_count = 0

---@type runtime.Appointment[][]
local spare_days = {}

---Moving an appointment later leaves it where it is queued, so one that is renewed every tick takes no more room.
---@param appointment runtime.Appointment
---@param tick integer? Nil cancels. A tick that has begun means the next.
function calendar.set(appointment, tick)
  if tick and tick <= now.tick then tick = now.tick + 1 end
  appointment.due = tick or false
  if not tick or (appointment.queued and appointment.queued <= tick) then return end
  local day = days[tick]
  if not day then
    day = table.remove(spare_days) or {}
    days[tick], day_count, wanted.begin_tick = day, day_count + 1, true
  end
  day[#day + 1], appointment.queued = appointment, tick
end

---@param appointment runtime.Appointment
---@return number?
function calendar.seconds_left(appointment) return appointment.due and (appointment.due - now.tick) / 60 or nil end

---@return boolean anything_was_due
function calendar.ring()
  local tick = now.tick
  local day = days[tick]
  wanted.begin_tick = day_count > 0
  if not day then return false end
  days[tick], day_count = nil, day_count - 1
  for i = 1, #day do
    local appointment = day[i]
    day[i] = nil
    if appointment.queued == tick then
      local due = appointment.due
      appointment.queued, appointment.due = false, false
      if due == tick and not appointment.record.removed then
        appointment:ring()
      elseif due and due > tick then
        calendar.set(appointment, due)
      end
    end
  end
  spare_days[#spare_days + 1] = day
  return true
end

return calendar
