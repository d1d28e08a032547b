-- Joining neighbouring cells of a level into one entity made of a few boxes.
local native = require("pronk.runtime.native")

---@class runtime.Cell: runtime.Placing
---@field group string Cells join only within a group.
---@field column integer
---@field row integer

---@param column integer
---@param row integer
---@return integer
local function key_of(column, row) return (row << 32) + column end

---Takes the cells that are joined to `first` out of `free`.
---@param first runtime.Cell
---@param free table<integer, runtime.Cell>
---@return runtime.Cell[]
local function flood(first, free)
  local region = { first }
  free[key_of(first.column, first.row)] = nil
  for i, cell in ipairs(region) do
    local key = key_of(cell.column, cell.row)
    for side = 1, 4 do
      local neighbour = key + (side <= 2 and 1 or 1 << 32) * (side % 2 * 2 - 1)
      region[#region + 1], free[neighbour] = free[neighbour], nil
    end
    if i % 4096 == 0 then native.progress() end
  end
  return region
end

---Covers a region with rectangles: each as wide as it can be, and then as tall.
---@param region runtime.Cell[]
---@param top_height number How much of a cell is filled where none is above it.
---@return number[][] boxes Each is left, bottom, right and top.
local function cover(region, top_height)
  local present, open, keys, boxes = {}, {}, {}, {}
  for i, cell in ipairs(region) do
    keys[i] = key_of(cell.column, cell.row)
    present[keys[i]], open[keys[i]] = cell, true
  end
  table.sort(keys)
  ---@return boolean
  local function is_row_open(from, count)
    for key = from, from + count - 1 do
      if not open[key] then return false end
    end
    return true
  end
  for _, key in ipairs(keys) do
    if open[key] then
      local cell, columns, rows, is_covered = present[key], 1, 0, false
      while open[key + columns] do
        columns = columns + 1
      end
      while is_row_open(key + (rows << 32), columns) do
        for taken = key + (rows << 32), key + (rows << 32) + columns - 1 do
          open[taken] = nil
        end
        rows = rows + 1
      end
      for above = key + (rows << 32), key + (rows << 32) + columns - 1 do
        is_covered = is_covered or present[above] ~= nil
      end
      local left, last_row = cell.x - cell.width / 2, is_covered and 1 or math.min(top_height, 1)
      boxes[#boxes + 1] = { left, cell.y, left + columns * cell.width, cell.y + (rows - 1 + last_row) * cell.height }
      native.progress()
    end
  end
  return boxes
end

---@param region runtime.Cell[]
---@param shape runtime.Shape
---@return runtime.Placing
local function join(region, shape)
  local boxes = cover(region, shape.height)
  local left, bottom, right, top = table.unpack(boxes[1])
  for _, box in ipairs(boxes) do
    left, bottom = math.min(left, box[1]), math.min(bottom, box[2])
    right, top = math.max(right, box[3]), math.max(top, box[4])
  end
  local x, parts, half_depth = (left + right) / 2, {}, shape.depth / 2
  for _, box in ipairs(boxes) do
    local corners = { box[1] - x, box[2] - bottom, -half_depth, box[3] - x, box[4] - bottom, half_depth }
    table.move(corners, 1, 6, #parts + 1, parts)
  end
  local size = { width = right - left, height = top - bottom, depth = shape.depth }
  size.x, size.y, size.z, size.own, size.parts = x, bottom, 0, region[1].own, #boxes > 1 and parts or nil
  return size
end

---@param cells runtime.Cell[]
---@param shape runtime.Shape The entity's own. Its height is how much of the top cells is filled.
---@return runtime.Placing[]
return function(cells, shape)
  local groups, joined = {}, {}
  for _, cell in ipairs(cells) do
    cell.column, cell.row = math.floor(cell.x / cell.width + 0.001), math.floor(cell.y / cell.height + 0.001)
    groups[cell.group] = groups[cell.group] or {}
    groups[cell.group][key_of(cell.column, cell.row)] = cell
  end
  for _, cell in ipairs(cells) do
    local free = groups[cell.group]
    if free[key_of(cell.column, cell.row)] then joined[#joined + 1] = join(flood(cell, free), shape) end
  end
  return joined
end
