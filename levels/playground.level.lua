-- What the signs of playground.txt say, and where its lifts go.
return {
  glyphs = {
    ["1"] = { "sign", text = "Run with A and D, the arrows or a stick" },
    ["2"] = { "sign", text = "Space jumps. Hold it to go higher" },
    ["3"] = { "sign", text = "Jump up through the planks" },
    ["4"] = { "sign", text = "Down and Space drops through them" },
    ["5"] = { "sign", text = "Push the crate, and stand on it" },
    ["6"] = { "sign", text = "Enemies hurt, unless you land on them" },
    ["7"] = { "sign", text = "Lean on a wall to slide. Space kicks off it" },
    ["8"] = { "sign", text = "Jump, then Shift to dash, any way you point" },
    ["9"] = { "sign", text = "Wait for the lift" },
    ["a"] = { "sign", text = "Take the upgrade" },
    ["b"] = { "sign", text = "Now Space jumps again in mid-air" },
    ["h"] = { "sign", text = "Jump, jump again, then dash" },
    ["d"] = { "sign", text = "A crystal gives both back" },
    ["f"] = { "sign", text = "So does a bounce" },
    ["i"] = { "sign", text = "Now all of it at once" },
    ["g"] = { "sign", text = "Now edit scripts/base/jump.lua, and save" },
    L = { "lift", dx = 19, dy = 0, period = 8 },
    U = { "lift", dy = 9, period = 5 },
  },
}
