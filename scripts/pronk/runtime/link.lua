-- Turning all files' definitions into one graph, and resolving every name in it.
local definitions = require("pronk.runtime.definitions")
local link_transitions = require("pronk.runtime.link_transitions")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local owners = require("pronk.runtime.owners")
local tuning = require("pronk.runtime.tuning")

local resolve = definitions.resolve

---@param files runtime.File[]
---@return table<string, any[]> by_type
local function collect(files)
  local by_type, order = {}, 0
  for kind in ("declaration state transition handler patch tune action tag asset"):gmatch("%S+") do
    by_type[kind] = {}
  end
  for _, file in ipairs(files) do
    for _, definition in ipairs(file.definitions) do
      order = order + 1
      definition.order = order
      table.insert(by_type[definition.type], definition)
    end
  end
  return by_type
end

---@param graph runtime.Graph
---@param name string
---@return runtime.State
local function new_state(graph, name)
  local function answer(answers, asked)
    if not graph.names[asked] then mistakes.unknown("state, tag or kind", asked, graph.names) end
    answers[asked] = false
    return false
  end
  graph.answering = graph.answering or { __index = answer }
  return {
    name = name,
    shown_as = name,
    names = {},
    answers = setmetatable({}, graph.answering),
    blocks = {},
    interruptible = true,
  }
end

---@param graph runtime.Graph
---@param name string
---@param declaration runtime.Declaration?
---@return runtime.Kind
local function new_kind(graph, name, declaration)
  local nowhere = new_state(graph, "")
  local layer = declaration and declaration.entity.layer or name
  nowhere.answers[name], nowhere.answers[layer], graph.names[name], graph.names[layer] = true, true, true, true
  return {
    name = name,
    declaration = declaration,
    members = { declaration },
    nowhere = nowhere,
    states = {},
    state_list = {},
    transitions = {},
    handlers = {},
    listed_tags = {},
    loadouts = {},
    loadout_count = 0,
  }
end

---@param graph runtime.Graph
---@param all runtime.Declaration[]
local function choose_declarations(graph, all)
  for _, declaration in ipairs(all) do
    local earlier = graph.declared[declaration.name]
    local takes_over = earlier and (earlier.replaceable or mistakes.set_of(declaration.replaces)[declaration.name])
    if earlier and not takes_over then definitions.refuse_twice(declaration, earlier, "name", declaration.name) end
    graph.declared[declaration.name], declaration.replaced_by = declaration, nil
  end
  for _, owner in ipairs(owners.by_id) do
    owner.declaration = nil
  end
  for _, declaration in ipairs(all) do
    if graph.declared[declaration.name] == declaration then
      table.insert(graph.declarations, declaration)
      declaration.owner.declaration = declaration
      owners.locate(declaration.owner, declaration.file, declaration.place)
    end
  end
  for _, declaration in ipairs(graph.declarations) do
    for _, name in ipairs(declaration.replaces) do
      local replaced = resolve(declaration, "ability or entity", name, graph.declared)
      if replaced ~= declaration and not declaration.owner.suspended then replaced.replaced_by = declaration end
    end
  end
end

---@param graph runtime.Graph
local function link_kinds(graph)
  graph.player = new_kind(graph, "player")
  for _, declaration in ipairs(graph.declarations) do
    declaration.is_off = declaration.replaced_by ~= nil or declaration.owner.suspended == true
    tuning.check_changes(graph, declaration, declaration.modify)
    if declaration.entity then
      declaration.kind = new_kind(graph, declaration.name, declaration)
      graph.entities[declaration.name] = declaration.kind
      for _, layer in ipairs({ declaration.name, declaration.entity.layer }) do
        graph.layers[layer] = graph.layers[layer] or {}
        table.insert(graph.layers[layer], declaration.owner.id)
      end
    else
      declaration.kind, graph.abilities[declaration.name] = graph.player, declaration
      table.insert(graph.player.members, declaration)
    end
  end
end

---@param graph runtime.Graph
---@param definition runtime.StateDefinition
---@return runtime.State
local function build_state(graph, definition)
  local state, declaration = new_state(graph, definition.name), definition.declaration
  state.definition, state.owner, state.blame = definition, declaration.owner, definition.blame.id
  state.is_suspended = definition.blame.suspended or declaration.owner.suspended
  state.interruptible, state.modify, state.task = definition.interruptible, definition.modify, definition.task
  state.blocks, state.sprite = mistakes.set_of(definition.blocks), definition.sprite
  for _, callback in ipairs({ "enter", "update", "after_move", "exit" }) do
    state[callback] = definition[callback] and graph.wrap(definition[callback], definition.blame)
  end
  state.has_entry = (state.modify or state.enter or state.task) ~= nil
  state.has_exit = (state.modify or state.exit or state.task) ~= nil
  graph.has_after_move = graph.has_after_move or state.after_move ~= nil
  for _, name in ipairs({ definition.name, table.unpack(definition.tags) }) do
    state.names[name], state.answers[name], graph.names[name] = true, true, true
  end
  for _, tag in ipairs(definition.tags) do
    graph.tags[tag] = graph.tags[tag] or {}
  end
  for name in next, declaration.kind.nowhere.answers do
    state.answers[name] = true
  end
  tuning.check_changes(graph, definition, definition.modify)
  return state
