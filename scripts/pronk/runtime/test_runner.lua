-- Runs one mod's test files, for engine/cli/test.c. This is a Lua state of its own, outside any world.

---@type table<string, any>, function
local host, make_sim = ...

---@type userdata[]
local open_worlds = {}
local sim = make_sim(host, open_worlds)

---@param path string
---@return string
local function file_name(path) return path:match("[^/]*$") end

---Gives every message a line in the test file.
---@param problem any
---@return string
local function locate(problem)
  local message, place = tostring(problem):gsub("^%[pronk%]:%d+: ", ""), host.place()
  local line = place and place:match(":%d+$") .. ":"
  return (place and not message:find("^[^\n]-%.lua" .. line)) and place .. ": " .. message or message
end

local globals = {}

---@param number integer
---@return any
local function run_file(number)
  local text = assert(host.read_test(number))
  return assert(load(text, "@" .. host.files[number], "t", setmetatable({}, { __index = globals })))()
end

local helpers = {}

---Besides `pronk.sim`, a test may require the other files in its folder.
---@param name string
---@return any
function globals.require(name)
  if name == "pronk.sim" then return sim end
  for number, path in ipairs(host.files) do
    if file_name(path) == tostring(name):gsub("^tests%.", "") .. ".lua" then
      helpers[number] = helpers[number] or run_file(number)
      return helpers[number]
    end
  end
  error(
    ('unknown module "%s"; a test runs outside the world, with "pronk.sim" and the files beside it'):format(name),
    0
  )
end

---@param ... any
function globals.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  host.show(table.concat(words, "\t"))
end

for name in
  ([[assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select setmetatable
  tonumber tostring type xpcall coroutine math string table utf8]]):gmatch("%S+")
do
  globals[name] = _G[name]
end

---@param test function
---@param ... any
---@return boolean passed
---@return any result_or_problem
local function attempt(test, ...)
  math.randomseed(1)
  local passed, result = xpcall(test, locate, ...)
  -- Lua calls no handler when memory runs out.
  if not passed and result == "not enough memory" then
    result = "the test uses more memory than the limit of 512 MiB"
  end
  return passed, result
end

---@param keep integer How many of the open worlds stay open.
local function close_worlds(keep)
  for i = #open_worlds, keep + 1, -1 do
    host.close(table.remove(open_worlds, i))
  end
end

---@param number integer
---@param file string
local function run_tests(number, file)
  local loaded, tests = attempt(run_file, number)
  if not loaded then return host.report(file, "loading", tests) end
  local names, shared = {}, #open_worlds
  for name in pairs(type(tests) == "table" and tests or {}) do
    names[#names + 1] = name
  end
  if #names == 0 then
    return host.report(file, "loading", host.files[number] .. ":1: it must return a table of named functions")
  end
  table.sort(names, function(a, b) return tostring(a) < tostring(b) end)
  for _, name in ipairs(names) do
    if tostring(name):find(host.filter or "", 1, true) then
      local passed, problem = attempt(tests[name])
      close_worlds(shared)
      host.report(file, tostring(name), not passed and problem or nil)
    end
  end
end

for number, path in ipairs(host.files) do
  local file = file_name(path)
  if file:lower():find("_test%.lua$") and file == (host.only or file) then
    run_tests(number, file)
    close_worlds(0)
  end
end
