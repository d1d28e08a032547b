-- The handle that `pronk.ability` and `pronk.entity` give.
local declarations = require("pronk.runtime.declarations")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")

---An ability or an entity, to add states, transitions and handlers to.
---@class pronk.Ability
---@field name string
local Ability = {}

---@type table<pronk.Ability, runtime.Declaration>
local declared = setmetatable({}, { [native.weak_key] = "k" })

---@param handle any
---@return runtime.Declaration
local function declaration_of(handle)
  return declared[handle] or error("an ability's methods are called with a colon, as in glide:state(...)", 0)
end

---Adds a state. Players' states share one set of names; an entity's are its own, and it starts in its first.
---@param name string
---@param options? pronk.StateOptions
function Ability:state(name, options) declarations.state(declaration_of(self), name, options or {}) end

---Adds a transition, which others know as `ability.name`.
---@param name string
---@param options pronk.TransitionOptions
function Ability:transition(name, options) declarations.transition(declaration_of(self), name, options) end

---Adds a handler. It gets `(self, actor)` and whatever was emitted with the event.
---@param events string|string[]
---@param handler fun(self: any, actor: pronk.Actor, ...: any)
function Ability:on(events, handler) declarations.handler(declaration_of(self), events, handler) end

---Adds a `tick` handler that runs only in these states, or under these tags. At other times it costs nothing.
---@param names string|string[]
---@param handler fun(self: any, actor: pronk.Actor)
function Ability:during(names, handler)
  mistakes.expect(names, "the state or tag", "string or table")
  declarations.handler(declaration_of(self), "tick", handler, mistakes.names(names, "a state or tag"))
end

local HANDLE = mistakes.sealed("method", { name = true }, { __index = Ability })

return {
  ---@param declaration runtime.Declaration
  ---@return pronk.Ability
  handle = function(declaration)
    local handle = setmetatable({ name = declaration.name }, HANDLE)
    declared[handle] = declaration
    return handle
  end,
}
