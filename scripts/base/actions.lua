-- The stock buttons. Players can rebind them in the game.
local pronk = require("pronk")

-- This tells editors about them. A mod can do the same for its own.
---@class pronk.Input
---@field jump pronk.Button
---@field dash pronk.Button
---@field attack pronk.Button
---@field interact pronk.Button

pronk.action("jump", { bindings = { "key:space", "pad:a" }, buffer = "jump.buffer_time" })
pronk.action("dash", { bindings = { "key:shift", "pad:x" } })
pronk.action("attack", { bindings = { "mouse:left", "pad:b" } })
pronk.action("interact", { bindings = { "key:e", "pad:y" } })
