-- Compiles one state, for one loadout, into straight-line Lua: a test for each transition that could fire, in order of
-- priority, and then the calls of `update` and the `tick` handlers. Whatever cannot apply costs nothing, however many
-- mods are loaded. Only names go into the text, always quoted.
local eligibility = require("pronk.runtime.eligibility")
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")

local compiler = {}

---@param name string
---@return string
local function quoted(name) return ("%q"):format(name) end

---@param action integer
---@return integer
local function bit_for(action) return 1 << math.min(action, native.shared_bit) end

---@class runtime.Writer
---@field constants table<string, any> The compiled chunk's globals.
---@field names table<any, string>
---@field count integer

---@param writer runtime.Writer
---@param value any
---@return string name
local function constant(writer, value)
  if not writer.names[value] then
    writer.count = writer.count + 1
    writer.names[value] = "k" .. writer.count
    writer.constants["k" .. writer.count] = value
  end
  return writer.names[value]
end

---@param writer runtime.Writer
---@param callback function
---@param owner_name string
---@return string
local function call(writer, callback, owner_name)
  return constant(writer, callback) .. "(selves[" .. quoted(owner_name) .. "], actor)"
end

---The tests of `needs`, `held` and `release`.
---@param transition runtime.Transition
---@return string[] tests
---@return string[] words What each asks for.
function compiler.facts(transition)
  local tests, words = {}, {}
  for i, need in ipairs(transition.needs or {}) do
    tests[i], words[i] = eligibility.NEEDS[need], need
  end
  local function test_button(action, field)
    if not action then return end
    tests[#tests + 1], words[#words + 1] = "actor.input[" .. quoted(action) .. "]." .. field, action .. " " .. field
  end
  test_button(transition.held, "held")
  test_button(transition.release, "released")
  return tests, words
end

---@param transition runtime.Transition
---@return boolean
function compiler.awaits_event(transition)
  for _, event in ipairs(transition.on or {}) do
    if event == "tick" then return false end
  end
  return transition.on ~= nil
end

---@param writer runtime.Writer
---@param transition runtime.Transition
---@param again boolean Whether others may have fired in this tick, and events may have come.
---@return string
local function write_transition(writer, transition, again)
  local tests, name, press = compiler.facts(transition), constant(writer, transition), transition.press_number
  if press then
    local shared = press >= native.shared_bit
    table.insert(tests, 1, "presses & " .. bit_for(press) .. " ~= 0")
    if shared then tests[#tests + 1] = "has_press(records[actor].player, " .. press .. ")" end
  end
  if again then
    tests[#tests + 1] = name .. ".turn ~= turn"
    if transition.target then tests[#tests + 1] = constant(writer, transition.target) .. ".turn ~= turn" end
  end
  if compiler.awaits_event(transition) then
    local events = {}
    for i, event in ipairs(transition.on) do
      events[i] = "heard[" .. quoted(event) .. "]"
    end
    table.insert(tests, 1, "heard and (" .. table.concat(events, " or ") .. ")")
  end
  local body = "return " .. (again and "fire(record, " or "follow(actor, presses, ") .. name
  if transition.when then
    local asking = " local a, b, c, d = " .. call(writer, transition.when, transition.owner_name)
    body = "now.owner = " .. transition.blame .. asking .. " if a then " .. body .. ", a, b, c, d) end"
  else
    body = body .. ")"
  end
  return (#tests > 0 and "if " .. table.concat(tests, " and ") .. " then " or "do ") .. body .. " end\n"
end

---@param loadout runtime.Loadout
---@param state runtime.State
---@return { run: function, blame: integer, owner_name: string }[]
local function list_work(loadout, state)
  local calls = { state.update and { run = state.update, blame = state.blame, owner_name = state.owner.name } }
  for _, handler in ipairs(loadout.handlers.tick or {}) do
    if not handler.during or eligibility.includes(handler.during, state, loadout.tags) then
      calls[#calls + 1] = handler
    end
  end
  return calls
end

---@param writer runtime.Writer
---@param calls { run: function, blame: integer, owner_name: string }[]
---@param is_entity boolean
---@return string
local function write_work(writer, calls, is_entity)
  local lines = {}
  for i, each in ipairs(calls) do
    lines[i] = "now.owner = " .. each.blame .. " " .. call(writer, each.run, each.owner_name)
  end
  -- A handler of another's may have removed an entity.
  return table.concat(lines, is_entity and " if not rawget(records, actor) then return end\n" or "\n")
end

---Notes in a node when a transition could fire, so that C need not call the step at other times.
---@param node runtime.Node
---@param transition runtime.Transition
local function widen_gate(node, transition)
  if transition.press_number then
    node.presses = node.presses | bit_for(transition.press_number)
  elseif transition.held then
    node.held = node.held | bit_for(live.graph.actions[transition.held].number)
  else
    node.facts = node.facts | eligibility.combinations(transition.needs or {})
  end
end

---Lua reads a local faster than a global, but allows only 200.
local MOST_LOCALS = 150

---@param writer runtime.Writer
---@return string
local function write_locals(writer)
  local lines = {}
  for i = 1, math.min(writer.count, MOST_LOCALS) do
    lines[i] = ("local k%d = k%d "):format(i, i)
  end
  return table.concat(lines)
end

local SOURCE = [[
local now, follow, fire = ... @LOCALS
return function(actor, presses) local selves = actor.abilities
if presses == 0 then @UNPRESSED else @STEP end @WORK end,
function(actor, presses, record, turn) local selves, heard = actor.abilities, record.heard
@CHOOSE end,
function(_, actor) local selves = actor.abilities
@WORK end]]

---@param loadout runtime.Loadout
---@param state runtime.State
---@param follow function Fires a tick's first transition, follows the rest, and does the work of the last state.
---@param fire function Fires one transition and returns true.
---@return runtime.Node
function compiler.compile(loadout, state, follow, fire)
  local constants = { records = live.records, has_press = native.has_press, rawget = rawget }
  local writer, step, unpressed, choose = { constants = constants, names = {}, count = 0 }, {}, {}, {}
  local node = { loadout = loadout, facts = 0, presses = 0, held = 0, blame = 0, work = false, owner_name = false }
  local calls = list_work(loadout, state)
  node.releases = {}
  for _, transition in ipairs(loadout.kind.transitions) do
    if not eligibility.obstacle(transition, state, loadout) then
      choose[#choose + 1] = write_transition(writer, transition, true)
      if transition.release then node.releases[live.graph.actions[transition.release].number] = true end
      if not transition.release and not compiler.awaits_event(transition) then
        step[#step + 1] = write_transition(writer, transition, false)
        unpressed[#unpressed + 1] = not transition.press_number and step[#step] or nil
        widen_gate(node, transition)
      end
    end
  end
  local work = write_work(writer, calls, loadout.kind.declaration ~= nil)
  local concat = table.concat
  local source = SOURCE:gsub("@(%u+)", {
    LOCALS = write_locals(writer),
    STEP = concat(step),
    UNPRESSED = concat(unpressed),
    CHOOSE = concat(choose),
    WORK = work,
  })
  node.step, node.choose, node.work =
    assert(load(source, "=[pronk] state.lua", "t", constants))(native.now, follow, fire)
  node.choose, node.after_move = #choose > 0 and node.choose, state.after_move or false
  if #calls <= 1 then node.work = #calls == 1 and calls[1].run end
  if #calls > 0 then
    node.blame, node.owner_name = calls[1].blame, calls[1].owner_name
  end
  return node
end

return compiler
