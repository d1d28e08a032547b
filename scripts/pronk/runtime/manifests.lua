-- `mod.lua`, and the order in which mods load.
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local sandbox = require("pronk.runtime.sandbox")

local manifests = {}

local KEYS = { name = "string", version = "string or number", depends = "string or table" }
for key in ("description author authors license homepage"):gmatch("%S+") do
  KEYS[key] = "string or table"
end

---@param mod runtime.Mod
---@param message string
local function refuse(mod, message)
  native.now.mod = mod.position
  local file = mod.manifest or mod.files[1]
  error(("%s: %s"):format(file and file.label .. ":1" or mod.source, message), 0)
end

---@param mod runtime.Mod
---@param compile fun(file: runtime.File, globals: table): function
function manifests.read(mod, compile)
  mod.name, mod.version, mod.depends = mod.source, nil, {}
  if not mod.manifest then return end
  local function no_require() error("mod.lua only describes the mod; put its code in another file", 0) end
  local described = compile(mod.manifest, (sandbox.new_globals(mod.source, no_require, no_require)))()
  local understood, problem = pcall(function()
    mistakes.expect(described, "what mod.lua returns", "table")
    mistakes.check_options(described, "mod.lua", KEYS)
    mistakes.check_name(described.name or mod.source, "a mod")
    mod.depends = mistakes.names(described.depends, "a dependency")
  end)
  if not understood then refuse(mod, tostring(problem)) end
  mod.name, mod.version = described.name or mod.source, described.version and tostring(described.version)
end

---Keeps the given order, except that a mod comes after those that it depends on.
---@param given runtime.Mod[]
---@return runtime.Mod[] ordered
---@return table<string, runtime.Mod> by_name
function manifests.order(given)
  local by_name, placed, list = {}, {}, {}
  for _, mod in ipairs(given) do
    if mod.name == "pronk" then refuse(mod, 'a mod cannot be called "pronk"') end
    local other = by_name[mod.name]
    if other then refuse(mod, ("the mod %s is also called %s"):format(other.source, mistakes.quote(mod.name))) end
    by_name[mod.name] = mod
  end
  local function place(mod)
    if placed[mod] then return end
    placed[mod] = false
    for _, name in ipairs(mod.depends) do
      local needed = by_name[name]
      if not needed then
        refuse(mod, "a dependency is not loaded: " .. mistakes.describe_unknown("mod", name, by_name))
      elseif placed[needed] == false then
        refuse(mod, ("the mods %s and %s depend on each other"):format(mod.name, name))
      end
      place(needed)
    end
    placed[mod], list[#list + 1] = true, mod
  end
  for _, mod in ipairs(given) do
    place(mod)
  end
  return list, by_name
end

return manifests
