-- A sign, which shows its text to a player who comes near.
local pronk = require("pronk")
local models = require("base.models")

local sign = pronk.entity("sign", {
  body = "trigger",
  players_only = true,
  replaceable = true,
  shape = { width = 9, height = 6 },
  sprite = pronk.sprite({ file = "art/sign.svg", width = 1, height = 1, parts = models.sign }),
  tuning = { text = { default = "", doc = "What it says" } },
})

sign:on("touching", function(self, actor) actor:label(self.text, 2.4) end)
