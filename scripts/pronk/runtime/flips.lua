-- A probe that warns of transitions which fire over and over. A state that is left and entered again within one tick
-- shows in no trace, so only counting finds it.
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")

---Two transitions that undo each other fire on every tick, or on every other.
local LONGEST_GAP, SUSPICIOUS_COUNT = 2, 20

---@type table<runtime.Record, table<runtime.Transition, { tick: integer, count: integer }>>
local streaks = {}

---@param record runtime.Record
local function warn(record)
  local names, place = {}, nil
  for _, transition in ipairs(record.kind.transitions) do
    local streak = streaks[record][transition]
    if streak and streak.count >= SUSPICIOUS_COUNT // 2 and native.now.tick - streak.tick <= LONGEST_GAP then
      local definition = transition.definition
      names[#names + 1] = ('"%s" (%s)'):format(transition.name, definition.place)
      if not place or definition.file.mod.name ~= "base" then place = definition.place end
    end
  end
  local what = #names > 1 and "the transitions %s undo each other, and flip the state every tick"
    or "the transition %s flips the state every tick"
  native.note("warning", place .. ": " .. what:format(table.concat(names, " and ")))
end

local function ignore() end

local probe = { begin_tick = ignore, pressed = ignore, before_choosing = ignore, after_choosing = ignore }

---@param callback function
---@return function
function probe.timed(callback) return callback end

---@param record runtime.Record
---@param transition runtime.Transition
function probe.fired(record, transition)
  if not transition.target or transition.press then return end
  streaks[record] = streaks[record] or {}
  local tick, streak = native.now.tick, streaks[record][transition]
  if not streak or tick - streak.tick > LONGEST_GAP then
    streak = { count = 0 }
    streaks[record][transition] = streak
  end
  streak.tick, streak.count = tick, streak.count + 1
  if streak.count == SUSPICIOUS_COUNT then warn(record) end
end

return function() live.probe = probe end
