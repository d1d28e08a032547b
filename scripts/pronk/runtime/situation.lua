-- A hash of what tells one situation from another, for searches. Parts are summed, so their order does not matter, and
-- data counts only where it differs from its default, so it does not matter whether it has been made yet.
local live = require("pronk.runtime.live")
local native = require("pronk.runtime.native")

local hash = native.hash
local NONE = {}

---Numbers go by halves, and timers by whether they run.
---@param value any
---@return integer
local function coarse(value)
  local kind = type(value)
  if kind == "number" then return math.tointeger(value * 2 // 1) or 1 end
  if kind == "userdata" then return value:running() and 1 or 0 end
  return kind == "string" and hash(value) or value and 1 or 0
end

---@param record runtime.Record
---@return integer
local function of_data(record)
  local sum = 0
  for owner, self in next, record.selves do
    for _, key in ipairs(owner.data_keys) do
      local value = coarse(rawget(self, key))
      if value ~= coarse(owner.defaults[key]) then sum = sum + hash(tostring(key), value * 4099 + owner.id) end
    end
  end
  return sum
end

---@param record runtime.Record
---@return integer
local function of_player(record)
  local sum = hash((record.wanted or record.state).name, 1) + of_data(record)
  for _, mark in ipairs(record.marks or NONE) do
    if mark.active then sum = sum + hash(mark.name, mark.type == "tag" and 4 or 5) end
  end
  for key, list in next, record.modifiers or NONE do
    for _, modifier in ipairs(list) do
      if modifier.active then sum = sum + hash(key, 6 + modifier.owner.id) end
    end
  end
  return sum
end

---@param record runtime.Record
---@return integer
local function of_grants(record)
  local sum = 0
  for name, granted in next, record.grants or NONE do
    sum = sum + hash(name, granted and 2 or 3)
  end
  return sum
end

---@return integer
return function()
  local player = live.players[1]
  return player and of_grants(player) << 32 | of_player(player) & 0xFFFFFFFF or 0
end
