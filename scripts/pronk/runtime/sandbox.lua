-- What a mod sees of Lua: no way out, no clock, no address, and its own copy of every library.
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local owners = require("pronk.runtime.owners")

local type, rawget, get_metatable = type, rawget, native.get_metatable
local now, give_back = native.now, owners.give_back
local plain_format, plain_tostring = string.format, tostring

local sandbox = {}

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true, userdata = true }

---@param value any
---@param event string
---@return any
local function metamethod(value, event)
  local metatable = get_metatable(value)
  return metatable and rawget(metatable, event)
end

local numbers, numbered = setmetatable({}, { [native.weak_key] = "k" }), 0

---Objects are numbered in the order in which they are first shown.
---@param value any
---@return string
function sandbox.tostring(value)
  if not HAS_ADDRESS[type(value)] or metamethod(value, "__tostring") then return plain_tostring(value) end
  if not numbers[value] then
    numbered = numbered + 1
    numbers[value] = numbered
  end
  return plain_format("%s: #%d", type(value), numbers[value])
end

---@param pattern string
---@param ... any
---@return string
local function format(pattern, ...)
  if type(pattern) == "string" and pattern:gsub("%%%%", ""):find("%%[-+ #%d.]*p") then
    error("%p would show an address, which differs from run to run", 0)
  end
  local values = table.pack(...)
  for i = 1, values.n do
    if HAS_ADDRESS[type(values[i])] then values[i] = sandbox.tostring(values[i]) end
  end
  return plain_format(pattern, table.unpack(values, 1, values.n))
end

-- Methods on strings come from the runtime's own table, so that one must be safe too.
rawset(string, "format", format)
rawset(string, "dump", nil)
getmetatable("").__metatable = "protected"

---@param thread thread
---@param ... any
---@return boolean, any ...
function sandbox.resume(thread, ...) return native.within(coroutine.resume, thread, ...) end

---@param thread thread
---@return boolean, any
function sandbox.close(thread) return native.within(coroutine.close, thread) end

---@param thread thread
---@param resumed boolean
---@param ... any
---@return any ...
local function unwrap(thread, resumed, ...)
  if resumed then return ... end
  if coroutine.status(thread) == "dead" then sandbox.close(thread) end
  error(..., 0)
end

---@param body function
---@return function
local function wrap(body)
  local thread = coroutine.create(body)
  return function(...) return unwrap(thread, sandbox.resume(thread, ...)) end
end

---@param ... any
function sandbox.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = sandbox.tostring(words[i])
  end
  native.note("print", table.concat(words, "\t"))
end

---@type table<string, any>
local SHARED = { _VERSION = _VERSION, print = sandbox.print, tostring = sandbox.tostring }
local HARMLESS = "assert error getmetatable ipairs rawequal rawget rawlen select tonumber type"
for name in HARMLESS:gmatch("%S+") do
  SHARED[name] = _G[name]
end

---A caught error may have come from another owner's handler, which is not to blame for what follows.
---@param catch function
---@return function
local function keeping_owner(catch)
  return function(...) return give_back(now.owner, catch(...)) end
end

SHARED.pcall, SHARED.xpcall = keeping_owner(pcall), keeping_owner(xpcall)

---@param source table
---@param key any
---@return any, any
function SHARED.next(source, key)
  mistakes.expect(source, "what next walks", "table")
  return ordered.next(source, key)
end

---@param source table
---@return function, any, any
function SHARED.pairs(source)
  local custom = metamethod(source, "__pairs")
  if custom then return custom(source) end
  mistakes.expect(source, "what pairs walks", "table")
  return ordered.pairs(source), source, nil
end

---@param target table
---@param key any
---@param value any
---@return table
function SHARED.rawset(target, key, value)
  if mistakes.is_sealed(target) then error("rawset cannot change this table, which is not the mod's own", 0) end
  return rawset(target, key, value)
end

---@param target table
---@param metatable table?
---@return table
function SHARED.setmetatable(target, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    error("__gc and __mode are not available: when the collector runs differs from run to run", 0)
  end
  return setmetatable(target, metatable)
end

---@generic T: table
---@param library T
---@param changes? table
---@return T
function sandbox.copy(library, changes)
  local copy = {}
  for name, value in next, library do
    copy[name] = changes and changes[name] or value
  end
  return copy
end

---Made for a mod when it first asks.
---@type table<string, fun(globals: table, mod_name: string): any>
local OWN = {}
function OWN._G(globals) return globals end
function OWN.string() return sandbox.copy(string) end
function OWN.utf8() return sandbox.copy(utf8) end
function OWN.table() return sandbox.copy(table, { sort = ordered.sort }) end
function OWN.coroutine()
  local watched = { resume = keeping_owner(sandbox.resume), close = sandbox.close, wrap = wrap }
  return sandbox.copy(coroutine, watched)
end

-- Each mod draws from its own generator, so that adding one changes no other's luck.
function OWN.math(_, mod_name)
  local library = native.open_math()
  local seed = library.randomseed
  function library.randomseed(first, second)
    if first == nil then return seed(native.seed, native.hash(mod_name)) end
    return seed(first, second or 0)
  end
  library.randomseed()
  return library
end

function OWN.load(globals)
  return function(source, _, _, ...) return load(source, "=(load)", "t", select("#", ...) > 0 and ... or globals) end
end

local WITHHELD = mistakes.set_of({ "io", "os", "debug", "package", "dofile", "loadfile", "collectgarbage" })

---@param mod_name string
---@param declare fun(name: any): boolean Says whether an assignment may declare a global now, and takes note of it.
---@param require? fun(name: string): any
---@return table globals
---@return table<any, true> declared
function sandbox.new_globals(mod_name, declare, require)
  local declared, metatable = {}, { __metatable = "protected" }
  function metatable.__index(globals, name)
    if declared[name] then return nil end
    if WITHHELD[name] then mistakes.raise('"%s" is not available to mods', name) end
    local value = SHARED[name] or (OWN[name] and OWN[name](globals, mod_name))
    if not value then mistakes.unknown("global", name, declared, SHARED, OWN, globals) end
    rawset(globals, name, value)
    return value
  end
  function metatable.__newindex(globals, name, value)
    if not declared[name] and not declare(name) then
      mistakes.raise(
        "%s is not declared; write local before it, keep it in data, or assign it at the file's top level",
        mistakes.quote(name)
      )
    end
    declared[name] = true
    rawset(globals, name, value)
  end
  return setmetatable({ require = require }, metatable), declared
end

return sandbox
