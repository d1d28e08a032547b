-- Linking anew while the game goes on, and carrying every actor over to the new graph.
local link = require("pronk.runtime.link")
local live = require("pronk.runtime.live")
local loader = require("pronk.runtime.loader")
local loadouts = require("pronk.runtime.loadouts")
local machine = require("pronk.runtime.machine")
local marks = require("pronk.runtime.marks")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local owners = require("pronk.runtime.owners")
local population = require("pronk.runtime.population")
local selves = require("pronk.runtime.selves")
local tasks = require("pronk.runtime.tasks")

local reload = {
  ---The owners whose code or tuning the last load changed.
  ---@type table<runtime.Owner, true>
  just_saved = {},
}

---@param owner runtime.Owner
---@return boolean
local function is_off(owner) return not owner.declaration or owner.declaration.is_off end

---@param state runtime.State|false
---@param kind runtime.Kind
---@return runtime.State?
local function successor(state, kind)
  local found = state and kind.states[state.name]
  return found and not found.is_suspended and found or nil
end

---@param record runtime.Record
---@param kind runtime.Kind
---@param old_defaults { owner: runtime.Owner, defaults: table }[]
local function carry_over(record, kind, old_defaults)
  local graph, before, state = live.graph, record.state, successor(record.state, kind)
  for owner in next, record.selves do
    if not owner.declaration or owner.starts_anew then selves.drop(record, owner) end
  end
  for _, changed in ipairs(old_defaults) do
    selves.migrate(record, changed.owner, changed.defaults)
  end

  -- A state that is gone never gets to clean up in `exit`, so what its owner left without a time limit goes too.
  local orphan = not state and before.owner
  local function is_orphaned(held) return is_off(held.owner) or (held.owner == orphan and not held.due) end
  local function is_unknown(mark)
    if mark.type == "tag" then return not graph.tags[mark.name] end
    return not graph.declared[mark.name] and not graph.transitions[mark.name]
  end
  record.kind, record.state, record.wanted = kind, state or kind.nowhere, successor(record.wanted, kind) or false
  modifiers.refresh(record, function(modifier) return modifier.source ~= "own" or is_orphaned(modifier) end)
  marks.refresh(record, function(mark) return is_orphaned(mark) or is_unknown(mark) end)
  loadouts.assign(record)
  if not state then return machine.restart(record) end
  if state.modify then modifiers.hold(record, state.owner, "state", state.modify, true) end
  tasks.watch_for_stale(record)
end

---@param graph runtime.Graph
---@return { owner: runtime.Owner, defaults: table }[]
local function adopt_defaults(graph)
  local old = {}
  for _, declaration in ipairs(graph.declarations) do
    local owner = declaration.owner
    if owner.defaults ~= declaration.data then
      old[#old + 1] = { owner = owner, defaults = owner.defaults }
      owner.defaults, owner.data_keys = declaration.data, ordered.keys(declaration.data)
    end
  end
  return old
end

---@return runtime.Owner[] retuned
function reload.relink()
  local graph, retuned = link(loader.run(), live.probe and live.probe.wrap)
  local old_defaults, undefined = adopt_defaults(graph), {}
  live.graph, native.wanted.after_move = graph, graph.has_after_move == true
  live.each(function(record)
    local kind = record.player and graph.player or graph.entities[record.kind.name]
    if kind then return carry_over(record, kind, old_defaults) end
    undefined[#undefined + 1] = record
  end)
  for _, owner in ipairs(owners.by_id) do
    owner.starts_anew = nil
  end
  for _, record in ipairs(undefined) do
    population.remove(record, true)
  end
  population.finish_removals()
  return retuned
end

---Makes the host's mods the loaded ones.
function reload.load()
  local stale = loader.read()
  local files, has_new_globals = loader.run(), {}
  for file in next, stale do
    if next(file.globals) then has_new_globals[file.mod] = true end
  end
  reload.just_saved = {}
  for _, file in ipairs(files) do
    -- Any file of a mod may call that mod's globals, with no `require` to show it.
    local is_touched = stale[file] or has_new_globals[file.mod]
    -- The stock moveset has no file to save, and what made it fail is in another mod.
    local gets_another_try = is_touched or file.mod.name == "base"
    for _, definition in ipairs(gets_another_try and file.definitions or {}) do
      local owner = definition.blame
      owner.starts_anew = owner.starts_anew or owner.suspended -- Others could write to its data meanwhile.
      reload.just_saved[owner], owner.suspended = is_touched, false
    end
  end
  for _, owner in ipairs(reload.relink()) do
    reload.just_saved[owner] = true
  end
end

---What a file's locals hold is let go only when nothing refers to its functions any more.
---@param owner runtime.Owner
local function start_file_anew(owner)
  loader.forget({ [owner.file] = true })
  loader.run()
end

---@param title string
---@param leaks boolean
function reload.suspend(title, leaks)
  local owner = owners.by_key[title]
  if not owner then return end
  owner.suspended, owner.starts_anew = true, true
  if leaks then start_file_anew(owner) end
  reload.relink()
  live.each(function(record)
    native.works[record.index] = false -- The last compiled step would keep the old code, and all that it holds, alive.
    if record.kind.declaration == owner.declaration and not record.player then
      local actor = record.actor
      actor.vx, actor.vy, actor.vz, actor.spin = 0.0, 0.0, 0.0, 0.0
    end
  end)
  if leaks then collectgarbage() end
end

return reload
