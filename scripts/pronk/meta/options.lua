---@meta
-- The tables that mods pass in. docs/api.md is generated from these annotations.

---What a tuning key holds.
---@alias pronk.Value number|boolean|string

---One name, or a list of them.
---@alias pronk.Names string|string[]

---Its first argument is the ability's `self` on this actor.
---@alias pronk.Callback fun(self: any, actor: pronk.Actor)

---A point or a direction, in world axes. An axis that is left out is 0, and an actor stands for its feet.
---@alias pronk.Direction pronk.Vector|pronk.Actor|{ x: number?, y: number?, z: number? }

---A tuning entry. A bare default will do, as in `tuning = { height = 3 }`.
---@class pronk.TuningEntry
---@field default pronk.Value Its type is the key's for good.
---@field min? number Where the inspector's slider starts. It is no limit.
---@field max? number Where it ends.
---@field doc? string What it does to the feel.

---@class pronk.AbilityOptions
---@field tuning? table<string, pronk.TuningEntry|pronk.Value> Read-only on `self`; others know each as `ability.key`.
---Each actor gets its own deep copy on `self`. Only these keys may be set; `false` can stand for nothing.
---@field data? table
---@field locked? boolean Players do not have it until it is granted.
---@field modify? table<string, pronk.Modifier> In force while a player has the ability.
---@field replaces? pronk.Names Abilities to turn off. Their states stay, unless this one takes their names.
---@field replaceable? boolean A later mod may define the same name, and then wins.
---@field sprite? pronk.Sprite How a player with this ability looks. The last one wins.

---@class pronk.EntityOptions
---@field glyph? string The character that places it in a text level. A later mod's wins.
---A trigger, the default, moves through everything. A solid does too, and carries, pushes and crushes. A character
---collides and slides.
---@field body? "trigger"|"solid"|"character"|"pushable"
---1 by 1 by default. The depth is the width unless given.
---@field shape? { width: number?, height: number?, depth: number? }
---Neighbouring cells make one entity. The shape's height is then how much of the top cells it fills.
---@field merge? boolean
---@field stretch? boolean It takes the size that it was drawn with in an editor. On by default with `merge`.
---@field one_way? boolean A solid that blocks only from above.
---@field players_only? boolean It gets `touch`, `touching` and `leave` from players alone.
---@field gives? pronk.Names Tags that an actor has while it touches one, such as `"in_water"`. This declares them.
---@field layer? string A name that it shares with others, such as `"enemy"`, for queries and `actor:is`.
---@field material? string What hits and surfaces say that it is made of.
---@field sprite? pronk.Sprite|false Without one it is a plain shape; `false` draws nothing.
---@field color? string `"#rrggbb"` or `"#rrggbbaa"`, for the plain shape or over the sprite.
---@field tuning? table<string, pronk.TuningEntry|pronk.Value> An editor's properties set these for one entity.
---@field data? table As for an ability.
---@field replaces? pronk.Names Entities whose places it takes.
---@field replaceable? boolean A later mod may define the same name, and then wins.

---@class pronk.StateOptions
---@field tags? pronk.Names The stock transitions leave from `ground` and `air`; `rising` turns into `fall` at the top.
---@field enter? pronk.Callback Once, after the transition's `action`.
---@field update? pronk.Callback Every tick, before bodies move.
---@field after_move? pronk.Callback Every tick, after they have moved.
---@field exit? pronk.Callback Once, however the state is left, unless a save or a fault takes it away.
---@field task? pronk.Callback A coroutine that starts after `enter`, may call `pronk.wait`, and is cancelled on exit.
---@field next? string The state to go to when the task ends.
---@field modify? table<string, pronk.Modifier> In force while the state is.
---@field blocks? pronk.Names Abilities or transitions that cannot fire from it.
---@field interruptible? boolean With `false`, `"any"` leaves it out, as it does `hurt` and `dead`.
---@field initial? boolean Actors start in it, and drop to it when their state is gone.
---@field sprite? pronk.Sprite|false How the actor looks in it.

---A fact about an actor. `steep` is ground that cannot be stood on.
---@alias pronk.Need "grounded"|"airborne"|"steep"|"wall"|"ceiling"|"rising"|"falling"|"moving"|"still"

---@class pronk.TransitionOptions
---@field from? pronk.Names States or tags. `"any"` is the default.
---@field except? pronk.Names States or tags that it never leaves from.
---Without it, only the action runs. One that leads to the current state is skipped, unless it has `press` or `on`.
---@field to? string
---@field press? string Needs a buffered press of this action, and uses it up.
---@field held? string Needs this action to be held.
---@field release? string Needs this action to have been let go in this tick.
---@field on? pronk.Names Needs one of these events to have come since the transitions were last tried.
---Facts that must all hold. Like the keys above, they cost far less than `when`. `falling` includes no
---vertical speed at all, and `moving` includes leaning on the stick.
---@field needs? pronk.Need|pronk.Need[]
---@field when? fun(self: any, actor: pronk.Actor): any, any, any, any The condition, asked last.
---Runs between `exit` and `enter`, given up to four values that `when` returned.
---@field action? fun(self: any, actor: pronk.Actor, ...: any)
---The highest wins; then mod order, then order of definition. The default is 0, below all stock ones.
---@field priority? number

