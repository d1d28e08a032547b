-- Tuning keys and their base values: the default, then mods' `pronk.tune`, then the host's settings.
local definitions = require("pronk.runtime.definitions")
local mistakes = require("pronk.runtime.mistakes")
local ordered = require("pronk.runtime.ordered")

local tuning = {
  ---From `--set` and the inspector. One whose key is gone waits for it to come back.
  ---@type table<string, pronk.Value>
  settings = {},
}

local VALUE = "number or boolean or string"
local ENTRY_KEYS = { default = VALUE, min = "number", max = "number", doc = "string" }
local MODIFIER_KEYS = { add = "number", mul = "number", set = VALUE, seconds = "number" }

---@param owner_name string
---@param given table<string, any>
---@return runtime.Tuning[]
function tuning.read_entries(owner_name, given)
  local entries = {}
  for name, entry in ordered.pairs(given) do
    mistakes.check_name(name, "a tuning key")
    if type(entry) ~= "table" then entry = { default = entry } end
    mistakes.check_options(entry, "tuning entry", ENTRY_KEYS)
    mistakes.expect(entry.default, "the default of " .. mistakes.quote(name), VALUE)
    if entry.min and entry.max and entry.min > entry.max then
      mistakes.raise("the min of %s is above its max", mistakes.quote(name))
    end
    local key = owner_name .. "." .. name
    entries[#entries + 1] =
      { key = key, name = name, default = entry.default, min = entry.min, max = entry.max, doc = entry.doc }
  end
  return entries
end

---@param change any
function tuning.check_modifier(change)
  mistakes.check_options(change, "modifier", MODIFIER_KEYS)
  if not change.add and not change.mul and change.set == nil then error("a modifier needs add, mul or set", 0) end
end

---Copies the `modify` of a state or an ability into a list.
---@param given table<string, pronk.Modifier>?
---@return runtime.Change[]?
function tuning.read_changes(given)
  if not given then return nil end
  local changes = {}
  for key, change in ordered.pairs(given) do
    tuning.check_modifier(change)
    changes[#changes + 1] =
      { key = key, add = change.add, mul = change.mul, set = change.set, seconds = change.seconds }
  end
  return changes
end

---@param entry runtime.Tuning
---@param change pronk.Modifier|runtime.Change|runtime.Modifier
---@return string? problem
function tuning.misfit(entry, change)
  local kind = type(entry.default)
  if (change.add or change.mul) and kind ~= "number" then
    return ("%s is a %s, so it can only be set"):format(entry.key, kind)
  elseif change.set ~= nil and type(change.set) ~= kind then
    return ("%s must be a %s, not %s"):format(entry.key, kind, mistakes.quote(change.set))
  end
end

local BOOLEANS = { ["true"] = true, ["false"] = false }

---@param entry runtime.Tuning
---@param text string
---@return pronk.Value? value
---@return string? problem
function tuning.parse(entry, text)
  local kind = type(entry.default)
  if kind == "string" then return text end
  local value = BOOLEANS[text:lower()] ---@type pronk.Value?
  if kind == "number" then value = tonumber(text) end
  if value ~= nil and (kind ~= "number" or value - value == 0) then return value end
  local wanted = kind == "number" and "a number" or "true or false"
  return nil, ("%s must be %s, not %s"):format(entry.key, wanted, mistakes.quote(text))
end

---@param entry runtime.Tuning
function tuning.apply(entry)
  local setting = tuning.settings[entry.key]
  entry.is_set = type(setting) == type(entry.default)
  entry.base = entry.from_mods
  if entry.is_set then entry.base = setting end
  rawset(entry.owner.values, entry.name, entry.base)
end

---@param graph runtime.Graph
---@param tunes runtime.TuneDefinition[]
---@return runtime.Owner[] retuned The owners of keys whose base is not what it was.
function tuning.link(graph, tunes)
  local retuned = {}
  for _, declaration in ipairs(graph.declarations) do
    for _, entry in ipairs(declaration.tuning) do
      graph.tuning[entry.key], entry.owner, entry.from_mods = entry, declaration.owner, entry.default
    end
  end
  for _, tune in ipairs(tunes) do
    local entry = definitions.resolve(tune, "tuning key", tune.key, graph.tuning)
    local problem = tuning.misfit(entry, { set = tune.value })
    if problem then definitions.refuse(tune, problem) end
    if not tune.blame.suspended then entry.from_mods = tune.value end
  end
  for _, declaration in ipairs(graph.declarations) do
    local values = declaration.owner.values
    for name in next, values do
      if not graph.tuning[declaration.name .. "." .. name] then values[name] = nil end
    end
    for _, entry in ipairs(declaration.tuning) do
      local before = rawget(values, entry.name)
      tuning.apply(entry)
      retuned[#retuned + 1] = before ~= entry.base and declaration.owner or nil
    end
  end
  return retuned
end

---@param graph runtime.Graph
---@param definition runtime.Definition
---@param changes runtime.Change[]?
function tuning.check_changes(graph, definition, changes)
  for _, change in ipairs(changes or {}) do
    local problem = tuning.misfit(definitions.resolve(definition, "tuning key", change.key, graph.tuning), change)
    if problem then definitions.refuse(definition, problem) end
  end
end

return tuning
