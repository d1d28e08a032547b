-- Bringing the loaded files up to date with what the host has: only those that changed, and those that require them,
-- run again. Nothing here undoes a failure, since the host restores the whole arena.
local manifests = require("pronk.runtime.manifests")
local modules = require("pronk.runtime.modules")
local native = require("pronk.runtime.native")
local owners = require("pronk.runtime.owners")

local loader = {
  ---In load order.
  ---@type runtime.Mod[]
  mods = {},
}

---@param file runtime.File
---@param globals table
---@return function
local function compile(file, globals)
  native.now.mod = file.mod.position
  local chunk, problem = load(native.file_text(file.mod.position, file.number), "@" .. file.label, "t", globals)
  if chunk then return chunk end
  -- Lua cuts a long file name short.
  local line, what = tostring(problem):match("^.-%.[Ll][Uu][Aa]:(%d+): (.*)$")
  error(("%s:%s: %s"):format(file.label, line or 1, what or problem), 0)
end

---@param mod runtime.Mod
---@param file runtime.File
local function index_file(mod, file)
  local stem = file.path:match("^(.*)%.[Ll][Uu][Aa]$")
  if not stem then return end
  if stem:lower() == "mod" and not mod.single then
    mod.manifest = file
    return
  end
  file.module, file.is_top_level = stem:gsub("/", "."), not stem:find("/")
  mod.files[#mod.files + 1], mod.modules[file.module] = file, file
  local folder = file.module:match("^(.*)%.init$")
  if folder then mod.modules[folder] = mod.modules[folder] or file end
  if mod.single or stem == "init" or (stem == mod.source and not mod.main) then mod.main = file end
end

---@param mod runtime.Mod
---@param file_count integer
---@param stale table<runtime.File, true> Gains the files that changed or went.
local function read_files(mod, file_count, stale)
  local before = mod.by_path
  mod.by_path, mod.files, mod.modules, mod.manifest, mod.main = {}, {}, {}, nil, nil
  for number = 1, file_count do
    local path, label, hash = native.describe_file(mod.position, number)
    local file = before[path] or { mod = mod, path = path, definitions = {}, requires = {}, globals = {} }
    if file.hash ~= hash or file.label ~= label then
      file.hash, file.label, file.chunk, stale[file] = hash, label, nil, true
      native.note("reload", "reloaded " .. label)
    end
    file.number, mod.by_path[path], before[path] = number, file, nil
    index_file(mod, file)
  end
  for _, file in next, before do
    stale[file] = true
  end
end

---@param mod runtime.Mod
---@param stale table<runtime.File, true>
local function compile_changes(mod, stale)
  local name = mod.name
  manifests.read(mod, compile)
  if mod.name ~= name then modules.open(mod) end
  for _, file in ipairs(mod.files) do
    if not file.chunk or mod.name ~= name then
      file.owner, stale[file] = owners.of_file(file), true
      file.chunk = compile(file, mod.globals)
    end
  end
  native.progress()
end

---@param stale table<runtime.File, true>
---@return runtime.Mod[]
local function read_mods(stale)
  local known, given = {}, {}
  for _, mod in ipairs(loader.mods) do
    known[mod.source] = mod
  end
  for position = 1, math.maxinteger do
    local source, single, file_count, hash = native.describe_mod(position)
    if not source then break end
    local mod = known[source] or { source = source, by_path = {} }
    given[position], known[source], mod.position = mod, nil, position
    if mod.hash ~= hash then
      mod.hash, mod.single = hash, single
      read_files(mod, file_count, stale)
      compile_changes(mod, stale)
    end
  end
  for _, gone in next, known do
    for _, file in ipairs(gone.files) do
      stale[file] = true
    end
  end
  return given
end

---@param stale table<runtime.File, true>
local function add_dependents(stale)
  local dependents, queue = {}, {}
  for _, mod in ipairs(loader.mods) do
    for _, file in ipairs(mod.files) do
      if file.missed_a_module then stale[file] = true end
      for required in next, file.requires do
        dependents[required] = dependents[required] or {}
        table.insert(dependents[required], file)
      end
    end
  end
  for file in next, stale do
    queue[#queue + 1] = file
  end
  for _, file in ipairs(queue) do
    for _, dependent in ipairs(dependents[file] or {}) do
      if not stale[dependent] then queue[#queue + 1] = dependent end
      stale[dependent] = true
    end
  end
end

---Takes back these files and those that require them, which it adds to the set.
---@param stale table<runtime.File, true>
function loader.forget(stale)
  add_dependents(stale)
  for file in next, stale do
    modules.forget(file)
  end
end

---Runs the top-level files that have not run.
---@return runtime.File[] counted The files whose definitions count, in order.
function loader.run()
  local reached, counted = {}, {}
  local function reach(file)
    if reached[file] then return end
    reached[file] = true
    for required in next, file.requires do
      reach(required)
    end
  end
  for _, mod in ipairs(loader.mods) do
    for _, file in ipairs(mod.files) do
      if file.is_top_level then
        modules.run(file, true)
        reach(file)
      end
    end
  end
  for _, mod in ipairs(loader.mods) do
    for _, file in ipairs(mod.files) do
      counted[#counted + 1] = reached[file] and file or nil
    end
  end
  return counted
end

---Reads the host's mods.
---@return table<runtime.File, true> stale The files that must run again.
function loader.read()
  local stale = {}
  loader.mods, modules.mods_by_name = manifests.order(read_mods(stale))
  native.now.mod = 0
  loader.forget(stale)
  return stale
end

return loader
