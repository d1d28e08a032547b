-- How the stock actors look in 3D. Places and sizes are fractions of the sprite, from its feet, with z forward.
local INK, CREAM, TAN, BROWN, HORN = "#33203a", "#fff6e3", "#f2a04e", "#a8502f", "#6b4a63"
local PINK, PLUM, GOLD, STONE, WOOD = "#e8628c", "#9455b8", "#ffd75e", "#a79ab8", "#b97c45"

---Each row is a model, a colour, x, y, z, width, height and depth. With `pair`, it is mirrored on the other side.
---@param rows table[]
---@return pronk.SpritePart[]
local function build(rows)
  local parts = {}
  for _, row in ipairs(rows) do
    local model, color, x, y, z, width, height, depth = table.unpack(row)
    for side = 1, row.pair and -1 or 1, -2 do
      local part = { model = model, color = color, x = side * x, y = y, z = z, width = width, height = height }
      part.depth, part.pitch, part.roll, part.swing = depth, row.pitch, side * (row.roll or 0), side * (row.swing or 0)
      parts[#parts + 1] = part
    end
  end
  return parts
end

---@param glass string
---@return pronk.SpritePart[]
local function lantern(glass)
  return build({
    { "sphere", STONE, 0, 0.02, 0, 0.6, 0.2, 0.6 },
    { "cylinder", WOOD, 0, 0.3, 0, 0.16, 0.6, 0.16 },
    { "cylinder", HORN, 0, 0.58, 0, 0.46, 0.04, 0.46 },
    { "cylinder", glass, 0, 0.71, 0, 0.4, 0.24, 0.4 },
    { "cone", HORN, 0, 0.91, 0, 0.7, 0.18, 0.7 },
  })
end

return {
  player = build({
    { "capsule", BROWN, 0.2, 0.17, 0, 0.25, 0.34, 0.25, pair = true, swing = 50 },
    { "sphere", TAN, 0, 0.46, 0, 0.84, 0.44, 0.78 },
    { "sphere", CREAM, 0, 0.45, 0.2, 0.58, 0.32, 0.52 },
    { "sphere", CREAM, 0, 0.44, -0.24, 0.26, 0.3, 0.36 },
    { "sphere", CREAM, 0, 0.38, -0.48, 0.2, 0.15, 0.2, pitch = -45 },
    { "capsule", BROWN, 0.45, 0.48, 0.02, 0.17, 0.22, 0.17, pair = true, roll = 14, swing = -55 },
    { "sphere", TAN, 0, 0.76, 0.02, 0.82, 0.29, 0.8 },
    { "sphere", CREAM, 0, 0.735, 0.32, 0.5, 0.17, 0.66 },
    { "sphere", INK, 0, 0.755, 0.63, 0.18, 0.05, 0.12 },
    { "sphere", INK, 0.23, 0.8, 0.31, 0.13, 0.07, 0.13, pair = true },
    { "sphere", TAN, 0.53, 0.86, -0.04, 0.23, 0.22, 0.1, pair = true, roll = -58 },
    { "cone", HORN, 0.18, 0.97, 0, 0.18, 0.21, 0.18, pair = true, pitch = -14, roll = -12 },
  }),
  walker = build({
    { "capsule", INK, 0.3, 0.13, 0.15, 0.12, 0.26, 0.12, pair = true, swing = 40 },
    { "capsule", INK, 0.3, 0.13, -0.25, 0.12, 0.26, 0.12, pair = true, swing = -40 },
    { "sphere", PLUM, 0, 0.57, -0.08, 1, 0.86, 1 },
    { "sphere", PINK, 0, 0.42, 0.36, 0.64, 0.54, 0.54 },
    { "sphere", CREAM, 0.13, 0.48, 0.55, 0.2, 0.22, 0.16, pair = true },
    { "sphere", INK, 0.13, 0.47, 0.62, 0.09, 0.1, 0.06, pair = true },
  }),
  hoverer = build({
    { "sphere", PINK, 0, 0.45, 0, 0.9, 0.9, 0.9 },
    { "sphere", PLUM, 0, 0.45, -0.1, 0.92, 0.92, 0.5 },
    { "cone", INK, 0, 0.42, -0.56, 0.2, 0.3, 0.2, pitch = -90 },
    { "sphere", "#e4f6ff", 0.44, 0.92, -0.1, 0.07, 0.6, 0.36, pair = true, roll = -55 },
    { "sphere", CREAM, 0.17, 0.53, 0.36, 0.24, 0.26, 0.18, pair = true },
    { "sphere", INK, 0.17, 0.52, 0.44, 0.11, 0.12, 0.06, pair = true },
  }),
  goal = build({
    { "sphere", STONE, 0, 0, 0, 0.7, 0.2, 0.7 },
    { "cylinder", CREAM, 0, 0.6, 0, 0.09, 1.2, 0.09 },
    { "sphere", GOLD, 0, 1.23, 0, 0.24, 0.12, 0.24 },
    { "cone", "#e8455f", 0.55, 0.98, 0, 0.7, 0.55, 0.08, roll = -90 },
  }),
  spikes = build({
    { "cone", "#f4eef7", 0.25, 0.5, 0.25, 0.46, 1, 0.46, pair = true },
    { "cone", "#f4eef7", 0.25, 0.5, -0.25, 0.46, 1, 0.46, pair = true },
    { "box", "#e8455f", 0, 0.04, 0, 1, 0.08, 1 },
  }),
  lift = build({
    { "box", "#5f7fa6", 0, 0.49, 0, 1, 0.98, 1 },
    { "box", GOLD, 0, 0.9, 0, 0.92, 0.2, 0.92 },
  }),
  sign = build({
    { "box", WOOD, 0, 0.55, 0, 0.12, 1.1, 0.07 },
    { "box", "#e6b06a", 0, 0.78, 0, 0.95, 0.5, 0.12 },
  }),
  checkpoint = lantern("#93a7bd"),
  checkpoint_lit = lantern(GOLD),
}
