-- Which of a level's objects are entities, and putting those in the world. After a save, only entities whose shape
-- or places changed are placed anew; the rest play on.
local live = require("pronk.runtime.live")
local merge = require("pronk.runtime.merging")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local population = require("pronk.runtime.population")
local tuning = require("pronk.runtime.tuning")

local placement = {}

---An object no bigger than this only marks a place, and gives no size.
local MARKER_SIZE = 0.25

---The type that level readers give to anything deadly. It is the last resort, after the object's own name.
local HAZARD = "hazard"

---What is placed, by entity.
---@type { name: string, signature: string, records: runtime.Record[] }[]
local placed = {}

---@type { kind: runtime.Kind, objects: integer[] }[]?
local plan
local claimed_under, level_version, geometry_changed = "", nil, false

---@param declaration runtime.Declaration
---@return runtime.Kind
function placement.kind_for(declaration)
  local replacement = declaration.replaced_by
  return (replacement and replacement.entity and replacement or declaration).kind
end

---@return table<string, runtime.Kind> by_word
---@return table<string, runtime.Kind> by_glyph
---@return string signature
local function index_entities()
  local by_word, by_glyph, signatures = {}, {}, {}
  for _, declaration in ipairs(live.graph.declarations) do
    local entity = declaration.entity
    if entity then
      local kind, word = placement.kind_for(declaration), declaration.name:lower()
      by_word[word], by_word[word:gsub("_", "")] = kind, kind
      if entity.glyph then by_glyph[entity.glyph] = kind end
      signatures[#signatures + 1] = entity.signature .. kind.name
    end
  end
  return by_word, by_glyph, table.concat(signatures, "\0")
end

---The longest start of `text` that names an entity and is not followed by a letter.
---@param by_word table<string, runtime.Kind>
---@param text string
---@return runtime.Kind?
local function match(by_word, text)
  text = text:sub(1, 101):lower()
  for length = #text, 1, -1 do
    local kind = not text:find("^[%a\128-\255]", length + 1) and by_word[text:sub(1, length)]
    if kind then return kind end
  end
end

function placement.claim()
  local version, level_name, count = native.describe_level()
  local by_word, by_glyph, signature = index_entities()
  if claimed_under == version .. signature then return end
  claimed_under, plan = version .. signature, {}
  local lists, by_kind, warned = {}, {}, {}
  for object = 1, count do
    local type_name, name, glyph, line = native.object_names(object)
    if type_name == HAZARD then
      type_name, name = name, type_name
    end
    local kind = by_word[type_name] or match(by_word, type_name) or match(by_word, name) or by_glyph[glyph]
    if kind and not by_kind[kind] then
      by_kind[kind] = {}
      plan[#plan + 1], lists[#lists + 1] = { kind = kind, objects = by_kind[kind] }, by_kind[kind]
    end
    if kind then
      table.insert(by_kind[kind], object)
    elseif glyph and not warned[glyph] then
      warned[glyph] = true
      native.note("warning", ("%s:%d: no entity has the glyph %s"):format(level_name, line, mistakes.quote(glyph)))
    end
    if object % 4096 == 0 then native.progress() end
  end
  geometry_changed = native.claim_objects(lists)
end

---An object's properties set the tuning keys of the same names. Editors add others, which are no mistake.
---@param declaration runtime.Declaration
---@param object integer
---@return table<string, pronk.Value>?
---@return string group
local function read_properties(declaration, object)
  local properties, own = native.object_properties(object), nil
  if not properties then return nil, "" end
  for i = 1, #properties, 2 do
    for _, entry in ipairs(declaration.tuning) do
      if entry.name:lower() == properties[i]:lower() then
        local value, problem = tuning.parse(entry, properties[i + 1])
        own = own or {}
        own[entry.key] = value
        if problem then native.note("warning", ("%s: %s"):format(select(2, native.describe_level()), problem)) end
      end
    end
  end
  return own, own and table.concat(properties, "\0") or ""
end

---@param kind runtime.Kind
---@param objects integer[]
---@return runtime.Placing[]
local function lay_out(kind, objects)
  local declaration = kind.declaration --[[@as runtime.Declaration]]
  local entity, shape, singles, cells = declaration.entity, declaration.entity.shape, {}, {}
  for i, object in ipairs(objects) do
    local is_cell, x, y, z, width, height, depth = native.object_place(object)
    local own, group = read_properties(declaration, object)
    local placing = { x = x, y = y, z = z, width = shape.width, height = shape.height, depth = shape.depth, own = own }
    if is_cell and entity.merge then
      placing.width, placing.height = width > 0 and width or 1, height > 0 and height or 1
      placing.group, cells[#cells + 1] = group .. placing.width, placing
    else
      if entity.stretch and math.max(width, height, depth) > MARKER_SIZE then
        placing.width, placing.height = math.max(width, 0.01), math.max(height, 0.01)
        placing.depth = native.dimensions == 3 and math.max(depth, 0.01) or placing.width
      end
      singles[#singles + 1] = placing
    end
    if i % 4096 == 0 then native.progress() end
  end
  local joined = merge(cells, shape)
  return table.move(joined, 1, #joined, #singles + 1, singles)
end

---@param group { kind: runtime.Kind, objects: integer[] }
---@param version integer
---@return string
local function signature_of(group, version)
  local sum = 0
  for _, object in ipairs(group.objects) do
    sum = sum * 1000003 + object
  end
  return ("%d %d %s"):format(version, sum, group.kind.declaration.entity.signature)
end

---A player whose `start` no script has moved follows the level's spawn.
local function follow_spawns()
  for number, record in ipairs(live.players) do
    local spawn, start = record.spawn, record.vectors[4]
    if spawn then
      record.spawn = { population.find_spawn(number - 1) }
      if rawget(start, "x") == spawn[1] and rawget(start, "y") == spawn[2] and rawget(start, "z") == spawn[3] then
        start.x, start.y, start.z = table.unpack(record.spawn)
      end
    end
  end
end

function placement.place()
  if not plan then return end
  local version, wanted, kept = native.describe_level(), {}, {}
  for _, group in ipairs(plan) do
    wanted[group.kind.name] = signature_of(group, version)
  end
  for _, group in ipairs(placed) do
    kept[group.name] = wanted[group.name] == group.signature and group or nil
    for _, record in ipairs(kept[group.name] and {} or group.records) do
      population.remove(record, true)
    end
  end
  population.finish_removals()
  if level_version and (geometry_changed or version ~= level_version) then
    native.settle_bodies()
    follow_spawns()
  end
  placed = {}
  for i, group in ipairs(plan) do
    local name = group.kind.name
    placed[i] = kept[name] or { name = name, signature = wanted[name], records = {} }
    for number, placing in ipairs(kept[name] and {} or lay_out(group.kind, group.objects)) do
      placed[i].records[number] = population.add_entity(group.kind, placing)
      native.progress()
    end
  end
  plan, level_version = nil, version
end

---@param humans integer
---@param bots integer
---@param x number? The first player's feet, in place of the level's spawn.
---@param y number
---@param z number
function placement.add_players(humans, bots, x, y, z)
  native.reserve_players(humans, humans + bots)
  for number = 0, humans + bots - 1 do
    if number == 0 and x then
      population.add_player(mistakes.coordinates(x, y, z, "the spawn"))
    else
      local spawn = { population.find_spawn(number) }
      population.add_player(table.unpack(spawn)).spawn = spawn
    end
    native.progress()
  end
  placement.place()
end

return placement
