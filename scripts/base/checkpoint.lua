-- A place to come back to after dying.
local pronk = require("pronk")

local ding = pronk.sound({ wave = "sine", pitch = 784, to_pitch = 1175, seconds = 0.25, volume = 0.4 })

local checkpoint = pronk.entity("checkpoint", {
  glyph = "!",
  body = "trigger",
  replaceable = true,
  shape = { width = 1, height = 4 },
})

---@param file string
---@param color string
---@return pronk.Sprite
local function flag(file, color)
  return pronk.sprite({ file = file, width = 0.8, height = 1.4, model = "cone", color = color })
end

checkpoint:state("unlit", { sprite = flag("art/checkpoint.svg", "#8892a6") })
checkpoint:state("lit", {
  sprite = flag("art/checkpoint_lit.svg", "#ffb35c"),
  enter = function(_, actor) actor:play(ding) end,
})

checkpoint:on("touch", function(_, actor, other)
  if not other:is("player") or other:is("dead") then return end
  other.start.x, other.start.y, other.start.z = actor.x, actor.y, actor.z
  if not actor:is("lit") then actor:go("lit") end
end)
