-- Which transitions can fire from a state at all. This is settled once, when the state is compiled.
local eligibility = {}

---The facts that a transition's `needs` may name, as Lua expressions. Testing them takes no call.
eligibility.NEEDS = {
  grounded = "actor.grounded",
  airborne = "not actor.grounded",
  steep = "(actor.ground and not actor.grounded)",
  wall = "actor.wall",
  ceiling = "actor.ceiling",
  rising = "actor.vy > 0.0",
  falling = "actor.vy <= 0.0",
  moving = "(actor.vx ~= 0.0 or actor.vz ~= 0.0 or actor.wish.x ~= 0.0 or actor.wish.z ~= 0.0)",
  still = "(actor.vx == 0.0 and actor.vz == 0.0 and actor.wish.x == 0.0 and actor.wish.z == 0.0)",
}

---For each need, a bit for each combination of facts in which it holds.
---@type table<string, integer>
local holds_in = {}

---engine/script/steps.c numbers the combinations the same way.
---@param need string
---@return integer
local function try_combinations(need)
  local actor, set = { vx = 0.0, vz = 0.0, wish = { z = 0.0 } }, 0
  local test = assert(load("return " .. eligibility.NEEDS[need], "=[pronk] needs.lua", "t", { actor = actor }))
  for facts = 0, 63 do
    actor.grounded, actor.ground, actor.wall = facts & 1 ~= 0, facts & 2 ~= 0, facts & 4 ~= 0
    actor.ceiling, actor.vy, actor.wish.x = facts & 8 ~= 0, facts & 16, facts & 32
    if test() then set = set | 1 << facts end
  end
  return set
end

---@param needs string[]
---@return integer set A bit for each combination of facts in which they all hold.
function eligibility.combinations(needs)
  local set = -1
  for _, need in ipairs(needs) do
    holds_in[need] = holds_in[need] or try_combinations(need)
    set = set & holds_in[need]
  end
  return set
end

local ANY = { "any" }

---@param names string[]
---@param state runtime.State
---@param tags table<string, true>
---@return boolean
local function includes(names, state, tags)
  for _, name in ipairs(names) do
    if state.names[name] or tags[name] or (name == "any" and state.interruptible) then return true end
  end
  return false
end
eligibility.includes = includes

---@param transition runtime.Transition
---@param state runtime.State
---@param tags table<string, true> The actor's own.
---@return boolean
function eligibility.leaves(transition, state, tags)
  if transition.except and includes(transition.except, state, tags) then return false end
  if transition.target == state and not transition.press and not transition.on then return false end
  return includes(transition.from or ANY, state, tags)
end

---@param transition runtime.Transition
---@return boolean
function eligibility.is_off(transition)
  local definition = transition.definition
  local leads_nowhere = transition.target and transition.target.is_suspended
  return (transition.disabled_at or definition.declaration.is_off or definition.blame.suspended or leads_nowhere)
      and true
    or false
end

---@param blocks table<string, any>
---@param transition runtime.Transition
---@return boolean
function eligibility.is_among(blocks, transition)
  return (blocks[transition.name] or blocks[transition.owner_name]) ~= nil
end

---@param transition runtime.Transition
---@param state runtime.State
---@param loadout runtime.Loadout
---@return "disabled"|"locked"|"state"|"blocked"|nil
function eligibility.obstacle(transition, state, loadout)
  if eligibility.is_off(transition) then return "disabled" end
  if not loadout.granted[transition.owner_name] then return "locked" end
  if not eligibility.leaves(transition, state, loadout.tags) then return "state" end
  local blocked = eligibility.is_among(state.blocks, transition) or eligibility.is_among(loadout.blocked, transition)
  return blocked and "blocked" or nil
end

return eligibility
