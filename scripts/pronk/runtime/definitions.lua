-- What a file defines is only listed while it runs. Linking gives the lists their effect, so a save replaces a file's
-- definitions by replacing its list.
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")

local definitions = {
  ---The file that is running its top level.
  ---@type runtime.File?
  file = nil,
}

---@generic T: table
---@param kind string
---@param definition T
---@return T
function definitions.add(kind, definition)
  local file = definitions.file
  if not file then error("this defines something, so it belongs at a file's top level, not in a callback", 0) end
  ---@cast definition runtime.Definition
  definition.type, definition.file, definition.place = kind, file, native.place() or file.label .. ":1"
  definition.blame = definition.blame or file.owner
  file.definitions[#file.definitions + 1] = definition
  return definition
end

---Fails the load at a definition.
---@param definition runtime.Definition
---@param message string
function definitions.refuse(definition, message)
  native.now.mod, native.now.owner = definition.file.mod.position, definition.blame.id
  error(definition.place .. ": " .. message, 0)
end

---@generic T
---@param definition runtime.Definition
---@param what string
---@param name any
---@param valid table<string, T>
---@param ... table<string, any> More valid names.
---@return T
function definitions.resolve(definition, what, name, valid, ...)
  for _, names in ipairs({ valid, ... }) do
    if names[name] then return names[name] end
  end
  return definitions.refuse(definition, mistakes.describe_unknown(what, name, valid, ...))
end

local ANY = { any = true }

---Checks a list of states and tags, and notes the tags, since those then decide what is compiled.
---@param definition runtime.Definition
---@param graph runtime.Graph
---@param kind runtime.Kind
---@param names string[]?
function definitions.resolve_situations(definition, graph, kind, names)
  for _, name in ipairs(names or {}) do
    definitions.resolve(definition, "state or tag", name, kind.states, graph.tags, ANY)
    kind.listed_tags[name] = graph.tags[name] ~= nil
  end
end

---@param later runtime.Definition
---@param earlier runtime.Definition
---@param what string
---@param name string
function definitions.refuse_twice(later, earlier, what, name)
  definitions.refuse(later, ("the %s %s is already defined at %s"):format(what, mistakes.quote(name), earlier.place))
end

return definitions
