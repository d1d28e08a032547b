-- `actor.input`. C finds which buttons changed and keeps buffered presses; this shows them to scripts.
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")

local now, wanted = native.now, native.wanted

local buttons = {}

local BUTTON_FIELDS = { held = true, pressed = true, released = true, pressed_at = true, held_for = "computed" }

local BUTTON = mistakes.refilled("button field", BUTTON_FIELDS, {
  __index = function(button, key)
    if key ~= "held_for" then mistakes.unknown("button field", key, BUTTON_FIELDS) end
    return (button.held or button.released) and (now.tick - button.pressed_at) / 60 or 0
  end,
})

---Each input's buttons by action number. Mods can reach the input itself, so it only repeats these.
---@type table<pronk.Input, table<integer, runtime.Button>>
local buttons_by_input = {}

---@param input pronk.Input
---@param number integer
---@return runtime.Button
local function button_of(input, number)
  local own = buttons_by_input[input]
  own[number] = own[number] or setmetatable({ held = false, pressed = false, released = false, pressed_at = 0 }, BUTTON)
  return own[number]
end

local INPUT = mistakes.sealed("action", {}, {
  __index = function(input, name)
    local actions = live.graph.actions
    local button =
      button_of(input, (actions[name] or mistakes.unknown("action", name, actions, { move = true })).number)
    rawset(input, name, button)
    return button
  end,
  __newindex = function() error("actor.input cannot be changed; pronk.action adds an action", 0) end,
})

---@return pronk.Input
---@return table<integer, runtime.Button>
function buttons.new_input()
  local input = setmetatable({ move = live.vector(0.0, 0.0, 0.0) }, INPUT)
  buttons_by_input[input] = {}
  return input, buttons_by_input[input]
end

---Those whose `pressed` or `released` is set.
---@type runtime.Button[]
local changed = {}

---@param index integer
---@param number integer
---@param held boolean
---@param pressed boolean
---@param released boolean
---@return integer buffer_ticks
function buttons.change(index, number, held, pressed, released)
  local record = live.by_index[index] --[[@as runtime.Record]]
  local button, graph = record.buttons[number] or button_of(record.input, number), live.graph
  button.held, button.pressed, button.released, changed[#changed + 1] = held, pressed, released, button
  wanted.end_tick = true
  if released then
    local node = record.loadout.nodes[record.state]
    if node and node.releases[number] then live.wake(record) end
  end
  if not pressed then return 0 end
  button.pressed_at = now.tick
  local action = graph.actions_by_number[number]
  if action and live.probe then live.probe.pressed(record, action) end
  local buffer = action and action.buffer ---@type any
  if type(buffer) == "string" then buffer = modifiers.value(record, graph.tuning[buffer]) end
  return buffer and buffer == buffer and native.ticks_in(buffer) or 0
end

function buttons.end_tick()
  for i = #changed, 1, -1 do
    local button = changed[i]
    changed[i], button.pressed, button.released = nil, false, false
  end
end

return buttons
