-- Casts 100 rays a tick, the way a mod does.
local pronk = require("pronk")

local directions = {}
for i = 1, 100 do
  directions[i] = { x = math.cos(i), y = math.sin(i), z = 0 }
end

pronk.ability("look_around", { data = { hits = 0 } }):on("tick", function(self, actor)
  for i = 1, #directions do
    if actor:raycast(directions[i], 8) then self.hits = self.hits + 1 end
  end
end)
