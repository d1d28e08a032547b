---@meta
-- The runtime's own records, from a mod's files down to one actor.

---@class runtime.Mod
---@field source string The host's name for it.
---@field name string What scripts call it.
---@field position integer In the host's list.
---@field hash integer
---@field single boolean
---@field version string?
---@field depends string[]
---@field manifest runtime.File?
---@field main runtime.File? What its bare name requires.
---@field files runtime.File[] Its Lua files, in order.
---@field by_path table<string, runtime.File> All its files.
---@field modules table<string, runtime.File>
---@field globals table
---@field declared table<any, true>

---@class runtime.File
---@field mod runtime.Mod
---@field path string
---@field label string
---@field module string
---@field number integer
---@field hash integer
---@field is_top_level boolean
---@field owner runtime.Owner
---@field chunk function?
---@field value any What it returned; nil until it has run.
---@field view table?
---@field is_running boolean
---@field missed_a_module boolean
---@field definitions runtime.Definition[]
---@field requires table<runtime.File, true>
---@field globals table<any, true>

---@class runtime.Owner
---@field id integer
---@field name string
---@field title string
---@field file? runtime.File
---@field place? string
---@field declaration? runtime.Declaration
---@field suspended? boolean
---@field starts_anew? boolean
---@field values table<string, pronk.Value> Base tuning.
---@field defaults table Of its data.
---@field data_keys any[]
---@field metatable? table

---@class runtime.Definition
---@field type string
---@field file runtime.File
---@field place string
---@field blame runtime.Owner
---@field order integer

---@class runtime.Shape
---@field width number
---@field height number
---@field depth number

---@class runtime.Entity
---@field glyph string?
---@field body string
---@field shape runtime.Shape
---@field layer string?
---@field material string?
---@field color integer?
---@field merge boolean
---@field stretch boolean
---@field one_way boolean
---@field players_only boolean?
---@field signature string

---@class runtime.Declaration: runtime.Definition
---@field name string
---@field owner runtime.Owner
---@field tuning runtime.Tuning[]
---@field data table
---@field replaces string[]
---@field replaceable boolean?
---@field locked boolean?
---@field modify runtime.Change[]?
---@field sprite runtime.AssetDefinition|false|nil
---@field entity runtime.Entity Nil for an ability.
---@field kind runtime.Kind
---@field replaced_by runtime.Declaration?
---@field is_off boolean

---@class runtime.Member: runtime.Definition
---@field declaration runtime.Declaration

---@class runtime.StateDefinition: runtime.Member
---@field name string
---@field tags string[]
---@field blocks string[]
---@field modify runtime.Change[]?
---@field next string?
---@field initial boolean?
---@field interruptible boolean
---@field task function?
---@field sprite runtime.AssetDefinition|false|nil

---@class runtime.TransitionDefinition: runtime.Member
---@field name string
---@field keys table

---@class runtime.HandlerDefinition: runtime.Member
---@field events string[]
---@field during string[]? The states and tags that it is limited to.
---@field run function

---@class runtime.PatchDefinition: runtime.Definition
---@field name string
---@field keys table
---@field disables boolean?

---@class runtime.TuneDefinition: runtime.Definition
---@field key string
---@field value pronk.Value

---@class runtime.ActionDefinition: runtime.Definition
---@field name string
---@field number integer
---@field bindings string[]
---@field buffer string|number|nil

---@class runtime.AssetDefinition: runtime.Definition
---@field kind string
---@field keys table

---@class runtime.Tuning
---@field key string
---@field name string
---@field default pronk.Value
---@field min number?
---@field max number?
---@field doc string?
---@field owner runtime.Owner Set by linking.
---@field from_mods? pronk.Value
---@field base? pronk.Value
---@field is_set? boolean

---@class runtime.Change: pronk.Modifier
---@field key string

---@alias runtime.Wrap fun(callback: function, blame: runtime.Owner?, transition: runtime.Transition?): function

---@class runtime.Graph
---@field wrap runtime.Wrap
---@field declarations runtime.Declaration[]
---@field declared table<string, runtime.Declaration>
---@field abilities table<string, runtime.Declaration>
---@field player runtime.Kind
---@field entities table<string, runtime.Kind>
---@field layers table<string, integer[]>
---@field names table<string, true> All that `actor:is` may be asked.
---@field answering table?
---@field tags table<string, { tint: integer? }>
---@field tuning table<string, runtime.Tuning>
---@field transitions table<string, runtime.Transition>
---@field actions table<string, runtime.ActionDefinition>
---@field actions_by_number table<integer, runtime.ActionDefinition>
---@field action_list runtime.ActionDefinition[]
---@field assets runtime.AssetDefinition[]
---@field asset_ids table<any, integer>
---@field has_after_move boolean

---Players, or one entity.
---@class runtime.Kind
---@field name string
---@field declaration runtime.Declaration Nil for players.
---@field members runtime.Declaration[]
---@field nowhere runtime.State The state of an actor that has none.
---@field initial? runtime.State
---@field states table<string, runtime.State>
---@field state_list runtime.State[]
---@field transitions runtime.Transition[] By priority.
---@field handlers runtime.Handler[]
---@field listed_tags table<string, boolean> Those that its transitions name.
---@field loadouts table<string, runtime.Loadout>
---@field loadout_count integer

