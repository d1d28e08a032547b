return { description = "An empty mod, whose tests are those of the Lua API" }
