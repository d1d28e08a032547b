-- What queries and moves give back.
local contacts = require("pronk.runtime.contacts")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")

local hits = {}

---@class pronk.Hit
local Hit = {}

---Whether what was hit is an actor of this kind, state or tag.
---@param name string
---@return boolean
function Hit:is(name) return self.actor and self.actor:is(name) end

local HIT = mistakes.sealed(
  "hit field",
  mistakes.set_of({ "point", "normal", "distance", "material", "actor" }),
  { __index = Hit }
)

---Takes what C gives for a hit, or nothing for a miss.
---@param distance number?
---@param index integer
---@param material string
---@param x number
---@param y number
---@param z number
---@param normal_x number
---@param normal_y number
---@param normal_z number
---@return pronk.Hit?
function hits.from(distance, index, material, x, y, z, normal_x, normal_y, normal_z)
  if not distance then return nil end
  local other = live.by_index[index]
  return setmetatable({
    distance = distance,
    point = live.vector(x, y, z),
    normal = live.vector(normal_x, normal_y, normal_z),
    material = other and contacts.material_of(other) or material,
    actor = other and other.actor or false,
  }, HIT)
end

return hits
