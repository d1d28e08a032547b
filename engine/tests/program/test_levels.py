"""Levels from editors, as the program plays and describes them."""

import shutil

from harness import LEVELS, ProgramTest, main


def tiled_map(objects):
    """A floor 8 tiles wide whose top is at y = 1, with the player at x = 1.5."""
    return f"""<map orientation="orthogonal" width="8" height="4" tilewidth="10" tileheight="10">
<tileset firstgid="1" tilewidth="10" tileheight="10"/>
<layer name="Ground" width="8" height="4"><data encoding="csv">{"0," * 24}1,1,1,1,1,1,1,1</data></layer>
<objectgroup><object name="Player" x="15" y="32"/>{objects}</objectgroup></map>"""


class Playing(ProgramTest):
    def test_the_samples_start_on_the_ground_with_no_warning(self):
        for name, x, y in ("meadow.tmx", 2.5, 5), ("burrow.ldtk", 2.5, 6):
            with self.subTest(name):
                trace = self.simulate(LEVELS / name, "20")
                self.assertEqual((trace[-1].grounded, trace[-1].x, trace.stderr), (True, x, ""))
                self.assertAlmostEqual(trace[-1].y, y, delta=0.01)

    def test_an_ldtk_level_without_a_player_is_entered_on_its_own_floor(self):
        last = self.simulate(LEVELS / "burrow.ldtk", "20", "--level", "Shaft")[-1]
        self.assertTrue(last.grounded and 20 < last.x < 40 and last.y < 11, last)

    def test_a_zone_named_as_deadly_kills_over_its_whole_size(self):
        level = self.write("a.tmx", tiled_map('<object name="KillZone" x="40" y="20" width="40" height="10"/>'))
        trace = self.simulate(level, "40 right")
        self.assertAlmostEqual(trace.tick(trace.ticks_of("die")[0]).x, 3.7, delta=0.2)

    def test_an_objects_properties_tune_its_entity_which_is_not_solid(self):
        mod = self.write_mod(
            "bell",
            """local bell = pronk.entity("bell", { body = "trigger", shape = { width = 1, height = 1 },
              tuning = { note = 1 } })
            bell:on("touch", function(self, _, other) other:emit(self.note == 7 and "rung" or "dull") end)""",
        )
        properties = '<properties><property name="solid" value="true"/><property name="note" value="7"/></properties>'
        bell = f'<object name="Bell.001" x="30" y="20" width="10" height="10">{properties}</object>'
        level = self.write("a.tmx", tiled_map(bell))
        self.assertAlmostEqual(self.simulate(level, "30 right")[-1].x, 2.6, delta=0.02)
        self.assertTrue(self.simulate(level, "30 right", "--mod", mod).ticks_of("rung"))

    def test_a_recording_needs_none_of_the_levels_files(self):
        copy = shutil.copytree(LEVELS, self.folder / "copy")
        played = self.pronk("run", copy / "meadow.tmx", "--ticks", 30, "--record", "a.rec", "--trace", "-").stdout
        shutil.rmtree(copy)
        self.assertEqual(self.pronk("replay", "a.rec", "--trace", "-").stdout, played)


class Info(ProgramTest):
    def test_json_has_the_facts_the_guesses_and_the_claims(self):
        level = self.write("a.tmx", tiled_map('<object name="goal" x="70"/><object name="&quot;odd&quot;"/>'))
        info = self.pronk_json("info", level)
        self.assertEqual((info["format"], info["tiles"], info["objects"]), ("tiled", 8, 3))
        self.assertEqual((info["entities"], info["unclaimed"]), ({"goal": 1}, {'"odd"': 1}))
        self.assertAlmostEqual(info["spawn"][1], 1, delta=0.01)
        self.assertIn("'Ground' is solid", info["guessed"][0])

    def test_the_readable_form_shows_control_characters_without_obeying_them(self):
        self.write("a.level.lua", 'return { objects = { { "\\27[2J", x = 0, y = 0 } } }')
        text = self.pronk("info", self.write("a.txt", "@c\n##\n")).stdout
        self.assertRegex(text, r"format +text\n")
        self.assertRegex(text, r"unclaimed .*\[2J")
        self.assertNotIn("\x1b", text)

    def test_a_broken_level_is_named(self):
        self.assert_refused(["info", self.write("a.ldtk", '{"levels": [\n'), "--json"], "a.ldtk:2", "cut short")


if __name__ == "__main__":
    main()
