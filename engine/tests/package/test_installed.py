"""What `cmake --install` gives, after it has been moved somewhere else."""

import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import FLAT, PRONK, ROOT, ProgramTest

POWER_PROGRAM = r"""
#include <pronk.h>
#include <stdio.h>

// If the library took pow from its host, it would get this one.
double pow(double base, double exponent) { return -1; }

static void show(void *context, const pronk_message *message) { puts(message->text); }

int main(void) {
  pronk_world_def def = pronk_default_world_def();
  def.level = pronk_level_from_text("level", "@\n#\n", 4, NULL);
  def.on_message = show;
  return !pronk_world_console(pronk_world_create(&def, NULL), "print(tonumber('4') ^ 1.5)", NULL);
}
"""


class Installed(ProgramTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="pronk-install-")
        cls.addClassCleanup(scratch.cleanup)
        first = Path(scratch.name, "first")
        subprocess.run(["cmake", "--install", PRONK.parent, "--prefix", first], check=True, stdout=subprocess.DEVNULL)
        cls.prefix = first.rename(first.with_name("moved here"))
        cls.program = cls.prefix / "bin/pronk"
        cls.library = next(cls.prefix.rglob("libpronk.so"))

    def symbols(self, kind):
        listing = self.command("nm", "--dynamic", kind, self.library).stdout
        return {line.split()[-1].partition("@")[0] for line in listing.splitlines()}

    def compile(self, source, *flags):
        self.environment["PKG_CONFIG_PATH"] = str(self.library.parent / "pkgconfig")
        self.environment["LD_LIBRARY_PATH"] = str(self.library.parent)
        found = shlex.split(self.command("pkg-config", "--cflags", "--libs", "pronk").stdout)
        self.command("cc", *flags, source, *found, "-o", "program")
        return self.folder / "program"

    def test_the_library_exports_what_the_header_declares_and_no_more(self):
        declared = re.findall(r"^PRONK_API [^(]*?(pronk_\w+)\(", (self.prefix / "include/pronk.h").read_text(), re.M)
        self.assertEqual(self.symbols("--defined-only"), set(declared))

    def test_the_library_has_no_window_and_leaves_the_process_alone(self):
        self.assertNotRegex(self.command("ldd", self.library).stdout, "SDL|epoxy|libGL|libX11")
        forbidden = {"printf", "puts", "g_print", "g_printerr", "signal", "sigaction", "pthread_create", "g_thread_new"}
        self.assertEqual(self.symbols("--undefined-only") & forbidden, set())

    def test_the_library_keeps_its_own_pow(self):
        if "liblua" in self.command("ldd", self.library).stdout:
            self.skipTest("this system has no static Lua")
        program = self.compile(self.write("power.c", POWER_PROGRAM), "-rdynamic")
        self.assertIn("8.0", self.command(program).stdout.split())

    def test_an_example_builds_with_pkg_config(self):
        program = self.compile(ROOT / "engine/examples/rollback.c", "-std=c23", "-Wall", "-Wpedantic", "-Werror")
        peers = re.findall(r"(\d+) rollbacks, digest (\w+)", self.command(program).stdout)
        self.assertEqual(len(peers), 2)
        self.assertEqual(peers[0][1], peers[1][1])
        self.assertTrue(all(int(rollbacks) > 10 for rollbacks, _ in peers))

    def test_the_header_suits_games_in_older_c_and_in_cpp(self):
        for language, standard in (("c", "c11"), ("c++", "c++17")):
            flags = ["-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", f"-std={standard}", "-x", language]
            self.assertEqual(self.command("cc", *flags, self.prefix / "include/pronk.h").stderr, "")

    def test_the_examples_build_with_cmake(self):
        source = self.prefix / "share/doc/pronk/examples"
        self.command("cmake", "-S", source, "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.command("cmake", "--build", "build")
        self.assertEqual(self.command("build/own_window", 45).stdout, "idle at 3.5, 1.0\n")

    def test_only_the_window_loads_sdl(self):
        self.assertNotIn("SDL", self.command("ldd", self.program).stdout)

    def test_without_its_window_the_program_names_what_is_missing(self):
        alone = shutil.copy(self.program, self.folder)
        self.assertIn(f"{alone}-window: cannot be started", self.command(alone, "play", status=2).stderr)

    def test_the_program_plays_its_own_playground(self):
        (self.prefix / "share/pronk/levels/playground.txt").write_text(" " * 77 + "@\n" + "#" * 80 + "\n")
        trace = self.command(self.program, "play", "--ticks", 1, "--size", "320x180", "--trace", "-").stdout
        self.assertIn('"x":77.5,', trace)

    def test_a_new_mod_passes_its_test_and_does_not_point_at_the_checkout(self):
        self.command(self.program, "new", "wings")
        self.command(self.program, "test", "wings")
        for path in (self.folder / "wings").rglob("*"):
            if path.is_file():
                self.assertNotIn(str(ROOT).encode(), path.read_bytes(), path)

    def test_the_stock_moveset_is_copied_out_and_edited_live(self):
        self.command(self.program, "new", "--base", "base")
        game = self.play(FLAT, "9000 right", "--mod", "base", program=self.program)
        game.wait_until(lambda frame: frame.vx == 8, "the stock speed")
        source = (self.folder / "base/run.lua").read_text()
        self.write("base/run.lua", re.sub(r"(\bspeed = \{\s*default =) 8\b", r"\1 3", source))
        game.wait_until(lambda frame: frame.vx == 3, "the edited speed")
        self.assertEqual(game.quit(), 0)

    def test_the_manual_page_has_every_command_and_option(self):
        page = (self.prefix / "share/man/man1/pronk.1").read_text().replace("\\-", "-")
        self.assertIn("\n.TP\n\\fB--mod\\fI PATH\\fR\n", page)
        for command in re.findall(r"^  (\w+)", self.command(self.program, "--help").stdout, re.M):
            self.assertIn(f".SS pronk {command} ", page)
            for option in re.findall(r"^  (--(?!help)\S+)", self.command(self.program, command, "--help").stdout, re.M):
                self.assertIn(f"\\fB{option}\\fI", page)

    def complete(self, *words):
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _pronk "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        completion = self.prefix / "share/bash-completion/completions/pronk"
        return self.command("bash", "-c", script, completion, self.program, *words).stdout.split()

    def test_completion_offers_commands_and_their_options_and_otherwise_leaves_files_to_bash(self):
        self.assertCountEqual(self.complete("r"), ["run", "replay", "report"])
        self.assertEqual(self.complete("--v"), ["--version"])
        self.assertCountEqual(self.complete("run", "--t"), ["--trace", "--ticks"])
        self.assertEqual(self.complete("run", "--trace", "-"), [])
        self.assertEqual(self.complete("run", "lev"), [])
        self.assertEqual(self.complete("measure", "--json", "--3"), ["--3d"])
        self.assertLessEqual({"tuning", "actions", "mods"}, set(self.complete("report", "")))
