-- An enemy that stays put in the air: a stepping stone for those who dare.
local pronk = require("pronk")
local models = require("base.models")
local bounce = require("base.bounce")

local hoverer = pronk.entity("hoverer", {
  glyph = "o",
  body = "character",
  layer = "enemy",
  shape = { width = 0.8, height = 0.8 },
  sprite = pronk.sprite({ file = "art/hoverer.svg", bob = 0.06, parts = models.hoverer }),
})

hoverer:on("touching", bounce.meet)
