-- The actors that exist, and the linked definitions that they run on.
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")

---@class runtime.Live
---@field graph runtime.Graph
---@field attend runtime.Step The step of an actor that has more to do than its state's usual work.
---@field probe runtime.Probe?
local live = {
  ---Lists by body index have false in their gaps.
  ---@type (runtime.Record|false)[]
  by_index = {},
  ---@type (pronk.Callback|false)[]
  after_moves = {},
  ---@type runtime.Record[]
  players = {},
}

---@type table<pronk.Actor, runtime.Record>
live.records = setmetatable({}, {
  __index = function(_, value)
    if getmetatable(value) == "removed" then error("this actor was removed; ask pronk.exists(actor) first", 0) end
    mistakes.raise("an actor was expected, not %s; methods are called with a colon", mistakes.quote(value))
  end,
})

---Has the actor's next step look at everything anew.
---@param record runtime.Record
function live.wake(record)
  if record.removed then return end
  native.steps[record.index] = live.attend
  native.set_gate(record.index, -1, 0, 0, 0)
end

---@param visit fun(record: runtime.Record)
function live.each(visit)
  for index, record in ipairs(live.by_index) do
    if record then visit(record) end
    if index % 256 == 0 then native.progress() end
  end
end

---@param vector pronk.Vector
---@return string
function live.vector_text(vector) return ("(%s, %s, %s)"):format(vector.x, vector.y, vector.z) end

local VECTOR = mistakes.sealed("vector field", { x = true, y = true, z = true }, { __tostring = live.vector_text })

---C writes into these directly, so every vector must be built here.
---@param x number
---@param y number
---@param z number
---@return pronk.Vector
function live.vector(x, y, z) return setmetatable({ x = x, y = y, z = z }, VECTOR) end

return live
