"""The manual: its Lua runs, its links lead somewhere, and its generated tables are current.

A block of Lua whose first line is a comment such as `-- hop/hop.lua` is that file, beside those that its page named
before. Any other is a whole test file, a level's mapping file or a mod.
"""

import re
import sys

from harness import EXAMPLES, PRONK, ROOT, ProgramTest, main

PAGES = {page: page.read_text(encoding="utf-8") for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# Each callback in the manual gets its turn: there is a long drop, an enemy to face, and every button is pressed.
COURSE = "@\n" + ".\n" * 12 + "#.o.....*.....#\n" + "#" * 15 + "\n"
KEYS = "70; 2 right; 1 attack; 60 interact; 90; 90 jump; 5 right dash; 90 right; 90 left jump"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(ProgramTest):
    def run_mod(self, mod, source):
        keys = "; ".join([KEYS, *(f"70 {action}" for action in re.findall(r'pronk\.action\("(\w+)', source))])
        glyphs = "".join(re.findall(r'glyph = "(.)"', source))
        self.simulate(COURSE.replace("*", "*" + glyphs), keys, "--mod", mod)
        self.simulate(ROOT / "levels/playground3d.obj", keys, "--mod", mod)

    def run_block(self, source):
        named = re.match(r"-- ((\w+)/\S+\.lua)\n", source)
        if 'require("pronk.sim")' in source:
            self.write("tested/mod.lua", "return {}")
            self.pronk("test", self.write(named[1] if named else "tested/tests/a_test.lua", source))
        elif named:
            self.write(named[1], source)
            self.run_mod(named[2], source)
        elif source.startswith("return {"):
            self.write("mapped.level.lua", source)
            self.pronk("info", self.write("mapped.txt", COURSE))
        else:
            self.run_mod(self.write("example.lua", source), source)

    def test_every_piece_of_lua_runs(self):
        blocks = [(page, found) for page, text in PAGES.items() for found in FENCED.finditer(text) if found[1] == "lua"]
        self.assertGreater(len(blocks), 10)
        for page, found in blocks:
            with self.subTest(page.name, line=PAGES[page].count("\n", 0, found.start()) + 1):
                self.run_block(found[2])

    def test_the_tutorial_quotes_the_real_message(self):
        self.pronk("new", "hop")
        mod = self.folder / "hop/hop.lua"
        mod.write_text(mod.read_text().replace('"launched"', '"lanched"'))
        message = self.simulate(COURSE, "1", "--mod", "hop", status=1).stderr.splitlines()[0]
        self.assertIn(message, PAGES[ROOT / "docs/tutorial.md"])

    def test_links_lead_somewhere(self):
        broken = []
        for page, text in PAGES.items():
            for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCED.sub("", text)):
                path, _, anchor = link.partition("#")
                target = (page.parent / path).resolve() if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_every_page_and_example_is_listed(self):
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", PAGES[ROOT / "README.md"])
        for example in EXAMPLES.iterdir():
            self.assertIn(f"[`{example.name}`]", PAGES[ROOT / "docs/examples.md"])

    def test_each_examples_room_starts_at_a_checkpoint_by_its_sign(self):
        rows = (ROOT / "levels/examples.txt").read_text().rstrip().splitlines()[::-1]
        signs = (ROOT / "levels/examples.level.lua").read_text()
        rooms = re.findall(r"^\| \[`(\w+)`.*`(\d+)\.5,(\d+)`", PAGES[ROOT / "docs/examples.md"], re.MULTILINE)
        self.assertGreater(len(rooms), 10)
        for name, x, y in rooms:
            checkpoint, _, sign = rows[int(y)][int(x) :][:3]
            self.assertEqual(checkpoint, "!", name)
            self.assertRegex(signs, rf'\["{sign}"\].*"{name}:')

    def test_the_generated_tables_are_current(self):
        self.command(sys.executable, "-B", ROOT / "engine/tools/docs/generate.py", "--check", PRONK)


if __name__ == "__main__":
    main()
