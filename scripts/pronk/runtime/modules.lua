-- Running a mod's files, and the `require` that mods see.
local definitions = require("pronk.runtime.definitions")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local owners = require("pronk.runtime.owners")
local pronk = require("pronk")
local sandbox = require("pronk.runtime.sandbox")

local now = native.now

local modules = {
  ---@type table<string, runtime.Mod>
  mods_by_name = {},
}

---The file whose top level is running, even outside a load, when it may define nothing.
---@type runtime.File?
local running

---Takes back all that a file did, so that it runs again when next needed.
---@param file runtime.File
function modules.forget(file)
  for name in next, file.globals do
    file.mod.declared[name] = nil
    rawset(file.mod.globals, name, nil)
  end
  file.definitions, file.requires, file.globals = {}, {}, {}
  file.value, file.view, file.missed_a_module = nil, nil, false
end

---@param file runtime.File
---@param loading boolean
function modules.run(file, loading)
  if file.value ~= nil then return end
  if file.is_running then mistakes.raise("%s requires itself, through this line", file.label) end
  local outer, outer_defining, outer_owner, outer_mod = running, definitions.file, now.owner, now.mod
  local _ <close> = setmetatable({}, {
    __close = function()
      running, definitions.file, now.owner, now.mod, file.is_running =
        outer, outer_defining, outer_owner, outer_mod, false
    end,
  })
  modules.forget(file)
  running, file.is_running, definitions.file = file, true, loading and file or nil
  if loading then
    now.owner, now.mod = file.owner.id, file.mod.position
  end
  local value = file.chunk(file.mod.name .. "." .. file.module)
  file.value = value == nil or value
  if loading and not outer then native.progress() end
end

---@param asker runtime.Mod
---@param name string
---@return runtime.File?
local function find(asker, name)
  local whole = modules.mods_by_name[name]
  if whole and whole.main then return whole.main end
  for dot in name:gmatch("()%.") do
    local mod = modules.mods_by_name[name:sub(1, dot - 1)]
    local file = mod and mod.modules[name:sub(dot + 1)]
    if file then return file end
  end
  return asker.modules[name]
end

---@param name string
local function refuse_unknown(name)
  local names = { pronk = true }
  for _, mod in next, modules.mods_by_name do
    for module in next, mod.modules do
      names[mod.single and mod.name or mod.name .. "." .. module] = true
    end
  end
  mistakes.unknown("module", name, names)
end

---Another mod sees a module through this, and so cannot change it under those who share it.
---@param file runtime.File
---@return any
local function read_only(file)
  local module = file.value
  if type(module) ~= "table" or mistakes.is_sealed(module) then return module end
  file.view = file.view
    or setmetatable({}, {
      __index = module,
      __newindex = function() mistakes.raise("%s belongs to another mod, and cannot be changed", file.label) end,
      __pairs = function() return ordered.pairs(module) end,
      __len = function() return #module end,
      __call = function(_, ...) return module(...) end,
      __metatable = "protected",
      [mistakes.SEALED] = true,
    })
  return file.view
end

local API = {
  __index = function(_, name) mistakes.unknown("function or field of pronk", name, pronk) end,
  __metatable = "protected",
}

---Gives a mod its globals.
---@param mod runtime.Mod
---@param always_declares? boolean
function modules.open(mod, always_declares)
  local api
  local function require(name)
    mistakes.expect(name, "the name of a module", "string")
    if name == "pronk" then
      api = api or setmetatable(sandbox.copy(pronk), API)
      return api
    end
    local owner = owners.by_id[now.owner]
    local file, asker = find(mod, name), running or (owner and owner.file)
    if not file then
      if asker then asker.missed_a_module = true end
      return refuse_unknown(name)
    end
    if asker then asker.requires[file] = true end
    modules.run(file, definitions.file ~= nil)
    return file.mod == mod and file.value or read_only(file)
  end
  local function declare(name)
    if running and running.mod == mod then running.globals[name] = true end
    return always_declares or (running ~= nil and running.mod == mod)
  end
  mod.globals, mod.declared = sandbox.new_globals(mod.name, declare, require)
end

return modules
