-- What the signs of examples.txt say.
return {
  glyphs = {
    ["1"] = { "sign", text = "spring: run on to it" },
    ["2"] = { "sign", text = "glide: hold Space while falling" },
    ["3"] = { "sign", text = "pound: click in mid-air" },
    ["4"] = { "sign", text = "ledge: jump at the edge, then Space" },
    ["5"] = { "sign", text = "ladder: push up" },
    ["6"] = { "sign", text = "swim: Space is a stroke" },
    ["7"] = { "sign", text = "grapple: jump, then hold G" },
    ["8"] = { "sign", text = "jetpack: hold F" },
    ["9"] = { "sign", text = "flip: Q turns gravity over" },
    ["a"] = { "sign", text = "crouch: run, then hold C" },
    ["b"] = { "sign", text = "floors: ice, and then belts" },
    ["d"] = { "sign", text = "boost: take it, and jump far" },
    ["f"] = { "sign", text = "celeste: a tight little course, for that mod" },
  },
}
