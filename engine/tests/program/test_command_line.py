"""Options, input files, the trace, and `pronk run --explain`."""

import signal
import subprocess

from harness import FLAT, FLAT_OBJ, PRONK, ProgramTest, main


class Usage(ProgramTest):
    def test_help_and_version_go_to_standard_output(self):
        self.assertIn("replay FILE", self.pronk("--help").stdout)
        self.assertRegex(self.pronk("--version").stdout, r"^pronk \d+\.\d+\.\d+\n$")
        for words in (["run", "--help"], ["run", "-h", "--nonsense"], ["help", "run"]):
            self.assertIn("--set KEY=VALUE", self.pronk(*words).stdout)
        self.assert_refused([], "Usage")

    def test_mistakes_are_quoted_with_the_nearest_word(self):
        level = self.write("level.txt", FLAT)
        self.assert_refused(["rnu"], '"rnu"', '"run"')
        self.assert_refused(["run"], "LEVEL")
        self.assert_refused(["run", level], "--input", "--ticks")
        self.assert_refused(["run", level, "--input", self.write("empty.txt", "# nothing\n")], "empty.txt", "no ticks")
        for words, expected in [
            (["--tick=5"], ['"--tick"', '"--ticks"']),
            (["--ticks", "-1"], ['"-1"']),
            (["--seed"], ["--seed"]),
            (["--bots", "1e9"], ['"1e9"', "100000"]),
            (["--spawn", "3"], ['"3"']),
            (["--spawn", "3,4,5"], ["2D"]),
            (["--set", "run.speed"], ["KEY=VALUE"]),
            (["--set", "run.sped=3"], ["run.speed"]),
            (["--grant", "dash", "--without", "dash"], ["both"]),
            (["extra"], ['"extra"']),
            (["--input", self.write("keys.txt", "5\n5 jmup\n")], ["keys.txt:2", '"jump"']),
            (["--trace", level], ["being read"]),
            (["--trace", "absent/trace"], ["absent/trace"]),
        ]:
            with self.subTest(words):
                self.assert_refused(["run", level, "--ticks", 1, *words], *expected)
        self.assertEqual(level.read_text(), FLAT)


class Running(ProgramTest):
    def test_ticks_outlast_or_cut_the_input(self):
        self.assertEqual(self.simulate(FLAT, "30 right", "--ticks", 60)[-1].vx, 0)
        self.assertEqual(len(self.simulate(FLAT, "900000000000 right", "--ticks", 3)), 3)
        self.assertEqual(self.simulate(FLAT, "1", "--spawn", "-3.5,9")[0].x, -3.5)

    def test_the_stick_is_a_square_in_2d_and_a_circle_in_3d(self):
        self.assertEqual(self.simulate(FLAT, "30 move=7,1")[-1].vx, 8)
        last = self.simulate(self.write("floor.obj", FLAT_OBJ), "30 move=3,4")[-1]
        self.assertAlmostEqual(last.vx, 4.8)
        self.assertAlmostEqual(last.vz, -6.4)

    def test_any_bytes_in_a_name_stay_json_and_never_reach_the_terminal_raw(self):
        source = r'pronk.ability("a", {}):on("tick", function(_, it) it:emit("\"\\\n\xff é") print("\27[2J") end)'
        trace = self.simulate(FLAT, "1", "--mod", self.write_mod("odd", source))
        self.assertEqual(trace[0].events, ['"\\\n\ufffd é'])
        self.assertIn(r"\x1B[2J", trace.stderr)

    def test_a_mod_that_is_left_out_takes_its_names_with_it(self):
        mod = self.write_mod("hook", 'pronk.action("hook", {}) pronk.ability("hook", { tuning = { reach = 1 } }) (')
        trace = self.simulate(FLAT, "5 hook", "--mod", mod, "--set", "hook.reach=2", "--grant", "hook", status=1)
        self.assertEqual(len(trace), 5)

    def test_a_script_stuck_in_c_is_abandoned_and_the_replay_does_not_hang(self):
        stuck = 'string.rep("a", 60):find(string.rep("a-", 30) .. "b")'
        mod = self.write_mod("slow", f'pronk.ability("slow", {{}}):on("jump", function() {stuck} end)')
        trace = self.simulate(FLAT, "5; 20 jump", "--mod", mod, "--record", "run.rec", status=1)
        self.assertEqual(trace.ticks_of("jump"), [6])
        self.assertIn("slow.lua:1", trace.stderr)
        self.assertIn("slow.lua:1", self.pronk("replay", "run.rec").stderr)

    def test_an_interrupted_run_finishes_its_recording(self):
        words = [PRONK, "run", self.write("level.txt", FLAT), "--ticks", "1000000", "--trace", "-", "--record", "r.rec"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, text=True) as game:
            first = game.stdout.readline()
            game.send_signal(signal.SIGINT)
            trace = first + game.stdout.read()
        self.assertEqual(game.returncode, -signal.SIGINT)
        replay = self.pronk("replay", "r.rec", "--trace", "-")
        self.assertEqual((replay.stdout, replay.stderr), (trace, ""))

    def test_explain_says_why_a_press_did_nothing(self):
        words = ["run", self.write("level.txt", FLAT), "--input", self.write("keys.txt", "5\n9 jump\n2\n30 jump\n")]
        text = self.pronk(*words, "--explain", 40).stdout
        for expected in ("pressed on tick 17", "expired", "jump.lua:", "air_jump.start (locked)"):
            self.assertIn(expected, text)
        self.assertIn("used by jump.start", self.pronk(*words, "--explain", 6).stdout)
        self.assert_refused([*words, "--explain", 99], "99", "46")


if __name__ == "__main__":
    main()
