"""Mods as files, folders and zips."""

import os
import stat
import zipfile

from harness import FLAT, ProgramTest, main

MAIN = 'require("pronk").tune({ ["run.speed"] = require("wings.numbers") })'
NEVER = 'error("this must not run")'


class ModFiles(ProgramTest):
    def speed(self, *mods):
        return self.simulate(FLAT, "20 right", *(word for mod in mods for word in ("--mod", mod)))[-1].vx

    def refused(self, mod, *expected):
        self.assert_refused(["run", self.write("level.txt", FLAT), "--ticks", 1, "--mod", mod], *expected)

    def zip(self, name, files):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return name

    def test_a_folder_loads_without_its_backups_and_tests(self):
        self.write("wings/MAIN.LUA", MAIN)
        self.write("wings/numbers.lua", "return 5")
        for name in (".hidden.lua", "numbers.lua~", "#numbers.lua#", "tests/a_test.lua", ".git/b.lua"):
            self.write(f"wings/{name}", NEVER)
        os.symlink("nowhere", self.folder / "wings/.#numbers.lua")
        self.assertEqual(self.speed("wings/"), 5)

    def test_a_folder_of_mods_loads_each_once_in_name_order(self):
        tune = 'require("pronk").tune({ ["run.speed"] = %d })'
        self.write("mods/a/main.lua", tune % 3)
        self.write("mods/notes/README.txt", "")
        self.assertEqual(self.speed("mods", "mods/a"), 3)
        self.zip("mods/b.zip", {"main.lua": tune % 4})
        self.assertEqual(self.speed("mods"), 4)

    def test_zips_as_each_system_makes_them(self):
        for name, prefix, litter in [
            ("wings.zip", "", {}),
            ("wings.ZIP", "./wings//", {}),
            ("wings (1).zip", "wings/", {"__MACOSX/wings/._main.lua": NEVER, "README.txt": "", "wings/tests/": ""}),
            ("wings-1.0.zip", "wings\\", {"wings\\tests\\a_test.lua": NEVER}),
        ]:
            with self.subTest(name):
                files = {prefix + "main.lua": MAIN, prefix + "numbers.lua": "return 5"} | litter
                self.assertEqual(self.speed(self.zip(name, files)), 5)

    def test_a_zip_that_climbs_out_or_is_huge_is_refused_by_name(self):
        for path in ("../evil.lua", "/evil.lua", "a/../../evil.lua", "..\\evil.lua", "C:/evil.lua"):
            self.refused(self.zip("bad.zip", {"a.lua": "", path: ""}), "bad.zip", "evil.lua", "climbs out")
        link = zipfile.ZipInfo("link.lua")
        link.external_attr = stat.S_IFLNK << 16
        self.refused(self.zip("bad.zip", {link: "elsewhere"}), "link.lua")
        self.refused(self.zip("bad.zip", {f"{i}.txt": "" for i in range(10001)}), "10000 files")
        self.refused(self.write("bad.zip", "not a zip"), "bad.zip")

        for size, expected in ((1 << 30, "128 MiB"), (10, "cannot be unpacked")):
            with zipfile.ZipFile(self.folder / "bad.zip", "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("big.lua", " " * 1000)
                archive.getinfo("big.lua").file_size = size
            self.refused("bad.zip", "big.lua", expected)

    def test_links_stay_inside_and_special_files_are_refused(self):
        self.write("wings/main.lua", MAIN)
        self.write("wings/data/five.txt", "return 5")
        os.symlink("data/five.txt", self.folder / "wings/numbers.lua")
        self.assertEqual(self.speed("wings"), 5)
        extra = self.folder / "wings/extra.lua"
        for make, expected in [
            (lambda: os.symlink(self.write("wings_secret.lua", ""), extra), "outside"),
            (lambda: os.symlink(".", extra), "loops"),
            (lambda: os.mkfifo(extra), "ordinary"),
        ]:
            make()
            self.refused("wings", "extra.lua", expected)
            extra.unlink()
        self.refused(self.write("notes.txt", ""), "not a mod")

    def test_one_name_is_one_mod_but_base_may_be_replaced(self):
        self.write("a/twin.lua", "")
        self.write("b/twin.lua", "")
        words = ["run", self.write("level.txt", FLAT), "--ticks", 1, "--mod", "a/twin.lua", "--mod", "b/twin.lua"]
        self.assert_refused(words, "a/twin.lua", "b/twin.lua")
        source = 'pronk.ability("drift", {}):on("tick", function(_, actor) actor.vx = 1 end)'
        self.assertEqual(self.speed(self.write_mod("base/drift", source).parent), 1)


if __name__ == "__main__":
    main()
