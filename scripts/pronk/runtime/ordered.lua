-- Walking and sorting tables in an order that is the same in every process. Lua's own order follows hashes, and an
-- object's is its address.
local native = require("pronk.runtime.native")

local next, rawget, type, sort, serial = next, rawget, type, table.sort, native.serial

local list_keys = native.list_keys

local ordered = {}

local RANKS = { number = 1, string = 2, boolean = 3 }

---@type table<function, string>?
local library_names

---The libraries' functions are not objects, and have no age.
---@param value function
---@return string
local function library_name(value)
  if not library_names then
    library_names = {}
    local libraries = { _G, coroutine, native.open_math(), string, table, utf8 }
    for number, library in ipairs(libraries) do
      for name, member in next, library do
        if type(member) == "function" then library_names[member] = number .. name end
      end
    end
  end
  return library_names[value] or ""
end

---Numbers, then strings, then booleans, then objects by age.
---@param a any
---@param b any
---@return boolean
local function before(a, b)
  local rank, other = RANKS[type(a)] or 4, RANKS[type(b)] or 4
  if rank ~= other then return rank < other end
  if rank == 4 then
    local age, other_age = serial(a), serial(b)
    if age == 0 and other_age == 0 then return library_name(a) < library_name(b) end
    return age < other_age
  end
  if rank == 3 then return b and not a end
  return a < b
end

---@generic K
---@param source table<K, any>
---@return K[]
function ordered.keys(source)
  local keys, counting, strings = list_keys(source)
  if not counting then sort(keys, not strings and before or nil) end
  return keys
end

---@generic K, V
---@param source table<K, V>
---@return fun(): K, V
function ordered.pairs(source)
  local keys, at = ordered.keys(source), 0
  return function()
    repeat
      at = at + 1
      local key = keys[at]
      local value = rawget(source, key)
      if value ~= nil then return key, value end
    until key == nil
  end
end

---Walks that `next` has under way, so that each step need not sort again.
---@type table<table, { keys: any[], at: integer }>
local walks = setmetatable({}, { [native.weak_key] = "k" })

---@param source table
---@return any
local function first_key(source)
  local first = next(source)
  for key in next, source do
    if before(key, first) then first = key end
  end
  return first
end

---@param source table
---@param key any
---@return any, any
function ordered.next(source, key)
  if key == nil then
    walks[source] = nil
    key = first_key(source)
    if key == nil then return nil end
    return key, rawget(source, key)
  end
  local walk = walks[source]
  if not walk or not rawequal(walk.keys[walk.at], key) then
    walk = { keys = ordered.keys(source), at = 0 }
    walks[source] = walk
    while walk.at < #walk.keys and not before(key, walk.keys[walk.at + 1]) do
      walk.at = walk.at + 1
    end
  end
  for at = walk.at + 1, #walk.keys do
    local value = rawget(source, walk.keys[at])
    if value ~= nil then
      walk.at = at
      return walk.keys[at], value
    end
  end
  walks[source] = nil
  return nil
end

---@param a any
---@param b any
---@return boolean
local function less(a, b) return a < b end

---A merge sort: equal elements keep their order. Lua's own takes its pivots from the clock.
---@generic T
---@param list T[]
---@param precedes? fun(a: T, b: T): boolean
function ordered.sort(list, precedes)
  precedes = precedes or less
  local count, width = #list, 1
  local from, into = table.move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local left, right = start, start + width
      local middle, finish = right - 1, math.min(right + width - 1, count)
      for at = start, finish do
        if right <= finish and (left > middle or precedes(from[right], from[left])) then
          into[at], right = from[right], right + 1
        else
          into[at], left = from[left], left + 1
        end
      end
    end
    from, into, width = into, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

return ordered
