-- Checking what mods pass in, and naming what is wrong. Errors carry no position: C adds the mod's own line.
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")

local type, next = type, next

local fits_schema, read_coordinates, read_vector = native.fits_schema, native.read_coordinates, native.read_vector

local mistakes = {}

---Marks the metatables of the runtime's own tables, which the sandbox lets no mod get around.
mistakes.SEALED = {}

---@param format string
---@param ... any
function mistakes.raise(format, ...) error(format:format(...), 0) end

---@param value any
---@return string
function mistakes.quote(value)
  local kind = type(value)
  if kind == "string" then return '"' .. (#value > 80 and value:sub(1, 80) .. "..." or value) .. '"' end
  if value ~= value then return "NaN" end
  return (kind == "number" or kind == "boolean" or kind == "nil") and tostring(value) or "a " .. kind
end

---@param name string
---@param ... table<string, any> Their keys are the valid names.
---@return string
local function suggest(name, ...)
  local names = {}
  for _, valid in ipairs({ ... }) do
    for key in next, valid do
      names[#names + 1] = type(key) == "string" and key or nil
    end
  end
  table.sort(names)
  local nearest, least, relatives = nil, math.min((#name + 1) // 2, #name - 1), {}
  local family = name:match("^[^.]*") .. "."
  for _, valid in ipairs(names) do
    local distance = valid:sub(-#name - 1) == "." .. name and 1 or native.distance(name, valid)
    if distance < least or (distance == least and not nearest) then
      nearest, least = valid, distance
    end
    relatives[#relatives + 1] = valid:sub(1, #family) == family and valid or nil
  end
  if nearest then return ('; did you mean "%s"?'):format(nearest) end
  if #relatives > 0 then names = relatives end
  return #names > 0 and #names <= 12 and "; it may be " .. table.concat(names, ", ") or ""
end

---@param what string
---@param name any
---@param ... table<string, any> Their keys are the valid names.
---@return string
function mistakes.describe_unknown(what, name, ...)
  return ("unknown %s %s%s"):format(what, mistakes.quote(name), type(name) == "string" and suggest(name, ...) or "")
end

---@param what string
---@param name any
---@param ... table<string, any> Their keys are the valid names.
function mistakes.unknown(what, name, ...) error(mistakes.describe_unknown(what, name, ...), 0) end

---@param value any
---@param what string
---@param types string Such as "string or table".
function mistakes.expect(value, what, types)
  local kind = type(value)
  if kind == types and kind ~= "number" then return end
  if kind == "number" and value - value ~= 0 then types = types:gsub("number", "finite number") end
  if not types:find(kind, 1, true) or (kind == "number" and value - value ~= 0) then
    mistakes.raise("%s must be a %s, not %s", what, types, mistakes.quote(value))
  end
end

---@param options any
---@param what string
---@param schema table<string, string> The types that each key may have.
local function explain_options(options, what, schema)
  mistakes.expect(options, what .. " options", "table")
  for key, value in ordered.pairs(options) do
    if not schema[key] then mistakes.unknown(what .. " key", key, schema) end
    mistakes.expect(value, mistakes.quote(key), schema[key])
  end
end

---@param options any
---@param what string
---@param schema table<string, string> The types that each key may have.
function mistakes.check_options(options, what, schema)
  if not fits_schema(options, schema) then explain_options(options, what, schema) end
end

---@param name any
---@param what string
function mistakes.check_name(name, what)
  mistakes.expect(name, "the name of " .. what, "string")
  if #name == 0 or #name > 100 or name:find("\0", 1, true) then
    mistakes.raise("the name of %s must have from 1 to 100 letters, not %s", what, mistakes.quote(name))
  end
end

---Copies a name or a list of names into a list.
---@param names any
---@param what string
---@return string[]
function mistakes.names(names, what)
  if not names then return {} end
  if type(names) ~= "table" then names = { names } end
  local list = {}
  for key, name in ordered.pairs(names) do
    if key ~= #list + 1 then mistakes.raise("%s must be a name or a list of names", what) end
    mistakes.check_name(name, what)
    list[key] = name
  end
  return list
end

local AXES = { x = "number", y = "number", z = "number" }

---@param x any
---@param y any
---@param z any
---@param what string
---@return number, number, number
function mistakes.coordinates(x, y, z, what)
  local sound_x, sound_y, sound_z = read_coordinates(x, y, z)
  if sound_x then return sound_x, sound_y, sound_z end
  mistakes.expect(x, "the x of " .. what, "number")
  mistakes.expect(y, "the y of " .. what, "number")
  mistakes.expect(z == nil and 0 or z, "the z of " .. what, "number")
  error(what .. " is past the limit of 300,000,000", 0)
end

---@param vector any A table with `x`, `y` and `z`, or a list of them. Those left out are 0.
---@param what string
---@return number, number, number
function mistakes.vector(vector, what)
  local x, y, z = read_vector(vector)
  if x then return x, y, z end
  mistakes.expect(vector, what, "table with x, y and z")
  x, y, z = vector.x or vector[1], vector.y or vector[2], vector.z or vector[3]
  if not (x or y or z) then explain_options(vector, "vector", AXES) end
  return mistakes.coordinates(x or 0, y or 0, z or 0, what)
end

---@param color any
---@return integer rgba
function mistakes.color(color)
  local digits = type(color) == "string" and color:match("^#(%x+)$") or ""
  if #digits ~= 6 and #digits ~= 8 then
    mistakes.raise('a colour is written "#rrggbb" or "#rrggbbaa", not %s', mistakes.quote(color))
  end
  return tonumber(#digits == 6 and digits .. "ff" or digits, 16)
end

---Completes the metatable of one of the runtime's own kinds of table: it gains no field, and has no unknown ones.
---@param what string
---@param fields table<string, any> Its keys are the valid fields, methods aside.
---@param metatable? table `__index` may be a table of methods, or a function.
---@return table
function mistakes.sealed(what, fields, metatable)
  metatable = metatable or {}
  local methods = type(metatable.__index) == "table" and metatable.__index or {}
  local function unknown(_, key) mistakes.unknown(what, key, fields, methods) end
  if type(metatable.__index) ~= "function" then
    metatable.__index = next(methods) and setmetatable(methods, { __index = unknown }) or unknown
  end
  metatable.__newindex = metatable.__newindex
    or function(_, key)
      if rawget(methods, key) or fields[key] then
        mistakes.raise("the %s %s cannot be set", what, mistakes.quote(key))
      end
      unknown(nil, key)
    end
  metatable.__metatable, metatable[mistakes.SEALED] = "protected", true
  return metatable
end

---The same for a table whose fields the runtime keeps assigning, which must work even if a mod has cleared one.
---@param what string
---@param fields table<string, any>
---@param metatable? table
---@return table metatable
function mistakes.refilled(what, fields, metatable)
  metatable = mistakes.sealed(what, fields, metatable)
  local refuse = metatable.__newindex
  function metatable.__newindex(target, key, value)
    if fields[key] ~= true then refuse(target, key) end
    rawset(target, key, value)
  end
  return metatable
end

---@param value any
---@return boolean
function mistakes.is_sealed(value)
  local metatable = native.get_metatable(value)
  return metatable ~= nil and rawget(metatable, mistakes.SEALED) ~= nil
end

---@param list string[]
---@return table<string, true>
function mistakes.set_of(list)
  local set = {}
  for _, name in ipairs(list) do
    set[name] = true
  end
  return set
end

return mistakes
