-- Jumps in mid-air, unlocked by the upgrade.
local pronk = require("pronk")
local jump = require("base.jump")

---@class base.AirJump: pronk.Self
---@field count integer
---@field height number
---@field used integer

local puff = pronk.particles({ count = 14, seconds = 0.4, speed = 7, size = 0.22, color = "#ffffff", ring = true })
local chirp = pronk.sound({ wave = "triangle", pitch = 520, to_pitch = 1240, seconds = 0.16, volume = 0.5 })

local air_jump = pronk.ability("air_jump", {
  locked = true,
  tuning = {
    count = { default = 1, min = 0, max = 5, doc = "Air jumps between landings" },
    height = { default = 3, min = 0.5, max = 12, doc = "Height of each, however fast the fall" },
  },
  data = { used = 0 },
})

air_jump:transition("start", {
  from = "air",
  to = "jump",
  press = "jump",
  priority = 40,
  ---@param self base.AirJump
  when = function(self) return self.used < self.count end,
  ---@param self base.AirJump
  action = function(self, actor)
    self.used = self.used + 1
    jump.launch(actor, self.height)
    actor:play(puff)
    actor:play(chirp)
    actor:emit("air_jump")
  end,
})

air_jump:on({ "land", "refill" }, function(self) self.used = 0 end)