---@class runtime.State
---@field name string
---@field shown_as string What `actor.state` says.
---@field has_entry? boolean Whether entering it runs anything.
---@field has_exit? boolean
---@field names table<string, true> Its own and its tags'.
---@field answers table<string, boolean>
---@field blocks table<string, true>
---@field interruptible boolean
---@field definition? runtime.StateDefinition
---@field owner? runtime.Owner
---@field blame? integer
---@field is_suspended? boolean
---@field modify? runtime.Change[]
---@field sprite? runtime.AssetDefinition|false
---@field enter? pronk.Callback
---@field update? pronk.Callback
---@field after_move? pronk.Callback
---@field exit? pronk.Callback
---@field task? function
---@field turn? integer

---@class runtime.Transition
---@field name string
---@field definition runtime.TransitionDefinition
---@field owner_name string
---@field blame integer
---@field origins table<string, runtime.Definition> The patches that set its keys.
---@field turn integer
---@field from? string[]
---@field except? string[]
---@field on? string[]
---@field needs? string[]
---@field to? string
---@field target? runtime.State
---@field press? string
---@field press_number? integer
---@field held? string
---@field release? string
---@field when? function
---@field action? function
---@field priority? number
---@field disabled_at? string

---@class runtime.Handler
---@field events string[]
---@field during string[]? The states and tags that it is limited to.
---@field place string
---@field declaration runtime.Declaration
---@field owner_name string
---@field blame integer
---@field run function

---@class runtime.Loadout
---@field kind runtime.Kind
---@field granted table<string, boolean>
---@field blocked table<string, true>
---@field tags table<string, true>
---@field handlers table<string, runtime.Handler[]>
---@field awaited table<string, true> Events that transitions wait for.
---@field hears integer A bit for each contact event that matters to it.
---@field nodes table<runtime.State, runtime.Node>
---@field sprite? runtime.AssetDefinition|false

---@alias runtime.Step fun(actor: pronk.Actor, presses: integer)

---A compiled state.
---@class runtime.Node
---@field loadout runtime.Loadout
---@field after_move? pronk.Callback|false
---@field step? runtime.Step A whole tick in which no event is waited for.
---@field choose? false|fun(actor: pronk.Actor, presses: integer, record: runtime.Record, turn: integer): boolean
---@field work pronk.Callback|false The step without its transitions.
---@field owner_name string|false Whose `self` the work gets.
---@field blame integer
---@field facts integer These three say when the step is worth calling.
---@field presses integer
---@field held integer
---@field releases? table<integer, true> The actions whose release must wake the actor.

---@class runtime.Placing: runtime.Shape
---@field x number
---@field y number
---@field z number
---@field own? table<string, pronk.Value>
---@field parts? number[]

---@class runtime.Appointment
---@field record runtime.Record
---@field ring fun(self: any)
---@field due? integer|false
---@field queued? integer|false

---@class runtime.Alarm: runtime.Appointment
---@field event string

---@class runtime.Task: runtime.Appointment
---@field thread? thread|false
---@field blame? integer
---@field definition? runtime.StateDefinition
---@field ticks_to_wait? integer
---@field is_stale? boolean

---@alias runtime.ModifierSource "own"|"state"|"ability"

---Ended modifiers and marks are kept for their next use, so that coming and going allocates nothing.
---@class runtime.Modifier: runtime.Appointment
---@field owner runtime.Owner
---@field source runtime.ModifierSource
---@field key string
---@field active? boolean
---@field add? number
---@field mul? number
---@field set? pronk.Value

---@class runtime.Mark: runtime.Appointment
---@field owner runtime.Owner
---@field type "tag"|"block"
---@field name string
---@field active boolean

---@class runtime.Button
---@field held boolean
---@field pressed boolean
---@field released boolean
---@field pressed_at integer

---All that the runtime keeps of an actor, out of mods' reach.
---@class runtime.Record
---@field actor pronk.Actor
---@field face pronk.Actor The same table, for uses that give it to no script.
---@field index integer
---@field player integer? Its number among the players.
---@field kind runtime.Kind
---@field loadout runtime.Loadout
---@field state runtime.State
---@field wanted runtime.State|false
---@field heard table<string, true>|false
---@field answers table<string, boolean>
---@field abilities table<string, any>
---@field selves table<runtime.Owner, table>
---@field input pronk.Input
---@field buttons table<integer, runtime.Button> A player's, by action number.
---@field vectors pronk.Vector[] Keeps alive what C writes into.
---@field surfaces table[] The same.
---@field own table<string, pronk.Value>? An entity's own base tuning.
---@field tuned table<runtime.Owner, table>? Metatables of `self`, where its tuning differs from everyone's.
---@field modifiers table<string, runtime.Modifier[]>?
---@field marks runtime.Mark[]?
---@field is_tagged boolean
---@field own_answers table<string, true>? Its tags, in front of its state's answers.
---@field tag_lookup table?
---@field grants table<string, boolean>?
---@field task runtime.Task?
---@field touched_by table<integer, runtime.Record>?
---@field spawn number[]? The level's spawn, as it was last found.
---@field is_new boolean
---@field removed boolean?
---@field gone boolean?
