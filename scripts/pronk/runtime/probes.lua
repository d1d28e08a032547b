-- Watching ticks as they run again, to say why a press did what it did and where the time went. The host throws the
-- world away afterwards, so ordinary play pays nothing for this.
local compiler = require("pronk.runtime.compiler")
local eligibility = require("pronk.runtime.eligibility")
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")
local owners = require("pronk.runtime.owners")
local reload = require("pronk.runtime.reload")

---@class runtime.Answer
---@field name string
---@field place string
---@field reason string
---@field detail string

---@class runtime.Press
---@field action runtime.ActionDefinition
---@field tick integer
---@field used_by string?
---@field used_at integer?
---@field answers table<string, runtime.Answer> By name, since an edit makes the transitions anew.

---@class runtime.Probe
local probe = {
  ---The first player's last press of each action, oldest first.
  ---@type runtime.Press[]
  presses = {},
  ---@type table<integer, number>
  microseconds = {},
}

---How far a transition got. Of the ticks in which a press waited, the one that got furthest is told.
local PROGRESS = { disabled = 1, locked = 1, state = 2, blocked = 3, event = 4, ["repeat"] = 5, condition = 6 }
PROGRESS.outranked, PROGRESS.fired = 7, 8

---What was seen in the round of choosing that is under way.
---@type { press: runtime.Press, transition: runtime.Transition, reason: string?, detail: string? }[]
local round = {}

local clock_owner, clock_since = 0, 0

---@param owner integer
---@param ... any
---@return any ...
local function charge(owner, ...)
  local time = native.microseconds()
  probe.microseconds[clock_owner] = (probe.microseconds[clock_owner] or 0) + time - clock_since
  clock_owner, clock_since = owner, time
  return ...
end

---@param callback function
---@param owner integer
---@return function
function probe.timed(callback, owner)
  return function(...)
    local caller = clock_owner
    charge(owner)
    return charge(caller, callback(...))
  end
end

---@param transition runtime.Transition
---@param holds any
---@param ... any
---@return any ...
local function note_condition(transition, holds, ...)
  for _, seen in ipairs(holds and {} or round) do
    if seen.transition == transition then
      local origin = transition.origins.when or transition.definition
      local elsewhere = origin.place ~= transition.definition.place and " (" .. origin.place .. ")" or ""
      seen.reason, seen.detail = "condition", "its condition was false" .. elsewhere
    end
  end
  return holds, ...
end

---@param callback function
---@param blame runtime.Owner?
---@param transition runtime.Transition?
---@return function
function probe.wrap(callback, blame, transition)
  if not transition then return probe.timed(callback, assert(blame).id) end
  return function(...) return note_condition(transition, callback(...)) end
end

function probe.begin_tick()
  probe.microseconds, clock_owner = {}, 0
end

---@param record runtime.Record
---@param action runtime.ActionDefinition
function probe.pressed(record, action)
  if record.player ~= 0 then return end
  for i = #probe.presses, 1, -1 do
    if probe.presses[i].action == action then table.remove(probe.presses, i) end
  end
  table.insert(probe.presses, { action = action, tick = native.now.tick, answers = {} })
end

