-- Sprites, sounds and particles. Scripts only describe them; the host reads the files and draws or plays them.
local definitions = require("pronk.runtime.definitions")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")

local assets = {}

---@param numbers string
---@param others table<string, string>
---@return table<string, string>
local function schema(numbers, others)
  for key in numbers:gmatch("%S+") do
    others[key] = "number"
  end
  return others
end

-- stylua: ignore
local KEYS = {
  sprite = schema("frames fps width height bob", {
    file = "string", moving = "string", airborne = "string", color = "string", model = "string", parts = "table",
    tiled = "boolean", squash = "boolean",
  }),
  part = schema("x y z width height depth pitch roll swing", { model = "string", color = "string" }),
  sound = schema("pitch to_pitch seconds volume", { file = "string", wave = "string" }),
  particles = schema("count seconds speed spread gravity size", {
    file = "string", color = "string", ring = "boolean",
  }),
}
local CHOICES = {
  model = mistakes.set_of({ "box", "sphere", "capsule", "gem", "cone", "cylinder" }),
  wave = mistakes.set_of({ "sine", "square", "triangle", "saw", "noise" }),
}
local FILES = { file = true, moving = true, airborne = true }

local HANDLE = mistakes.sealed("asset field", {})

---@type table<table, runtime.AssetDefinition>
local defined = setmetatable({}, { [native.weak_key] = "k" })

---@param kind string
---@param options table
---@param mod runtime.Mod
---@return table
local function read_keys(kind, options, mod)
  mistakes.check_options(options, kind, KEYS[kind])
  local keys = {}
  for key, value in next, options do
    if CHOICES[key] and not CHOICES[key][value] then mistakes.unknown(key, value, CHOICES[key]) end
    if FILES[key] and not mod.by_path[value] then mistakes.unknown("file in this mod", value, mod.by_path) end
    keys[key] = key == "color" and mistakes.color(value) or value
  end
  if keys.parts then
    keys.parts = {}
    for i, part in ipairs(options.parts) do
      keys.parts[i] = read_keys("part", part, mod)
    end
  end
  return keys
end

---@param kind "sprite"|"sound"|"particles"
---@param options table
---@return any handle
function assets.define(kind, options)
  local asset, handle = definitions.add("asset", { kind = kind, keys = {} }), setmetatable({}, HANDLE)
  asset.keys, defined[handle] = read_keys(kind, options, asset.file.mod), asset
  return handle
end

---@param handle any
---@return runtime.AssetDefinition|false|nil
function assets.sprite_or_none(handle)
  if not handle then return handle end
  local asset = defined[handle]
  if not asset or asset.kind ~= "sprite" then
    mistakes.raise("a sprite comes from pronk.sprite, and this is %s", asset and asset.kind or mistakes.quote(handle))
  end
  return asset
end

---Gives nil for one that a save has taken away, which data may still hold.
---@param handle any
---@return integer?
function assets.effect_id(handle)
  local asset = defined[handle]
  if not asset or asset.kind == "sprite" then
    mistakes.raise(
      "this plays what pronk.sound or pronk.particles gave, not %s",
      asset and "a sprite" or mistakes.quote(handle)
    )
  end
  return live.graph.asset_ids[asset]
end

return assets
