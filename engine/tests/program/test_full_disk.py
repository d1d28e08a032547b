"""Every file that Pronk writes: a full disk or an unwritable path is reported, and destroys no earlier file."""

import resource

from harness import FLAT, ProgramTest, main
from test_panels import PanelTest

COURSE = "@  G\n####\n"
FAILS = 'pronk.ability("fails", {}):on("jump", function() error("no") end)'


def fill_disk(process=0, room=4):
    """No file of the process may grow past this many bytes."""
    resource.prlimit(process, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class Commands(ProgramTest):
    def refuse(self, words, earlier, status=2, room=4):
        """`earlier` names the files that the command would replace; it must mention the first."""
        with self.subTest(words):
            for name in earlier:
                self.write(name, "earlier")
            before = contents(self.folder)
            result = self.pronk(*words, status=status, preexec_fn=lambda: fill_disk(room=room))
            self.assertEqual(result.stderr.count(f"{earlier[0]}: cannot be written: File too large"), 1, result.stderr)
            self.assertEqual(contents(self.folder), before)

    def test_traces_and_recordings(self):
        run = ["run", self.write("level.txt", FLAT), "--ticks", 3000]
        self.pronk(*run, "--record", "whole.rec")
        for words in ([*run, "--trace"], [*run, "--record"], ["replay", "whole.rec", "--trace"]):
            self.refuse([*words, "out"], ["out"], room=2000)
            self.assert_refused([*words, "/dev/full"], "/dev/full: cannot be written: No space left")
            self.assert_refused([*words, "out/inside"], "out/inside: cannot be written")

    def test_screenshots(self):
        play = ["play", self.write("level.txt", FLAT), "--ticks", 1, "--size", "160x90"]
        self.environment["MESA_SHADER_CACHE_DISABLE"] = "true"
        self.refuse([*play, "--screenshot", "shot.png"], ["shot.png"])

    def test_searches(self):
        solve = ["solve", self.write("level.txt", COURSE)]
        self.refuse([*solve, "--out", "route.txt"], ["route.txt"])
        self.refuse([*solve, "--plot", "route.svg"], ["route.svg"])
        self.assert_refused([*solve, "--out", "absent/route.txt"], "absent/route.txt: cannot be written")

    def test_measurements(self):
        self.refuse(["measure", "--plot", "arcs.svg"], ["arcs.svg"])
        self.refuse(["measure", "--out", "shown"], ["shown/jump_height.txt"])

    def test_what_reproduces_a_fault(self):
        check = ["check", self.write_mod("fails", FAILS), "--out", "found"]
        self.refuse(check, ["found/finding-1.txt"], status=1)

    def test_a_new_mod_is_whole_or_absent(self):
        for words in (["deep/wings"], ["--base", "base"]):
            result = self.pronk("new", *words, status=2, preexec_fn=lambda: fill_disk(room=400))
            self.assertIn("cannot be written: File too large", result.stderr)
            self.assertEqual(contents(self.folder), {})

    def test_standard_output(self):
        level = self.write("level.txt", COURSE)
        with open("/dev/full", "w") as full:
            for words in (["--help"], ["info", level], ["run", level, "--ticks", 1, "--trace", "-"], ["solve", level]):
                with self.subTest(words):
                    self.assertIn("No space left", self.pronk(*words, stdout=full, status=2).stderr)

    def test_a_replaced_file_keeps_its_links_and_permissions(self):
        level, kept = self.write("level.txt", COURSE), self.write("kept", "earlier")
        kept.chmod(0o600)
        (self.folder / "link").symlink_to(kept)
        for words in (["solve", level, "--out"], ["run", level, "--ticks", 1, "--trace"]):
            kept.write_text("earlier")
            self.pronk(*words, "link")
            self.assertNotEqual(kept.read_text(), "earlier")
            self.assertEqual(kept.stat().st_mode & 0o777, 0o600)


class Window(PanelTest):
    def test_tuning_recordings_and_bindings_are_kept_and_the_game_goes_on(self):
        # Standard error is a file here too, so the others are made larger than it will be.
        lines = "".join(f"absent_{number} = key:q\n" for number in range(200))
        self.write(self.config / "pronk/bindings.txt", lines)
        mod = self.write_mod("kit", 'pronk.ability("kit", { tuning = { word = "" } })')
        game = self.start(FLAT, "--mod", mod, "--set", "kit.word=" + "long" * 600)
        self.press("F5", "F4")
        game.wait_for_message("Saved 1 value")
        before = contents(self.folder), contents(self.config)
        self.point("+ jump")

        fill_disk(game.process.pid, 2000)
        self.xdotool("click", 1, "sleep", 0.1)
        game.catch_up()
        game.advance(5)
        self.press("k")
        game.wait_for_message("bindings.txt: cannot be written")
        self.press("F5", "F6")
        game.wait_for_message("tuned.lua: cannot be written")
        game.wait_for_message("play.rec: cannot be written")
        self.assertEqual((contents(self.folder), contents(self.config)), before)
        self.assertEqual(game.quit(), 0)


if __name__ == "__main__":
    main()