---The keys of a transition, where `false` removes one.
---@class pronk.PatchOptions
---@field when? false|fun(replaced: function, self: any, actor: pronk.Actor): any Its `self` is the transition's.
---@field action? false|fun(replaced: function, self: any, actor: pronk.Actor, ...: any) The same.
---@field [string] any Any other key of a transition.

---@class pronk.Modifier
---@field add? number Added to the base.
---@field mul? number Multiplies the base and all adds.
---@field set? pronk.Value Wins over adds and muls. Of several, the last mod's wins.
---@field seconds? number It ends by itself after this long.

---@class pronk.TimeLimit
---@field seconds? number It ends by itself after this long.

---@class pronk.ActionOptions
---@field bindings? pronk.Names Such as `"key:g"`, `"mouse:right"` or `"pad:rightshoulder"`. Keys go by their place.
---@field buffer? string|number How long a press is kept: the name of a tuning key, or seconds.

---@class pronk.TagOptions
---@field tint? string A colour laid over an actor that was given the tag.

---A box; or with `radius`, a circle or sphere; or with `radius` and a greater `height`, a capsule (a box in 2D).
---@class pronk.QueryShape
---@field width? number The height and the depth are the width unless given.
---@field height? number
---@field depth? number
---@field radius? number In place of the width.

---@class pronk.QueryOptions
---@field from? pronk.Direction Where the ray, or the centre of the shape, starts.
---@field shape? pronk.QueryShape By default the actor's own. A ray takes none.
---Only these are met: `level`, `solid` (which includes the level), `pushable`, `character`, `player`, `trigger`, or an
---entity's name or layer. By default, all but triggers.
---@field layers? pronk.Names

---@class pronk.SpriteOptions
---@field file? string A PNG, SVG or other image in the mod's folder.
---@field frames? integer How many pictures lie side by side in it.
---@field fps? number Pictures a second.
---@field moving? string Another image, of any number of frames of the same shape, played by the distance walked.
---@field airborne? string An image for when the actor is not on the ground.
---@field width? number In units; by default the body's.
---@field height? number
---@field color? string For the 3D model, or where there is no image.
---@field tiled? boolean Repeats it over the body.
---@field bob? number How far it floats up and down.
---@field squash? boolean Squashes and stretches it with its motion.
---What stands for it in 3D. Without one, the image faces the camera.
---@field model? "box"|"sphere"|"capsule"|"gem"|"cone"|"cylinder"
---@field parts? pronk.SpritePart[] Several solids that make up its look in 3D.

---Places and sizes are fractions of the body, with z forward.
---@class pronk.SpritePart
---@field model? "box"|"sphere"|"capsule"|"gem"|"cone"|"cylinder" Its solid.
---@field color? string By default the sprite's.
---@field x? number Its middle, from the feet.
---@field y? number
---@field z? number
---@field width? number Its size.
---@field height? number
---@field depth? number
---@field pitch? number Degrees that it tips forward.
---@field roll? number Degrees that it tips sideways.
---@field swing? number How far it swings while the actor walks.

---@class pronk.SoundOptions
---@field file? string A WAV or Ogg file in the mod's folder.
---@field wave? "sine"|"square"|"triangle"|"saw"|"noise" Makes the sound instead.
---@field pitch? number In hertz, at the start; by default 440.
---@field to_pitch? number At the end.
---@field seconds? number How long a made sound lasts; by default 0.15.
---@field volume? number From 0 to 1.

---@class pronk.ParticleOptions
---@field count? integer In each burst; by default 8.
---@field seconds? number How long each lives; by default 0.4.
---@field speed? number Along the direction, or below 0 against it; by default 3.
---@field spread? number Degrees to either side of the direction; by default 180, which is all round.
---@field ring? boolean Throws them flat, across the direction.
---@field gravity? number Downward acceleration.
---@field size? number In units; by default 0.2.
---@field color? string By default white.
---@field file? string An image for each.

---@class pronk.PlayOptions
---@field at? pronk.Direction By default the actor's feet.
---@field direction? pronk.Direction Where particles are thrown; by default the actor's up.

---@class pronk.LineOptions
---@field from? pronk.Direction By default the actor's centre.
---@field color? string By default white.
---@field width? number In units.

---@class pronk.CameraOptions
---@field offset? pronk.Direction Added to the point that it follows.
---@field zoom? number Above 1 is closer.
---@field distance? number From the player, in 3D.
---@field fov? number In degrees, in 3D.
---@field first_person? boolean In 3D.
