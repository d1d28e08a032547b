-- An owner is whatever can be blamed for a fault and suspended: an ability, an entity, or a file. It keeps its
-- identity from one save to the next, which is how actors keep their data.
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")

local owners = {
  ---@type runtime.Owner[]
  by_id = {},
  ---@type table<string, runtime.Owner>
  by_key = {},
}

---@param key string
---@param name string
---@return runtime.Owner
local function find(key, name)
  local owner = owners.by_key[key]
  if not owner then
    owner = { id = #owners.by_id + 1, name = name, title = key, values = {}, defaults = {}, data_keys = {} }
    owners.by_id[owner.id], owners.by_key[key] = owner, owner
  end
  return owner
end

---@param owner runtime.Owner
---@param file runtime.File
---@param place string
function owners.locate(owner, file, place)
  owner.file, owner.place = file, place
  native.name_owner(owner.id, place)
end

---@param file runtime.File
---@return runtime.Owner
function owners.of_file(file)
  local owner = find(file.mod.source .. "/" .. file.path, file.path)
  owners.locate(owner, file, file.label .. ":1")
  return owner
end

---The metatable of `self`. Data is in the table itself, and tuning behind it, which keeps tuning read-only.
---@param owner runtime.Owner
---@param values table<string, pronk.Value>
---@return table
function owners.self_metatable(owner, values)
  local function unknown(_, key)
    if owner.defaults[key] ~= nil then return nil end
    local problem = mistakes.describe_unknown("tuning or data key", key, owner.values, owner.defaults)
    mistakes.raise('in the self of "%s": %s', owner.name, problem)
  end
  setmetatable(values, { __index = values ~= owner.values and owner.values or unknown })
  local function assign(self, key, value)
    if rawget(owner.values, key) ~= nil then
      mistakes.raise('"%s" is tuning, which cannot be set; use actor:modify, or keep a copy in data', key)
    end
    unknown(self, key)
    rawset(self, key, value)
  end
  return { __index = values, __newindex = assign, __metatable = "protected", [mistakes.SEALED] = true, owner = owner }
end

---Abilities and entities share one set of names, since both start tuning keys.
---@param name string
---@return runtime.Owner
function owners.named(name)
  local owner = find(name, name)
  owner.metatable = owner.metatable or owners.self_metatable(owner, owner.values)
  return owner
end

---@param self any
---@return runtime.Owner
function owners.of_self(self)
  local metatable = native.get_metatable(self)
  local owner = metatable and rawget(metatable, mistakes.SEALED) and metatable.owner ---@type any
  if not owner then mistakes.raise("the first argument must be the callback's self, not %s", mistakes.quote(self)) end
  return owner
end

---Ends a call in which other owners may have run, and passes its results on.
---@param caller integer
---@param ... any
---@return any ...
function owners.give_back(caller, ...)
  native.now.owner = caller
  return ...
end

return owners
