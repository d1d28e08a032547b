-- An actor's methods for its state, abilities, tuning and body.
local declarations = require("pronk.runtime.declarations")
local events = require("pronk.runtime.events")
local hits = require("pronk.runtime.hits")
local live = require("pronk.runtime.live")
local loadouts = require("pronk.runtime.loadouts")
local machine = require("pronk.runtime.machine")
local marks = require("pronk.runtime.marks")
local mistakes = require("pronk.runtime.mistakes")
local modifiers = require("pronk.runtime.modifiers")
local native = require("pronk.runtime.native")
local owners = require("pronk.runtime.owners")
local population = require("pronk.runtime.population")
local selves = require("pronk.runtime.selves")
local tuning = require("pronk.runtime.tuning")

local records = live.records

---@class pronk.Actor
---@field package _answers table<string, boolean>?
local Actor = population.methods

-- # States, events and abilities

---True for the actor's state, that state's tags, its kind, its entity's `layer`, and the tags that it was given.
---@param name string
---@return boolean
function Actor:is(name) return (self._answers or records[self].answers)[name] end

---Asks for a state outright. It is entered ahead of the transitions, when they are next tried.
---@param state string
function Actor:go(state)
  local record = records[self]
  machine.go(record, record.kind.states[state] or mistakes.unknown("state", state, record.kind.states))
end

---Runs the actor's handlers of an event at once, in mod order.
---@param event string
---@param ... any Passed on to them.
function Actor:emit(event, ...)
  if type(event) ~= "string" then mistakes.expect(event, "the name of an event", "string") end
  events.emit_from_script(records[self], event, ...)
end

---@param name any
---@return runtime.Declaration
local function ability_named(name)
  return live.graph.abilities[name] or mistakes.unknown("ability", name, live.graph.abilities)
end

---Whether the actor has an ability now. Only players have any.
---@param ability string
---@return boolean
function Actor:has(ability) return records[self].loadout.granted[ability_named(ability).name] == true end

---@param record runtime.Record
---@param declaration runtime.Declaration
---@param granted boolean
---@return boolean changed
local function set_granted(record, declaration, granted)
  if not record.player then mistakes.raise("only players have abilities, and this is a %s", record.kind.name) end
  local before = record.loadout.granted[declaration.name]
  record.grants = record.grants or {}
  record.grants[declaration.name] = granted
  loadouts.assign(record)
  return record.loadout.granted[declaration.name] ~= before
end

---Gives a player an ability.
---@param ability string
---@return boolean gained False if it had it already, or may never have it.
function Actor:grant(ability) return set_granted(records[self], ability_named(ability), true) end

---Takes an ability away, with its states, modifiers, tags and blocks. Its data stays.
---@param ability string
---@return boolean lost
function Actor:revoke(ability)
  local record, declaration = records[self], ability_named(ability)
  if not set_granted(record, declaration, false) then return false end
  local function is_its(held) return held.owner == declaration.owner end
  modifiers.clear_where(record, is_its)
  marks.clear_where(record, is_its)
  if is_its(record.wanted or record.state) and record.kind.initial then record.wanted = record.kind.initial end
  return true
end

-- # Modifiers, tags and blocks

---@param key any
---@return runtime.Tuning
local function entry_for(key)
  local entries = live.graph.tuning
  return entries[key] or mistakes.unknown("tuning key", key, entries)
end

---Reads any tuning key, such as `"run.speed"`, with this actor's modifiers.
---@param key string
---@return any
function Actor:tuning(key) return modifiers.value(records[self], entry_for(key)) end

---Adds a modifier, or replaces the one that this owner has on the key. The value is `(base + adds) * muls`, unless
---something sets it.
---@param owner pronk.Self The callback's `self`.
---@param key string
---@param modifier pronk.Modifier
function Actor:modify(owner, key, modifier)
  local record, holder, entry = records[self], owners.of_self(owner), entry_for(key)
  tuning.check_modifier(modifier)
  local problem = tuning.misfit(entry, modifier)
  if problem then error(problem, 0) end
  if holder.declaration then modifiers.set(record, holder, "own", entry, modifier) end
