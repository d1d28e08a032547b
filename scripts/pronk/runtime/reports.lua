-- Descriptions of the world for the host, which turns them into JSON. Their fields are in docs/reports.md.
local calendar = require("pronk.runtime.calendar")
local eligibility = require("pronk.runtime.eligibility")
local live = require("pronk.runtime.live")
local loader = require("pronk.runtime.loader")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local owners = require("pronk.runtime.owners")

---@type table<string, fun(record: runtime.Record): table>
local reports = {}

---@generic T
---@param list T[]?
---@param describe fun(item: T, index: integer): any Nil leaves the item out.
---@return table[]
local function map(list, describe)
  local rows = {}
  for i, item in ipairs(list or {}) do
    rows[#rows + 1] = describe(item, i)
  end
  return rows
end

function reports.actions()
  return map(live.graph.action_list, function(action)
    local mod, place = action.file.mod.source, action.place
    return { name = action.name, number = action.number, bindings = action.bindings, mod = mod, place = place }
  end)
end

function reports.assets()
  return map(live.graph.assets, function(asset, id)
    local row = { id = id, kind = asset.kind, mod = asset.file.mod.source, place = asset.place }
    for key, value in next, asset.keys do
      row[key] = value
    end
    return row
  end)
end

function reports.mods()
  return map(loader.mods, function(mod)
    local suspended = map(
      owners.by_id,
      function(owner) return owner.suspended and owner.file.mod == mod and owner.name or nil end
    )
    return { name = mod.name, source = mod.source, version = mod.version, depends = mod.depends, suspended = suspended }
  end)
end

function reports.tuning()
  local rows = {}
  for _, declaration in ipairs(live.graph.declarations) do
    for _, entry in ipairs(declaration.tuning) do
      local row = { group = declaration.name, mod = declaration.file.mod.source, place = declaration.place }
      for _, key in ipairs({ "key", "default", "base", "from_mods", "min", "max", "doc" }) do
        row[key] = entry[key]
      end
      row.set = entry.is_set
      rows[#rows + 1] = row
    end
  end
  return rows
end

---@param record runtime.Record
---@param kind string
---@return table[]
local function marks_of(record, kind)
  return map(record.marks, function(mark)
    if not mark.active or mark.type ~= kind then return nil end
    return { name = mark.name, owner = mark.owner.name, seconds = calendar.seconds_left(mark) }
  end)
end

---@param record runtime.Record
---@return table[]
local function modified_tuning(record)
  return map(ordered.keys(record.modifiers or {}), function(key)
    local list = map(record.modifiers[key], function(modifier)
      if not modifier.active then return nil end
      local row =
        { owner = modifier.owner.name, place = modifier.owner.place, seconds = calendar.seconds_left(modifier) }
      row.add, row.mul, row.set = modifier.add, modifier.mul, modifier.set
      return row
    end)
    local entry = live.graph.tuning[key]
    if #list == 0 then return nil end
    return { key = key, base = modifiers.base(record, entry), value = modifiers.value(record, entry), modifiers = list }
  end)
end

---@param record runtime.Record
---@param declaration runtime.Declaration
---@return table
local function ability_of(record, declaration)
  local show, owner = require("pronk.runtime.console").show, declaration.owner
  local data = map(owner.data_keys, function(key)
    local value = rawget(record.selves[owner] or owner.defaults, key)
    return { key = tostring(key), value = show(value), timer = type(value) == "userdata" and value:left() or nil }
  end)
  return { name = declaration.name, granted = record.loadout.granted[declaration.name], data = data }
end

function reports.actor(record)
  local tags, task = marks_of(record, "tag"), record.task
  for i, name in ipairs(record.state.definition and record.state.definition.tags or {}) do
    table.insert(tags, i, { name = name, owner = record.state.owner.name })
  end
  return {
    kind = record.kind.name,
    state = record.actor.state,
    tags = tags,
    blocks = marks_of(record, "block"),
    abilities = map(record.kind.members, function(declaration) return ability_of(record, declaration) end),
    tuning = modified_tuning(record),
    tasks = {
      task and task.thread and { state = task.definition.name, place = task.definition.place, stale = task.is_stale }
        or nil,
    },
  }
end

---@param declaration runtime.Declaration
---@return table[]
local function transitions_of(declaration)
  local kind = declaration.kind
  return map(kind.transitions, function(transition)
    if transition.definition.declaration ~= declaration then return nil end
    local from = map(kind.state_list, function(state)
      local is_named = kind.states[state.name] == state
      local leaves = eligibility.leaves(transition, state, {}) and not eligibility.is_among(state.blocks, transition)
      return is_named and leaves and state.name or nil
    end)
    local row = {
      from = from,
      listed = transition.from or { "any" },
      on = transition.on or {},
      place = transition.definition.place,
    }
    for _, key in ipairs({ "name", "to", "press", "held", "release", "needs", "except", "priority" }) do
      row[key] = transition[key]
    end
    row.conditional = (transition.when or transition.needs or transition.held or transition.release) ~= nil
    row.asks = transition.when ~= nil
    row.disabled = eligibility.is_off(transition)
    return row
  end)
end

---@param declaration runtime.Declaration
---@return table
local function describe_owner(declaration)
  local kind, entity, events = declaration.kind, declaration.entity, {}
  for _, handler in ipairs(kind.handlers) do
    for _, event in ipairs(handler.declaration == declaration and handler.events or {}) do
      events[event] = true
    end
  end
  local states = map(kind.state_list, function(state)
    local definition = state.definition --[[@as runtime.StateDefinition]]
    if definition.declaration ~= declaration or kind.states[state.name] ~= state then return nil end
    local row = { name = state.name, tags = definition.tags, next = definition.next, place = definition.place }
    row.initial, row.interruptible = kind.initial == state, state.interruptible
    return row
  end)
  return {
    name = declaration.name,
    kind = entity and "entity" or "ability",
    mod = declaration.file.mod.source,
    locked = declaration.locked,
    replaced = declaration.replaced_by ~= nil,
    glyph = entity and entity.glyph,
    body = entity and entity.body,
    place = declaration.place,
    states = states,
    transitions = transitions_of(declaration),
    events = ordered.keys(events),
    handlers = map(
      kind.handlers,
      function(handler)
        return handler.declaration == declaration and { on = handler.events, place = handler.place } or nil
      end
    ),
  }
end

function reports.graph() return { owners = map(live.graph.declarations, describe_owner) } end

function reports.explain(record)
  local probes = require("pronk.runtime.probes")
  local presses, time = probes.report_presses(), probes.report_time(loader.mods)
  return { tick = native.now.tick, presses = presses, time = time, actor = reports.actor(record) }
end

return reports
