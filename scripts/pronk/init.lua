-- The module that mods get from `require("pronk")`.
local Ability = require("pronk.ability")
local assets = require("pronk.runtime.assets")
local declarations = require("pronk.runtime.declarations")
local definitions = require("pronk.runtime.definitions")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local ordered = require("pronk.runtime.ordered")
local placement = require("pronk.runtime.placement")
local population = require("pronk.runtime.population")
local selves = require("pronk.runtime.selves")
local tasks = require("pronk.runtime.tasks")

local now = native.now

---What `require("pronk")` gives. Whatever defines something is called as a file loads, and not from a callback.
---@class pronk
---@field dt number The length of a tick, in seconds.
---@field dimensions 2|3 Those of the level.
local pronk = { dt = 1 / 60, dimensions = native.dimensions }

-- # Defining things

---Defines an ability. Players have it unless it is locked.
---@param name string
---@param options? pronk.AbilityOptions
---@return pronk.Ability
function pronk.ability(name, options) return Ability.handle(declarations.ability(name, options or {})) end

---Renewed on every tick, this needs no bookkeeping where two entities meet, or when one is saved or removed.
local THROUGH_NEXT_TICK = { seconds = 2 * pronk.dt }

---Defines an entity, which levels place by its glyph or its name.
---@param name string
---@param options? pronk.EntityOptions
---@return pronk.Ability
function pronk.entity(name, options)
  local entity = Ability.handle(declarations.entity(name, options or {}))
  for _, tag in ipairs(mistakes.names(options and options.gives, "a tag")) do
    pronk.tag(tag)
    entity:on("touching", function(self, _, other) other:tag(self, tag, THROUGH_NEXT_TICK) end)
  end
  return entity
end

local ACTION_KEYS = { bindings = "string or table", buffer = "string or number" }
local RESERVED_WORDS = mistakes.set_of({ "move", "left", "right", "up", "down", "yaw", "pitch", "aim" })

---Adds a button to `actor.input`, and its name to the words of input files.
---@param name string
---@param options? pronk.ActionOptions
function pronk.action(name, options)
  options = options or {}
  mistakes.check_name(name, "an action")
  if not name:find("^[%a_][%w_]*$") or #name > 31 or RESERVED_WORDS[name:lower()] then
    mistakes.raise(
      "an action's name is one word of up to 31 letters that input files do not use, not %s",
      mistakes.quote(name)
    )
  end
  mistakes.check_options(options, "action", ACTION_KEYS)
  local bindings = mistakes.names(options.bindings, "a binding")
  for _, binding in ipairs(bindings) do
    local device = binding:lower():match("^(%a+):.")
    if device ~= "key" and device ~= "mouse" and device ~= "pad" then
      mistakes.raise('a binding is written like "key:g", "mouse:right" or "pad:y", not %s', mistakes.quote(binding))
    end
  end
  definitions.add("action", { name = name, bindings = bindings, buffer = options.buffer }).number =
    native.action_number(name)
end

---Declares a tag, so that actors can be given it and asked about it. Any number of mods may declare the same.
---@param name string
---@param options? pronk.TagOptions
function pronk.tag(name, options)
  mistakes.check_name(name, "a tag")
  mistakes.check_options(options or {}, "tag", { tint = "string" })
  definitions.add("tag", { name = name, tint = options and options.tint and mistakes.color(options.tint) })
end

---Sets base values of any mod's tuning, such as `{ ["jump.height"] = 5 }`. A later mod wins.
---@param values table<string, pronk.Value>
function pronk.tune(values)
  mistakes.expect(values, "what pronk.tune takes", "table")
  for key, value in ordered.pairs(values) do
    mistakes.expect(value, mistakes.quote(key), "number or boolean or string")
    definitions.add("tune", { key = key, value = value })
  end
end

---Replaces some keys of any mod's transition; `false` removes one. A function gets the one that it replaces as an
---extra first argument.
---@param transition string Such as `"dash.start"`.
---@param keys pronk.PatchOptions
function pronk.patch(transition, keys)
  mistakes.expect(transition, "the name of a transition", "string")
  definitions.add("patch", { name = transition, keys = declarations.transition_keys(keys) })
end

---Turns any mod's transition off.
---@param transition string
function pronk.disable(transition)
  mistakes.expect(transition, "the name of a transition", "string")
  definitions.add("patch", { name = transition, keys = {}, disables = true })
end

-- # Time and the world

---Makes a timer, to be kept in `data`.
---@param event? string Emitted on the actor when the timer runs out.
---@return pronk.Timer
function pronk.timer(event)
  if event ~= nil then mistakes.check_name(event, "a timer's event") end
  return selves.new_timer(event)
end

---Pauses a state's task, for at least one tick.
---@param seconds? number
function pronk.wait(seconds) tasks.wait(native.ticks_in(seconds or 0)) end

---The game's own time in seconds, which rewinds with it.
---@return number
function pronk.time() return now.tick / 60 end

---Makes an entity with its feet at a point. It gets `spawn`, and enters its first state, at its first step.
---@param name string
---@param x number
---@param y number
---@param z? number
---@param values? table<string, any> Its own values for keys of its tuning or data.
---@return pronk.Actor
function pronk.spawn(name, x, y, z, values)
  if definitions.file then error("pronk.spawn belongs in a callback; there is no world yet while a file loads", 0) end
  local entities = live.graph.entities
  local kind = placement.kind_for((entities[name] or mistakes.unknown("entity", name, entities)).declaration)
  local shape, owner = kind.declaration.entity.shape, kind.declaration.owner
  local own, data = values and {}, {}
  x, y, z = mistakes.coordinates(x, y, z, "the place to spawn")
  if values ~= nil then mistakes.expect(values, "an entity's values", "table") end
  for key, value in ordered.pairs(values or {}) do
    local entry = live.graph.tuning[kind.name .. "." .. tostring(key)]
    if entry then
      mistakes.expect(value, entry.key, type(entry.default))
      own[entry.key] = value
    else
      if owner.defaults[key] == nil then mistakes.unknown("tuning or data key", key, owner.values, owner.defaults) end
      data[key] = value
    end
  end
  local placing = { x = x, y = y, z = z, width = shape.width, height = shape.height, depth = shape.depth, own = own }
  local actor = population.add_entity(kind, placing).actor
  for key, value in next, data do
    actor.abilities[name][key] = value
  end
  return actor
end

---Whether a handle is still an actor. Using one that was removed is a mistake.
---@param actor any
---@return boolean
function pronk.exists(actor)
  local record = rawget(live.records, actor)
  return record ~= nil and not record.removed
end

---Lists the actors of a kind, state or tag, or all of them. The players come first.
---@param name? string
---@return pronk.Actor[]
function pronk.actors(name)
  local found = {}
  for _, record in ipairs(name == "player" and live.players or live.by_index) do
    if record and not record.removed and (name == nil or record.answers[name]) then found[#found + 1] = record.actor end
  end
  return found
end

-- # Sprites, sounds and particles

---Defines how something looks, for the `sprite` of an ability, entity or state, and for `actor:draw`.
---@param options pronk.SpriteOptions
---@return pronk.Sprite
function pronk.sprite(options) return assets.define("sprite", options) end

---Defines a sound for `actor:play`, from a file or from a few numbers.
---@param options pronk.SoundOptions
---@return pronk.Effect
function pronk.sound(options) return assets.define("sound", options) end

---Defines a burst of particles for `actor:play`.
---@param options pronk.ParticleOptions
---@return pronk.Effect
function pronk.particles(options) return assets.define("particles", options) end

return pronk
