---@meta
-- The tables that mods are given. docs/api.md is generated from these annotations.

---A player or an entity.
---@class pronk.Actor
---@field x number The centre of the bottom of its shape, whichever way is `up`. Setting one teleports. In 2D `z` is 0.
---@field y number
---@field z number
---@field vx number Level speed, in units a second, relative to the ground that carries it.
---@field vz number
---@field vy number Speed along `up`, so that abilities work upside down without knowing.
---@field up 1|-1 Which way gravity and `vy` go.
---@field gravity number Acceleration for this tick only, which `base.gravity` sets. The mover integrates it exactly.
---@field max_fall number The speed at which that acceleration stops.
---@field grounded boolean On walkable ground. Setting it to false leaves the ground.
---@field state string Read-only; see `actor:go`.
---@field kind string `"player"`, or the entity's name.
---@field width number Read-only; see `actor:resize`.
---@field height number
---@field depth number
---@field spin number Degrees a second that a solid turns, in 3D.
---@field yaw number How far it has turned. Read-only.
---@field wish pronk.Vector The stick, turned by the camera into world axes. In 2D its `y` is up and down.
---@field facing pronk.Vector Level and of length 1. A player's follows the stick.
---@field aim pronk.Vector Of length 1: along the camera in 3D; in 2D toward the mouse, or along the stick or `facing`.
---@field start pronk.Vector Where it was placed, and where a player respawns.
---@field ground pronk.Surface|false Also on ground that is too steep, where `grounded` is false.
---@field wall pronk.Surface|false A face within 10 degrees of upright that it touches.
---@field ceiling pronk.Surface|false What its head touches.
---@field input pronk.Input An entity's is never pressed.
---@field abilities table<string, any> The `self` of any ability on this actor, by name.

---What every callback gets first: one ability's tuning, with modifiers applied, and its data, on one actor.
---@class pronk.Self

---@class pronk.Vector
---@field x number
---@field y number
---@field z number

---What an actor touches, even when still. The same table is used again on later ticks.
---@class pronk.Surface
---@field normal pronk.Vector In world axes.
---@field material string From the level or the entity; `"default"` when it names none.
---@field velocity pronk.Vector Of the surface itself.
---@field actor pronk.Actor|false False for the level.
---@field impact number The speed into it that the last move lost.

---What a query or a move met. It is a new table, which may be kept.
---@class pronk.Hit
---@field point pronk.Vector Where the two meet.
---@field normal pronk.Vector Out of what was met.
---@field distance number How far the ray or the shape got.
---@field material string As for a surface.
---@field actor pronk.Actor|false False for the level.

---The stick, and a button for each action.
---@class pronk.Input
---@field move pronk.Vector The stick as it is held, before the camera turns it.
---@field [string] pronk.Button By the action's name.

---@class pronk.Button
---@field held boolean It is down.
---@field pressed boolean In this tick.
---@field released boolean In this tick.
---@field held_for number Seconds since the press, up to and including the tick of the release.

---Counts whole ticks, and costs nothing while it does.
---@class pronk.Timer
local Timer = {}

---Starts it anew, for the nearest whole number of ticks.
---@param seconds number
function Timer:start(seconds) end -- luacheck: ignore

---Stops it without its event.
function Timer:stop() end

---True from `start` until it runs out or is stopped.
---@return boolean
function Timer:running() end

---Seconds until it runs out; 0 when it is not running.
---@return number
function Timer:left() end

---A handle from `pronk.sprite`.
---@class pronk.Sprite

---A handle from `pronk.sound` or `pronk.particles`.
---@class pronk.Effect

return Timer
