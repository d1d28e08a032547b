-- A pick-up that makes its taker faster for a while, and then comes back.
local pronk = require("pronk")

pronk.tag("boosted", { tint = "#ffd24d70" })

local boost = pronk.entity("boost", {
  glyph = "+",
  shape = { width = 0.8, height = 0.8 },
  tuning = {
    factor = { default = 1.6, min = 1, max = 3, doc = "What it multiplies the top speed by" },
    time = { default = 3, min = 0.5, max = 10, doc = "How long that lasts, and how long it takes to come back" },
  },
})

boost:state("ready", { sprite = pronk.sprite({ file = "bolt.svg", bob = 0.1, model = "gem", color = "#ffd24d" }) })
boost:state("taken", { sprite = false, task = function(self) pronk.wait(self.time) end, next = "ready" })

-- All of these pick-ups are one owner, so a second one renews the boost and never doubles it.
boost:on("touching", function(self, actor, other)
  if not actor:is("ready") or not other:is("player") then return end
  other:modify(self, "run.speed", { mul = self.factor, seconds = self.time })
  other:tag(self, "boosted", { seconds = self.time })
  other:emit("boost")
  actor:go("taken")
end)
