-- Linking transitions, with other mods' patches applied.
local definitions = require("pronk.runtime.definitions")
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local owners = require("pronk.runtime.owners")

local now, resolve, give_back = native.now, definitions.resolve, owners.give_back

---What a patched function gets as the one that it replaces, when there was none.
local ABSENT = { when = function() return true end, action = function() end }

---Each part of a chain of patches answers for its own faults, unless it was called without its actor.
---@param callback function
---@param blame runtime.Owner
---@param first? function
---@return function
local function on_account_of(callback, blame, first)
  return function(self, actor, ...)
    local caller = now.owner
    if rawget(live.records, actor) then now.owner = blame.id end
    if first then return give_back(caller, callback(first, self, actor, ...)) end
    return give_back(caller, callback(self, actor, ...))
  end
end

---@param graph runtime.Graph
---@param transition runtime.Transition
---@param patch runtime.PatchDefinition
local function apply_patch(graph, transition, patch)
  if patch.disables then transition.disabled_at = patch.place end
  for key, value in next, patch.keys do
    if type(value) == "function" then
      local replaced = transition[key] and on_account_of(transition[key], transition.definition.blame) or ABSENT[key]
      value = on_account_of(graph.wrap(value, patch.blame), patch.blame, replaced)
    end
    transition[key], transition.origins[key] = value or nil, patch
  end
end

---@param graph runtime.Graph
---@param transition runtime.Transition
local function resolve_names(graph, transition)
  local definition, origins = transition.definition, transition.origins
  local kind = definition.declaration.kind
  for _, key in ipairs({ "from", "except" }) do
    definitions.resolve_situations(origins[key] or definition, graph, kind, transition[key])
  end
  for _, key in ipairs({ "press", "held", "release" }) do
    if transition[key] then resolve(origins[key] or definition, "action", transition[key], graph.actions) end
  end
  transition.press_number = transition.press and graph.actions[transition.press].number
  transition.target = transition.to and resolve(origins.to or definition, "state", transition.to, kind.states)
  transition.priority = transition.priority or 0
  transition.when = transition.when and graph.wrap(transition.when, nil, transition)
end

---@param a runtime.Transition
---@param b runtime.Transition
---@return boolean
local function outranks(a, b) return a.priority > b.priority end

---@param graph runtime.Graph
---@param all runtime.TransitionDefinition[]
---@param patches runtime.PatchDefinition[]
return function(graph, all, patches)
  local list = {}
  for _, definition in ipairs(all) do
    local name = definition.declaration.name .. "." .. definition.name
    local earlier = graph.transitions[name]
    if earlier then definitions.refuse_twice(definition, earlier.definition, "transition", name) end
    local transition = {
      name = name,
      definition = definition,
      owner_name = definition.declaration.name,
      blame = definition.blame.id,
      origins = {},
      turn = 0,
    }
    for key, value in next, definition.keys do
      transition[key] = type(value) == "function" and graph.wrap(value, definition.blame) or value or nil
    end
    graph.transitions[name], list[#list + 1] = transition, transition
  end
  for _, patch in ipairs(patches) do
    local transition = resolve(patch, "transition", patch.name, graph.transitions)
    if not patch.blame.suspended then apply_patch(graph, transition, patch) end
  end
  for _, transition in ipairs(list) do
    resolve_names(graph, transition)
  end
  ordered.sort(list, outranks)
  for _, transition in ipairs(list) do
    table.insert(transition.definition.declaration.kind.transitions, transition)
  end
end
