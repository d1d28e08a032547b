-- An actor's methods for what is seen and heard. None changes the game, and a run without a window ignores them.
local assets = require("pronk.runtime.assets")
local live = require("pronk.runtime.live")
local mistakes = require("pronk.runtime.mistakes")
local native = require("pronk.runtime.native")
local population = require("pronk.runtime.population")

local records, now, cue = live.records, native.now, native.cue
local check_options, vector = mistakes.check_options, mistakes.vector

---@class pronk.Actor
local Actor = population.methods

-- These numbers are the pronk_cue_kind of pronk.h.
local EFFECT, SPRITE, LINE, LABEL, METER, CAMERA, SHAKE = 0, 1, 2, 3, 4, 5, 6
local WHITE = 0xFFFFFFFF

-- # What is seen and heard

local PLAY_KEYS = { at = "table", direction = "table" }

---Starts a sound or a burst of particles, at the actor's feet and along its up unless told otherwise.
---@param effect pronk.Effect
---@param options? pronk.PlayOptions
function Actor:play(effect, options)
  local index, id = records[self].index, assets.effect_id(effect)
  if options == nil and not now.cues then return end
  local x, y, z, to_x, to_y, to_z = self.x, self.up > 0 and self.y or self.y + self.height, self.z, 0, self.up, 0
  if options ~= nil then
    check_options(options, "play", PLAY_KEYS)
    if options.at then
      x, y, z = vector(options.at, "options.at")
    end
    if options.direction then
      to_x, to_y, to_z = vector(options.direction, "options.direction")
    end
  end
  if id then cue(EFFECT, index, id, WHITE, 0, nil, x, y, z, to_x, to_y, to_z) end
end

---@param actor pronk.Actor
---@param at pronk.Direction|number
---@return number, number, number
local function place(actor, at)
  if type(at) == "number" and at - at == 0 then return actor.x, actor.y + at, actor.z end
  return vector(at, "the place")
end

---Draws a sprite for this tick.
---@param sprite pronk.Sprite
---@param at? pronk.Direction|number Where it stands, or how far above the actor's feet.
function Actor:draw(sprite, at)
  local index, asset = records[self].index, assets.sprite_or_none(sprite or 0)
  local x, y, z = place(self, at or 0)
  local id = now.cues and live.graph.asset_ids[asset]
  if id then cue(SPRITE, index, id, WHITE, 0, nil, x, y, z, 0, 0, 0) end
end

local LINE_KEYS = { from = "table", color = "string", width = "number" }

---Draws a line for this tick, from the actor's centre to a point.
---@param to pronk.Direction
---@param options? pronk.LineOptions
function Actor:line(to, options)
  options = options or {}
  check_options(options, "line", LINE_KEYS)
  local x, y, z = self.x, self.y + self.height / 2, self.z
  if options.from then
    x, y, z = vector(options.from, "options.from")
  end
  local color = options.color and mistakes.color(options.color) or WHITE
  cue(LINE, records[self].index, 0, color, options.width or 0.06, nil, x, y, z, vector(to, "the line's end"))
end

---Writes text in the world for this tick.
---@param text string|number
---@param at? pronk.Direction|number A place, or how far above the actor's feet; by default just over its head.
function Actor:label(text, at)
  mistakes.expect(text, "a label", "string or number")
  local x, y, z = place(self, at or self.height + 0.3)
  local index = records[self].index
  if now.cues then cue(LABEL, index, 0, WHITE, 0, text, x, y, z, 0, 0, 0) end
end

---Shows a bar on the screen for this tick.
---@param name string
---@param fraction number From 0 to 1.
---@param color? string
function Actor:meter(name, fraction, color)
  mistakes.expect(name, "the name of a meter", "string")
  mistakes.expect(fraction, "how full a meter is", "number")
  cue(METER, records[self].index, 0, color and mistakes.color(color) or WHITE, fraction, name, 0, 0, 0, 0, 0, 0)
end

local CAMERA_KEYS = { offset = "table", zoom = "number", distance = "number", fov = "number", first_person = "boolean" }
local CAMERA_NUMBERS = { "zoom", "distance", "fov" }

---Steers this player's camera for this tick. It eases back when nothing asks any more.
---@param options pronk.CameraOptions
function Actor:camera(options)
  check_options(options, "camera", CAMERA_KEYS)
  local index, x, y, z = records[self].index, nil, nil, nil
  if options.offset then
    x, y, z = vector(options.offset, "the offset")
  end
  if not now.cues then return end
  if x then cue(CAMERA, index, 0, 0, 0, "offset", x, y, z, 0, 0, 0) end
  for _, key in ipairs(CAMERA_NUMBERS) do
    if options[key] then cue(CAMERA, index, 0, 0, options[key], key, 0, 0, 0, 0, 0, 0) end
  end
  if options.first_person then cue(CAMERA, index, 0, 0, 1, "first_person", 0, 0, 0, 0, 0, 0) end
end

---Shakes the camera once.
---@param strength number In units; 0.1 is a bump and 0.5 a crash.
function Actor:shake(strength)
  mistakes.expect(strength, "the strength of a shake", "number")
  cue(SHAKE, records[self].index, 0, 0, strength, nil, 0, 0, 0, 0, 0, 0)
end

return Actor
