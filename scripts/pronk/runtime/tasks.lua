-- A state's task: a coroutine that starts after `enter`, waits on the calendar, and is cancelled on exit.
local calendar = require("pronk.runtime.calendar")
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")
local sandbox = require("pronk.runtime.sandbox")

local now = native.now

local tasks = {}

---How long a task may go on with code from before a save until it is named.
local STALE_TICKS = 120

---@type runtime.Task?
local running

---@param task runtime.Task
---@param ... any
local function resume(task, ...)
  local thread = task.thread --[[@as thread]]
  local record = task.record
  local outer, probe = running, live.probe
  running, now.owner, task.ticks_to_wait = task, task.blame, 1
  local resumed, problem = (probe and probe.timed(sandbox.resume, task.blame) or sandbox.resume)(thread, ...)
  running = outer
  if not resumed then native.fail_in(thread, problem) end
  if task.thread ~= thread then return end
  if coroutine.status(thread) ~= "dead" then return calendar.set(task, now.tick + task.ticks_to_wait) end
  task.thread = false
  local definition = record.state.definition
  local following = definition and definition.next and record.kind.states[definition.next]
  if following and not following.is_suspended and not record.wanted then
    record.wanted = following
    live.wake(record)
  end
end

---@param record runtime.Record
---@param state runtime.State
function tasks.start(record, state)
  local task = record.task or { record = record, ring = resume }
  record.task, task.thread, task.blame, task.definition =
    task, coroutine.create(state.task), state.blame, state.definition
  task.is_stale = false
  resume(task, record.abilities[state.owner.name], record.actor)
end

---@param record runtime.Record
---@param close boolean Whether its to-be-closed variables get to run.
function tasks.cancel(record, close)
  local task = record.task
  local thread = task and task.thread
  if not task or not thread then return end
  task.thread, task.due = false, false
  if close and coroutine.status(thread) == "suspended" then
    now.owner = task.blame
    local closed, problem = sandbox.close(thread)
    if not closed then native.fail_in(thread, problem) end
  end
end

---@param ticks integer
function tasks.wait(ticks)
  if not running or running.thread ~= coroutine.running() then
    error("pronk.wait can only be called from a state's task; elsewhere, use a timer", 0)
  end
  running.ticks_to_wait = ticks
  coroutine.yield()
end

---Call after a save. A task whose state was defined anew finishes on its old code, and is named if that takes long.
---@param record runtime.Record
function tasks.watch_for_stale(record)
  local task = record.task
  if not task or not task.thread or task.is_stale or task.definition == record.state.definition then return end
  task.is_stale = true
  local thread, definition = task.thread, assert(task.definition)
  local function name_it()
    if task.thread ~= thread or (record.player or 0) > 0 then return end
    local advice = "still runs the code from before the save; it starts anew when the state is next entered"
    native.note("warning", ('%s: the task of "%s" %s'):format(definition.place, definition.name, advice))
  end
  calendar.set({ record = record, ring = name_it }, now.tick + STALE_TICKS)
end

return tasks
