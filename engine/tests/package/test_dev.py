"""./dev, with stand-ins for the system's package tools."""

import re
import shutil

from harness import ROOT, ProgramTest

TOOLCHAIN = {"cc": "echo 16.2.0", "cmake": "echo cmake version 4.10.0", "make": "", "ld": ""}


class Dev(ProgramTest):
    def system_with(self, **programs):
        """Leaves on the PATH only these one-line scripts, and what ./dev itself is written with."""
        for name, line in programs.items():
            self.write(f"bin/{name.replace('_', '-')}", f"#!/bin/sh\n{line}\n").chmod(0o755)
        for name in ("bash", "env", "dirname", "realpath", "nproc", "sort"):
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        self.environment["PATH"] = str(self.folder / "bin")

    def test_it_knows_every_library_that_the_build_asks_for(self):
        needs = (ROOT / "engine/tools/needs.sh").read_text()
        layers = "".join(path.read_text() for path in ROOT.glob("engine/*/CMakeLists.txt"))
        modules = " ".join(re.findall(r"\bPACKAGES\s([^)]*)\)", layers)).split()
        self.assertIn("glib-2.0", modules)
        self.assertEqual([module for module in modules if f"={module}.pc" not in needs], [])

    def test_on_debian_it_installs_just_what_is_missing(self):
        self.system_with(
            **TOOLCHAIN,
            ninja="",
            sudo='exec "$@"',
            pkg_config='[ "$2" != sdl2 ]',
            dpkg_query='[ "$4" = libegl1 ] || echo installed',
            apt_get='echo "$*" >> calls',
        )
        self.command(ROOT / "dev", "build")
        update, install = (self.folder / "calls").read_text().splitlines()
        self.assertRegex(update, " update$")
        self.assertRegex(install, " install -y --no-install-recommends libsdl2-dev libegl1$")

    def test_elsewhere_it_names_what_is_missing(self):
        self.system_with(**TOOLCHAIN, pkg_config='[ "$2" != sdl2 ]')
        self.assertRegex(self.command(ROOT / "dev", "play", status=1).stderr, r"^dev: install .*: ninja sdl2\n$")

    def test_an_old_toolchain_is_named_before_anything_is_installed(self):
        self.system_with(cmake="echo cmake version 3.25.1")
        said = self.command(ROOT / "dev", "play", status=1).stderr
        self.assertIn('GCC 16 or later, and "cc" is missing', said)
        self.assertIn('CMake 4.4 or later, and "cmake" is 3.25.1', said)

    def debian_without_clang(self, **programs):
        present = dict.fromkeys(("ninja", "pkg_config", "python3", "Xvfb", "xdotool", "grep", "rm"), "")
        debian = {"sudo": 'exec "$@"', "dpkg_query": "echo installed", "apt_get": "exit 100", "apt_cache": "exit 100"}
        self.system_with(**TOOLCHAIN | present | debian | programs)

    def test_where_apt_lacks_clang_the_tests_use_gcc_and_say_so(self):
        cmake = 'echo cmake version 4.4.0; case "$*" in *address*) echo "$*" >&2; exit 9; esac'
        self.debian_without_clang(cmake=cmake)
        said = self.command(ROOT / "dev", "test", status=9).stderr
        self.assertRegex(said, "leaving out the fuzzers.*\n(.*\n)*.*COMPILER=cc .*FUZZ=OFF")

    def test_where_apt_lacks_clang_fuzzing_says_where_it_is(self):
        self.debian_without_clang()
        self.assertIn("bookworm-security", self.command(ROOT / "dev", "fuzz", "ldtk", status=1).stderr)

    def test_an_unknown_command_is_bad_usage(self):
        self.assertIn('"tset"', self.command(ROOT / "dev", "tset", status=2).stderr)
