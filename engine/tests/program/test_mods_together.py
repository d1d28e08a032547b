"""Mods from strangers, loaded side by side: their order, their names and their keys."""

from harness import EXAMPLES, FLAT, ProgramTest, main

STATE = """local it = pronk.ability("%s")
it:state("%s", { tags = "ground" })
it:transition("start", { from = "ground", to = "%s", press = "%s" })"""


def loading(*mods):
    return [word for mod in mods for word in ("--mod", mod)]


class ModsTogether(ProgramTest):
    def test_modifiers_agree_in_either_mod_order_and_the_last_set_wins(self):
        def speed(*changes):
            source = 'pronk.ability("m%d", { modify = { ["run.speed"] = { %s } } })'
            mods = [self.write_mod(f"m{i}", source % (i, change)) for i, change in enumerate(changes)]
            return [self.simulate(FLAT, "30 right", *loading(*order))[-1].vx for order in (mods, mods[::-1])]

        self.assertEqual(speed("mul = 1.5", "add = 2"), [15, 15])
        self.assertEqual(speed("set = 3", "add = 2"), [3, 3])
        self.assertEqual(speed("set = 3", "set = 5"), [5, 3])

    def test_a_mod_loads_after_those_that_it_depends_on(self):
        self.write("first/mod.lua", 'return { name = "wings", version = "1.0", depends = { "base", "feathers" } }')
        self.write_mod("first/b", 'print("wings b", require("feathers").count)')
        self.write_mod("first/a", 'print("wings a")')
        feathers = self.write_mod("feathers", 'print("feathers") return { count = 3 }')
        said = self.simulate(FLAT, "1", *loading("first", feathers)).stderr
        self.assertEqual(said.split(), "feathers wings a wings b 3".split())
        said = self.simulate(FLAT, "1", *loading("first"), status=1).stderr
        self.assertRegex(said, r'first/mod.lua:1: .*"feathers"')

    def test_a_name_from_a_later_mod_resolves_and_globals_stay_apart(self):
        early = self.write_mod("early", 'mine = 1 pronk.ability("early"):transition("t", { to = "rest" })')
        late = self.write_mod("late", 'assert(not pcall(function() return mine end)) pronk.ability("l"):state("rest")')
        self.assertEqual(self.simulate(FLAT, "2", *loading(early, late))[-1].state, "rest")

    def test_one_state_in_two_mods_names_both_and_two_names_both_work(self):
        one = self.write_mod("one", STATE % ("one", "glide", "glide", "attack"))
        two = self.write_mod("two", STATE % ("two", "glide", "glide", "interact"))
        said = self.pronk("check", one, two, status=1).stderr
        self.assertRegex(said, r'two.lua:2: .*"glide".*one.lua:2')
        two = self.write_mod("two", STATE % ("two", "soar", "soar", "interact"))
        trace = self.simulate(FLAT, "1; 1 attack; 1 interact", *loading(one, two))
        self.assertEqual(trace.column("state"), ["idle", "glide", "soar"])

    def test_one_key_reaches_two_actions_and_check_names_both(self):
        source = """pronk.action("shout", { bindings = { "key:shift" } })
            pronk.ability("shout"):transition("t", { press = "shout", action = function(_, a) a:emit("shout") end })"""
        mod = self.write_mod("shout", source)
        result = self.pronk("check", mod)
        self.assertRegex(result.stdout + result.stderr, r'shout.lua:1: .*"shout".*key:shift.*"dash".*actions.lua:\d')
        self.start_display("320x180")
        game = self.play(FLAT, None, "--mod", mod)
        self.command("xdotool", "mousemove", 100, 100, "key", "Shift_L")
        self.assertEqual(game.wait_until(lambda frame: frame.events, "a press").events, ["dash", "shout"])

    def test_the_examples_are_clean_together(self):
        self.assertEqual(self.pronk("check", EXAMPLES).stderr, "")


if __name__ == "__main__":
    main()
