"""The tools in `pronk play`, worked with real key and mouse events on a private X server.

The tests find controls, and read what is on screen, in the file that `--describe` keeps.
"""

import json
from types import SimpleNamespace

from harness import FLAT, FLAT_OBJ, LEVELS, ProgramTest, Trace, main, wait_for

KIT = """pronk.action("hook", { bindings = { "key:g" } })
local kit = pronk.ability("kit", {
  tuning = { count = { default = 1, min = 0, max = 5, doc = "How many there are" }, lit = true, word = "plain" },
  data = { hooks = 0 },
  modify = { ["run.speed"] = { mul = 1.5 } },
})
kit:on("tick", function(self, actor)
  actor:raycast({ x = 0, y = -1, z = 0 }, 3)
  if actor.input.hook.pressed then self.hooks = self.hooks + 1; actor:emit(self.word) end
end)
kit:transition("never", { from = "any", press = "hook", when = function() return false end })
kit:transition("aloft", { from = "air", press = "hook" })"""

JUMP = "10; 20 right jump; 40 right; 5"


class PanelTest(ProgramTest):
    def start(self, level, *options, keys=None):
        if "DISPLAY" not in self.environment:
            self.start_display("640x360")
        self.seen = self.folder.parent / "seen.json"
        self.seen.unlink(missing_ok=True)
        self.game = self.play(level, keys, "--size", "640x360", "--describe", self.seen, *options)
        search = ["xdotool", "search", "--onlyvisible", "--name", "Pronk"]
        window = wait_for(lambda: self.command(*search, status=None).stdout.strip(), "the window")
        self.xdotool("windowfocus", "--sync", window)
        wait_for(self.seen.exists, "the first frame")
        return self.game

    def xdotool(self, *words):
        self.command("xdotool", *words)

    def press(self, *keys):
        self.xdotool("key", "--delay", 0, *keys)

    def enter(self, line):
        self.xdotool("type", "--delay", 0, line)
        self.press("Return")

    def screen(self):
        return json.loads(self.seen.read_text(), object_hook=lambda fields: SimpleNamespace(**fields))

    def wait(self, condition, what):
        """Waits for a frame that satisfies the condition, and returns what that gave."""
        try:
            return wait_for(lambda: condition(self.screen()), what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}\n{self.screen()}\n{self.game.stderr}") from None

    def find(self, field, name):
        def first(screen):
            return next((item for item in screen.items if getattr(item, field, None) == name), None)

        return self.wait(first, f"the {field} {name!r}")

    def shows(self, *texts):
        def has_all(screen):
            shown = "\n".join(getattr(item, "text", "") for item in screen.items)
            return all(text in shown for text in texts) and screen

        return self.wait(has_all, f"the texts {texts}")

    def point(self, name, across=0.5):
        box = self.find("control", name)
        self.xdotool("mousemove", box.x + round((box.width - 1) * across), box.y + box.height // 2)

    def click(self, name, across=0.5):
        self.point(name, across)
        self.xdotool("click", "--delay", 0, 1)

    def pause(self):
        self.press("p")
        return self.shows("play")

    def play_a_jump(self):
        """Jumps on the spot, lands and pauses. Returns the tick of the jump."""
        self.xdotool("keydown", "space")
        jumped = self.game.wait_until(lambda frame: "jump" in frame.events, "a jump").tick
        self.game.wait_until(lambda frame: "land" in frame.events, "a landing")
        self.xdotool("keyup", "space")
        self.pause()
        return jumped

    def find_key(self, key):
        self.press("Tab")
        self.click("find")
        self.shows("type to find")
        self.enter(key)
        self.shows(key)


class Time(PanelTest):
    def test_pausing_stepping_scrubbing_and_rewinding(self):
        game = self.start(FLAT, "--record", "whole.rec")
        jumped = self.play_a_jump()
        end = self.shows("jump", "fall", "now").tick
        self.press("period", "period", "comma", "comma", "comma", "period")
        self.wait(lambda screen: (screen.tick, screen.last_tick) == (end, end + 2), "steps both ways")

        lanes = self.find("control", "timeline")
        event = next(item for item in self.screen().items if getattr(item, "text", "") == "jump")
        self.xdotool("mousemove", event.x - 5, lanes.y + 3)
        self.shows(f"jump, tick {jumped}")

        self.point("timeline", 0.9)
        self.xdotool("mousedown", 1)
        self.point("timeline", 0)
        self.wait(lambda screen: screen.tick < end - 55, "a scrub")
        self.xdotool("mouseup", 1)
        self.click("history", 1)
        self.wait(lambda screen: screen.tick == end + 2, "a jump to the present")

        self.press("m")
        self.shows("0.5×")
        self.xdotool("keydown", "r")
        self.wait(lambda screen: screen.tick < end - 3, "a rewind")
        self.xdotool("keyup", "r")
        self.press("m")
        rewound = self.shows("0.25×")
        self.assertEqual(rewound.last_tick, end + 2)

        game.catch_up()
        self.click("play")
        self.assertEqual(game.advance(1)[0].tick, rewound.tick + 1)
        self.assertEqual(game.quit(), 0)
        self.pronk("replay", "whole.rec")

    def test_the_play_so_far_is_saved_and_can_be_watched(self):
        earlier = self.write("play.rec", "mine")
        game = self.start(FLAT, "--ticks", 100000, keys="5 right; 5 right jump; 1")
        game.advance(20)
        end = self.pause().tick
        self.press("F6")
        game.wait_for_message("pronk play play-2.rec")
        self.assertEqual((game.quit(), earlier.read_text()), (0, "mine"))
        played = Trace.parse(self.pronk("replay", "play-2.rec", "--trace", "-").stdout)
        self.assertEqual((len(played), played[:21]), (end, game.trace))

        watched = self.start((self.folder / "play-2.rec").rename(self.folder / "any name"))
        watched.advance(end - 1)
        self.assertEqual(watched.trace, played)
        self.shows("play", "take over", "jump")
        self.press("comma", "Return", "Right")
        watched.wait_until(lambda frame: frame.tick > end, "play beyond the recording")


class Tuning(PanelTest):
    def test_a_drag_in_the_past_is_one_edit_that_keeps_the_attempt(self):
        game = self.start(FLAT, "--record", "whole.rec")
        jumped = self.play_a_jump()
        end = self.screen().tick
        self.press(*["comma"] * (end - jumped + 1))
        self.wait(lambda screen: screen.tick == jumped - 1, "the tick before the jump")
        self.find_key("jump.height")
        self.point("slider jump.height", 0.5)
        self.xdotool("mousedown", 1)
        self.point("slider jump.height", 0)
        self.shows("as played", "jump.height = 0.5")
        self.point("slider jump.height", 1)
        self.shows("jump.height = 12", "Height of a held jump")
        self.xdotool("mouseup", 1)
        self.press("F5")
        game.wait_for_message("--mod tuned.lua")
        self.assertEqual((self.screen().tick, self.screen().last_tick), (jumped - 1, end))

        game.catch_up()
        self.xdotool("key", "p", "keydown", "space")
        rising = game.wait_until(lambda frame: "jump" in frame.events, "a jump")
        self.assertAlmostEqual(rising.vy, (2 * 24.5 * 12) ** 0.5, delta=0.5)
        self.assertEqual(game.quit(), 0)
        self.pronk("replay", "whole.rec")
        self.assertAlmostEqual(max(self.simulate(FLAT, "5; 70 jump", "--mod", "tuned.lua").column("y")), 13, delta=0.1)

    def test_a_save_shows_its_trail_and_mods_switch_off(self):
        high = self.write_mod("high", "")
        game = self.start(FLAT, "--mod", high)
        self.play_a_jump()
        end = self.screen().tick
        self.press("comma")
        self.wait(lambda screen: screen.tick == end - 1, "a step back")
        self.write_mod("high", 'pronk.ability("high", {}):on("jump", function(_, actor) actor:emit("whee") end)')
        after = self.shows("as played", "your save", "whee")
        self.assertEqual((after.tick, after.last_tick), (end - 1, end))

        self.press("Tab")
        self.click("Mods")
        self.click("mod high")
        self.shows("without high", "same path", "off")
        self.click("mod high")
        self.shows("with high", "whee")
        self.assertEqual(game.quit(), 0)

    def test_a_trail_shows_where_a_save_fails_and_goes_when_that_is_rolled_back(self):
        game = self.start(FLAT, "--mod", self.write_mod("bad", ""))
        self.play_a_jump()
        self.write_mod("bad", 'pronk.ability("bad", {}):on("tick", function() error("oops") end)')
        self.shows("your save", "fails where it ends")
        self.press("period")
        game.wait_for_message("rolled back")
        self.wait(lambda screen: "your save" not in str(screen), "the trail to go")

    def test_every_kind_of_value_is_saved_and_an_edited_file_is_kept(self):
        kit, word = self.write_mod("kit", KIT), 'a"]]\\ --'
        game = self.start(FLAT, "--mod", kit)
        self.find_key("kit.")
        self.click("slider kit.count", 0.62)
        self.find("control", "reset kit.count")
        self.click("value kit.lit")
        self.find("control", "reset kit.lit")
        self.click("value kit.word")
        self.shows("Enter sets it")
        self.enter(word)
        self.find("control", "reset kit.word")
        self.press("F5")
        game.wait_for_message("Saved 3 values in tuned.lua")
        saved = self.folder / "tuned.lua"
        self.assertIn('["kit.count"] = 3,\n  ["kit.lit"] = false,', saved.read_text())
        self.assertEqual(self.simulate(FLAT, "1 hook", "--mod", kit, "--mod", saved).tick(1).events[-1], word)

        edited = saved.read_text() + "-- mine\n"
        saved.write_text(edited)
        self.click("reset kit.count")
        self.click("save")
        game.wait_for_message("Saved 2 values in tuned-2.lua")
        self.assertEqual(saved.read_text(), edited)


class Asking(PanelTest):
    def test_answers_the_actor_and_gizmos_in_3d(self):
        game = self.start(self.write("floor.obj", FLAT_OBJ), "--mod", self.write_mod("kit", KIT))
        game.wait_until(lambda frame: frame.grounded, "the ground")
        self.press("g")
        game.wait_until(lambda frame: "plain" in frame.events, "the mod's action")
        self.pause()
        self.press("period", "period", "F2", "F3")
        self.shows("hook pressed", "kit.never", "condition", "kit.lua:11", "1 query")
        self.click("scroll bar", 0.5)
        self.xdotool("mousemove", 500, 120, "click", "--delay", 0, "--repeat", 9, 5)
        self.shows("mul 1.5", "time used", "µs")
        self.click("Actor")
        self.shows("idle", "velocity")
        self.xdotool("mousemove", 500, 120, "click", "--delay", 0, "--repeat", 20, 5)
        self.shows("hooks")

    def test_answers_outlast_a_save_and_a_needed_mod_stays_on(self):
        needy = 'require("base.run")'
        game = self.start(FLAT, "--mod", self.write_mod("needy", needy))
        self.play_a_jump()
        self.write_mod("needy", needy + " -- saved")
        game.wait_for_message("reloaded")
        self.press("period", "F2")
        screen = self.shows("Used by jump.start", "wall.jump", "jump.lua:")
        self.press("F2", "Tab")
        self.click("Mods")
        self.click("mod base")
        game.wait_for_message("base stays on")
        places = [item for item in screen.items if ".lua:" in getattr(item, "text", "")]
        self.assertEqual(len({item.height for item in places}), 1, "each place is on one line")

    def test_keys_are_named_as_the_layout_prints_them(self):
        self.start(
            FLAT, "--show", "keys", "--mod", self.write_mod("hook", 'pronk.action("a", { bindings = { "key:q" } })')
        )
        self.xdotool("mousemove", 500, 120)
        for layout, printed in (("fr", "A"), ("ru", "Й"), ("us", "Q")):
            self.command("setxkbmap", layout)
            self.press("shift")
            self.find("control", printed)

    def test_the_console_runs_lines_and_does_not_move_the_player(self):
        game = self.start(FLAT, "--record", "whole.rec")
        self.press("grave")
        self.shows("Lua, such as")
        self.enter("'add sad' .. 6 * 7")
        game.wait_for_message("add sad42")
        self.press("Up", "BackSpace", "9", "Home", "Right", "Delete", "Return")
        self.shows("dd sad54")
        self.enter("nothing.here")
        game.wait_for_message("nothing")
        self.enter("player:teleport(60, 1, 0)")
        game.wait_until(lambda frame: frame.x == 60, "the teleport")
        self.assertEqual({(frame.x, frame.vy > 0) for frame in game.trace}, {(40.5, False), (60, False)})
        self.press("Escape", "space")
        game.wait_until(lambda frame: "jump" in frame.events, "a jump")
        self.assertEqual(game.quit(), 0)
        self.assertIn(60, Trace.parse(self.pronk("replay", "whole.rec", "--trace", "-").stdout).column("x"))

    def test_actions_are_rebound_and_a_bound_key_is_the_games(self):
        game = self.start(FLAT, "--mod", self.write_mod("kit", KIT))
        self.press("F4")
        self.click("+ hook")
        self.press("p")
        self.find("control", "P")
        self.click("+ hook")
        self.xdotool("click", "--delay", 0, 3)
        self.click("G")
        file = self.config / "pronk/bindings.txt"
        wait_for(lambda: "\nhook = key:p, mouse:right\n" in file.read_text(), "the bindings file")
        self.press("p")
        game.wait_until(lambda frame: "plain" in frame.events, "the action on its new key")
        game.advance(5)
        self.press("ctrl+p")
        self.shows("play")
        self.click("reset hook")
        self.find("control", "G")


class Options(ProgramTest):
    def test_a_tried_value_is_drawn_and_changes_no_file(self):
        self.simulate(FLAT, JUMP, "--record", "plain.rec")
        shown = "tuning, Timeline,gizmos,console"
        options = ["--show", shown, "--try", "jump.height=1", "--screenshot", "a.png", "--describe", "a.json"]
        self.pronk("play", "plain.rec", "--ticks", 75, "--size", "640x360", "--trace", "a.jsonl", *options)
        texts = [item.get("text") for item in json.loads((self.folder / "a.json").read_text())["items"]]
        self.assertLessEqual({"jump.height = 1", "land", "Height of a held jump"}, set(texts))
        self.assertEqual(Trace.parse((self.folder / "a.jsonl").read_text()), self.simulate(FLAT, JUMP))

    def test_the_player_is_kept_out_from_under_the_panels(self):
        for level in (self.write("a.txt", FLAT), self.write("a.obj", FLAT_OBJ)):
            options = ["--show", "gizmos,actor,timeline", "--screenshot", "a.png", "--describe", "a.json"]
            self.pronk("play", level, "--ticks", 20, "--size", "400x300", *options)
            items = json.loads((self.folder / "a.json").read_text())["items"]
            over_player = next(item for item in items if item.get("text") == "idle 0.0/s")
            first_tab = next(item for item in items if item.get("control") == "Tuning")
            self.assertLess(over_player["x"], first_tab["x"] - 30)

    def test_a_frame_with_every_panel_takes_few_draw_calls(self):
        options = ["--ticks", 1, "--show", "keys,timeline,gizmos,console", "--screenshot", "a.png", "--stats"]
        stats = self.pronk("play", LEVELS / "playground3d.obj", "--size", "640x480", *options).stderr
        self.assertLess(int(stats.split()[-1]), 40)

    def test_bad_options_are_refused(self):
        level = self.write("a.txt", FLAT)
        self.assert_refused(["play", level, "--show", "gizmos,gadgets"], "'gadgets'")
        self.assert_refused(["play", level, "--try", "jump.height=1"], "--screenshot")
        for setting, named in (("jump.hight=1", "jump.height"), ("jump.height=tall", "tall"), ("7", "KEY=VALUE")):
            self.assert_refused(["play", level, "--screenshot", "a.png", "--try", setting], named)
        self.assert_refused(["play", self.write("a.rec", "not one")], "a.rec")
        self.assert_refused(["play", "a.rec", "--bots", 2], "--bots")


if __name__ == "__main__":
    main()
