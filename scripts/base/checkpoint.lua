-- A place to come back to after dying.
local pronk = require("pronk")
local models = require("base.models")

local ding = pronk.sound({ wave = "sine", pitch = 784, to_pitch = 1175, seconds = 0.25, volume = 0.4 })

local checkpoint = pronk.entity("checkpoint", {
  glyph = "!",
  body = "trigger",
  players_only = true,
  replaceable = true,
  shape = { width = 1, height = 4 },
})

---@param name string
---@return pronk.Sprite
local function lantern(name)
  return pronk.sprite({ file = "art/" .. name .. ".svg", width = 1, height = 1.5, parts = models[name] })
end

checkpoint:state("unlit", { sprite = lantern("checkpoint") })
checkpoint:state("lit", {
  sprite = lantern("checkpoint_lit"),
  enter = function(_, actor) actor:play(ding) end,
})

checkpoint:on("touch", function(_, actor, other)
  if other:is("dead") then return end
  other.start.x, other.start.y, other.start.z = actor.x, actor.y, actor.z
  if not actor:is("lit") then actor:go("lit") end
end)
