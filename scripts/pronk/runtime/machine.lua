-- The state machine: following transitions and changing state.
--
-- On most ticks an actor runs only its state's compiled step. It comes here when that step finds a transition to
-- fire, or when something has woken it.
local compiler = require("pronk.runtime.compiler")
local events = require("pronk.runtime.events")
local live = require("pronk.runtime.live")
local loadouts = require("pronk.runtime.loadouts")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")
local tasks = require("pronk.runtime.tasks")

local now, use_press, set_gate = native.now, native.use_press, native.set_gate
local steps, works, selves = native.steps, native.works, native.selves
local records, after_moves, show_state = live.records, live.after_moves, loadouts.show_state

local machine = {}

local NO_LIMIT = math.huge

---Numbers each following of transitions. What was fired or entered in one carries its number, and cannot be again.
local turn = 0

---A bit for each action of which the actor whose turn it is has a waiting press.
local presses = 0

---@param record runtime.Record
local function leave(record)
  local state = record.state
  if record.task then tasks.cancel(record, true) end
  if state.exit then
    now.owner = state.blame
    state.exit(record.abilities[state.owner.name], record.actor)
  end
  if state.modify then modifiers.hold(record, state.owner, "state", state.modify, false) end
end

---@param record runtime.Record
---@param state runtime.State
local function enter(record, state)
  if record.gone then return end
  state.turn, record.state = turn, state
  show_state(record)
  if record.player then -- The pull of the last state, such as a wall slide's slow fall, ends with it.
    local actor = record.face
    actor.gravity, actor.max_fall = 0.0, NO_LIMIT
  end
  if not state.has_entry then return end
  if state.modify then modifiers.hold(record, state.owner, "state", state.modify, true) end
  if state.enter then
    now.owner = state.blame
    state.enter(record.abilities[state.owner.name], record.actor)
  end
  if state.task and not record.removed then tasks.start(record, state) end
end

---@param record runtime.Record
---@param transition runtime.Transition
---@param a any These four are what `when` returned.
---@param b any
---@param c any
---@param d any
---@return true
local function fire(record, transition, a, b, c, d)
  local target, action, press = transition.target, transition.action, transition.press_number
  transition.turn = turn
  if live.probe then live.probe.fired(record, transition) end
  if press then presses = use_press(record.player, press) end
  if target and record.state.has_exit then leave(record) end
  if action and not record.gone then
    now.owner = transition.blame
    action(record.abilities[transition.owner_name], record.actor, a, b, c, d)
  end
  if target then enter(record, target) end
  return true
end

local follow

---@param record runtime.Record
---@return runtime.Node
local function compile(record)
  local node = compiler.compile(record.loadout, record.state, follow, fire)
  record.loadout.nodes[record.state] = node
  return node
end

---Follows transitions until none applies, and then does the work of the state that it ends in.
---@param record runtime.Record
local function settle(record)
  local probe, node = live.probe, nil
  repeat
    if record.removed then return end
    local wanted, moved = record.wanted, true
    if wanted and wanted.turn ~= turn then
      record.wanted = false
      leave(record)
      enter(record, wanted)
    else
      node = record.loadout.nodes[record.state] or compile(record)
      if probe then probe.before_choosing(record, turn) end
      local choose = node.choose
      moved = choose and choose(record.actor, presses, record, turn) or false
      if probe then probe.after_choosing(record) end
    end
  until not moved
  if record.removed then return end
  ---@cast node -nil
  local heard, index = record.heard, record.index
  if heard then
    for event in next, heard do
      heard[event] = nil
    end
  end
  if node.loadout ~= record.loadout then node = record.loadout.nodes[record.state] or compile(record) end
  local work, blame = node.work, node.blame
  local self = work and record.abilities[node.owner_name]
  after_moves[index] = node.after_move
  if record.wanted or probe then
    live.wake(record)
  else
    steps[index], works[index], selves[index] = node.step, work, self
    set_gate(index, node.facts, node.presses, node.held, blame)
  end
  now.owner = blame
  return work and work(self, record.actor)
end

---@param actor pronk.Actor
---@param waiting integer
---@param transition runtime.Transition
---@param a any These four are what `when` returned.
---@param b any
---@param c any
---@param d any
function follow(actor, waiting, transition, a, b, c, d)
  local record = records[actor]
  turn, presses = turn + 1, waiting
  fire(record, transition, a, b, c, d)
  return settle(record)
end

---@param actor pronk.Actor
---@param waiting integer
function live.attend(actor, waiting)
  local record = records[actor]
  turn, presses = turn + 1, waiting
  if record.is_new then
    record.is_new = false
    events.deliver(record, "spawn")
  end
  return settle(record)
end

---Asks for a state. One that transitions cannot interrupt is not given up for one that they can.
---@param record runtime.Record
---@param state runtime.State
function machine.go(record, state)
  if state.is_suspended or (record.wanted and not record.wanted.interruptible and state.interruptible) then return end
  record.wanted = state
  live.wake(record)
end

---Drops the actor out of its state without running anything, to enter its first state at its next step.
---@param record runtime.Record
function machine.restart(record)
  local initial = record.kind.initial
  tasks.cancel(record, false)
  record.state = record.kind.nowhere
  record.state.shown_as = initial and initial.name or ""
  show_state(record)
  record.wanted = record.wanted or initial or false
  live.wake(record)
end

function machine.after_move_all()
  local callbacks = after_moves
  for index = 1, #callbacks do
    local callback = callbacks[index]
    if callback then
      local record = live.by_index[index] --[[@as runtime.Record]]
      now.owner = record.state.blame
      callback(record.abilities[record.state.owner.name], record.actor)
    end
  end
end

return machine