---@param record runtime.Record
---@param transition runtime.Transition
---@return string
local function blockers_of(record, transition)
  local names = {}
  if eligibility.is_among(record.state.blocks, transition) then
    names[1] = ('the state "%s" (%s)'):format(record.state.name, record.state.definition.place)
  end
  for _, mark in ipairs(record.marks or {}) do
    if mark.active and mark.type == "block" and eligibility.is_among({ [mark.name] = true }, transition) then
      names[#names + 1] = ('"%s" (%s)'):format(mark.owner.name, mark.owner.place)
    end
  end
  return table.concat(names, " and ")
end

---@param record runtime.Record
---@param transition runtime.Transition
---@param obstacle string
---@return string
local function describe(record, transition, obstacle)
  local replacement = transition.definition.declaration.replaced_by
  if obstacle == "locked" then return ('the player does not have "%s"'):format(transition.owner_name) end
  if obstacle == "blocked" then return "blocked by " .. blockers_of(record, transition) end
  if obstacle == "state" then
    local from = table.concat(transition.from or { "any" }, ", ")
    local except = transition.except and " except " .. table.concat(transition.except, ", ") or ""
    return ('the state was "%s", and it leaves from %s%s'):format(record.state.name, from, except)
  end
  if transition.disabled_at then return "disabled at " .. transition.disabled_at end
  return replacement and ('replaced by "%s" (%s)'):format(replacement.name, replacement.place)
    or "suspended after a fault"
end

---@param record runtime.Record
---@param transition runtime.Transition
---@param turn integer
---@return string? reason
---@return string? detail
local function look_at(record, transition, turn)
  local obstacle = eligibility.obstacle(transition, record.state, record.loadout)
  if obstacle then return obstacle, describe(record, transition, obstacle) end
  local has_heard = not compiler.awaits_event(transition)
  for _, event in ipairs(transition.on or {}) do
    has_heard = has_heard or (record.heard and record.heard[event]) or false
  end
  if not has_heard then return "event", "it waits for " .. table.concat(transition.on, " or ") end
  if transition.turn == turn or (transition.target and transition.target.turn == turn) then
    return "repeat", "it had fired, or its state had been entered, already in that tick"
  end
  local tests, words = compiler.facts(transition)
  for i, test in ipairs(tests) do
    if not assert(load("return " .. test, "=[pronk] needs.lua", "t", { actor = record.actor }))() then
      return "condition", "it needs " .. words[i]
    end
  end
end

---@param record runtime.Record
---@param turn integer
function probe.before_choosing(record, turn)
  round = {}
  for _, press in ipairs(record.player == 0 and probe.presses or {}) do
    for _, transition in ipairs(native.has_press(0, press.action.number) and record.kind.transitions or {}) do
      if transition.press == press.action.name then
        local reason, detail = look_at(record, transition, turn)
        round[#round + 1] = { press = press, transition = transition, reason = reason, detail = detail }
      end
    end
  end
end

---@param _ runtime.Record
---@param transition runtime.Transition
function probe.fired(_, transition)
  for _, seen in ipairs(round) do
    if seen.transition == transition then
      seen.reason, seen.detail = "fired", "it used the press"
      seen.press.used_by, seen.press.used_at = transition.name, native.now.tick
    end
  end
end

---@param _ runtime.Record
function probe.after_choosing(_)
  for _, seen in ipairs(round) do
    local press, transition, reason, detail = seen.press, seen.transition, seen.reason, seen.detail
    if not reason and press.used_by then
      reason, detail = "outranked", press.used_by .. " came first"
    end
    local earlier = press.answers[transition.name]
    if reason and detail and (not earlier or PROGRESS[reason] >= PROGRESS[earlier.reason]) then
      press.answers[transition.name] =
        { name = transition.name, place = transition.definition.place, reason = reason, detail = detail }
    end
  end
  round = {}
end

local probes = {}

function probes.start()
  live.probe, native.wanted.begin_tick = probe, true
  reload.relink()
end

---@return table[]
function probes.report_presses()
  local list = {}
  for i, press in ipairs(probe.presses) do
    local answers, is_waiting = {}, native.has_press(0, press.action.number)
    for _, transition in ipairs(live.graph.player.transitions) do
      answers[#answers + 1] = press.answers[transition.name]
    end
    local outcome = press.used_by and "used" or is_waiting and "waiting" or "expired"
    list[i] = { action = press.action.name, tick = press.tick, outcome = outcome, transitions = answers }
    list[i].used_by, list[i].used_at = press.used_by, press.used_at
  end
  return list
end

---@param mods runtime.Mod[]
---@return table[]
function probes.report_time(mods)
  local rows, by_mod = {}, {}
  for i, mod in ipairs(mods) do
    rows[i] = { mod = mod.name, microseconds = 0.0 }
    by_mod[mod] = rows[i]
  end
  for id, microseconds in next, probe.microseconds do
    local row = owners.by_id[id] and by_mod[owners.by_id[id].file.mod]
    if row then row.microseconds = row.microseconds + microseconds end
  end
  return rows
end

return probes
