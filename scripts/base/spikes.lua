-- Things that kill players at a touch, invincible or not.
local pronk = require("pronk")
local models = require("base.models")
local life = require("base.life")

---@param other pronk.Actor
local function impale(_, _, other) life.kill(other) end

local spikes = pronk.entity("spikes", {
  glyph = "^",
  body = "trigger",
  players_only = true,
  stretch = true,
  shape = { width = 0.8, height = 0.5 },
  sprite = pronk.sprite({ file = "art/spikes.svg", tiled = true, parts = models.spikes }),
})
spikes:on("touching", impale)

-- Level readers give this name to whatever a map marks as deadly. The map's own art shows it.
local hazard =
  pronk.entity("hazard", { body = "trigger", players_only = true, merge = true, sprite = false, replaceable = true })
hazard:on("touching", impale)
