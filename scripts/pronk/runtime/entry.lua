-- All that C calls. What is seldom needed is loaded when it is, to keep the heap, and so every snapshot, small.
local buttons = require("pronk.runtime.buttons")
local calendar = require("pronk.runtime.calendar")
local contacts = require("pronk.runtime.contacts")
local live = require("pronk.runtime.live")
local loadouts = require("pronk.runtime.loadouts")
local machine = require("pronk.runtime.machine")
local mistakes = require("pronk.runtime.mistakes")
local modifiers = require("pronk.runtime.modifiers")
local owners = require("pronk.runtime.owners")
local placement = require("pronk.runtime.placement")
local population = require("pronk.runtime.population")
local reload = require("pronk.runtime.reload")
local situation = require("pronk.runtime.situation")
local tuning = require("pronk.runtime.tuning")

require("pronk.actor")
require("pronk.cues")
require("pronk.queries")

local wanted = require("pronk.runtime.native").wanted

local entry = {
  button = buttons.change,
  announce = contacts.announce,
  after_move = machine.after_move_all,
  contact = contacts.tell,
  note_contact = contacts.note,
  surface = contacts.surface,
  load = reload.load,
  claim = placement.claim,
  place = placement.place,
  situation = situation,
}

---@return boolean ran_anything
function entry.begin_tick()
  local probe = live.probe
  if probe then probe.begin_tick() end
  local rang = calendar.ring()
  if probe then wanted.begin_tick = true end
  return rang
end

function entry.end_tick()
  population.finish_removals()
  buttons.end_tick()
  wanted.end_tick = false
end

-- The host's requests all come as two texts and then numbers.

---@param humans number
---@param bots number
---@param ... number
function entry.add_players(_, _, humans, bots, ...) placement.add_players(math.floor(humans), math.floor(bots), ...) end

---@param key string
---@param text string?
function entry.tune(key, text)
  local found = live.graph.tuning[key]
  if not found and text then mistakes.unknown("tuning key", key, live.graph.tuning) end
  local value, problem
  if text then
    value, problem = tuning.parse(found, text)
  end
  if problem then error(problem, 0) end
  tuning.settings[key] = value
  if not found then return end
  tuning.apply(found)
  live.each(modifiers.refresh)
end

---@param name string
---@param granted string?
function entry.allow(name, granted)
  if not live.graph.abilities[name] then mistakes.unknown("ability", name, live.graph.abilities) end
  loadouts.allowed[name] = granted ~= nil and loadouts.allowed[name] ~= false
end

---@param line string
function entry.console(line) require("pronk.runtime.console").run(line) end

---@param id number
---@return string title
---@return string mod
---@return boolean just_saved
function entry.describe_owner(_, _, id)
  local owner = owners.by_id[id]
  if not owner then return "", "", false end
  return owner.title, owner.file.mod.source, reload.just_saved[owner] == true
end

---@param title string
---@param leaks string?
function entry.suspend(title, leaks) reload.suspend(title, leaks ~= nil) end

function entry.start_probes() require("pronk.runtime.probes").start() end

---@param topic string
---@param index number
---@return table
function entry.report(topic, _, index)
  local reports = require("pronk.runtime.reports")
  if not reports[topic] then mistakes.unknown("report", topic, reports) end
  return reports[topic](live.by_index[index] or live.players[1])
end

reload.relink()

return entry
