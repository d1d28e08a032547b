std = "lua54"
max_line_length = 120
self = false
exclude_files = { "build", ".tools", "engine/tests/fuzz/seeds" }

-- The sandbox has none of these.
files["scripts/base"] = { not_globals = { "io", "os", "debug", "collectgarbage", "dofile", "loadfile" } }
files["scripts/examples"] = files["scripts/base"]

files["engine/bench/peers"] = { read_globals = { "jit" } }
