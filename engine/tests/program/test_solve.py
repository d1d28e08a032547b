"""`pronk solve`. Each route that it finds is played again with `pronk run`."""

import os
import pty
import subprocess
from xml.etree import ElementTree

from harness import FLAT, FLAT_OBJ, PRONK, ProgramTest, main

NO_DASH = ["--without", "dash"]
PIT = "@          G\n###      ###\n"
CHASM = "@" + " " * 40 + "G\n" + "#" * 6 + " " * 30 + "#" * 6 + "\n"

DOOR = """pronk.entity("door", { glyph = "D", body = "solid", shape = { width = 1, height = 2 } })
local function open() for _, door in ipairs(pronk.actors("door")) do door:remove() end end
"""


def corridor(upper, lower):
    return f"{'#' * (len(lower) + 2)}\n#{upper:{len(lower)}}#\n#{lower}#\n{'#' * (len(lower) + 2)}\n"


class Routes(ProgramTest):
    def solves(self, level, *options, name="level.txt"):
        path = self.write(name, level)
        self.pronk("solve", path, "--out", "route.txt", *options)
        trace = self.simulate(path, None, "--input", "route.txt", *options)
        self.assertEqual((trace.ticks_of("goal"), trace.ticks_of("die")), ([len(trace)], []))
        return trace

    def test_an_upgrade_that_lies_the_wrong_way(self):
        trace = self.solves("J" + " " * 29 + "@" + " " * 16 + "G\n" + "#" * 33 + " " * 12 + "---\n", *NO_DASH)
        self.assertTrue(trace.ticks_of("air_jump"))

    def test_a_crystal_and_a_bounce(self):
        level = " " * 15 + "*\n@" + " " * 33 + "G\n###" + " " * 23 + "o" + " " * 5 + "---\n"
        trace = self.solves(level, *NO_DASH, "--grant", "air_jump")
        self.assertEqual((len(trace.ticks_of("refill")), len(trace.ticks_of("bounce"))), (2, 1))

    def test_a_lift(self):
        lift = ["--set", "lift.dx=20", "--set", "lift.dy=0", "--set", "lift.period=8"]
        self.solves("@" + " " * 31 + "G\n### ===" + " " * 23 + "---\n", *NO_DASH, *lift)

    def test_a_lever_with_an_action_of_its_own(self):
        lever = """pronk.action("pull") pronk.entity("lever", { glyph = "L" }):on("touching", function(_, _, other)
          if other:is("player") and other.input.pull.pressed then open() end
        end)"""
        self.solves(corridor("", "L" + " " * 30 + "@  D  G"), "--mod", self.write_mod("lever", DOOR + lever))

    def test_a_door_that_takes_every_coin(self):
        coin = """pronk.entity("coin", { glyph = "$" }):on("touch", function(_, actor)
          actor:remove()
          if #pronk.actors("coin") == 0 then open() end
        end)"""
        self.solves(corridor("$   " * 8, " " * 28 + "@    D  G"), "--mod", self.write_mod("coin", DOOR + coin))

    def test_a_goal_that_appears_later(self):
        key = 'pronk.entity("key", { glyph = "K" }):on("touch", function() pronk.spawn("goal", 9, 1, 0) end)'
        self.solves("K    @\n##########\n", "--mod", self.write_mod("key", key))

    def test_in_3d(self):
        self.solves(FLAT_OBJ + "o goal\nv 20 3 -9\nv 21 3 -8\nv 20 4 -8\nf 8 9 10\n", name="level.obj")

    def test_a_plot_of_each_kind_of_level(self):
        for level, spawn in ("meadow.tmx", "42,12"), ("playground.txt", "462,25"), ("playground3d.obj", "0,0,-157"):
            self.pronk("solve", level, "--spawn", spawn, "--plot", "route.svg")
            words = "".join(ElementTree.parse(self.folder / "route.svg").getroot().itertext())
            self.assertIn(level, words)
            self.assertIn("Route", words)

    def test_the_number_of_threads_changes_nothing(self):
        level = self.write("level.txt", "@" + " " * 25 + "G\n###        ##        ######\n")
        results = [self.pronk("solve", level, *NO_DASH, "--threads", threads) for threads in (1, 2, 5)]
        self.assertEqual(len({(result.stdout, result.stderr) for result in results}), 1)
        self.assertIn("jump", results[0].stdout)


class Failures(ProgramTest):
    def test_no_route_is_no_proof_and_leaves_the_last_route_alone(self):
        level, kept = self.write("a <&> b.txt", CHASM), self.write("route.txt", "5 right")
        message = self.pronk("solve", level, "--out", kept, "--plot", "a.svg", "--steps", 5000, status=1).stderr
        for words in "budget of steps", "no proof", "got closest at (", "stood closest at (":
            self.assertIn(words, message)
        self.assertEqual(kept.read_text(), "5 right")
        words = list(ElementTree.parse(self.folder / "a.svg").getroot().itertext())
        self.assertIn("a <&> b.txt: no route found", words)
        self.assertIn("Closest approach", words)

    def test_progress_shows_on_a_terminal(self):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        words = [PRONK, "solve", self.write("level.txt", CHASM), "--steps", "1000000000", "--threads", "1"]
        with subprocess.Popen(words, stderr=terminal, env=self.environment) as search:
            os.close(terminal)
            shown = os.read(reader, 200).decode()
            search.kill()
        self.assertIn("places reached", shown)

    def test_no_goal(self):
        self.assertIn("has no goal", self.pronk("solve", self.write("level.txt", FLAT), status=1).stderr)

    def test_a_fault_or_a_hang_comes_with_its_input(self):
        level = self.write("level.txt", PIT)
        for body, words in ('error("boom")', "boom"), ("while true do end", "this ran too long"):
            self.write_mod("bad", f'pronk.ability("bad"):on("goal", function() {body} end)')
            message = self.pronk("solve", level, "--mod", "bad.lua", "--out", "route.txt", status=1).stderr
            self.assertEqual(message.count(f"bad.lua:1: {words}"), 1)
            self.assertIn(f"bad.lua:1: {words}", self.replay_hint(message).stderr)
            self.assertFalse((self.folder / "route.txt").exists())

    def test_outputs_are_checked_before_the_search(self):
        level, source = self.write("level.txt", CHASM), self.write("mine/mine.lua", "-- mine")
        for words, expected in (
            (["--out", "nowhere/route.txt"], "nowhere/route.txt: cannot be written"),
            (["--plot", "mine"], "mine: cannot be written"),
            (["--out", level], "will not be written over"),
            (["--out", source, "--mod", "mine"], "will not be written over"),
            (["--out", "same", "--plot", "same"], "a file of their own"),
            (["--steps", "0"], '"0"'),
        ):
            self.assert_refused(["solve", level, *words], expected)
        self.assertEqual((level.read_text(), source.read_text()), (CHASM, "-- mine"))


if __name__ == "__main__":
    main()