end

---Removes this owner's modifier on the key, if there is one.
---@param owner pronk.Self
---@param key string
function Actor:unmodify(owner, key) modifiers.clear(records[self], owners.of_self(owner), "own", entry_for(key).key) end

local LIMIT_KEYS = { seconds = "number" }

---@param options any
---@return number?
local function seconds_in(options)
  if options == nil then return nil end
  mistakes.check_options(options, "time limit", LIMIT_KEYS)
  return options.seconds
end

---@param name any
---@return string
local function tag_named(name)
  local tags = live.graph.tags
  return tags[name] and name or mistakes.unknown("tag", name, tags)
end

---Gives the actor a tag. It has it for as long as any owner holds it.
---@param owner pronk.Self
---@param tag string
---@param options? pronk.TimeLimit
function Actor:tag(owner, tag, options)
  marks.set(records[self], owners.of_self(owner), "tag", tag_named(tag), seconds_in(options))
end

---Lets go of this owner's hold on a tag.
---@param owner pronk.Self
---@param tag string
function Actor:untag(owner, tag) marks.clear(records[self], owners.of_self(owner), "tag", tag_named(tag)) end

---@param name any
---@return string
local function blockable(name)
  local graph = live.graph
  if graph.declared[name] or graph.transitions[name] then return name end
  error(mistakes.describe_unknown("ability or transition", name, graph.declared, graph.transitions), 0)
end

---Keeps a transition, or all those of an ability, from firing for as long as any owner blocks it.
---@param owner pronk.Self
---@param name string
---@param options? pronk.TimeLimit
function Actor:block(owner, name, options)
  marks.set(records[self], owners.of_self(owner), "block", blockable(name), seconds_in(options))
end

---Lets go of this owner's block.
---@param owner pronk.Self
---@param name string
function Actor:unblock(owner, name) marks.clear(records[self], owners.of_self(owner), "block", blockable(name)) end

---@param held runtime.Appointment
---@return boolean
local function is_timed(held) return held.due ~= false and held.due ~= nil end

---Stops all of the actor's timers, and ends its modifiers, tags and blocks that have a time limit.
function Actor:reset()
  local record = records[self]
  for _, data in next, record.selves do
    selves.stop_timers(data)
  end
  modifiers.clear_where(record, is_timed)
  marks.clear_where(record, is_timed)
end

-- # The body

---Moves at once, in world axes, as far as it can without sliding.
---@param dx number
---@param dy number
---@param dz? number
---@return pronk.Hit? hit What stopped it.
function Actor:move(dx, dy, dz)
  return hits.from(native.shift(records[self].index, mistakes.coordinates(dx, dy, dz, "the move")))
end

---Puts the feet at a point, touching nothing on the way.
---@param x number
---@param y number
---@param z? number
function Actor:teleport(x, y, z) native.teleport(records[self].index, mistakes.coordinates(x, y, z, "the place")) end

---Changes the body's size and keeps its feet in place.
---@param width number
---@param height number
---@param depth? number The width, unless given.
---@return boolean fits When false, nothing has changed.
function Actor:resize(width, height, depth)
  local shape = declarations.shape(width, height, depth)
  return native.resize(records[self].index, shape.width, shape.height, shape.depth)
end

---Has another actor carry this one. With none, lets go.
---@param carrier? pronk.Actor
function Actor:attach(carrier)
  if not native.attach(records[self].index, carrier and records[carrier].index or nil) then
    error("an actor cannot be attached to itself, or to one that it carries", 0)
  end
end

---Whether the actor stands on a one-way platform.
---@return boolean
function Actor:can_drop_through() return native.on_one_way(records[self].index) end

---Lets this actor alone fall through the one-way platform that it stands on.
---@return boolean dropped
function Actor:drop_through() return native.drop_through(records[self].index) end

---Takes an entity out of the world. Those that touch it get `leave`.
function Actor:remove()
  local record = records[self]
  if record.player then error("a player cannot be removed", 0) end
  population.remove(record)
end

return Actor
