-- An actor's methods for looking at the world around it.
local hits = require("pronk.runtime.hits")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local population = require("pronk.runtime.population")

local records, check_options, vector, type = live.records, mistakes.check_options, mistakes.vector, type

---@class pronk.Actor
local Actor = population.methods

-- These numbers are the PRONK_LAYER_ bits and pronk_shape_kind of pronk.h.
local KINDS = { player = 1, character = 2, pushable = 4, solid = 8 | 32, trigger = 16, level = 32 }
local ALL_BUT_TRIGGERS = 63 & ~KINDS.trigger
local POINT, BOX, SPHERE, CAPSULE = 0, 1, 2, 3

local OPTION_KEYS = { from = "table", shape = "table", layers = "string or table" }
local SHAPE_KEYS = { width = "number", height = "number", depth = "number", radius = "number" }

---@param name any
---@param kinds integer
---@param ids integer[]?
---@return integer, integer[]?
local function add_layer(name, kinds, ids)
  if KINDS[name] then return kinds | KINDS[name], ids end
  local more = live.graph.layers[name] or mistakes.unknown("layer", name, KINDS, live.graph.layers)
  return kinds, ids and table.move(more, 1, #more, #ids + 1, { table.unpack(ids) }) or more
end

---@param layers string|string[]
---@return integer kinds
---@return integer[]? entity_ids
local function read_layers(layers)
  if type(layers) == "string" then return add_layer(layers, 0) end
  local kinds, ids = 0, nil
  for i = 1, #layers do
    kinds, ids = add_layer(layers[i], kinds, ids)
  end
  return kinds, ids
end

---@param shape pronk.QueryShape
---@return integer kind
---@return number, number, number half_sizes
local function read_shape(shape)
  mistakes.check_options(shape, "shape", SHAPE_KEYS)
  local radius = shape.radius
  local width = radius and 2 * radius or shape.width or 0
  local height, depth = shape.height or width, shape.depth or width
  if math.min(width, height, depth) <= 0 or math.max(width, height, depth) > 10000 then
    error("a shape has a radius, or a width and a height, above 0 and up to 10000", 0)
  end
  local is_capsule = radius and height > width
  local kind = is_capsule and (native.dimensions == 3 and CAPSULE or BOX) or radius and SPHERE or BOX
  return kind, width / 2, (kind == SPHERE and width or height) / 2, depth / 2
end

---Calls C with the arguments that all queries share, and then a direction and a length.
---@param query function
---@param actor pronk.Actor
---@param options pronk.QueryOptions?
---@param shape integer? Nil for the actor's own.
---@param dx? number
---@param dy? number
---@param dz? number
---@param length? number
---@return any ...
local function ask(query, actor, options, shape, dx, dy, dz, length)
  local kinds, ids, half_x, half_y, half_z, x, y, z = ALL_BUT_TRIGGERS, nil, 0, 0, 0, nil, nil, nil
  if options ~= nil then
    check_options(options, "query", OPTION_KEYS)
    if options.layers then
      kinds, ids = read_layers(options.layers)
    end
    if options.shape then
      if shape == POINT then error("a ray has no shape; use actor:cast", 0) end
      shape, half_x, half_y, half_z = read_shape(options.shape)
    end
    if options.from then
      x, y, z = vector(options.from, "options.from")
    end
  end
  return query(records[actor].index, kinds, ids, shape, half_x, half_y, half_z, x, y, z, dx, dy, dz, length)
end

---@param direction any
---@param length any
---@return number, number, number, number
local function path(direction, length)
  local x, y, z = vector(direction, "the direction")
  if type(length) ~= "number" or not (length >= 0 and length <= 1e6) then -- luacheck: ignore 581
    mistakes.raise("the length is a number from 0 to 1,000,000, not %s", mistakes.quote(length))
  end
  return x, y, z, length
end

-- # Queries

---Finds the first thing along a ray from the actor's centre.
---@param direction pronk.Direction In world axes; its length does not matter.
---@param length number
---@param options? pronk.QueryOptions
---@return pronk.Hit?
function Actor:raycast(direction, length, options)
  return hits.from(ask(native.cast, self, options, POINT, path(direction, length)))
end

---As `raycast`, giving only how far away that thing is. It makes no tables, so it suits asking every tick.
---@param direction pronk.Direction
---@param length number
---@param options? pronk.QueryOptions
---@return number?
function Actor:distance(direction, length, options)
  return (ask(native.cast, self, options, POINT, path(direction, length)))
end

---Finds the first thing that the actor's shape, or `options.shape`, would meet.
---@param direction pronk.Direction
---@param length number
---@param options? pronk.QueryOptions
---@return pronk.Hit?
function Actor:cast(direction, length, options)
  return hits.from(ask(native.cast, self, options, nil, path(direction, length)))
end

---Lists what the actor's shape, or `options.shape`, overlaps. Touching is not overlapping.
---@param options? pronk.QueryOptions
---@return pronk.Hit[] hits Each has the shape's centre as its point, and no normal or distance.
function Actor:overlap(options)
  local indices, x, y, z = ask(native.overlap, self, options, nil)
  local found = {}
  for _, index in ipairs(indices) do
    local other = live.by_index[index]
    if not other or not other.removed then found[#found + 1] = hits.from(0, index, "default", x, y, z, 0, 0, 0) end
  end
  return found
end

return Actor
