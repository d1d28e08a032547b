-- The state machine: following transitions and changing state.
--
-- On most ticks an actor runs only its state's compiled step. It comes here when that step finds a transition to
-- fire, or when something has woken it.
local compiler = require("pronk.runtime.compiler")
local events = require("pronk.runtime.events")
local live = require("pronk.runtime.live")
local loadouts = require("pronk.runtime.loadouts")
local marks = require("pronk.runtime.marks")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")
local tasks = require("pronk.runtime.tasks")

local now, show_state, use_press, set_gate = native.now, native.show_state, native.use_press, native.set_gate
local steps, works, selves = native.steps, native.works, native.selves
local records, after_moves, sprite_id = live.records, live.after_moves, loadouts.sprite_id

local machine = {}

---Numbers each following of transitions. What was fired or entered in one carries its number, and cannot be again.
local turn = 0

---A bit for each action of which the actor whose turn it is has a waiting press.
local presses = 0

---Makes `state` the actor's, and runs nothing.
---@param record runtime.Record
---@param state runtime.State
---@param name? string What `actor.state` says, if not the state's name.
local function place_in(record, state, name)
  local index = record.index
  record.state, after_moves[index] = state, state.after_move or false
  if record.tags then
    marks.answer(record)
  else
    record.answers = state.answers
  end
  show_state(index, record.actor, name or state.name, sprite_id(record))
end
machine.place_in = place_in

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
  state.turn = turn
  place_in(record, state)
  if state.modify then modifiers.hold(record, state.owner, "state", state.modify, true) end
  if state.enter then
    now.owner = state.blame
    state.enter(record.abilities[state.owner.name], record.actor)
  end
  if state.task and not record.removed then tasks.start(record, state) end
end

---@param record runtime.Record
---@param transition runtime.Transition
---@param ... any What `when` returned.
---@return true
local function fire(record, transition, ...)
  local target, action = transition.target, transition.action
  transition.turn = turn
  if live.probe then live.probe.fired(record, transition) end
  if transition.press_number then presses = use_press(record.player, transition.press_number) end
  if target then leave(record) end
  if action and not record.gone then
    now.owner = transition.blame
    action(record.abilities[transition.owner_name], record.actor, ...)
  end
  if target then enter(record, target) end
  return true
end

local follow

---@param record runtime.Record
---@return runtime.Node
local function node_of(record)
  local loadout, state = record.loadout, record.state
  local node = loadout.nodes[state]
  if not node then
    node = compiler.compile(loadout, state, follow, fire)
    loadout.nodes[state] = node
  end
  return node
end

---Follows transitions until none applies, and then does the work of the state that it ends in.
---@param record runtime.Record
local function settle(record)
  local actor, index, probe = record.actor, record.index, live.probe
  local node
  repeat
    if record.removed then return end
    local wanted, moved = record.wanted, true
    if wanted and wanted.turn ~= turn then
      record.wanted = false
      leave(record)
      enter(record, wanted)
    else
      node = node_of(record)
      if probe then probe.before_choosing(record, turn) end
      moved = node.choose(actor, presses, record, turn)
      if probe then probe.after_choosing(record) end
    end
  until not moved
  if record.removed then return end
  local heard = record.heard
  if heard then
    for event in next, heard do
      heard[event] = nil
    end
  end
  node = record.loadout.nodes[record.state] or node_of(record)
  local work, self = node.work, node.owner_name and record.abilities[node.owner_name]
  if record.wanted or probe then
    live.wake(record)
  else
    steps[index], works[index], selves[index] = node.step, work, self
    set_gate(index, node.facts, node.presses, node.held, node.blame)
  end
  now.owner = node.blame
  return work and work(self, actor)
end

---@param actor pronk.Actor
---@param waiting integer
---@param transition runtime.Transition
---@param ... any What `when` returned.
function follow(actor, waiting, transition, ...)
  local record = records[actor]
  turn, presses = turn + 1, waiting
  fire(record, transition, ...)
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
  place_in(record, record.kind.nowhere, initial and initial.name)
  record.wanted = record.wanted or initial or false
  live.wake(record)
end

function machine.after_move_all()
  if not live.graph.has_after_move then return end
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