end

---The states of a replaced ability stay, for others to lead to, unless another takes their names.
---@param graph runtime.Graph
---@param all runtime.StateDefinition[]
local function link_states(graph, all)
  for _, definition in ipairs(all) do
    local declaration = definition.declaration
    local kind, state = declaration.kind, build_state(graph, definition)
    local earlier = kind.states[state.name] and kind.states[state.name].definition
    local function gives_way(one, other)
      return one.declaration.replaced_by or mistakes.set_of(other.declaration.replaces)[one.declaration.name]
    end
    if earlier and not gives_way(earlier, definition) and not gives_way(definition, earlier) then
      definitions.refuse_twice(definition, earlier, "state", state.name)
    end
    if not earlier or earlier.declaration.is_off or not declaration.is_off then kind.states[state.name] = state end
    table.insert(kind.state_list, state)
  end
  for _, definition in ipairs(all) do
    local kind = definition.declaration.kind
    local state = kind.states[definition.name]
    if definition.next then resolve(definition, "state", definition.next, kind.states) end
    local is_first = definition.declaration.entity and not kind.initial
    if (definition.initial or is_first) and not state.is_suspended then kind.initial = state end
  end
end

---@param graph runtime.Graph
---@param all runtime.ActionDefinition[]
local function link_actions(graph, all)
  local numbers, by_word = {}, {}
  for _, action in ipairs(all) do
    local word = action.name:lower()
    if by_word[word] then definitions.refuse_twice(action, by_word[word], "action", action.name) end
    if type(action.buffer) == "string" then
      local problem = tuning.misfit(resolve(action, "tuning key", action.buffer, graph.tuning), { add = 0 })
      if problem then definitions.refuse(action, "a buffer is a number of seconds, and " .. problem) end
    end
    by_word[word], graph.actions[action.name], numbers[#numbers + 1] = action, action, action.number
    graph.actions_by_number[action.number] = action
  end
  graph.action_list = all
  native.declare_actions(numbers)
end

---@param graph runtime.Graph
---@param all runtime.HandlerDefinition[]
local function link_handlers(graph, all)
  for _, definition in ipairs(all) do
    if not definition.blame.suspended then
      local declaration = definition.declaration
      definitions.resolve_situations(definition, graph, declaration.kind, definition.during)
      table.insert(declaration.kind.handlers, {
        events = definition.events,
        during = definition.during,
        place = definition.place,
        declaration = declaration,
        owner_name = declaration.name,
        blame = definition.blame.id,
        run = graph.wrap(definition.run, definition.blame),
      })
    end
  end
end

---@generic T: runtime.Member
---@param graph runtime.Graph
---@param members T[]
---@return T[]
local function of_chosen(graph, members)
  local kept = {}
  for _, member in ipairs(members) do
    kept[#kept + 1] = graph.declared[member.declaration.name] == member.declaration and member or nil
  end
  return kept
end

---@param callback function
---@return function
local function unchanged(callback) return callback end

---@param files runtime.File[]
---@param wrap? runtime.Wrap Every callback passes through it.
---@return runtime.Graph
---@return runtime.Owner[] retuned
return function(files, wrap)
  local all = collect(files)
  local graph = { wrap = wrap or unchanged, assets = all.asset, asset_ids = {}, has_after_move = false }
  for field in
    ("declared declarations abilities entities layers names tags tuning transitions actions actions_by_number"):gmatch(
      "%S+"
    )
  do
    graph[field] = {}
  end
  ---@cast graph runtime.Graph
  for id, asset in ipairs(all.asset) do
    graph.asset_ids[asset] = id
  end
  for _, tag in ipairs(all.tag) do
    graph.names[tag.name] = true
    graph.tags[tag.name] = { tint = tag.tint or (graph.tags[tag.name] or tag).tint }
  end
  choose_declarations(graph, all.declaration)
  local retuned = tuning.link(graph, all.tune)
  link_kinds(graph)
  link_actions(graph, all.action)
  link_states(graph, of_chosen(graph, all.state))
  link_handlers(graph, of_chosen(graph, all.handler))
  link_transitions(graph, of_chosen(graph, all.transition), all.patch)
  for _, state in ipairs(of_chosen(graph, all.state)) do
    for _, name in ipairs(state.blocks) do
      resolve(state, "ability or transition", name, graph.declared, graph.transitions)
    end
  end
  return graph, retuned
end
