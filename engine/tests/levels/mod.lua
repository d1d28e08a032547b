return { description = "An empty mod, whose tests are those of the levels that come with Pronk" }
