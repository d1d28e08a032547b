-- A crate, to push and to stand on.
local pronk = require("pronk")
local gravity = require("base.gravity")

local crate = pronk.entity("crate", {
  glyph = "c",
  body = "pushable",
  shape = { width = 1, height = 1 },
  sprite = pronk.sprite({ file = "art/crate.svg", model = "box", color = "#c08a4e" }),
})

crate:on("tick", function(_, actor)
  if not actor.grounded or actor.vy > 0.0 then gravity.apply(actor) end
end)

-- A lost crate comes back, so that no puzzle is left without its piece.
crate:on({ "crush", "fall_out" }, function(_, actor)
  actor.vx, actor.vy, actor.vz = 0, 0, 0
  actor:teleport(actor.start.x, actor.start.y, actor.start.z)
end)
