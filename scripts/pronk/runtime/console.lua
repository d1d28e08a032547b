-- Lines typed into the console. They run in a sandbox of their own, which keeps its globals from line to line.
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local modules = require("pronk.runtime.modules")
local ordered = require("pronk.runtime.ordered")
local population = require("pronk.runtime.population")
local sandbox = require("pronk.runtime.sandbox")

local console = {}

local MOST_FIELDS_SHOWN = 24

---@type runtime.Mod
---@diagnostic disable-next-line: missing-fields
local mod = { name = "console", modules = {} }
modules.open(mod, true)

---A value as a person would want to read it. It runs no code of a mod's.
---@param value any
---@param depth? integer How many levels of tables to open.
---@return string
function console.show(value, depth)
  if type(value) == "userdata" or mistakes.is_sealed(value) then
    local text = sandbox.tostring(value)
    if not text:find("^table:") then return text end
  end
  if type(value) ~= "table" then return mistakes.quote(value) end
  if depth == 0 then return "{...}" end
  local fields = {}
  for key, inner in ordered.pairs(value) do
    local name = key == #fields + 1 and ""
      or (type(key) == "string" and key or "[" .. mistakes.quote(key) .. "]") .. " = "
    fields[#fields + 1] = #fields == MOST_FIELDS_SHOWN and "..." or name .. console.show(inner, (depth or 2) - 1)
    if #fields > MOST_FIELDS_SHOWN then break end
  end
  return "{" .. table.concat(fields, ", ") .. "}"
end

---@param line string
function console.run(line)
  local globals = mod.globals
  rawset(globals, "player", live.players[1] and live.players[1].actor)
  rawset(globals, "pronk", globals.require("pronk"))
  rawset(globals, "warn_of_flips", require("pronk.runtime.flips"))
  local chunk, problem = load("return " .. line, "@console", "t", globals)
  if not chunk then
    chunk, problem = load(line, "@console", "t", globals)
  end
  if not chunk then error(problem, 0) end
  local values = table.pack(chunk())
  for i = 1, values.n do
    values[i] = console.show(values[i])
  end
  if values.n > 0 then sandbox.print(table.unpack(values)) end
  population.finish_removals()
end

return console
