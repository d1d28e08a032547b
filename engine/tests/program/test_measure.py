"""`pronk measure`. Figures are compared with what the tuning implies, and with what their own input does."""

from xml.etree import ElementTree

from harness import EXAMPLES, ProgramTest, Trace, main

# With one action fewer to try, the searches for the gap and the ledge are much shorter.
QUICK = ["--without", "dash"]


class Measuring(ProgramTest):
    def measure(self, *options):
        return self.pronk_json("measure", *options)

    def assert_figures(self, found, **expected):
        for key, value in expected.items():
            self.assertAlmostEqual(found[key], value, delta=0.02, msg=key)

    def replay(self, found, key, *options):
        level = self.write("stage" + found["level_extension"], found["replays"][key]["level"])
        keys = self.write("keys.txt", found["replays"][key]["input"])
        return Trace.parse(self.pronk("run", level, "--input", keys, "--trace", "-", *options).stdout)

    def assert_replays(self, found, *options):
        self.assertAlmostEqual(
            max(self.replay(found, "jump_height", *options).column("y")), found["jump_height"], delta=0.01
        )
        on_ledge = self.replay(found, "max_ledge", *options)[-1]
        self.assertTrue(on_ledge.grounded)
        self.assertAlmostEqual(on_ledge.y, found["max_ledge"], delta=0.02)
        footsteps = [frame.x for frame in self.replay(found, "max_gap", *options) if frame.grounded]
        stride = max(after - before for before, after in zip(footsteps, footsteps[1:]))
        self.assertAlmostEqual(stride, found["max_gap"], delta=0.9)  # The body overhangs both edges.

    def test_the_stock_moveset_in_both_dimensions(self):
        for options in [], ["--3d"]:
            found = self.measure(*options)
            self.assert_figures(found, jump_height=4, run_speed=8, time_to_top_speed=0.1, air_time=1.06, fall_speed=30)
            self.assert_figures(found, coyote_ticks=6, buffer_ticks=7, stopping_distance=0.26)
            self.assertGreater(found["max_gap"], found["jump_distance"] + 4)
            self.assertEqual(found["unbounded"], [])
            self.assert_replays(found)

    def test_figures_follow_the_tuning(self):
        settings = [
            "jump.height=1",
            "jump.coyote_time=0",
            "jump.buffer_time=0.5",
            "run.speed=12",
            "gravity.max_fall=20",
        ]
        found = self.measure(*QUICK, "--grant", "air_jump", *(f"--set={setting}" for setting in settings))
        self.assert_figures(found, jump_height=1, coyote_ticks=0, buffer_ticks=30, run_speed=12, fall_speed=20)
        self.assertAlmostEqual(found["max_ledge"], 1 + 3, delta=0.3)

    def test_a_glide_widens_the_gap_and_leaves_the_windows(self):
        options = [*QUICK, "--mod", EXAMPLES / "glide"]
        found = self.measure(*options)
        self.assert_figures(found, jump_height=4, coyote_ticks=6, buffer_ticks=7)
        self.assertGreater(found["max_gap"], 4 / 2 * 8)
        self.assert_replays(found, *options)

    def test_a_jump_of_a_mods_own_is_found(self):
        hop = self.write_mod(
            "hop",
            """pronk.action("hop") pronk.disable("jump.start")
            pronk.ability("hop"):transition("go", { from = "ground", to = "launched", press = "hop",
              action = function(_, actor) require("base.jump").launch(actor, 2.5) end })""",
        )
        found = self.measure(*QUICK, "--mod", hop)
        self.assertEqual(found["jump_action"], "hop")
        self.assert_figures(found, jump_height=2.5, tap_height=2.5, coyote_ticks=0)

    def test_a_leap_that_charges_until_its_button_is_let_go_is_found(self):
        coil = self.write_mod(
            "coil",
            """local coil = pronk.ability("coil")
            coil:state("coiled", { update = function(_, actor) actor.vx = 0 end })
            coil:transition("start", { from = "ground", to = "coiled", press = "interact" })
            coil:transition("go", { from = "coiled", to = "launched",
              when = function(_, actor) return actor.input.interact.released end,
              action = function(_, actor)
                require("base.jump").launch(actor, 9 * math.min(actor.input.interact.held_for / 1.5, 1))
              end })""",
        )
        found = self.measure(*QUICK, "--mod", coil)
        self.assertAlmostEqual(found["max_ledge"], 9, delta=0.3)
        self.assertGreater(found["max_gap"], 12)
        self.assert_replays(found, *QUICK, "--mod", coil)

    def test_the_plot_holds_an_arc_that_dips_below_the_floor(self):
        self.pronk("measure", "--mod", EXAMPLES / "glide", "--plot", "arcs.svg")
        self.assertIn("-3", ElementTree.parse(self.folder / "arcs.svg").getroot().itertext())

    def test_endless_flight_is_marked(self):
        found = self.measure(*QUICK, "--grant", "air_jump", "--set", "air_jump.count=100000")
        self.assertEqual(found["unbounded"], ["max_gap", "max_ledge"])

    def test_the_table_the_plot_and_the_saved_input(self):
        table = self.pronk("measure", *QUICK, "--set", "jump.height=5", "--plot", "arcs.svg", "--out", "runs").stdout
        self.assertRegex(table, r"stock +modded +change\nJump height +4.00 +5.00 +\+1.00")
        self.assertIn("Jump height: 5.00", "".join(ElementTree.parse(self.folder / "arcs.svg").getroot().itertext()))
        saved = self.folder / "runs"
        trace = self.simulate(saved / "jump_height.tmj", None, "--input", saved / "jump_height.txt")
        self.assertEqual(len(trace.ticks_of("jump")), 1)

    def test_a_fault_comes_with_its_input(self):
        self.write_mod("bad", 'pronk.ability("bad"):on("jump", function() error("boom") end)')
        done = self.pronk("measure", "--json", "--mod", "bad.lua", *QUICK, status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("bad.lua:1: boom", self.replay_hint(done.stderr).stderr)

    def test_a_plot_that_cannot_be_written_is_refused_first(self):
        mod = self.write_mod("mine", "")
        self.assert_refused(["measure", "--plot", "nowhere/arcs.svg"], "nowhere/arcs.svg: cannot be written")
        self.assert_refused(["measure", "--mod", mod, "--plot", mod], "will not be written over")


if __name__ == "__main__":
    main()
