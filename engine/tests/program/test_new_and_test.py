"""`pronk new` and `pronk test`."""

import json
import os
import re
import shutil
import unittest
from pathlib import Path

from harness import FLAT, ROOT, ProgramTest, main

# ./dev lint installs it.
TOOLS = f"{ROOT}/.tools/lua-language-server/bin:{os.environ['PATH']}"
LANGUAGE_SERVER = shutil.which("lua-language-server", path=TOOLS)

SIM = 'local sim = require("pronk.sim")\n'


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class New(ProgramTest):
    def test_the_mod_plays_and_passes_its_test_and_the_check(self):
        self.assertIn("pronk play --mod mods/hop", self.pronk("new", "mods/hop").stdout)
        self.assertIn("1 passed, 0 failed", self.pronk("test", "mods/hop").stdout)
        self.assertEqual(self.pronk("check", "mods/hop").stderr, "")
        self.assertEqual(self.simulate(FLAT, "1; 9 interact", "--mod", "mods/hop").ticks_of("leap"), [2])

    def test_any_folder_name_gives_a_mod_that_works_beside_the_others(self):
        names = ["My Mod", "dash", "idle", "3d", "mod", "end", "it's-é", "player"]
        for name in names:
            self.pronk("new", name)
        self.assertIn(f"{len(names)} passed, 0 failed", self.pronk("test", *names).stdout)

    def test_nothing_is_ever_written_over(self):
        self.pronk("new", "hop")
        self.write("hop/hop.lua", "-- my work")
        self.write("hidden/.keep", "")
        self.write("file", "text")
        os.symlink("nowhere", self.folder / "link")
        before = contents(self.folder)
        for path in ("hop", "hidden", "file", "file/inside", "link", "base", ""):
            self.assert_refused(["new", path], path.partition("/")[0])
        self.assertEqual(contents(self.folder), before)
        (self.folder / "empty").mkdir()
        self.pronk("new", "empty")

    def test_the_editor_settings_lead_to_the_annotations(self):
        self.pronk("new", "hop")
        (library,) = map(Path, json.loads((self.folder / "hop/.luarc.json").read_text())["workspace.library"])
        for module in ("pronk/init", "pronk/sim", "pronk/meta/values", "base/jump"):
            self.assertTrue((library / f"{module}.lua").is_file(), module)

    @unittest.skipUnless(LANGUAGE_SERVER, "there is no lua-language-server")
    def test_the_language_server_knows_the_api_and_finds_only_the_typos(self):
        self.pronk("new", "hop")
        self.write(
            "hop/typos.lua",
            """local it = require("pronk").ability("it")
            it:state("s", { update = function(_, actor) print(actor.gronded) end })
            it:on("tick", function(_, actor) require("base.jump").launch(actor, actor.wish.w) end)
            print(require("pronk.sim").new({ map = "@" }):player().stat)""",
        )
        paths = ["--logpath", self.folder / "log", "--metapath", self.folder / "meta"]
        said = self.command(LANGUAGE_SERVER, "--check", self.folder / "hop", *paths, status=None).stdout
        self.assertCountEqual(re.findall(r"Undefined field `(\w+)`", said), ["gronded", "w", "stat"])
        self.assertIn("3 problems", said)

    def test_a_copy_of_base_replaces_the_stock_one(self):
        self.pronk("new", "base", "--base")
        run = self.folder / "base/run.lua"
        run.write_text(run.read_text().replace("default = 8,", "default = 5,"))
        self.assertEqual(self.simulate(FLAT, "20 right", "--mod", "base")[-1].vx, 5)


class Test(ProgramTest):
    def run_tests(self, source, *options, status):
        self.write_mod("it/it", 'pronk.ability("it"):on("dash", function()\nerror("boom") end)')
        self.write("it/tests/a_test.lua", source)
        return self.pronk("test", "it", *options, status=status).stdout

    def test_a_failure_gives_its_line_and_values_and_the_rest_still_run(self):
        lines = {
            "sim.near(1, 2)": "expected 2 within 0.02, but got 1",
            'sim.equal({ 1 }, { "a" })': 'expected { "a" }, but got { 1 }',
            "assert(false)": "assertion failed",
            'sim.new({ map = "@\\n#" }):play("1 dash")': "it/it.lua:2: boom",
            'sim.new({ map = "@" }):play("1 jmup")': '"jump"',
            'sim.new({ map = "@", set = { ["run.sped"] = 1 } })': '"run.speed"',
            'sim.new({ mapp = "@" })': '"mapp"',
            'sim.new({ map = "@" }):rewind(5)': "cannot rewind",
            'sim.new({ map = "@" }):play("1"):during("fall"):during("jmup")': 'unknown state "jmup"',
            'sim.new({ map = "@" }):actors("wakler")': 'unknown kind "wakler"',
            'sim.new({ map = "@" }):play("1"):highest("height")': 'no number "height"',
            'sim.new({ map = "@" }).play("1")': "world:play(",
            'require("pronk")': '"pronk.sim"',
            'io.open("a_test.lua")': "io",
        }
        tests = "".join(f"t{number} = function() {line} end,\n" for number, line in enumerate(lines, 3))
        said = self.run_tests(f"{SIM}return {{\n{tests} fine = function() end }}", status=1)
        for number, expected in enumerate(lines.values(), 3):
            line = next(line for line in said.splitlines() if f"a_test.lua:{number}: " in line)
            self.assertIn(expected, line)
        self.assertIn(f"1 passed, {len(lines)} failed", said)

    def test_a_file_that_gives_no_tests_fails(self):
        for source in ("return {", "return {}", "", "error('early')"):
            self.assertIn("a_test.lua:1: ", self.run_tests(source, status=1))

    def test_only_picks_tests_and_picking_none_is_no_success(self):
        source = "return { good = function() end, bad = error }"
        self.assertIn("1 passed, 0 failed", self.run_tests(source, "--only", "good", status=0))
        self.run_tests(source, "--only", "neither", status=1)

    def test_several_mods_are_each_named(self):
        for name in ("one", "two"):
            self.write(f"mods/{name}/mod.lua", "return {}")
            self.write(f"mods/{name}/tests/a_test.lua", "return { fine = function() end }")
        said = self.pronk("test", "mods").stdout
        self.assertRegex(said, r"^mods/one:\nok .*\nmods/two:\nok .*\n2 passed")

    def test_a_path_with_no_tests_is_refused(self):
        self.assert_refused(["test", "nowhere"], "nowhere")
        self.assert_refused(["test", self.write_mod("lone", "")], "tests/NAME_test.lua")


if __name__ == "__main__":
    main()
