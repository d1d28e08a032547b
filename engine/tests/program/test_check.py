"""`pronk check`. A check plays for about a second, so mistakes that do not get in each other's way share one."""

import re

from harness import EXAMPLES, ProgramTest, main


class Findings(ProgramTest):
    def test_each_kind_of_warning(self):
        self.write_mod(
            "first",
            """pronk.action("shout", { bindings = { "key:g" } }) pronk.entity("a", { glyph = "Q" })
            local sound = pronk.ability("sound", { data = { fuse = pronk.timer("burnt") } })
            pronk.entity("shot", { data = { by = false } }):on("tick", function(self) assert(self.by) end)
            sound:on("jump", function(_, actor) pronk.spawn("shot", 0, 0, 0, { by = actor }):remove() end)
            sound:state("asked_for", { tags = "air" })
            sound:on("burnt", function(_, actor) actor:go("asked_for") end)""",
        )
        self.write_mod(
            "second",
            """local mod = pronk.ability("mod")
            pronk.action("wave", { bindings = { "key:G", "key:w" } })
            pronk.entity("b", { glyph = "Q" })
            mod:state("limbo", { tags = "air" })
            mod:state("trap", {})
            mod:state("ping", {})
            mod:state("pong", {})
            mod:state("flicker", { tags = "air" })
            mod:on("lnad", print)
            mod:transition("odd", { from = "ground", on = "eclipse", action = print })
            mod:transition("in", { from = "fall", to = "flicker", held = "shout" })
            mod:transition("out", { from = "flicker", to = "fall" })
            local function never() return false end
            mod:transition("trap", { from = "ground", to = "trap", when = never })
            mod:transition("ping", { from = { "ground", "pong" }, to = "ping", when = never })
            mod:transition("pong", { from = "ping", to = "pong", when = never })""",
        )
        warnings = self.pronk("check", "first.lua", "second.lua").stderr.splitlines()
        expected = [
            r'2: .*"wave" shares "key:G" with "shout" \(first.lua:1\)',
            r'2: .*"wave" shares "key:w" with "move.up"',
            r'3: .*"b" takes the glyph "Q" from "a" \(first.lua:1\)',
            r'4: .*"limbo" cannot be reached',
            r'5: .*"trap" cannot be left',
            r'6: .*"ping" has no way back',
            r'7: .*"pong" has no way back',
            r'9: nothing emits the event "lnad"; did you mean "land"\?',
            r'10: nothing emits the event "eclipse"$',
            r'1[12]: .*"mod.in".*"mod.out".* flip the state every tick',
        ]
        for pattern in expected:
            self.assertTrue(any(re.match(f"second.lua:{pattern}", line) for line in warnings), (pattern, warnings))
        self.assertEqual(len(warnings), len(expected), warnings)
        self.assertFalse((self.folder / "pronk-check").exists())

    def test_faults_that_need_playing_come_with_a_command_that_shows_them(self):
        def fails_on(event, condition="true", options="{}"):
            return f'pronk.ability("on_{event}", {options}):on("{event}", function() assert(not ({condition})) end)'

        mods = [
            self.write_mod("it's solid", fails_on("wall_jump", "pronk.dimensions == 3")),
            self.write_mod("locked", fails_on("air_jump", options="{ locked = true }")),
            self.write_mod(
                "entity", 'pronk.entity("zap"):on("touch", function(_, _, b) assert(not b:is("player")) end)'
            ),
            self.write_mod("late", fails_on("tick", "pronk.time() > 60")),
        ]
        reports = re.findall(
            r"(?ms)^(\S.*?\.lua:1): .*?(To see it again.*?)$", self.pronk("check", *mods, status=1).stderr
        )
        self.assertEqual(sorted(place for place, _ in reports), sorted(f"{mod}:1" for mod in mods))
        for place, hint in reports:
            self.assertIn(place, self.replay_hint(hint).stderr)

    def test_a_hang_and_a_name_that_is_taken(self):
        self.write_mod("hang", 'pronk.ability("same"):on("tick", function() while pronk.time() > 1 do end end)')
        self.write_mod("twin", 'pronk.ability("same")')
        self.write("taken", "a file")
        message = self.pronk("check", "hang.lua", "twin.lua", "--out", "taken/folder", status=1).stderr
        self.assertIn('twin.lua:1: the name "same" is already defined at hang.lua:1', message)
        self.assertIn("hang.lua:1: this ran too long", message)
        self.assertIn("could not be saved", message)

    def test_a_missing_mod_is_bad_usage(self):
        self.assert_refused(["check", "nothing.lua"], "nothing.lua")


class Graph(ProgramTest):
    def test_it_has_the_states_and_what_leads_to_them(self):
        graph = self.pronk("check", "--graph", EXAMPLES / "glide").stdout
        nodes = dict(re.findall(r'(?m)^ +(n\d+) \[label="([^"\\]*)', graph))
        arrows = re.findall(r'(n\d+) -> (n\d+) \[label="([^"\\]*)', graph)
        named = {(nodes[tail], nodes[head], label) for tail, head, label in arrows}
        self.assertLessEqual(
            {("fall", "glide", "glide.open"), ("any", "dash", "dash.start"), ("actor:go()", "hurt", "")}, named
        )

    def test_names_stay_text(self):
        self.write_mod("odd", r"""pronk.ability("odd"):state('a"];\\N&lt;\n', { tags = "air" })""")
        self.assertIn(r'[label="a\"];\\N&amp;lt; \ntags: air"', self.pronk("check", "--graph", "odd.lua").stdout)


if __name__ == "__main__":
    main()
