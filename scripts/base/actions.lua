-- The stock buttons. Players can rebind them in the game.
local pronk = require("pronk")

pronk.action("jump", { bindings = { "key:space", "pad:a" }, buffer = "jump.buffer_time" })
pronk.action("dash", { bindings = { "key:shift", "pad:x" } })
pronk.action("attack", { bindings = { "mouse:left", "pad:b" } })
pronk.action("interact", { bindings = { "key:e", "pad:y" } })
